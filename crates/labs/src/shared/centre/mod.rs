//! Moves a lab's axes to where its game turns from won to lost, since the book's ranges suit only the book's deck.
//!
//! A search for a boundary is a job. So a lab's `centre` function is called again after each one, until it asks for none.

mod setting;

use crate::Lab;
use ashlab_analysis::boundary::{self, Boundary};
use ashlab_analysis::plan::Plan;
use ashlab_engine::system::{Dial, System};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::axis::AxisKnobs;
use ashlab_schema::knob::Knob;
use std::fmt::Display;

pub(crate) struct Centring {
    inputs: Inputs,
    /// One for each player. The first dial that has a boundary moves to just inside it, and the rest stay.
    systems: Vec<System>,
    searched: Vec<(Dial, Option<Boundary>)>,
    /// The first dial that this call asked about, and that has not been searched.
    wanted: Option<Dial>,
    pairs: Pairs,
}

impl Centring {
    pub(crate) fn dial(&self, name: &Knob) -> Option<Dial> {
        self.systems[0].find_dial(self.inputs.value(name).as_str()?)
    }

    fn boundary(&mut self, dial: Dial) -> Option<i64> {
        let searched = self.searched.iter().find(|(known, _)| *known == dial);
        self.wanted = self.wanted.or(searched.is_none().then_some(dial));
        searched?.1.map(|boundary| boundary.at)
    }

    /// A dial's value on the boundary, or as it is if it has none.
    pub(crate) fn value(&mut self, dial: Dial) -> i64 {
        self.boundary(dial).unwrap_or(self.systems[0].get(dial))
    }

    /// The value that a dial is held at while later ones are searched.
    pub(crate) fn held(&mut self, dial: Dial) -> i64 {
        self.boundary(dial);
        self.systems[0].get(dial)
    }

    pub(crate) fn set(&mut self, knob: &Knob, value: &dyn Display) {
        self.pairs.push((knob.path.to_owned(), value.to_string()));
    }

    /// Centres an axis on its dial's boundary, at most `reach` to either side, with a step that gives about `count`
    /// values. It takes in the dial's own value if that is within reach. An axis with no boundary stays as it is.
    pub(crate) fn axis(&mut self, knobs: &AxisKnobs, reach: i64, count: i64) -> Option<(i64, i64)> {
        let dial = self.dial(&knobs.param)?;
        let middle = self.boundary(dial)?;
        let half = (middle.abs() / 2).max((middle - self.systems[0].get(dial)).abs()).clamp(4, reach);
        let stride = (2 * half / count).max(1);
        let half = half / stride * stride;
        let (min, max) = self.systems[0].range(dial);
        let ends = (min.max(middle - half), max.min(middle + half));
        self.set(&knobs.from, &ends.0);
        self.set(&knobs.to, &ends.1);
        if knobs.step.range.1 > 1 {
            self.set(&knobs.step, &stride);
        }
        Some(ends)
    }

    fn has_found(&self) -> bool {
        self.searched.iter().any(|(_, boundary)| boundary.is_some())
    }

    fn record(&mut self, dial: Dial, found: Option<Boundary>) {
        // On the boundary itself half the runs are lost whatever the other dials are, and those would show none.
        if let Some(Boundary { at, wins_below }) = found.filter(|_| !self.has_found()) {
            let margin = (at.abs() / 12).max(1);
            let (min, max) = self.systems[0].range(dial);
            let inside = if wins_below { at - margin } else { at + margin };
            self.systems.iter_mut().for_each(|system| system.set(dial, inside.clamp(min, max)));
        }
        self.searched.push((dial, found));
    }

    fn plan(mut self, centre: fn(&mut Centring)) -> Plan<Option<Pairs>> {
        self.pairs.clear();
        centre(&mut self);
        let Some(dial) = self.wanted.take() else { return Plan::ready(self.has_found().then_some(self.pairs)) };
        boundary::plan(self.systems.clone(), dial).then(move |found| {
            self.record(dial, found);
            self.plan(centre)
        })
    }
}

impl Lab {
    /// Ends in the knobs that centre this lab on the boundary of `systems`, or in `None` if they have none.
    pub fn plan_centring(&self, inputs: &Inputs, systems: Vec<System>) -> Plan<Option<Pairs>> {
        let Some(centre) = self.centre.filter(|_| ashlab_engine::PLAYS_GAMES && !systems.is_empty()) else {
            return Plan::ready(None);
        };
        Centring { inputs: inputs.clone(), systems, searched: Vec::new(), wanted: None, pairs: Vec::new() }.plan(centre)
    }
}
