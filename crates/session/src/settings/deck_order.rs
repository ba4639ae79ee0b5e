//! The order of the deck. Every shuffle depends on it, so the same table of cards must always give the same order.

use ashlab_input::deck::{list, set_copies};
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::game::DECK;
use serde_json::Value;

/// The base order, which changes to the copies start from.
#[derive(Clone, Default)]
pub struct DeckOrder(Option<Vec<Value>>);

impl DeckOrder {
    /// The deck of the spec `after`, in an order that does not depend on the edits that led from `start` to `before`.
    pub fn arrange(&mut self, start: &Value, before: &Value, after: &Value) -> Value {
        let deck = list(before, DECK.path);
        // A table is arranged on the starting order. A file or a link can also give an order of its own.
        let mut candidates = self.0.take().into_iter().chain([list(start, DECK.path), Vec::new()]);
        let base = candidates.find(|base| arranged(base, before) == deck).unwrap_or(deck);
        arranged(self.0.insert(base), after).into()
    }
}

/// A spec's deck in the order of `base`. Copies that `base` lacks follow it, card by card.
fn arranged(base: &[Value], spec: &Value) -> Vec<Value> {
    let held = list(spec, DECK.path);
    let mut deck = base.to_vec();
    deck.retain(|id| held.contains(id));
    for card in list(spec, CARDS.path) {
        set_copies(&mut deck, &card[ID.path], held.iter().filter(|id| **id == card[ID.path]).count());
    }
    deck
}
