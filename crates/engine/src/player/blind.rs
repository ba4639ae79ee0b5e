//! The players that are shown nothing but their hand.

use crate::battle::{Action, Held, Script};
use crate::chance::{Rng, Seed};
use serde::{Deserialize, Serialize};

/// Its cards cannot depend on health or attack, which is what lets one recorded battle stand for many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blind {
    Script(Script),
    /// Plays any affordable card, until there is none.
    Random,
    /// Plays the affordable card with the most damage, the leftmost among equals, until there is none.
    Greedy,
}

#[inline]
pub fn strongest(hand: impl Iterator<Item = Held>) -> Action {
    // One number ranks playable over not, then damage, then the left. A branch per card would be mispredicted.
    let rank = |held: Held| u32::from(held.playable) * (held.card.damage << 8 | u32::from(!held.slot));
    match hand.map(rank).fold(0, u32::max) {
        0 => Action::EndTurn,
        best => Action::Play(!(best as u8)),
    }
}

/// The random player's own luck.
pub struct Whim(Rng);

impl Whim {
    pub fn new(seed: Seed) -> Whim {
        // Keeps this stream apart from the shuffle's.
        const SALT: u32 = 0x9E37_79B9;
        Whim(Rng::new(seed ^ SALT))
    }

    #[inline]
    pub fn choose(&mut self, hand: impl Iterator<Item = Held> + Clone) -> Action {
        let mut playable = hand.filter(|held| held.playable);
        let chosen = match playable.clone().count() {
            0 => None,
            count => playable.nth(self.0.below(count as u32) as usize),
        };
        chosen.map_or(Action::EndTurn, |held| Action::Play(held.slot))
    }
}
