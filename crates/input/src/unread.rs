//! What a card does that no battle here reads. A deck is played without it only on its owner's word.

use super::columns;
use ashlab_schema::card::{CARDS, FIELDS, ID, NAME};
use ashlab_schema::error::{UnreadCard, excerpt};
use ashlab_schema::game::DECK;
use ashlab_schema::{Problem, Result};
use serde_json::Value;

/// A card's key for the headings under which an import left something of it unread.
pub const UNREAD: &str = "unread";
/// A card's key for the headings and keys that its owner has said to play without.
pub const IGNORED: &str = "ignored";
const MAX_NAMED: usize = 8;

pub fn is_something(value: &Value) -> bool {
    !value.is_null() && *value != 0 && *value != false
}

/// Whether it is a list such as `"effects": [{ "type": "poison" }]`. A list of plain words is more likely tags.
pub fn lists_effects(heading: &str, value: &Value) -> bool {
    value[0].is_object() || !value[0].is_null() && columns::names_effect(heading)
}

fn marks<'a>(card: &'a Value, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    card[key].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn has_read_effect(card: &Value) -> bool {
    FIELDS.iter().any(|field| field.default.is_some() && is_something(&card[field.path]))
}

/// Whether a card's own key says what it does. A card that does nothing else must do what its keys say.
fn is_effect(card: &Value, key: &str, value: &Value) -> bool {
    if columns::named(key).is_some() || columns::names_label(key) || [UNREAD, IGNORED].contains(&key) {
        return false;
    }
    match value {
        Value::Number(_) if columns::names_repeats(key) => is_something(value) && *value != 1,
        Value::Number(_) | Value::Bool(_) => {
            is_something(value) && (columns::names_effect(key) || !has_read_effect(card))
        }
        Value::String(text) => !text.is_empty() && columns::names_effect(key) && !has_read_effect(card),
        Value::Object(effects) => !effects.is_empty() && columns::names_effect(key),
        _ => !value[0].is_null() && columns::names_effect(key),
    }
}

/// What a card of a spec has that no battle reads. A judgement of such a card is of only part of it.
pub fn unread_in(card: &Value) -> Vec<String> {
    let entries = card.as_object().into_iter().flatten();
    let own = entries.filter(|(key, value)| is_effect(card, key, value)).map(|(key, _)| key.as_str());
    let mut headings = Vec::new();
    for heading in marks(card, UNREAD).chain(marks(card, IGNORED)).chain(own).map(excerpt) {
        if !headings.contains(&heading) {
            headings.push(heading);
        }
    }
    headings
}

/// Refuses a deck with a card that does something unread, unless the card lists that as ignored.
pub fn check_read(spec: &Value) -> Result<()> {
    let is_dealt = |card: &&Value| spec[DECK.path].as_array().is_some_and(|deck| deck.contains(&card[ID.path]));
    let unanswered = |card: &Value| {
        let mut headings = unread_in(card);
        headings.retain(|heading| marks(card, IGNORED).all(|ignored| excerpt(ignored) != *heading));
        headings.truncate(MAX_NAMED);
        let name = card[NAME.path].as_str().filter(|name| !name.is_empty()).or(card[ID.path].as_str())?;
        (!headings.is_empty()).then(|| UnreadCard { name: excerpt(name), headings })
    };
    let dealt = spec[CARDS.path].as_array().into_iter().flatten().filter(is_dealt);
    let cards: Vec<UnreadCard> = dealt.filter_map(unanswered).take(MAX_NAMED).collect();
    if cards.is_empty() { Ok(()) } else { Err(Problem::UnreadEffects { cards }.at(CARDS.path)) }
}

/// A spec's list of cards, with everything unread marked as ignored.
pub fn ignoring_unread(cards: &Value) -> Value {
    let mut cards = cards.clone();
    for card in cards.as_array_mut().into_iter().flatten() {
        let headings = unread_in(card);
        if let Some(fields) = card.as_object_mut().filter(|_| !headings.is_empty()) {
            fields.remove(UNREAD);
            fields.insert(IGNORED.to_owned(), headings.into());
        }
    }
    cards
}
