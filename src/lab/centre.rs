//! Moves a lab's axes to where its game turns from won to lost, since the book's ranges suit only the book's deck.

use super::Lab;
use crate::analysis::boundary;
use crate::input::link::Pairs;
use crate::input::overrides::Inputs;
use crate::schema::axis::AxisKnobs;
use crate::schema::knob::Knob;
use ashlab_engine::sweep::GridSweep;
use ashlab_engine::system::{Dial, System};
use std::fmt::Display;

pub struct Centring<'a> {
    docs: &'a Inputs,
    /// One for each player. Once a boundary is found, they lie on it.
    systems: Vec<System>,
    found: bool,
    pairs: Pairs,
}

impl Centring<'_> {
    pub(super) fn dial(&self, name: &Knob) -> Option<Dial> {
        self.systems[0].find_dial(self.docs.get(name.path).as_str()?)
    }

    /// A dial's value on the boundary. The first dial that has a boundary is moved to it, and the rest stay.
    pub(super) fn value(&mut self, dial: Dial) -> i64 {
        if let Some(value) = (!self.found).then(|| boundary::find(&self.systems, dial)).flatten() {
            self.systems.iter_mut().for_each(|system| system.set(dial, value));
            self.found = true;
        }
        self.systems[0].get(dial)
    }

    pub(super) fn set(&mut self, knob: &Knob, value: &dyn Display) {
        self.pairs.push((knob.path.to_owned(), value.to_string()));
    }

    /// Centres an axis, at most `reach` to either side, with a step that gives about `count` values.
    pub(super) fn axis(
        &mut self,
        AxisKnobs { param, from, to, step }: &AxisKnobs,
        reach: i64,
        count: i64,
    ) -> Option<(i64, i64)> {
        let dial = self.dial(param)?;
        let middle = self.value(dial);
        let stride = (2 * (middle / 2).clamp(4, reach) / count).max(1);
        let half = (middle / 2).clamp(4, reach) / stride * stride;
        let (min, max) = self.systems[0].range(dial);
        let ends = (min.max(middle - half), max.min(middle + half));
        self.set(from, &ends.0);
        self.set(to, &ends.1);
        if step.range.1 > 1 {
            self.set(step, &stride);
        }
        Some(ends)
    }
}

impl Lab {
    /// The knobs that centre this lab on `system`'s boundary, or `None` if none was found.
    /// The players are those of `subject`, which a config may have replaced.
    pub fn centred(&self, docs: &Inputs, system: &System, subject: &GridSweep) -> Option<Pairs> {
        let played_as = |model: &System| {
            let mut system = system.clone();
            if let Some((fight, model)) = system.fight_mut().zip(model.fight()) {
                fight.player = model.player.clone();
            }
            system
        };
        let systems = subject.systems.iter().map(played_as).collect();
        let mut centring = Centring { docs, systems, found: false, pairs: Vec::new() };
        self.centre?(&mut centring);
        centring.found.then_some(centring.pairs)
    }
}
