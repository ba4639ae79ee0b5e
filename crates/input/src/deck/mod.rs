//! Specs of cards: how two of them differ, and the order of their decks.

mod order;

pub use order::DeckOrder;

use crate::columns::COPIES;
use crate::overrides::Inputs;
use ashlab_schema::Result;
use ashlab_schema::card::{self, CARDS, split_path};
use ashlab_schema::game::DECK;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::script::SCRIPT;
use ashlab_schema::source::SpecSource;
use ashlab_schema::spec::{self, Spec};
use ashlab_schema::value::KnobValue;

/// The knob values that turn the spec of `start` into `wanted`. Fails unless that is a valid spec of cards.
pub fn spec_values(start: &Inputs, wanted: &SpecSource) -> Result<Vec<(&'static Knob, KnobValue)>> {
    let player = Spec::read(wanted.as_json())?.player.name();
    let has_script = !wanted.value_at(SCRIPT.path).is_unset();
    let value_of = |knob: &Knob| {
        let is_new = start.value(knob).is_unset();
        Some(match (wanted.value_at(knob.path), knob.shape) {
            (KnobValue::Unset, _) if is_new && has_script => return None,
            // A knob that `wanted` leaves out must not keep the start's value.
            (KnobValue::Unset, Shape::Choice) => player.into(),
            (KnobValue::Unset, _) if is_new => return None,
            (KnobValue::Unset, Shape::Flag) => KnobValue::Flag(false),
            (KnobValue::Unset, Shape::Int) => KnobValue::Int(0),
            (KnobValue::Unset, _) => KnobValue::List(Vec::new()),
            (value, _) => value,
        })
    };
    Ok(spec::KNOBS.iter().filter_map(|&knob| Some((knob, value_of(knob)?))).collect())
}

/// Whether a knob is the cards, the deck, or a field of a card.
pub(crate) fn is_about_cards(path: &str) -> bool {
    [CARDS.path, DECK.path].contains(&path) || split_path(path).is_some()
}

/// Whether a knob is the number of copies of a card.
pub fn is_copies(path: &str) -> bool {
    split_path(path).is_some_and(|(_, field)| field == COPIES.path)
}

/// Whether two specs have the same cards and rules.
pub fn has_same_deck(one: &SpecSource, other: &SpecSource) -> bool {
    [CARDS.path, DECK.path, "rules", "enemy"].iter().all(|key| one.value_at(key) == other.value_at(key))
}

/// Whether two specs deal the same hands.
pub fn deals_same_hands(one: &SpecSource, other: &SpecSource) -> bool {
    let dealing = |spec: &SpecSource| {
        let mut values = ["seed", DECK.path, "params.handSize", "rules"].map(|path| spec.value_at(path)).to_vec();
        for card in spec.value_at(CARDS.path).items() {
            values.extend([card.field(card::DRAW.path), card.field(card::EXHAUST.path)]);
        }
        values
    };
    dealing(one) == dealing(other)
}
