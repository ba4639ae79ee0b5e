//! A campaign's shop: a list of `{ price, add | remove | raise, by }`.

use crate::cursor::JsonCursor;
use crate::error::{Problem, Result};
use crate::knob::{Knob, Shape};
use crate::value::{KnobValue, Record};
use crate::{dial, limits};
use ashlab_engine::battle::CardId;
use ashlab_engine::system::campaign::{Item, Ware};
use ashlab_engine::system::{Fight, Simulation};

/// As a config has it.
pub const SHOP: Knob = Knob { length: (0, limits::SHOP), ..Knob::new("shop", Shape::Shop) };
pub const SPEC_SHOP: Knob = Knob { path: "campaign.shop", ..SHOP };
pub const PRICE: Knob = Knob::int("price", Item::PRICE).slider(1, 100);
pub const BY: Knob = Knob::int("by", (-limits::NUMBER, limits::NUMBER)).slider(-5, 25).or(1);

/// An item's verb and name as one text, such as `add:smash`. An empty one takes the item out of the shop.
pub const WARE: Knob = Knob::new("ware", Shape::Name);

/// One field of one item, which a path such as `shop[2].price` names.
pub struct Field {
    pub list: &'static Knob,
    pub position: usize,
    pub knob: &'static Knob,
}

impl Field {
    pub fn find(path: &str) -> Option<Field> {
        let (list, rest) = path.split_once('[')?;
        let (position, key) = rest.split_once("].")?;
        Some(Field {
            list: [&SHOP, &SPEC_SHOP].into_iter().find(|knob| knob.path == list)?,
            position: position.parse().ok()?,
            knob: [&PRICE, &BY, &WARE].into_iter().find(|knob| knob.path == key)?,
        })
    }

    pub fn path(&self) -> String {
        format!("{}[{}].{}", self.list.path, self.position, self.knob.path)
    }
}

/// The key that says what an item does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Add,
    Remove,
    Raise,
}

impl Verb {
    pub const ALL: [Verb; 3] = [Verb::Add, Verb::Remove, Verb::Raise];
    pub const KEYS: [&'static str; 3] = ["add", "remove", "raise"];

    pub fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}

/// An item whose card or dial has not been looked up yet.
struct Listed<'a> {
    verb: Verb,
    name: JsonCursor<'a>,
    price: i64,
    by: i64,
}

fn read_listed<'a>(item: &JsonCursor<'a>) -> Result<Listed<'a>> {
    let mut verbs = Vec::new();
    for verb in Verb::ALL {
        verbs.extend(item.find(verb.key())?.map(|name| (verb, name)));
    }
    // A misspelt `by` would otherwise count as 1.
    let keys = [&[PRICE.path, BY.path, "note"][..], &Verb::KEYS].concat();
    if let Some(key) =
        item.value.as_object().into_iter().flatten().map(|(key, _)| key).find(|key| !keys.contains(&key.as_str()))
    {
        return item.refuse(Problem::unknown_name(key, &keys));
    }
    let Ok([(verb, name)]) = <[_; 1]>::try_from(verbs) else { return item.refuse(Problem::NotOneWare) };
    name.text()?;
    Ok(Listed { verb, name, price: PRICE.read_int(item)?, by: BY.read_int(item)? })
}

/// All that can be checked without the cards.
pub(crate) fn check(list: &JsonCursor) -> Result<()> {
    list.items(SHOP.length)?.try_for_each(|item| read_listed(&item).map(drop))
}

pub(crate) fn read(list: &JsonCursor, fight: &Fight) -> Result<Vec<Item>> {
    let ids: Vec<&str> = fight.game.card_ids().map(|card| fight.game.label(card).id.as_str()).collect();
    let card = |name: &JsonCursor| Ok(name.choice(&ids)? as CardId + 1);
    let battle = fight.clone().into();
    let read_item = |item| {
        let Listed { verb, name, price, by } = read_listed(&item)?;
        let ware = match verb {
            Verb::Add => Ware::Add(card(&name)?),
            Verb::Remove => Ware::Remove(card(&name)?),
            Verb::Raise => Ware::Raise { dial: dial::read(&battle, &name)?, by },
        };
        Ok(Item { ware, price })
    };
    list.items(SHOP.length)?.map(read_item).collect()
}

/// A ware's verb, and the id of its card or the name of its dial.
pub(crate) fn spell(fight: &Fight, ware: Ware) -> (Verb, String) {
    match ware {
        Ware::Add(card) => (Verb::Add, fight.game.label(card).id.clone()),
        Ware::Remove(card) => (Verb::Remove, fight.game.label(card).id.clone()),
        Ware::Raise { dial, .. } => (Verb::Raise, fight.name(dial)),
    }
}

/// The list that [`read`] reads back as `shop`.
pub fn write(fight: &Fight, shop: &[Item]) -> Vec<KnobValue> {
    let write_item = |&Item { ware, price }| {
        let (verb, name) = spell(fight, ware);
        let item = Record::default().with(PRICE.path, price).with(verb.key(), name);
        KnobValue::Record(if let Ware::Raise { by, .. } = ware { item.with(BY.path, by) } else { item })
    };
    shop.iter().map(write_item).collect()
}
