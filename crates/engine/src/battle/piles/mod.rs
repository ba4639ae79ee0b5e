//! Where the cards are. Any deck fits in lists; a small plain one fits in three integers.

mod list;
mod packed;

pub use list::ListPiles;
pub use packed::PackedPiles;

use super::card::CardId;
use crate::chance::Chance;

/// A hand, a draw pile and a discard pile. Piles move cards, and know no rule about when.
pub trait Piles {
    /// From the left.
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone;
    fn hand_size(&self) -> u32;
    fn card_at(&self, slot: u8) -> Option<CardId>;
    /// Removes a card that is in the hand, shifting later ones left.
    fn take(&mut self, slot: u8);
    fn discard(&mut self, card: CardId);
    /// Draws as many of `count` as there are. The discard pile becomes the draw pile when a card is needed from it.
    fn draw(&mut self, count: u32, chance: &mut impl Chance);

    /// From the left.
    fn discard_hand(&mut self) {
        while let Some(card) = self.card_at(0) {
            self.take(0);
            self.discard(card);
        }
    }
}
