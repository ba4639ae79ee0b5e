//! Moves a lab's axes to where its game turns from won to lost, since the book's ranges suit only the book's deck.

use super::Lab;
use crate::analysis::boundary;
use crate::input::link::Pairs;
use crate::input::overrides::Inputs;
use crate::schema::axis::AxisKnobs;
use crate::schema::game::{Dial, Game};
use crate::schema::knob::Knob;
use crate::schema::player::Player;
use std::fmt::Display;

pub struct Centring<'a> {
    docs: &'a Inputs,
    /// Once a boundary is found, this game lies on it.
    game: Game,
    players: &'a [Player],
    found: bool,
    pairs: Pairs,
}

impl Centring<'_> {
    pub(super) fn dial(&self, name: &Knob) -> Option<Dial> {
        self.game.find_dial(self.docs.get(name.path).as_str()?)
    }

    /// A dial's value on the boundary. The first dial that has a boundary is moved to it, and the rest stay.
    pub(super) fn value(&mut self, dial: Dial) -> u32 {
        if let Some(value) = (!self.found).then(|| boundary::find(&self.game, self.players, dial)).flatten() {
            self.game.set(dial, value);
            self.found = true;
        }
        self.game.get(dial)
    }

    pub(super) fn set(&mut self, knob: &Knob, value: &dyn Display) {
        self.pairs.push((knob.path.to_owned(), value.to_string()));
    }

    /// Centres an axis, at most `reach` to either side, with a step that gives about `count` values.
    pub(super) fn axis(&mut self, [name, from, to, step]: &AxisKnobs, reach: u32, count: u32) -> Option<(u32, u32)> {
        let dial = self.dial(name)?;
        let middle = self.value(dial);
        let stride = (2 * (middle / 2).clamp(4, reach) / count).max(1);
        let half = (middle / 2).clamp(4, reach) / stride * stride;
        let ends = (middle.saturating_sub(half), (middle + half).min(dial.knob().range.1 as u32));
        self.set(from, &ends.0);
        self.set(to, &ends.1);
        if step.range.1 > 1 {
            self.set(step, &stride);
        }
        Some(ends)
    }
}

impl Lab {
    /// The knobs that centre this lab on `game`'s boundary, or `None` if none was found.
    pub fn centred(&self, docs: &Inputs, game: Game, players: &[Player]) -> Option<Pairs> {
        let mut centring = Centring { docs, game, players, found: false, pairs: Vec::new() };
        self.centre?(&mut centring);
        centring.found.then_some(centring.pairs)
    }
}
