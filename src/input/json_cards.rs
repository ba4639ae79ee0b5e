//! Cards in JSON, as other programs write them.

use super::columns::{self, COPIES, NAME, POSITIONS, is_text, recognise};
use super::overrides::addresses_spec;
use super::typed;
use crate::schema::card::{CARDS, ID};
use crate::schema::game::DECK;
use serde_json::Value;

fn is_card(value: &Value) -> bool {
    value.as_object().is_some_and(|card| card.keys().any(|key| recognise(key).is_some()))
}

fn is_card_list(value: &Value) -> bool {
    match value {
        Value::Array(cards) => cards.first().is_some_and(is_card),
        Value::Object(by_id) => !by_id.is_empty() && by_id.values().all(is_card),
        _ => false,
    }
}

/// Takes out the cards that come with no order of their own, with their path: `cards` without a `deck`, the document
/// itself, or the one list of cards in it.
pub fn take_list(doc: &mut Value) -> Option<(String, Value)> {
    let Some(entries) = doc.as_object_mut() else { return doc.is_array().then(|| (CARDS.path.to_owned(), doc.take())) };
    let has = |key: &str| entries.get(key).is_some_and(|value| !value.is_null());
    if has(CARDS.path) {
        return if has(DECK.path) { None } else { entries.remove_entry(CARDS.path) };
    }
    let lists: Vec<String> =
        entries.iter().filter(|(_, value)| is_card_list(value)).map(|(key, _)| key.clone()).collect();
    let is_foreign = |key: &String| !addresses_spec(key);
    let has_number =
        entries.iter().any(|(key, value)| value.is_number() && recognise(key).is_some_and(|column| !is_text(column)));
    match &lists[..] {
        _ if entries.keys().all(is_foreign) && is_card_list(&entries.clone().into()) => {
            Some((CARDS.path.to_owned(), doc.take()))
        }
        [key] if is_foreign(key) || key == DECK.path => entries.remove_entry(key),
        [] if entries.keys().all(is_foreign) && has_number => Some((CARDS.path.to_owned(), vec![doc.take()].into())),
        _ => None,
    }
}

/// Gives the cards of a whole spec their own keys, and ids that are text. What cannot be read stays, to be reported.
pub fn tidy(spec: &mut Value) {
    let Some(deck) = spec.get_mut(DECK.path).and_then(Value::as_array_mut) else { return };
    deck.iter_mut().filter(|id| id.is_number()).for_each(|id| *id = id.to_string().into());
    let Some(cards) = spec.get_mut(CARDS.path) else { return };
    if let Value::Object(by_id) = cards {
        let with_id = |(id, mut card): (String, Value)| {
            if let Some(fields) = card.as_object_mut().filter(|card| card.keys().all(|key| recognise(key) != Some(&ID)))
            {
                fields.insert(ID.path.to_owned(), id.into());
            }
            card
        };
        *cards = std::mem::take(by_id).into_iter().map(with_id).collect();
    }
    for card in cards.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        let keys: Vec<String> = card.keys().cloned().collect();
        for (key, column) in keys.iter().zip(columns::recognise_all(&keys)) {
            // The deck already says how many copies there are, and where.
            let Some(column) = column.filter(|column| **column != COPIES && **column != POSITIONS) else { continue };
            if card[key].is_null() || card[key].is_array() || card[key].is_object() {
                continue;
            }
            let is_free = key == column.path || !card.contains_key(column.path);
            if let (true, Ok(Some(value))) = (is_free, columns::read_cell(column, "", &typed::show(&card[key]))) {
                card.remove(key);
                card.insert(column.path.to_owned(), value);
            }
        }
        if let (None, Some(name)) = (card.get(ID.path), card.get(NAME.path)) {
            card.insert(ID.path.to_owned(), name.clone());
        }
    }
}
