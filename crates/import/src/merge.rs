//! What an import does to the spec that it goes into.

use super::card_names;
use super::table::CardRow;
use ashlab_engine::player::{Blind, Player};
use ashlab_input::columns::{COPIES, POSITIONS};
use ashlab_input::unread::is_something;
use ashlab_schema::card::{self, BLOCK, CARDS, DAMAGE, FIELDS, ID};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::game::DECK;
use ashlab_schema::player::PLAYER;
use ashlab_schema::script::SCRIPT;
use ashlab_schema::{Notice, Problem, Result};
use serde_json::{Map, Value};

const COST: &str = card::COST.path;
const NAME: &str = card::NAME.path;

type Fields = Map<String, Value>;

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
fn find_card<'a>(known: &'a [Value], row: &Fields, whole: bool) -> Option<&'a Value> {
    let id = row.get(ID.path);
    let name = row.get(NAME);
    let renamed = |card: &Value| !card[NAME].is_null() && name.is_some_and(|name| card[NAME] != *name);
    let shipped = name.and_then(Value::as_str).and_then(card_names::id_of).filter(|_| !whole);
    let by_name =
        |card: &&Value| Some(&card[NAME]) == name || card[NAME].is_null() && card[ID.path].as_str() == shipped;
    let found = known.iter().find(|card| Some(&card[ID.path]) == id.or(name));
    found.or_else(|| known.iter().filter(|_| id.is_none()).find(by_name)).filter(|card| !(whole && renamed(card)))
}

fn is_shipped(card: &Value) -> bool {
    card[NAME].is_null() && card_names::SHIPPED.iter().any(|(id, _)| card[ID.path] == *id)
}

/// Rows are a deck of their own, unless they only change some numbers of cards that are there.
fn is_whole_deck(known: &[Value], rows: &[CardRow]) -> bool {
    let gives = |field: &str| rows.iter().any(|(_, row)| row.contains_key(field));
    let gives_effects = FIELDS.iter().any(|field| field.default.is_some() && gives(field.path));
    let given = [gives(COPIES.path), gives(COST), gives_effects].into_iter().filter(|&given| given).count();
    // Many games have a Strike. A row with this much detail describes the designer's own card, not the shipped one.
    let is_there = |row| find_card(known, row, false).is_some_and(|card| given == 1 || !is_shipped(card));
    given == 0 || gives(COPIES.path) && gives(COST) || !rows.iter().all(|(_, row)| is_there(row))
}

fn fill(card: &mut Value, row: Fields) {
    for (field, value) in row {
        // An effect of zero is left out, as it is in a normalised spec.
        if is_something(&value) || !card[&field].is_null() || [COST, DAMAGE.path, BLOCK.path].contains(&field.as_str())
        {
            card[field] = value;
        }
    }
}

pub(crate) fn cards(spec: &mut Value, rows: Vec<CardRow>, notices: &mut Vec<Notice>) -> Result<()> {
    let known = list(spec, CARDS.path);
    let whole = is_whole_deck(&known, &rows);
    let has_copies = rows.iter().any(|(_, row)| row.contains_key(COPIES.path));
    let mut deck = list(spec, DECK.path);
    let mut cards = if whole { Vec::new() } else { known.clone() };
    let mut positions = Vec::<(Value, Value)>::new();
    for (path, mut row) in rows {
        let copies = row.remove(COPIES.path).and_then(|copies| copies.as_u64());
        let places = row.remove(POSITIONS.path).unwrap_or_default();
        let refuse = |problem: Problem, field: &str| problem.at(&format!("{path}{field}"));
        let old = find_card(&known, &row, whole);
        let id = old.map(|card| &card[ID.path]).or(row.get(ID.path)).or(row.get(NAME)).cloned();
        let id = id.ok_or_else(|| refuse(Problem::Missing, NAME))?;
        let value = JsonCursor::root(row.get(ID.path).or(row.get(NAME)).unwrap_or(&id)).quoted();
        let named_by = if row.contains_key(ID.path) { ID.path } else { NAME };
        // A shipped card that a row calls by its name keeps its name in both languages.
        if !whole && named_by == NAME {
            row.remove(NAME);
        }
        let mut card = old.filter(|_| !whole).cloned().unwrap_or_default();
        card[ID.path] = id.clone();
        fill(&mut card, row);
        if card[COST].is_null() {
            return Err(refuse(Problem::NoCost { value }, ""));
        }
        if positions.iter().any(|(listed, _)| *listed == id) {
            // A list with no copies column may repeat a card once per copy.
            if whole && !has_copies && cards.contains(&card) {
                deck.push(id);
                continue;
            }
            return Err(refuse(Problem::Duplicate { value }, named_by));
        }
        if let Some(copies) = copies.or(whole.then_some(1)) {
            set_copies(&mut deck, &id, copies as usize);
        }
        match cards.iter().position(|listed| listed[ID.path] == id) {
            Some(at) => cards[at] = card,
            None => cards.push(card),
        }
        positions.push((id, places));
    }
    deck.retain(|id| cards.iter().any(|card| card[ID.path] == *id));
    notices.extend((!whole).then_some(Notice::CardsKept));
    notices.extend((whole && !has_copies).then_some(Notice::OneCopyPerRow));
    spec[DECK.path] = ordered(&deck, &positions).unwrap_or(deck).into();
    spec[CARDS.path] = cards.into();
    Ok(())
}

/// `doc` is a spec, or any part of one.
pub(crate) fn keys(spec: &mut Value, doc: &Value) {
    // A whole spec does not inherit the rules or the player that it omits.
    if ["seed", "params", CARDS.path, DECK.path].iter().all(|&key| !doc[key].is_null())
        && let Some(entries) = spec.as_object_mut()
    {
        entries.retain(|key, _| !["rules", "enemy", PLAYER.path].contains(&key.as_str()));
        if doc[SCRIPT.path].is_null() {
            entries.insert(PLAYER.path.to_owned(), Player::Blind(Blind::Greedy).name().into());
        }
    }
    for (key, value) in doc.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        match value.as_object().filter(|_| spec[key].is_object()) {
            Some(entries) => entries.iter().for_each(|(inner, value)| spec[key][inner] = value.clone()),
            None => spec[key] = value.clone(),
        }
    }
}

/// A script suits only the deck that it was written for, so another deck gets the planner, unless a player is named.
pub fn choose_player(spec: &mut Value, before: &Value) {
    let cards = |spec: &Value| card::read_cards(&JsonCursor::root(&spec[CARDS.path]));
    if spec[PLAYER.path].is_null() && (spec[DECK.path] != before[DECK.path] || cards(spec) != cards(before)) {
        spec[PLAYER.path] = Player::Planner.name().into();
    }
}

/// Empty if the spec has no list under `key`.
fn list(spec: &Value, key: &str) -> Vec<Value> {
    spec[key].as_array().cloned().unwrap_or_default()
}

/// Adds copies at the end of a deck, or takes away the last ones.
fn set_copies(deck: &mut Vec<Value>, id: &Value, copies: usize) {
    let mut held = 0;
    deck.retain(|card| {
        held += usize::from(card == id);
        card != id || held <= copies
    });
    deck.resize(deck.len() + copies.saturating_sub(held), id.clone());
}
