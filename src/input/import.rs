//! A designer's file or pasted table, merged into the spec that they have. It changes only what it holds.

use super::file::{self, LoadedSpec};
use super::overrides::addresses_spec;
use super::sheet::{Header, Sheet};
use super::table::{COPIES, CardRow, Choice, POSITIONS, Preview};
use super::unread::{IGNORED, UNREAD, is_something};
use super::{card_names, json_cards, keys, pasted};
use crate::schema::card::{self, BLOCK, CARDS, DAMAGE, FIELDS, ID};
use crate::schema::cursor::JsonCursor;
use crate::schema::game::DECK;
use crate::schema::player::PLAYER;
use crate::schema::{Notice, Problem, Result};
use serde_json::{Map, Value};

const COST: &str = card::COST.path;
const NAME: &str = card::NAME.path;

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
fn merge_rows(spec: &mut Value, rows: Vec<CardRow>, notices: &mut Vec<Notice>) -> Result<()> {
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
            return Err(refuse(Problem::Duplicate { value }, if row.contains_key(ID.path) { ID.path } else { NAME }));
        }
        let mut card = old.cloned().unwrap_or_default();
        card[ID.path] = id.clone();
        if let Some(fields) = card.as_object_mut().filter(|_| whole) {
            fields.remove(UNREAD);
            fields.remove(IGNORED);
        }
        for field in FIELDS.iter().map(|knob| knob.path).filter(|&field| field != NAME) {
            if whole && !row.contains_key(field) && is_something(&card[field]) && notices.len() < keys::MOST_LISTED {
                notices.push(Notice::FieldKept { card: value.clone(), field });
            }
        }
        // A shipped card that a row calls by its name keeps its name in both languages.
        let is_alias = !row.contains_key(ID.path) && card[NAME].is_null() && row.get(NAME) != Some(&id);
        for (field, value) in row.into_iter().filter(|(field, value)| !(value.is_null() || is_alias && field == NAME)) {
            // An effect of nothing is left out, as a clean spec leaves it.
            if is_something(&value)
                || !card[&field].is_null()
                || [COST, DAMAGE.path, BLOCK.path].contains(&field.as_str())
            {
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

fn merge_keys(spec: &mut Value, doc: &Value) {
    // A whole spec that leaves out an optional rule does not use it.
    let is_whole = ["seed", "params", CARDS.path, DECK.path].iter().all(|&key| !doc[key].is_null());
    if let Some(entries) = spec.as_object_mut().filter(|_| is_whole) {
        entries.retain(|key, _| key != "rules" && key != "enemy");
    }
    for (key, value) in doc.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        match value.as_object().filter(|_| spec[key].is_object()) {
            Some(entries) => entries.iter().for_each(|(inner, value)| spec[key][inner] = value.clone()),
            None => spec[key] = value.clone(),
        }
    }
}

pub fn is_json(text: &str) -> bool {
    pasted::starts_as_json(&pasted::unwrap(text))
}

/// What a file holds: a list of cards, other keys of a spec, or both.
struct Contents {
    sheet: Option<Sheet>,
    keys: Value,
}

fn read_json(text: &str) -> Result<Contents> {
    let doc = file::parse_relaxed(text)?;
    let is_export = file::is_export(&doc);
    let mut doc = if is_export { doc } else { json_cards::unwrap(doc) };
    let list = if is_export { None } else { json_cards::take_list(&mut doc) };
    let sheet = list.map(|(path, cards)| Sheet::of_json(&JsonCursor::named(&cards, &path))).transpose()?;
    let mut keys = file::part_of(file::tidy_document(doc)?, "spec");
    if sheet.is_none() {
        JsonCursor::root(&keys).find(CARDS.path)?;
        if !keys.as_object().is_some_and(|entries| entries.keys().any(|key| addresses_spec(key))) {
            return Err(Problem::NothingToImport.at(""));
        }
    }
    // A download from before any choice of player followed its script, and must again.
    if is_export && keys[PLAYER.path].is_null() && !keys["script"].is_null() {
        keys[PLAYER.path] = "script".into();
    }
    Ok(Contents { sheet, keys })
}

fn read(bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Contents> {
    let whole = file::read_text(bytes, notices)?;
    let text = pasted::unwrap(&whole);
    let table = |text: &str, header, notices: &mut Vec<Notice>| {
        Ok(Contents { sheet: Some(Sheet::of_table(text, header, notices)?), keys: Value::Null })
    };
    if let Some(header) = Header::known(&text) {
        return table(&text, header, notices);
    }
    let json = if pasted::starts_as_json(&text) { Some(text.clone()) } else { pasted::json_after_prose(&text) };
    // A code block may hold only a command, with the table beside it.
    let prose = pasted::prose(&whole);
    let beside = Some(&prose).filter(|prose| **prose != text);
    match (json.as_deref().map(read_json), beside.and_then(|prose| Header::known(prose))) {
        (None | Some(Err(_)), Some(header)) => table(&prose, header, notices),
        (Some(contents), _) => contents,
        // The headings are probably there, in another code page.
        _ if notices.contains(&Notice::ReadAsGb18030) => Err(Problem::BadEncoding.at("")),
        _ => {
            let likely = |text: &String| table(text, Header::likely(text)?, notices).ok();
            [&text].into_iter().chain(beside).find_map(likely).ok_or_else(|| Problem::NoHeader.at(""))
        }
    }
}

/// The top of the file's list of cards, if it has one.
pub fn preview(bytes: &[u8]) -> Option<Preview> {
    read(bytes, &mut Vec::new()).ok()?.sheet.map(Sheet::preview)
}

/// Whether the file holds cards alone. A stored spec has its params too, and keeps the player that it had.
pub fn is_new_deck(bytes: &[u8]) -> bool {
    read(bytes, &mut Vec::new()).is_ok_and(|Contents { sheet, keys }| sheet.is_some() && keys["params"].is_null())
}

/// `spec` is valid. So is the result, or the import is refused whole.
pub fn import(spec: &Value, bytes: &[u8]) -> Result<LoadedSpec> {
    import_with(spec, bytes, &[])
}

/// As [`import`], with the reader's word on some of the headings.
pub fn import_with(spec: &Value, bytes: &[u8], choices: &[Choice]) -> Result<LoadedSpec> {
    if file::load_spec(bytes).is_ok_and(|loaded| crate::schema::formula::is_in(&loaded.spec)) {
        return Err(Problem::NeedsBattle.at(""));
    }
    let (mut merged, mut notices) = (spec.clone(), Vec::new());
    let Contents { sheet, keys } = read(bytes, &mut notices)?;
    if let Some(sheet) = sheet {
        let cards = sheet.cards(choices, &mut notices)?;
        merge_rows(&mut merged, cards, &mut notices)?;
    }
    merge_keys(&mut merged, &keys);
    if merged[PLAYER.path].is_null() && [CARDS.path, DECK.path].iter().any(|key| merged[key] != spec[key]) {
        merged[PLAYER.path] = "greedy".into();
    }
    file::check_spec(merged, notices)
}
