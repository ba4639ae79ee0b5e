//! A designer's file or pasted table, merged into the spec that they have. It changes only what it holds.

use super::file::{self, LoadedSpec};
use super::table::{self, COPIES, POSITIONS};
use crate::gather::Gather;
use crate::model::card::{CARDS, FIELDS, ID};
use crate::model::game::DECK;
use crate::model::player::PLAYER;
use crate::model::read::Place;
use crate::model::{Notice, Problem, Result};
use serde_json::{Map, Value};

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

/// Rows that give their copies are the whole deck. Rows that do not are changes and additions to it.
fn merge_rows(spec: &mut Value, rows: Vec<Row>, notices: &mut Vec<Notice>) -> Result<()> {
    let (known, mut deck, name) = (list(spec, CARDS.path), list(spec, DECK.path), FIELDS[7].path);
    let whole = rows.iter().any(|(_, row)| row.contains_key(COPIES.path));
    let (mut cards, mut positions) = (if whole { Vec::new() } else { known.clone() }, Vec::<(Value, Value)>::new());
    for (path, mut row) in rows {
        let (copies, places) =
            (row.get_mut(COPIES.path).map(Value::take), row.get_mut(POSITIONS.path).map(Value::take));
        let missing = |field: &str| Problem::Missing.at(&format!("{path}{field}"));
        let key = row.get(ID.path).or(row.get(name)).cloned().ok_or_else(|| missing(name))?;
        let by_name = || known.iter().find(|card| !row.contains_key(ID.path) && card[name] == key);
        let old = known.iter().find(|card| card[ID.path] == key).or_else(by_name);
        let id = old.map_or(key, |card| card[ID.path].clone());
        if positions.iter().any(|(listed, _)| *listed == id) {
            return Err(Problem::Duplicate { value: Place::root(&id).quoted() }.at(&format!("{path}{name}")));
        }
        let mut card = old.cloned().unwrap_or_default();
        card[ID.path] = id.clone();
        for (field, value) in row.into_iter().filter(|(_, value)| !value.is_null()) {
            // An effect of nothing is left out, as a clean spec leaves it.
            if value != 0 && value != false
                || !card[&field].is_null()
                || FIELDS[..3].iter().any(|knob| knob.path == field)
            {
                card[field] = value;
            }
        }
        card.get(FIELDS[0].path).ok_or_else(|| missing(FIELDS[0].path))?;
        match cards.iter_mut().find(|listed| listed[ID.path] == id) {
            Some(listed) => *listed = card,
            None => {
                let copies =
                    copies.map(|count| Place::named(&count, &format!("{path}{}", COPIES.path)).int(COPIES.range));
                set_copies(&mut deck, &id, copies.transpose()?.unwrap_or(1) as usize);
                cards.push(card);
            }
        }
        positions.push((id, places.unwrap_or_default()));
    }
    deck.retain(|id| cards.iter().any(|card| card[ID.path] == *id));
    notices.extend((!whole).then_some(Notice::CardsKept));
    spec[DECK.path] = ordered(&deck, &positions).unwrap_or(deck).into();
    spec[CARDS.path] = cards.into();
    Ok(())
}

fn merge_json(spec: &mut Value, mut doc: Value, notices: &mut Vec<Notice>) -> Result<()> {
    if doc.is_array() {
        let cards = doc.take();
        doc[CARDS.path] = cards;
    }
    Place::root(&doc).find(CARDS.path)?;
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
        for card in Place::named(&cards, CARDS.path).items(CARDS.length)? {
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
            rows?.into_iter().map(|(line, row)| (format!("{line}:"), row)).gather(),
            &mut notices,
        )?,
    }
    if merged[PLAYER.path].is_null() && [CARDS.path, DECK.path].iter().any(|key| merged[key] != spec[key]) {
        merged[PLAYER.path] = "greedy".into();
    }
    file::check_spec(merged, notices)
}
