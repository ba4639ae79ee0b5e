//! The players that see only their hand: script, random and greedy.

use crate::battle::{Action, Card, HandCard, Script};
use crate::chance::{Rng, Seed};
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

/// A player whose choices cannot depend on health or attack. That lets one recorded battle stand for many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blind {
    Script(Script),
    /// Plays any affordable card, until there is none.
    Random,
    /// Plays the affordable card with the most damage, the leftmost among equals, until there is none.
    Greedy,
}

/// Orders playable cards by damage, then by leftmost slot. It is never zero, and falls by one with each slot.
pub(crate) fn greedy_rank(card: &Card, slot: u8) -> u32 {
    card.damage << 8 | u32::from(!slot)
}

/// The slot in a [`greedy_rank`].
pub(crate) fn slot_of(rank: u32) -> u8 {
    !(rank as u8)
}

/// The greedy player's action.
#[inline]
pub(crate) fn greedy_action(hand: impl Iterator<Item = HandCard>) -> Action {
    // A branch per card would be mispredicted.
    let rank = |held: HandCard| select_unpredictable(held.playable, greedy_rank(&held.card, held.slot), 0);
    match hand.map(rank).fold(0, u32::max) {
        0 => Action::EndTurn,
        best => Action::Play(slot_of(best)),
    }
}

/// The random player's generator, separate from the shuffle's.
pub(crate) struct PlayerRng {
    rng: Rng,
    /// Scratch space for the playable slots.
    playable: [u8; 256],
}

impl PlayerRng {
    pub(crate) fn new(seed: Seed) -> PlayerRng {
        // Keeps this stream apart from the shuffle's.
        const SALT: u32 = 0x9E37_79B9;
        PlayerRng { rng: Rng::new(seed ^ SALT), playable: [0; 256] }
    }

    #[inline]
    pub(crate) fn choose(&mut self, hand: impl Iterator<Item = HandCard>) -> Action {
        let mut count = 0_u8;
        for held in hand {
            self.playable[usize::from(count)] = held.slot;
            count += u8::from(held.playable);
        }
        if count == 0 { Action::EndTurn } else { Action::Play(self.playable[self.rng.below(count.into()) as usize]) }
    }
}
