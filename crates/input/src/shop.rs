//! Editing a campaign's shop one field at a time. The list is always stored whole.

use super::overrides::Inputs;
use ashlab_engine::system::System;
use ashlab_schema::campaign::preset::Base;
use ashlab_schema::campaign::shop::{self, BY, Field, PRICE, SHOP, Verb, WARE};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::value::{KnobValue, Record};
use ashlab_schema::{Problem, Result};

const NEW_PRICE: i64 = 20;

/// The items of a shop as they are written, even if they name a card that is gone, or else as its preset has them.
pub fn items(inputs: &Inputs, system: &System, list: &Knob) -> Vec<KnobValue> {
    let of_base = || {
        let base = Base::read(system, &inputs.config_reader()).ok().filter(|_| *list == SHOP)?;
        Some(shop::write(&base.fight, &base.campaign?.shop))
    };
    inputs.value(list).as_list().map(Vec::from).or_else(of_base).unwrap_or_default()
}

pub fn ware_text(verb: Verb, name: &str) -> String {
    format!("{}:{name}", verb.key())
}

/// The verb of an item, and the name that goes with it.
pub fn ware_of(item: &KnobValue) -> Option<(Verb, String)> {
    Verb::ALL.into_iter().find_map(|verb| Some((verb, item.field(verb.key()).as_str()?.to_owned())))
}

/// `items` with one field changed. A ware for the place after the last makes a new item.
pub(crate) fn edited(mut items: Vec<KnobValue>, field: &Field, value: KnobValue) -> Result<KnobValue> {
    let position = field.position;
    let is_ware = *field.knob == WARE;
    if position >= items.len() + usize::from(is_ware) {
        return Err(Problem::Missing.at(&format!("{}[{position}]", field.list.path)));
    }
    if position == items.len() {
        items.push(Record::default().with(PRICE.path, NEW_PRICE).into());
    }
    match value.as_str().filter(|_| is_ware) {
        Some("") => drop(items.remove(position)),
        Some(ware) => items[position] = with_ware(&items[position], ware, &field.path())?,
        None => {
            if let KnobValue::Record(item) = &mut items[position] {
                *item = std::mem::take(item).with(field.knob.path, value);
            }
        }
    }
    let list = KnobValue::List(items);
    field.list.check_value(&list, field.list.path).map(|()| list)
}

/// The item keeps its price, and its amount if it still raises something.
fn with_ware(item: &KnobValue, ware: &str, path: &str) -> Result<KnobValue> {
    let (key, name) = ware.split_once(':').unwrap_or((ware, ""));
    let verb = Verb::ALL[JsonCursor::named(&key.into(), path).choice(&Verb::KEYS)?];
    let changed = Record::default().with(PRICE.path, item.field(PRICE.path)).with(verb.key(), name);
    let by = item.field(BY.path);
    Ok(if verb == Verb::Raise && !by.is_unset() { changed.with(BY.path, by) } else { changed }.into())
}
