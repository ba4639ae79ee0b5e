//! Comparisons of whole specs and configs, in terms of their knobs.

use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides};
use ashlab_input::typed;
use ashlab_labs::Lab;
use ashlab_schema::Result;
use ashlab_schema::card::{CARDS, split_path};
use ashlab_schema::game::DECK;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::spec::{self, Spec};
use serde_json::Value;

/// The knob values that turn the spec of `start` into `doc`. Fails if `doc` is not a valid spec.
pub fn spec_values(start: &Inputs, doc: &Value) -> Result<Vec<(&'static Knob, Value)>> {
    let player = Spec::read(doc)?.player.name();
    let wanted = Inputs { spec: doc.clone(), config: Value::Null };
    let value_of = |knob: &Knob| {
        let is_new = start.get(knob.path).is_null();
        Some(match (wanted.get(knob.path), knob.shape) {
            (Value::Null, _) if is_new && !doc["script"].is_null() => return None,
            // A knob that `doc` leaves out must not keep the start's value.
            (Value::Null, Shape::Choice) => player.into(),
            (Value::Null, _) if is_new => return None,
            (Value::Null, Shape::Flag) => false.into(),
            (Value::Null, Shape::Int) => 0.into(),
            (Value::Null, _) => Value::Array(Vec::new()),
            (value, _) => value.clone(),
        })
    };
    Ok(spec::KNOBS.iter().filter_map(|&knob| Some((knob, value_of(knob)?))).collect())
}

/// The overrides that give a lab's own knobs the values of `config`, or else their defaults.
pub fn config_pairs(lab: &Lab, config: &Value) -> Pairs {
    let wanted = Inputs { spec: Value::Null, config: config.clone() };
    let pair = |knob: &Knob| {
        let value = match wanted.get(knob.path) {
            Value::Null => knob.default.map(|_| knob.default_value())?,
            value => value.clone(),
        };
        Some((knob.path.to_owned(), typed::show(&value)))
    };
    lab.config_knobs().into_iter().filter_map(pair).collect()
}

fn is_about_cards(path: &str) -> bool {
    [CARDS.path, DECK.path].contains(&path) || split_path(path).is_some()
}

/// The `changes` that survive when the layer under them goes from `old` to `new`: those to knobs that it left alone.
pub fn rebased(changes: &Overrides, old: &Overrides, new: &Overrides) -> Overrides {
    let is_in_both = |change: &(&str, &Value)| [old, new].iter().all(|layer| layer.iter().any(|one| one == *change));
    let touched: Vec<&str> =
        old.iter().chain(new.iter()).filter(|change| !is_in_both(change)).map(|(path, _)| path).collect();
    let touches_cards = touched.iter().any(|path| is_about_cards(path));
    let mut kept = changes.clone();
    kept.retain(|path| !(touched.contains(&path) || touches_cards && is_about_cards(path)));
    kept
}

/// Whether two specs have the same cards and rules.
pub fn has_same_deck(one: &Inputs, other: &Inputs) -> bool {
    [CARDS.path, DECK.path, "rules", "enemy"].iter().all(|&key| one.spec[key] == other.spec[key])
}

/// Whether two specs deal the same hands.
pub fn deals_same_hands(one: &Inputs, other: &Inputs) -> bool {
    fn dealing(inputs: &Inputs) -> impl Iterator<Item = &Value> {
        let cards = inputs.get(CARDS.path).as_array().into_iter().flatten();
        let rules = ["seed", DECK.path, "params.handSize", "rules"].map(|path| inputs.get(path));
        rules.into_iter().chain(cards.flat_map(|card| [&card["draw"], &card["exhaust"]]))
    }
    dealing(one).eq(dealing(other))
}
