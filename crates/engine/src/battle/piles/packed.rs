//! Piles for a small plain deck, four bits to a card. Neither a play nor a draw needs a loop.

use super::Piles;
use crate::battle::card::CardId;
use crate::battle::rules::PlainGame;
use crate::chance::Chance;

const CAPACITY: u32 = PlainGame::CAPACITY as u32;

/// No card id is zero, so a pile's size follows from its leading zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedPiles {
    /// The leftmost card is in the lowest bits.
    hand: u64,
    /// The next card is in the lowest bits.
    draw: u64,
    /// The latest card is in the lowest bits.
    discard: u64,
}

fn bits(pile: u64) -> u32 {
    (67 - pile.leading_zeros()) & !3
}

fn lowest(pile: u64) -> Option<CardId> {
    Some(pile as CardId & 15).filter(|&card| card != 0)
}

/// Shuffles a discard pile into a draw pile, picking cards in the order in which they will be drawn. Not inlined, so
/// that its loop has the registers to itself.
#[inline(never)]
fn shuffled(mut pile: u64, chance: &mut impl Chance) -> u64 {
    let count = bits(pile) / 4;
    for last in (1..count).rev() {
        let picked = 4 * (last - chance.pick(last + 1));
        let swap = (pile >> picked ^ pile) & 15;
        // Rotate the picked card into the highest bits, where later picks cannot reach it.
        pile = (pile ^ swap ^ swap << picked).rotate_right(4);
    }
    pile.rotate_left(4 * (count - 1))
}

impl PackedPiles {
    /// The deck starts as the discard pile, so the first draw shuffles it.
    pub(crate) fn new(game: &PlainGame) -> PackedPiles {
        PackedPiles { hand: 0, draw: 0, discard: game.deck }
    }
}

impl Piles for PackedPiles {
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone {
        std::iter::successors(Some(self.hand), |hand| Some(hand >> 4)).map_while(lowest)
    }

    fn hand_size(&self) -> u32 {
        bits(self.hand) / 4
    }

    fn card_at(&self, slot: u8) -> Option<CardId> {
        // The sixteenth slot is always empty, and stands for all later ones.
        lowest(self.hand >> (4 * CAPACITY.min(slot.into())))
    }

    fn take(&mut self, slot: u8) {
        let moving = u64::MAX << (4 * u32::from(slot));
        self.hand ^= (self.hand ^ (self.hand >> 4)) & moving;
    }

    fn discard(&mut self, card: CardId) {
        self.discard = self.discard << 4 | u64::from(card);
    }

    #[inline]
    fn draw(&mut self, count: u32, chance: &mut impl Chance) {
        let wanted = 4 * CAPACITY.min(count);
        if wanted > bits(self.draw) && self.discard != 0 {
            self.draw |= shuffled(std::mem::take(&mut self.discard), chance) << bits(self.draw);
        }
        self.hand |= (self.draw & !(u64::MAX << wanted)) << bits(self.hand);
        self.draw >>= wanted;
    }
}
