//! The order of the deck. Every shuffle depends on it, so the same table must always give the same one.

use super::Settings;
use ashlab_input::file::LoadedSpec;
use ashlab_input::import::{list, preview, set_copies};
use ashlab_input::overrides::Inputs;
use ashlab_input::table::COPIES;
use ashlab_schema::card::{CARDS, ID, split_path};
use ashlab_schema::game::DECK;
use ashlab_schema::{Notice, Result};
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
    /// The order that the deck of `spec` was arranged on.
    fn base_of(&mut self, spec: &Value) -> Vec<Value> {
        let deck = list(spec, DECK.path);
        // A table is arranged on the starting order. A file or a link can also spell out an order of its own.
        let mut bases = self.order.0.take().into_iter().chain([list(&self.start().spec, DECK.path), Vec::new()]);
        self.order.0.insert(bases.find(|base| arranged(base, spec) == deck).unwrap_or(deck)).clone()
    }

    /// Call after an edit. If it changed a card's copies, the order becomes one that does not depend on past edits.
    pub(super) fn keep_deck_order(&mut self, path: &str, before: &Inputs) {
        if split_path(path).is_some_and(|(_, field)| field == COPIES.path) {
            let deck = arranged(&self.base_of(&before.spec), &self.inputs().spec);
            self.layers.store(&DECK, DECK.path, deck.into());
        }
    }

    /// What `import` makes of the current spec, in an order that does not depend on the deck that it replaces.
    pub(crate) fn import_in_order(
        &mut self,
        bytes: &[u8],
        import: impl Fn(&Value) -> Result<LoadedSpec>,
    ) -> Result<LoadedSpec> {
        let mut spec = self.inputs().spec.clone();
        let mut loaded = import(&spec)?;
        if loaded.notices.contains(&Notice::CardsKept) {
            loaded.spec[DECK.path] = arranged(&self.base_of(&spec), &loaded.spec).into();
        } else if preview(bytes).is_some() {
            // A whole table sets every card's copies, so all that it takes from the deck before it is the order.
            spec[DECK.path] = self.start().get(DECK.path).clone();
            loaded.spec[DECK.path] = import(&spec)?.spec[DECK.path].take();
        }
        Ok(loaded)
    }
}
