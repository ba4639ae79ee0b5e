//! The order of the deck. Every shuffle depends on it, so the same table of cards must always give the same order.

use crate::overrides::with_copies;
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::game::DECK;
use ashlab_schema::source::SpecSource;
use ashlab_schema::value::KnobValue;

/// The base order, which changes to the copies start from.
#[derive(Clone, Default)]
pub struct DeckOrder(Option<KnobValue>);

impl DeckOrder {
    /// The deck of the spec `after`, in an order that does not depend on the edits that led from `start` to `before`.
    pub fn arrange(&mut self, start: &SpecSource, before: &SpecSource, after: &SpecSource) -> KnobValue {
        let deck = before.value_at(DECK.path);
        // A table is arranged on the starting order. A file or a link can also give an order of its own.
        let mut candidates = self.0.take().into_iter().chain([start.value_at(DECK.path), KnobValue::Unset]);
        let base = candidates.find(|base| arranged(base, before) == deck).unwrap_or(deck);
        arranged(self.0.insert(base), after)
    }
}

/// A spec's deck in the order of `base`. Copies that `base` lacks follow it, card by card.
fn arranged(base: &KnobValue, spec: &SpecSource) -> KnobValue {
    let held = spec.value_at(DECK.path);
    let mut deck: KnobValue = base.items().iter().filter(|id| held.items().contains(id)).cloned().collect();
    for card in spec.value_at(CARDS.path).items() {
        let id = card.field(ID.path);
        let copies = held.items().iter().filter(|held| **held == id).count();
        deck = with_copies(deck.items(), &id.to_string(), copies);
    }
    deck
}
