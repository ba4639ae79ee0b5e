//! The validated game: parameters, cards, deck and default script.

use super::action::Script;
use super::error::{Notice, Problem, Result, excerpt};
use super::knob::{ANY_INTEGER, Knob, NUMBER, Shape};
use super::limits;
use super::params::{self, Params};
use super::read::Place;
use super::seeds::Seed;
use serde_json::Value;
use std::sync::Arc;

pub const SEED: Knob = Knob::int("seed", ANY_INTEGER).slider(1, 1000);
pub const SCRIPT: Knob = Knob { length: (0, limits::ACTIONS), ..Knob::new("script", Shape::Actions) };
pub const DECK: Knob = Knob { length: (0, limits::DECK), ..Knob::new("deck", Shape::Cards) };
/// Each card has these, at `cards.<id>.<path>`.
pub static CARD_KNOBS: [Knob; 3] = [
    Knob::int("cost", NUMBER).slider(0, 5),
    Knob::int("damage", NUMBER).slider(0, 30),
    Knob::int("block", NUMBER).slider(0, 20),
];

/// A card's position in the spec's list, counted from 1.
pub type CardId = u8;
/// What an empty place in the hand holds.
pub const NO_CARD: CardId = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub cost: u32,
    pub damage: u32,
    pub block: u32,
}

#[derive(Debug, PartialEq)]
pub struct Deck {
    /// One entry for every possible id, so a look-up needs no check. `NO_CARD` is never affordable.
    cards: [Card; 256],
    names: Vec<String>,
    order: Vec<CardId>,
}

impl Deck {
    fn read(spec: &Place) -> Result<Deck> {
        let mut cards = [Card { cost: u32::MAX, damage: 0, block: 0 }; 256];
        let mut names = Vec::new();
        for item in spec.get("cards")?.items((0, limits::DECK))? {
            let id = item.get("id")?;
            let name = id.text()?;
            if names.contains(&name) {
                return id.refuse(Problem::Duplicate { value: id.quoted() });
            }
            names.push(name);
            let number = |index: usize| CARD_KNOBS[index].read_int(&item).map(|value| value as u32);
            cards[names.len()] = Card { cost: number(0)?, damage: number(1)?, block: number(2)? };
        }
        let order = spec.get(DECK.path)?.items(DECK.length)?.map(|item| Ok(item.choice(&names)? as CardId + 1));
        let order = order.collect::<Result<_>>()?;
        Ok(Deck { cards, names: names.into_iter().map(str::to_owned).collect(), order })
    }

    #[inline(always)]
    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id)]
    }

    pub fn name(&self, id: CardId) -> &str {
        usize::from(id).checked_sub(1).and_then(|index| self.names.get(index)).map_or("", String::as_str)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The cards before the first shuffle.
    #[inline(always)]
    pub fn order(&self) -> &[CardId] {
        &self.order
    }
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub seed: Seed,
    pub params: Params,
    pub deck: Arc<Deck>,
    pub script: Script,
}

impl Spec {
    pub fn read(doc: &Value) -> Result<Spec> {
        let spec = Place::root(doc);
        Ok(Spec {
            seed: SEED.read_int(&spec)? as Seed,
            params: Params::read(&spec)?,
            deck: Arc::new(Deck::read(&spec)?),
            script: Script::read(&spec.get(SCRIPT.path)?)?,
        })
    }
}

/// The keys of a spec that nothing reads.
pub fn unknown_keys(doc: &Value) -> Vec<Notice> {
    let mut notices = Vec::new();
    let mut list = |object: &Value, prefix: &str, known: &[&str]| {
        let keys = object.as_object().into_iter().flat_map(|object| object.keys());
        for key in keys.filter(|key| !known.contains(&key.as_str())) {
            notices.push(Notice::UnknownKey { path: format!("{prefix}{}", excerpt(key)) });
        }
    };
    list(doc, "", &["id", "note", SEED.path, "params", "cards", DECK.path, SCRIPT.path]);
    list(&doc["params"], "params.", params::NAMES);
    let [cost, damage, block] = &CARD_KNOBS;
    for (index, card) in doc["cards"].as_array().into_iter().flatten().enumerate() {
        list(card, &format!("cards[{index}]."), &["id", cost.path, damage.path, block.path]);
    }
    notices
}
