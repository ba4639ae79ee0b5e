//! Piles with no hidden order: a count of each kind of card, and a hand whose new cards are face down.

use crate::battle::CardId;
use crate::battle::piles::Piles;
use crate::chance::Chance;
use crate::limits::{SOLVED_HAND, SOLVED_KINDS};

const FACE_DOWN: CardId = 0;

/// The number of copies of each card id, one byte each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Counts(u128);

const _: () = assert!(SOLVED_KINDS < 16 && SOLVED_HAND <= 32);

impl Counts {
    fn one(card: CardId) -> u128 {
        1 << (8 * card)
    }

    fn of(cards: impl IntoIterator<Item = CardId>) -> Counts {
        Counts(cards.into_iter().map(Counts::one).sum())
    }

    /// The total fits in a byte, so one multiplication sums the bytes.
    fn size(self) -> u8 {
        ((self.0 as u64 + (self.0 >> 64) as u64).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }
}

/// A face-down card still counts as in the draw pile, since it could be any card there.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct CountedPiles {
    /// Four bits to a card, the leftmost in the lowest.
    hand: u128,
    draw: Counts,
    discard: Counts,
    hand_size: u8,
    face_down: u8,
    /// Draws that wait for a reshuffle, which happens only once no card is face down.
    pending_draws: u8,
    /// A played card, which is discarded once the cards that it draws are dealt.
    resolving: Option<CardId>,
}

impl CountedPiles {
    pub(crate) fn new(
        hand: &[CardId],
        draw: impl Iterator<Item = CardId>,
        discard: impl Iterator<Item = CardId>,
    ) -> CountedPiles {
        CountedPiles {
            hand: hand.iter().rev().fold(0, |packed, &card| packed << 4 | u128::from(card)),
            hand_size: hand.len() as u8,
            draw: Counts::of(draw),
            discard: Counts::of(discard),
            ..CountedPiles::default()
        }
    }

    /// Whether the hand fits in its packed form. If not, no other method may be used.
    pub(crate) fn fits(&self) -> bool {
        usize::from(self.hand_size) + usize::from(self.pending_draws.min(self.discard.size())) <= SOLVED_HAND
    }

    /// How many cards of the hand are yet to be seen.
    pub(crate) fn unseen(&self) -> u32 {
        u32::from(self.face_down) + u32::from(self.pending_draws)
    }

    pub(crate) fn awaits_reshuffle(&self) -> bool {
        self.pending_draws > 0
    }

    pub(crate) fn is_face_down(&self, slot: u8) -> bool {
        self.card_at(slot) == Some(FACE_DOWN)
    }

    pub(crate) fn first_face_down(&self) -> Option<u8> {
        (0..self.hand_size).take_while(|_| self.face_down > 0).find(|&slot| self.is_face_down(slot))
    }

    /// What a face-down card could be, and in how many ways.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = (CardId, u32)> + use<> {
        (0..).zip(self.draw.0.to_le_bytes()).filter(|&(_, count)| count > 0).map(|(card, count)| (card, count.into()))
    }

    pub(crate) fn candidate_count(&self) -> u32 {
        self.draw.size().into()
    }

    /// Reveals a card, and moves it left past each card that it `precedes`.
    pub(crate) fn reveal(&mut self, mut slot: u8, card: CardId, precedes: impl Fn(CardId) -> bool) {
        while let Some(left) = slot.checked_sub(1).and_then(|left| self.card_at(left)).filter(|&left| precedes(left)) {
            self.hand ^= u128::from(left * 0x11) << (4 * (slot - 1));
            slot -= 1;
        }
        self.hand |= u128::from(card) << (4 * slot);
        self.draw.0 -= Counts::one(card);
        self.face_down -= 1;
        self.deal();
    }

    fn deal(&mut self) {
        while self.pending_draws > 0 {
            let dealt = self.pending_draws.min(self.draw.size() - self.face_down);
            self.hand_size += dealt;
            self.face_down += dealt;
            self.pending_draws = (self.pending_draws - dealt).min(self.discard.size());
            if self.pending_draws > 0 {
                if self.face_down > 0 {
                    return;
                }
                self.draw = std::mem::take(&mut self.discard);
            }
        }
        if let Some(card) = self.resolving.take() {
            self.discard(card);
        }
    }
}

impl Piles for CountedPiles {
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone {
        std::iter::successors(Some(self.hand), |hand| Some(hand >> 4))
            .map(|hand| hand as CardId & 15)
            .take(self.hand_size.into())
    }

    fn hand_size(&self) -> u32 {
        self.hand_size.into()
    }

    fn card_at(&self, slot: u8) -> Option<CardId> {
        (slot < self.hand_size).then(|| (self.hand >> (4 * slot)) as CardId & 15)
    }

    fn take(&mut self, slot: u8) {
        self.hand ^= (self.hand ^ (self.hand >> 4)) & u128::MAX << (4 * slot);
        self.hand_size -= 1;
    }

    fn discard(&mut self, card: CardId) {
        if self.pending_draws > 0 {
            self.resolving = Some(card);
        } else {
            self.discard.0 += Counts::one(card);
        }
    }

    fn draw(&mut self, count: u32, _: &mut impl Chance) {
        self.pending_draws = u8::try_from(count).unwrap_or(u8::MAX);
        self.deal();
    }
}
