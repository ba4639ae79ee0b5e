//! Cards in JSON, as other programs write them.

use super::columns::{self, COPIES, NAME, POSITIONS, is_text, recognise};
use super::overrides::addresses_spec;
use super::{effects, typed};
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::game::DECK;
use ashlab_schema::{Problem, Result, limits};
use serde_json::Value;

/// A deck has a name too, so what holds `cards` is no card.
fn is_card(value: &Value) -> bool {
    let Some(card) = value.as_object() else { return false };
    let holds_cards =
        card.iter().any(|(key, value)| key.eq_ignore_ascii_case(CARDS.path) && !members(value).is_empty());
    !holds_cards && card.keys().any(|key| recognise(key).is_some())
}

fn members(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(entries) => entries.values().collect(),
        _ => Vec::new(),
    }
}

fn is_card_list(value: &Value) -> bool {
    match value {
        Value::Array(cards) => cards.first().is_some_and(is_card),
        Value::Object(by_id) => !by_id.is_empty() && by_id.values().all(is_card),
        _ => false,
    }
}

/// The objects that have a list of cards directly in them.
fn holders(value: &Value) -> Vec<&Value> {
    if is_card(value) || is_card_list(value) {
        Vec::new()
    } else if value.is_object() && members(value).into_iter().any(is_card_list) {
        vec![value]
    } else {
        members(value).into_iter().flat_map(holders).collect()
    }
}

/// The one object with cards in it, where an export or a web service has wrapped that in others. Else the document.
pub fn unwrap(doc: Value) -> Value {
    let is_wrapping = |key: &String| key == DECK.path || !addresses_spec(key);
    match holders(&doc)[..] {
        [holder] if doc.as_object().is_none_or(|entries| entries.keys().all(is_wrapping)) => holder.clone(),
        _ => doc,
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

/// A deck that is written `{"jab": 3}` or `[{"id": "jab", "count": 3}]`, as ids and their copies.
fn counts(deck: &Value) -> Option<Vec<(Value, Value)>> {
    let number = |value: &Value| value.as_str().map_or_else(|| value.clone(), typed::number);
    let count = |entry: &Value| {
        let entry = entry.as_object().filter(|entry| entry.len() == 2)?;
        let field = |column| entry.iter().find(|(key, _)| recognise(key) == Some(column)).map(|(_, value)| value);
        Some((field(&ID).or(field(NAME))?.clone(), number(field(&COPIES)?)))
    };
    let keyed =
        |(id, copies): (&String, &Value)| Some((id.as_str().into(), Some(number(copies)).filter(Value::is_number)?));
    match deck {
        Value::Object(by_id) if !by_id.is_empty() => by_id.iter().map(keyed).collect(),
        _ => deck.as_array()?.iter().map(count).collect(),
    }
}

/// Gives a deck that is written as counts one id for each copy.
pub(crate) fn spell_out_deck(spec: &mut Value) -> Result<()> {
    let Some(counts) = counts(&spec[DECK.path]) else { return Ok(()) };
    let read = |(id, copies): (Value, Value)| {
        let path = format!("{}.{}", DECK.path, JsonCursor::root(&id).quoted());
        Ok((id, JsonCursor::named(&copies, &path).int(COPIES.range)? as usize))
    };
    let counts = counts.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let length = counts.iter().map(|(_, copies)| copies).sum();
    if length > limits::DECK {
        return Err(Problem::WrongLength { length, min: 0, max: limits::DECK }.at(DECK.path));
    }
    spec[DECK.path] = counts.into_iter().flat_map(|(id, copies)| vec![id; copies]).collect();
    Ok(())
}

/// Gives the cards of a whole spec their own keys, and ids that are text. What cannot be read stays, to be reported.
pub(crate) fn tidy(spec: &mut Value) {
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
        // A program that writes a table as JSON gives a blank cell as null.
        card.retain(|_, value| !value.is_null());
        effects::spell_out(card);
        let keys: Vec<String> = card.keys().cloned().collect();
        for (key, column) in keys.iter().zip(columns::recognise_all(&keys)) {
            // The deck already says how many copies there are, and where.
            let Some(column) = column.filter(|column| **column != COPIES && **column != POSITIONS) else { continue };
            if card[key].is_array() || card[key].is_object() {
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
