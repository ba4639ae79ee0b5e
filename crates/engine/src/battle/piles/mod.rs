//! The hand, draw pile and discard pile. Lists hold any deck, and a small plain deck packs into three integers.

mod list;
mod packed;

pub use list::ListPiles;
pub(crate) use packed::PackedPiles;

use super::card::CardId;
use crate::chance::Chance;

/// Storage for the three piles. It moves cards on request, and holds no rule about when.
pub trait Piles {
    /// From the left.
    fn hand(&self) -> impl Iterator<Item = CardId> + Clone;
    fn hand_size(&self) -> u32;
    fn card_at(&self, slot: u8) -> Option<CardId>;
    /// Removes a card that is in the hand, shifting later ones left.
    fn take(&mut self, slot: u8);
    fn discard(&mut self, card: CardId);
    /// Draws up to `count` cards. The discard pile is reshuffled only when a card is needed from it.
    fn draw(&mut self, count: u32, chance: &mut impl Chance);

    /// Discards from the left.
    fn discard_hand(&mut self) {
        while let Some(card) = self.card_at(0) {
            self.take(0);
            self.discard(card);
        }
    }
}
