//! A JSON card's list of effects, such as `[{ "type": "damage", "value": 6 }]`, as the card's own numbers.

use super::columns::{self, Column, EXHAUST};
use super::typed;
use ashlab_schema::card::{DAMAGE, VULNERABLE};
use serde_json::{Map, Value};

const KIND_KEYS: [&str; 9] = ["type", "kind", "effect", "action", "op", "id", "name", "类型", "效果"];
const AMOUNT_KEYS: [&str; 10] = ["value", "amount", "n", "count", "stacks", "turns", "cards", "数值", "值", "层数"];
const TARGET_KEYS: [&str; 2] = ["target", "目标"];
const AT_ENEMY: [&str; 4] = ["enemy", "opponent", "敌人", "敌方"];
const AT_PLAYER: [&str; 4] = ["self", "player", "自身", "自己"];

/// The effect that a name such as `damage`, `gain_block` or `drawCards` stands for.
fn effect_named(name: &str) -> Option<Column> {
    let name = name.to_ascii_lowercase();
    let bare = ["deal", "gain", "apply"].iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(&name);
    let bare = ["cards", "card"].iter().find_map(|noun| bare.strip_suffix(noun)).unwrap_or(bare);
    columns::recognise(bare).filter(|column| column.default.is_some())
}

fn amount(column: Column, value: &Value) -> Option<(Column, Value)> {
    let read = columns::read_cell(column, "", &typed::show(value)).ok().flatten();
    Some((column, read.filter(|_| !value.is_array() && !value.is_object())?))
}

/// `None` for an entry that says anything more, such as a condition or another target: half of it would be a misreading.
fn read_entry(entry: &Value) -> Option<Vec<(Column, Value)>> {
    let entry = entry.as_object()?;
    let find = |keys: &[&str]| entry.iter().find(|(key, _)| typed::is_among(key, keys)).map(|(_, value)| value);
    let Some(kind) = find(&KIND_KEYS) else {
        return entry.iter().map(|(name, value)| amount(effect_named(name)?, value)).collect();
    };
    let column = effect_named(kind.as_str()?)?;
    // The amount may stand under the effect's own name, as in `{ "type": "attack", "damage": 6 }`.
    let named = entry.iter().find(|(key, _)| effect_named(key) == Some(column)).map(|(_, value)| value);
    let given = find(&AMOUNT_KEYS).or(named);
    let target = find(&TARGET_KEYS);
    let usual_target = if [&DAMAGE, &VULNERABLE].contains(&column) { AT_ENEMY } else { AT_PLAYER };
    let is_plain = entry.len() == 1 + usize::from(given.is_some()) + usize::from(target.is_some())
        && target.is_none_or(|target| typed::is_among(&typed::show(target), &usual_target));
    let effect = match given {
        Some(value) => amount(column, value)?,
        None => (column == EXHAUST).then(|| (column, true.into()))?,
    };
    is_plain.then(|| vec![effect])
}

/// Moves each effect that a battle has out of the card's lists. The others stay, to be reported as unread.
pub fn spell_out(card: &mut Map<String, Value>) {
    let own: Vec<Column> = card.keys().filter_map(|key| columns::recognise(key)).collect();
    let lists: Vec<String> = card.keys().filter(|key| columns::names_effect_list(key)).cloned().collect();
    for key in lists {
        let entries = match &card[&key] {
            Value::Array(entries) => entries.clone(),
            entry @ Value::Object(_) => vec![entry.clone()],
            _ => continue,
        };
        let mut rest = Vec::new();
        for entry in entries {
            // Beside the card's own damage, a listed one may repeat it or add to it.
            match read_entry(&entry).filter(|effects| effects.iter().all(|(column, _)| !own.contains(column))) {
                Some(effects) => effects.into_iter().for_each(|(column, value)| add(card, column, value)),
                None => rest.push(entry),
            }
        }
        if rest.is_empty() {
            card.remove(&key);
        } else {
            card.insert(key, rest.into());
        }
    }
}

fn add(card: &mut Map<String, Value>, column: Column, value: Value) {
    let earlier = card.get(column.path).and_then(Value::as_i64).unwrap_or(0);
    card.insert(column.path.to_owned(), value.as_i64().map_or(value, |amount| (earlier + amount).into()));
}
