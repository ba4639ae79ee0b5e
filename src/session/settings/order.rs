//! The order of the deck. Every shuffle depends on it, so the same table must always give the same one.

use super::Settings;
use crate::input::import::{list, set_copies};
use crate::input::overrides::Inputs;
use crate::input::table::COPIES;
use crate::schema::card::{CARDS, ID, split_path};
use crate::schema::game::DECK;
use serde_json::Value;

/// The order that changes to the copies start from.
#[derive(Clone, Default)]
pub struct DeckOrder(Option<Vec<Value>>);

/// A spec's cards in the order of `base`. Copies that `base` lacks follow it, row by row.
fn arranged(base: &[Value], spec: &Value) -> Vec<Value> {
    let (held, mut deck) = (list(spec, DECK.path), base.to_vec());
    deck.retain(|id| held.contains(id));
    for card in list(spec, CARDS.path) {
        set_copies(&mut deck, &card[ID.path], held.iter().filter(|id| **id == card[ID.path]).count());
    }
    deck
}

impl Settings {
    /// Call after an edit. If it changed a card's copies, the order becomes one that does not depend on past edits.
    pub(super) fn keep_deck_order(&mut self, path: &str, before: &Inputs) {
        if split_path(path).is_none_or(|(_, field)| field != COPIES.path) {
            return;
        }
        let earlier = list(&before.spec, DECK.path);
        // An import arranges a table on the starting order. A file can also spell out an order of its own.
        let mut bases = self.order.0.take().into_iter().chain([list(&self.start().spec, DECK.path), Vec::new()]);
        let base = bases.find(|base| arranged(base, &before.spec) == earlier).unwrap_or(earlier);
        self.layers.store(&DECK, DECK.path, arranged(&base, &self.docs().spec).into());
        self.order = DeckOrder(Some(base));
    }
}
