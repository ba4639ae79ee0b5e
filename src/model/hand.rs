//! Two ways to hold a hand: any hand in a list, or a small one in a single integer.

use super::spec::{CardId, Deck, NO_CARD};

pub trait Hand: Default {
    fn size(&self) -> u32;
    /// `NO_CARD` past the end of the hand.
    fn card_at(&self, slot: u8) -> CardId;
    fn append(&mut self, card: CardId);
    /// Removes a card that is there, shifting later ones left, if `remove` is true.
    fn remove_if(&mut self, slot: u8, remove: bool);
}

pub struct ListHand {
    cards: [CardId; 256],
    size: u8,
}

impl Default for ListHand {
    fn default() -> Self {
        ListHand { cards: [NO_CARD; 256], size: 0 }
    }
}

impl Hand for ListHand {
    #[inline(always)]
    fn size(&self) -> u32 {
        u32::from(self.size)
    }

    #[inline(always)]
    fn card_at(&self, slot: u8) -> CardId {
        self.cards[usize::from(slot)]
    }

    #[inline(always)]
    fn append(&mut self, card: CardId) {
        self.cards[usize::from(self.size)] = card;
        self.size += 1;
    }

    #[inline(always)]
    fn remove_if(&mut self, slot: u8, remove: bool) {
        if remove {
            // The copy takes in the `NO_CARD` after the last card.
            self.cards.copy_within(usize::from(slot) + 1..=usize::from(self.size), usize::from(slot));
            self.size -= 1;
        }
    }
}

/// Four bits to a card. It stays in a register, and a play needs no branch.
#[derive(Default)]
pub struct PackedHand {
    cards: u64,
    size: u32,
}

impl PackedHand {
    /// The sixteenth place stays empty, and stands for every slot from there on.
    const CAPACITY: u8 = 15;

    pub fn fits(deck: &Deck, hand_size: u32) -> bool {
        deck.names().len() < 16 && hand_size.min(deck.order().len() as u32) <= u32::from(Self::CAPACITY)
    }

    #[inline(always)]
    fn shift(slot: u8) -> u32 {
        4 * u32::from(if slot < Self::CAPACITY { slot } else { Self::CAPACITY })
    }
}

impl Hand for PackedHand {
    #[inline(always)]
    fn size(&self) -> u32 {
        self.size
    }

    #[inline(always)]
    fn card_at(&self, slot: u8) -> CardId {
        (self.cards >> Self::shift(slot)) as CardId & 15
    }

    #[inline(always)]
    fn append(&mut self, card: CardId) {
        self.cards |= u64::from(card) << (4 * self.size);
        self.size += 1;
    }

    #[inline(always)]
    fn remove_if(&mut self, slot: u8, remove: bool) {
        let moving = u64::from(remove).wrapping_neg() << Self::shift(slot);
        self.cards ^= (self.cards ^ (self.cards >> 4)) & moving;
        self.size -= u32::from(remove);
    }
}
