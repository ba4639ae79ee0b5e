//! Piles for any deck, in arrays that are reused from battle to battle.

use super::Piles;
use crate::battle::card::CardId;
use crate::chance::Chance;
use std::fmt;
use std::hash::{Hash, Hasher};

/// How many cards are moved at once.
const WORD: usize = 8;

/// Indexed by a byte, with a word to spare, so no access needs a check.
#[derive(Clone)]
struct Pile {
    cards: [CardId; 256 + WORD],
    size: u8,
}

const _: () = assert!(crate::limits::DECK <= u8::MAX as usize);

impl Pile {
    const EMPTY: Pile = Pile { cards: [0; 256 + WORD], size: 0 };

    fn cards(&self) -> &[CardId] {
        &self.cards[..usize::from(self.size)]
    }

    fn push(&mut self, card: CardId) {
        self.cards[usize::from(self.size)] = card;
        self.size += 1;
    }
}

/// The draw pile is not shuffled in advance: each card is picked at random as it is drawn. So there is no hidden order
/// for a player to exploit.
#[derive(Clone)]
pub struct ListPiles {
    hand: Pile,
    /// The draw pile and the discard pile. A reshuffle swaps their roles instead of copying cards.
    stacks: [Pile; 2],
    swapped: bool,
}

impl ListPiles {
    /// The whole deck is in the draw pile.
    pub fn new(deck: &[CardId]) -> ListPiles {
        let mut piles = ListPiles { hand: Pile::EMPTY, stacks: [Pile::EMPTY; 2], swapped: false };
        piles.reset(deck);
        piles
    }

    pub(crate) fn reset(&mut self, deck: &[CardId]) {
        let [draw, discard] = &mut self.stacks;
        draw.cards[..deck.len()].copy_from_slice(deck);
        self.hand.size = 0;
        draw.size = deck.len() as u8;
        discard.size = 0;
        self.swapped = false;
    }

    pub fn held(&self) -> &[CardId] {
        self.hand.cards()
    }

    pub fn draw_pile(&self) -> &[CardId] {
        self.stacks[usize::from(self.swapped)].cards()
    }

    pub fn discard_pile(&self) -> &[CardId] {
        self.stacks[usize::from(!self.swapped)].cards()
    }

    fn contents(&self) -> [&[CardId]; 3] {
        [self.held(), self.draw_pile(), self.discard_pile()]
    }
}

impl Piles for ListPiles {
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone {
        self.held().iter().copied()
    }

    fn hand_size(&self) -> u32 {
        self.hand.size.into()
    }

    fn card_at(&self, slot: u8) -> Option<CardId> {
        self.held().get(usize::from(slot)).copied()
    }

    fn take(&mut self, slot: u8) {
        let Pile { cards, size } = &mut self.hand;
        *size -= 1;
        // One fixed-size move covers most hands. A variable-size move would be a call out of the wasm.
        let mut at = usize::from(slot);
        loop {
            cards.copy_within(at + 1..at + 1 + WORD, at);
            at += WORD;
            if at >= usize::from(*size) {
                break;
            }
        }
    }

    fn discard(&mut self, card: CardId) {
        self.stacks[usize::from(!self.swapped)].push(card);
    }

    #[inline]
    fn draw(&mut self, mut count: u32, chance: &mut impl Chance) {
        while count > 0 {
            if self.draw_pile().is_empty() {
                if self.discard_pile().is_empty() {
                    return;
                }
                self.swapped = !self.swapped;
            }
            let pile = &mut self.stacks[usize::from(self.swapped)];
            // Local sizes stay in registers. The fields would be reloaded after every write of a card.
            let mut size = pile.size;
            let mut held = self.hand.size;
            let drawn = count.min(size.into());
            for _ in 0..drawn {
                let picked = usize::from(chance.pick(size.into()) as u8);
                size -= 1;
                self.hand.cards[usize::from(held)] = pile.cards[picked];
                held += 1;
                pile.cards[picked] = pile.cards[usize::from(size)];
            }
            pile.size = size;
            self.hand.size = held;
            count -= drawn;
        }
    }

    fn discard_hand(&mut self) {
        let discard = &mut self.stacks[usize::from(!self.swapped)];
        // Copying whole words is harmless past the pile's end, and saves a mispredicted loop for most hands.
        let mut from = 0;
        loop {
            let to = usize::from(discard.size + from);
            discard.cards[to..to + WORD].copy_from_slice(&self.hand.cards[usize::from(from)..][..WORD]);
            from += WORD as u8;
            if from >= self.hand.size {
                break;
            }
        }
        discard.size += self.hand.size;
        self.hand.size = 0;
    }
}

impl PartialEq for ListPiles {
    fn eq(&self, other: &ListPiles) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for ListPiles {}

impl Hash for ListPiles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.contents().hash(hasher);
    }
}

impl fmt::Debug for ListPiles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.contents().fmt(out)
    }
}

/// Lets a battle borrow the arrays instead of copying them.
impl Piles for &mut ListPiles {
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone {
        (**self).hand()
    }

    fn hand_size(&self) -> u32 {
        (**self).hand_size()
    }

    fn card_at(&self, slot: u8) -> Option<CardId> {
        (**self).card_at(slot)
    }

    fn take(&mut self, slot: u8) {
        (**self).take(slot);
    }

    fn discard(&mut self, card: CardId) {
        (**self).discard(card);
    }

    #[inline]
    fn draw(&mut self, count: u32, chance: &mut impl Chance) {
        (**self).draw(count, chance);
    }

    fn discard_hand(&mut self) {
        (**self).discard_hand();
    }
}
