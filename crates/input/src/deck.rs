//! A spec's lists of cards and of their copies.

use serde_json::Value;

/// Empty if the spec has no list under `key`.
pub fn list(spec: &Value, key: &str) -> Vec<Value> {
    spec[key].as_array().cloned().unwrap_or_default()
}

/// Adds copies at the end of a deck, or takes away the last ones.
pub fn set_copies(deck: &mut Vec<Value>, id: &Value, copies: usize) {
    let mut held = 0;
    deck.retain(|card| {
        held += usize::from(card == id);
        card != id || held <= copies
    });
    deck.resize(deck.len() + copies.saturating_sub(held), id.clone());
}
