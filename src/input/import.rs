//! A designer's file or pasted table, merged into the spec that they have. It changes only what it holds.

use super::file::{self, LoadedSpec};
use super::table::{self, COPIES, POSITIONS};
use super::{card_names, keys};
use crate::schema::card::{CARDS, FIELDS, ID};
use crate::schema::cursor::JsonCursor;
use crate::schema::game::DECK;
use crate::schema::player::PLAYER;
use crate::schema::{Notice, Problem, Result};
use serde_json::{Map, Value};

const COST: &str = FIELDS[0].path;
const NAME: &str = FIELDS[7].path;

/// A card's fields, and the path to blame for them.
type Row = (String, Map<String, Value>);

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

/// The deck that the rows' positions spell out, if they still agree with `deck`.
fn ordered(deck: &[Value], positions: &[(Value, Value)]) -> Option<Vec<Value>> {
    let mut order = vec![Value::Null; deck.len()];
    for (id, places) in positions {
        let places =
            places.as_array().filter(|places| places.len() == deck.iter().filter(|card| *card == id).count())?;
        for place in places {
            *order.get_mut((place.as_u64()? as usize).checked_sub(1)?)? = id.clone();
        }
    }
    (!order.contains(&Value::Null)).then_some(order)
}

/// The known card that a row is about. A whole deck may reuse a number or a shipped card's name for another card.
fn find_card<'a>(known: &'a [Value], row: &Map<String, Value>, whole: bool) -> Option<&'a Value> {
    let (id, name) = (row.get(ID.path), row.get(NAME));
    let renamed = |card: &Value| !card[NAME].is_null() && name.is_some_and(|name| card[NAME] != *name);
    let shipped = name.and_then(Value::as_str).and_then(card_names::id_of).filter(|_| !whole);
    let by_name =
        |card: &&Value| Some(&card[NAME]) == name || card[NAME].is_null() && card[ID.path].as_str() == shipped;
    let found = known.iter().find(|card| Some(&card[ID.path]) == id.or(name));
    found.or_else(|| known.iter().filter(|_| id.is_none()).find(by_name)).filter(|card| !(whole && renamed(card)))
}

/// Rows that give copies and costs are the whole deck. Other rows are changes and additions to it.
fn merge_rows(spec: &mut Value, rows: Vec<Row>, notices: &mut Vec<Notice>) -> Result<()> {
    let (known, mut deck) = (list(spec, CARDS.path), list(spec, DECK.path));
    let whole = rows.iter().any(|(_, row)| row.contains_key(COPIES.path) && row.contains_key(COST));
    let (mut cards, mut positions) = (if whole { Vec::new() } else { known.clone() }, Vec::<(Value, Value)>::new());
    for (path, mut row) in rows {
        let (copies, places) =
            (row.get_mut(COPIES.path).map(Value::take), row.get_mut(POSITIONS.path).map(Value::take));
        let refuse = |problem: Problem, field: &str| problem.at(&format!("{path}{field}"));
        let old = find_card(&known, &row, whole);
        let id = old.map(|card| &card[ID.path]).or(row.get(ID.path)).or(row.get(NAME)).cloned();
        let id = id.ok_or_else(|| refuse(Problem::Missing, NAME))?;
        let value = JsonCursor::root(&id).quoted();
        if positions.iter().any(|(listed, _)| *listed == id) {
            return Err(refuse(Problem::Duplicate { value }, NAME));
        }
        let mut card = old.cloned().unwrap_or_default();
        card[ID.path] = id.clone();
        for field in FIELDS[..7].iter().map(|knob| knob.path) {
            if whole && !row.contains_key(field) && is_something(&card[field]) && notices.len() < keys::MOST_LISTED {
                notices.push(Notice::FieldKept { card: value.clone(), field });
            }
        }
        // A shipped card that a row calls by its name keeps its name in both languages.
        let is_alias = !row.contains_key(ID.path) && card[NAME].is_null() && row.get(NAME) != Some(&id);
        for (field, value) in row.into_iter().filter(|(field, value)| !(value.is_null() || is_alias && field == NAME)) {
            // An effect of nothing is left out, as a clean spec leaves it.
            if is_something(&value) || !card[&field].is_null() || FIELDS[..3].iter().any(|knob| knob.path == field) {
                card[field] = value;
            }
        }
        card.get(COST).ok_or_else(|| refuse(Problem::NoCost { value }, ""))?;
        let copies = copies.map(|count| JsonCursor::named(&count, &format!("{path}{}", COPIES.path)).int(COPIES.range));
        let listed = cards.iter().position(|listed| listed[ID.path] == id);
        if let Some(copies) = copies.transpose()?.or(listed.is_none().then_some(1)) {
            set_copies(&mut deck, &id, copies as usize);
        }
        match listed {
            Some(at) => cards[at] = card,
            None => cards.push(card),
        }
        positions.push((id, places.unwrap_or_default()));
    }
    deck.retain(|id| cards.iter().any(|card| card[ID.path] == *id));
    notices.extend((!whole).then_some(Notice::CardsKept));
    spec[DECK.path] = ordered(&deck, &positions).unwrap_or(deck).into();
    spec[CARDS.path] = cards.into();
    Ok(())
}

