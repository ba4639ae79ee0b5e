//! Editing a campaign's shop one field at a time. The list is always stored whole.

use super::overrides::Inputs;
use ashlab_engine::system::System;
use ashlab_schema::campaign::preset::Base;
use ashlab_schema::campaign::shop::{self, BY, Field, PRICE, SHOP, Verb, WARE};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::{Problem, Result};
use serde_json::{Value, json};

const NEW_PRICE: i64 = 20;

/// The items of a shop as they are written, even if they name a card that is gone, or else as its preset has them.
pub fn items(inputs: &Inputs, system: &System, list: &Knob) -> Vec<Value> {
    let of_base = || {
        let base = Base::read(system, &JsonCursor::root(&inputs.config)).ok().filter(|_| *list == SHOP)?;
        Some(shop::write(&base.fight, &base.campaign?.shop))
    };
    inputs.get(list.path).as_array().cloned().or_else(of_base).unwrap_or_default()
}

pub fn ware_text(verb: Verb, name: &str) -> String {
    format!("{}:{name}", verb.key())
}

/// The verb of an item, and the name that goes with it.
pub fn ware_of(item: &Value) -> Option<(Verb, &str)> {
    Verb::ALL.into_iter().find_map(|verb| Some((verb, item[verb.key()].as_str()?)))
}

/// `items` with one field changed. A ware for the place after the last makes a new item.
pub fn edited(mut items: Vec<Value>, field: &Field, value: Value) -> Result<Value> {
    let (path, position, is_ware) = (field.path(), field.position, *field.knob == WARE);
    if position >= items.len() + usize::from(is_ware) {
        return Err(Problem::Missing.at(&format!("{}[{position}]", field.list.path)));
    }
    if position == items.len() {
        items.push(json!({ PRICE.path: NEW_PRICE }));
    }
    match value.as_str().filter(|_| is_ware) {
        Some("") => drop(items.remove(position)),
        Some(text) => {
            let (key, name) = text.split_once(':').unwrap_or((text, ""));
            let verb = Verb::ALL[JsonCursor::named(&key.into(), &path).choice(&Verb::KEYS)?];
            let mut item = json!({ PRICE.path: items[position][PRICE.path], verb.key(): name });
            if let Some(by) = items[position].get(BY.path).filter(|_| verb == Verb::Raise) {
                item[BY.path] = by.clone();
            }
            items[position] = item;
        }
        None => drop(items[position].as_object_mut().map(|item| item.insert(field.knob.path.to_owned(), value))),
    }
    let list = items.into();
    shop::check(&JsonCursor::named(&list, field.list.path)).map(|()| list)
}
