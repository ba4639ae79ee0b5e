//! Where the cards are. Any deck fits in lists; a small plain one fits in three integers.

use super::card::{CardId, NO_CARD};
use super::game::Game;
use super::rng::Rng;

pub trait Piles {
    /// Whether battles on these piles need the optional rules. Where not, those rules compile to nothing.
    const RICH: bool;
    fn hand_size(&self) -> u32;
    /// `NO_CARD` past the end of the hand.
    fn card_at(&self, slot: u8) -> CardId;
    /// Removes a card that is in the hand, shifting later ones left.
    fn take(&mut self, slot: u8);
    fn discard(&mut self, card: CardId);
    /// Draws as many of `count` as there are, and shuffles the discard pile only if it must.
    fn draw(&mut self, count: u32, rng: &mut Rng);
}

pub struct ListPiles {
    pub hand: Vec<CardId>,
    pub draw: Vec<CardId>,
    pub discard: Vec<CardId>,
}

impl ListPiles {
    /// The deck starts as the discard pile, so the first draw shuffles it.
    pub fn new(game: &Game) -> ListPiles {
        let room = || Vec::with_capacity(game.order.len());
        ListPiles { hand: room(), draw: room(), discard: game.order.clone() }
    }
}

impl Piles for ListPiles {
    const RICH: bool = true;

    #[inline(always)]
    fn hand_size(&self) -> u32 {
        self.hand.len() as u32
    }

    #[inline(always)]
    fn card_at(&self, slot: u8) -> CardId {
        self.hand.get(usize::from(slot)).copied().unwrap_or(NO_CARD)
    }

    #[inline(always)]
    fn take(&mut self, slot: u8) {
        self.hand.remove(usize::from(slot));
    }

    #[inline(always)]
    fn discard(&mut self, card: CardId) {
        self.discard.push(card);
    }

    fn draw(&mut self, count: u32, rng: &mut Rng) {
        for _ in 0..count {
            if self.draw.is_empty() {
                std::mem::swap(&mut self.draw, &mut self.discard);
                for top in (1..self.draw.len()).rev() {
                    self.draw.swap(top, rng.below(top as u32 + 1) as usize);
                }
            }
            let Some(card) = self.draw.pop() else { return };
            self.hand.push(card);
        }
    }
}

/// Four bits to a card. No id is zero, so a pile's size is in its leading zeros. Neither a play nor a draw
/// needs a loop.
#[derive(Clone, Copy, Default)]
pub struct PackedPiles {
    /// The leftmost card is in the lowest bits.
    hand: u64,
    /// The next card is in the lowest bits.
    draw: u64,
    /// The latest card is in the lowest bits.
    discard: u64,
}

#[inline(always)]
fn bits(pile: u64) -> u32 {
    (67 - pile.leading_zeros()) & !3
}

impl PackedPiles {
    /// The sixteenth place stays empty, and stands for every slot from there on.
    pub const CAPACITY: usize = 15;

    /// `None` for a game that is too large, or that uses an optional rule.
    pub fn new(game: &Game) -> Option<PackedPiles> {
        (game.kinds().max(game.order.len()) <= Self::CAPACITY && game.is_plain()).then(|| {
            let mut piles = PackedPiles::default();
            game.order.iter().for_each(|&card| piles.discard(card));
            piles
        })
    }

    #[inline(always)]
    fn shift(slot: u8) -> u32 {
        4 * if usize::from(slot) < Self::CAPACITY { u32::from(slot) } else { Self::CAPACITY as u32 }
    }
}

/// A discard pile as a draw pile. A shuffle fixes the pile from its top down, which is the order of drawing.
///
/// Out of line, its loop gets the registers to itself.
#[inline(never)]
fn shuffled(mut pile: u64, count: u32, mut rng: Rng) -> u64 {
    let mut last = count - 1;
    while last > 0 {
        let picked = 4 * (last - rng.below(last + 1));
        let swap = (pile >> picked ^ pile) & 15;
        // The fixed card turns out of reach, into the highest bits.
        pile = (pile ^ swap ^ swap << picked).rotate_right(4);
        last -= 1;
    }
    pile.rotate_left(4 * (count - 1))
}

impl Piles for PackedPiles {
    const RICH: bool = false;

    #[inline(always)]
    fn hand_size(&self) -> u32 {
        bits(self.hand) / 4
    }

    #[inline(always)]
    fn card_at(&self, slot: u8) -> CardId {
        (self.hand >> Self::shift(slot)) as CardId & 15
    }

    #[inline(always)]
    fn take(&mut self, slot: u8) {
        let moving = u64::MAX << (4 * u32::from(slot));
        self.hand ^= (self.hand ^ (self.hand >> 4)) & moving;
    }

    #[inline(always)]
    fn discard(&mut self, card: CardId) {
        self.discard = self.discard << 4 | u64::from(card);
    }

    #[inline(always)]
    fn draw(&mut self, count: u32, rng: &mut Rng) {
        let wanted = 4 * if count < Self::CAPACITY as u32 { count } else { Self::CAPACITY as u32 };
        if wanted > bits(self.draw) && self.discard != 0 {
            let count = bits(self.discard) / 4;
            self.draw |= shuffled(self.discard, count, *rng) << bits(self.draw);
            self.discard = 0;
            rng.skip(count - 1);
        }
        self.hand |= (self.draw & !(u64::MAX << wanted)) << bits(self.hand);
        self.draw >>= wanted;
    }
}