fn is_something(value: &Value) -> bool {
    !value.is_null() && *value != 0 && *value != false
}

fn merge_json(spec: &mut Value, mut doc: Value, notices: &mut Vec<Notice>) -> Result<()> {
    if doc.is_array() {
        let cards = doc.take();
        doc[CARDS.path] = cards;
    }
    JsonCursor::root(&doc).find(CARDS.path)?;
    // A whole spec that leaves out an optional rule does not use it.
    if ["seed", "params", CARDS.path, DECK.path].iter().all(|&key| !doc[key].is_null()) {
        let mut plain = Value::Null;
        for (key, value) in spec.as_object().into_iter().flatten().filter(|(key, _)| *key != "rules" && *key != "enemy")
        {
            plain[key] = value.clone();
        }
        *spec = plain;
    }
    if doc[DECK.path].is_null() && !doc[CARDS.path].is_null() {
        let (cards, mut rows) = (doc[CARDS.path].take(), Vec::new());
        for card in JsonCursor::named(&cards, CARDS.path).items(CARDS.length)? {
            card.find(ID.path)?;
            rows.push((card.path_to(""), card.value.as_object().cloned().unwrap_or_default()));
        }
        merge_rows(spec, rows, notices)?;
    }
    for (key, value) in doc.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        match value.as_object().filter(|_| spec[key].is_object()) {
            Some(entries) => entries.iter().for_each(|(inner, value)| spec[key][inner] = value.clone()),
            None => spec[key] = value.clone(),
        }
    }
    Ok(())
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}

/// `spec` is valid. So is the result, or the import is refused whole.
pub fn import(spec: &Value, bytes: &[u8]) -> Result<LoadedSpec> {
    let (mut merged, mut notices) = (spec.clone(), Vec::new());
    let text = file::read_text(bytes, &mut notices)?;
    match table::read(&text, &mut notices) {
        Err(error) if error.problem == Problem::NoHeader && is_json(&text) => {
            let doc = file::parse_document(&text)?;
            // A download from before any choice of player followed its script, and must again.
            if file::is_export(&doc) && !doc["spec"]["script"].is_null() {
                merged[PLAYER.path] = "script".into();
            }
            merge_json(&mut merged, file::part_of(doc, "spec"), &mut notices)?;
        }
        rows => merge_rows(
            &mut merged,
            rows?.into_iter().map(|(line, row)| (format!("{line}:"), row)).collect(),
            &mut notices,
        )?,
    }
    if merged[PLAYER.path].is_null() && [CARDS.path, DECK.path].iter().any(|key| merged[key] != spec[key]) {
        merged[PLAYER.path] = "greedy".into();
    }
    file::check_spec(merged, notices)
}
