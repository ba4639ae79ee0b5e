//! `path=value` changes to a spec and a config: the one syntax of the `set` attribute, links and controls.

use super::columns::COPIES;
use super::shop;
use super::typed;
use ashlab_engine::system::Fight;
use ashlab_engine::system::System;
use ashlab_schema::campaign::shop::Field;
use ashlab_schema::campaign::shop::WARE;
use ashlab_schema::card::{FIELDS, split_path};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::cursor::{Step, follow, steps};
use ashlab_schema::error::excerpt;
use ashlab_schema::formula::TEXT;
use ashlab_schema::game::DECK;
use ashlab_schema::kind::{self, Format, Layout};
use ashlab_schema::knob::{ANY_INTEGER, Knob, NUMBER, PERMILLE, Shape};
use ashlab_schema::source::{ConfigSource, SpecSource};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Problem, Result, spec};
use serde_json::{Map, Value};

/// A spec and one lab's config, as JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    pub spec: Value,
    pub config: Value,
}

/// Whether a path belongs to the spec. Every other path belongs to the lab's config.
pub fn addresses_spec(path: &str) -> bool {
    kind::is_definition(path) || spec::KNOBS.iter().any(|knob| knob.path.split('.').next() == path.split('.').next())
}

/// A config's knobs are declared for a battle. Another system has other dials and observables, which the analysis checks.
fn widened(knob: &Knob) -> Knob {
    match knob.shape {
        Shape::Int | Shape::Ints if [NUMBER, PERMILLE].contains(&knob.range) => Knob { range: ANY_INTEGER, ..*knob },
        Shape::Choice if knob.names == Fight::OBSERVABLE_NAMES => Knob::new(knob.path, Shape::Name),
        _ => *knob,
    }
}

/// What to store for a reader's text. A card's copies change the deck, and a shop's field the whole shop.
pub struct Change {
    pub knob: Knob,
    pub path: String,
    pub value: KnobValue,
    /// Whether the items of the list at `path` may have moved, so that text typed for one no longer belongs to it.
    pub moves_items: bool,
}

impl Inputs {
    pub fn new(spec: impl Into<SpecSource>, config: impl Into<ConfigSource>) -> Inputs {
        Inputs { spec: spec.into().as_json().clone(), config: config.into().as_json().clone() }
    }

    pub fn spec(&self) -> SpecSource {
        self.spec.clone().into()
    }

    pub fn config(&self) -> ConfigSource {
        self.config.clone().into()
    }

    /// What an analysis reads its knobs from.
    pub fn config_reader(&self) -> JsonCursor<'_> {
        JsonCursor::root(&self.config)
    }

    pub fn format(&self) -> &'static Format {
        Format::of(&JsonCursor::root(&self.spec))
    }

    /// The text that declares the spec's other knobs, if it has one.
    pub fn definition(&self) -> Option<&str> {
        self.get(self.format().definition_knob()?.path).as_str()
    }

    /// As it is written: unset where the documents leave the knob out.
    pub fn value(&self, knob: &Knob) -> KnobValue {
        self.value_at(knob.path)
    }

    /// The same for a path from a link, a page or a control.
    pub fn value_at(&self, path: &str) -> KnobValue {
        self.get(path).into()
    }

    /// The value in force: the knob's default where it is left out, and a card's copies as counted in the deck.
    pub fn effective_value(&self, knob: &Knob, path: &str) -> KnobValue {
        match split_path(path) {
            Some((id, field)) if field == COPIES.path => {
                KnobValue::Int(self.value(&DECK).items().iter().filter(|card| **card == id).count() as i64)
            }
            _ => self.value_at(path).or_default_of(knob),
        }
    }

    pub fn set(&mut self, knob: &Knob, value: impl Into<KnobValue>) {
        self.set_at(knob.path, value);
    }

    pub fn set_at(&mut self, path: &str, value: impl Into<KnobValue>) {
        self.put(path, value.into().to_json());
    }

    /// Whether the seeds are all shuffles.
    pub fn asks_all_shuffles(&self) -> bool {
        ashlab_schema::seeds::asks_all(&self.config)
    }

    /// Whether the two differ only in how a result is shown.
    pub fn computes_same(&self, other: &Inputs) -> bool {
        self.spec == other.spec && self.config().computes_same(&other.config())
    }

    /// Reads the text that a reader or a link gives for `path`. `system` is that of the last valid spec.
    pub fn read_change(
        &self,
        config_knobs: &[&'static Knob],
        system: &System,
        path: &str,
        text: &str,
    ) -> Result<Change> {
        let knob = self.find_knob(config_knobs, path)?;
        let value = typed::read(&knob, path, text)?;
        let whole =
            |list: &Knob, value, moves_items| Change { knob: *list, path: list.path.to_owned(), value, moves_items };
        if let Some(field) = Field::find(path) {
            let items = shop::edited(shop::items(self, system, field.list), &field, value)?;
            return Ok(whole(field.list, items, knob == WARE));
        }
        if let Some((id, _)) = split_path(path).filter(|_| knob == COPIES) {
            let deck = with_copies(self.value(&DECK).items(), id, value.as_i64().unwrap_or(0) as usize);
            DECK.check_value(&deck, DECK.path)?;
            return Ok(whole(&DECK, deck, false));
        }
        Ok(Change { knob, path: path.to_owned(), value, moves_items: knob.shape == Shape::Shop })
    }

    /// [`Inputs::knob`] for a spec of any kind. One without cards has its dials and its format's knobs.
    pub fn find_knob(&self, config_knobs: &[&'static Knob], path: &str) -> Result<Knob> {
        if let Some(knob) = Format::defined_by(path).and_then(Format::definition_knob) {
            return Ok(*knob);
        }
        let format = self.format();
        if !addresses_spec(path) && *format != kind::BATTLE {
            return self.knob(config_knobs, path).map(widened);
        }
        let Layout::Params(own) = format.layout else { return self.knob(config_knobs, path).copied() };
        let mut knobs = spec::dial_knobs(&self.spec().read()?.system);
        let fixed = own.iter().filter(|knob| !kind::is_definition(knob.path));
        knobs.extend(fixed.map(|&&knob| (knob.path.to_owned(), knob)));
        knobs.iter().find(|(known, _)| known == path).map(|&(_, knob)| knob).ok_or_else(|| {
            let paths: Vec<&str> = knobs.iter().map(|(path, _)| path.as_str()).collect();
            Problem::UnknownPath { nearest: super::keys::nearest(path, &paths).to_owned() }.at(&excerpt(path))
        })
    }

    fn card_index(&self, id: &str) -> Option<usize> {
        self.spec["cards"].as_array()?.iter().position(|card| card["id"] == id)
    }

    /// The knob at a path, among the spec's and `config_knobs`.
    pub fn knob(&self, config_knobs: &[&'static Knob], path: &str) -> Result<&'static Knob> {
        let is_known = |list: &Knob| spec::KNOBS.iter().chain(config_knobs).any(|&knob| knob == list);
        if let Some(field) = Field::find(path).filter(|field| is_known(field.list)) {
            return Ok(field.knob);
        }
        let found = match split_path(path) {
            Some((id, field)) => {
                self.card_index(id).and(FIELDS.iter().chain([&COPIES]).find(|knob| knob.path == field))
            }
            None => spec::KNOBS.iter().chain(config_knobs).copied().find(|knob| knob.path == path),
        };
        found.ok_or_else(|| {
            let dials = SystemSpec::read(&self.spec).map(|spec| spec::dial_knobs(&spec.system)).unwrap_or_default();
            let fixed = spec::KNOBS.iter().chain(config_knobs).map(|knob| knob.path);
            let paths: Vec<&str> = fixed.chain(dials.iter().map(|(path, _)| path.as_str())).collect();
            Problem::UnknownPath { nearest: super::keys::nearest(path, &paths).to_owned() }.at(&excerpt(path))
        })
    }

    /// `null` where the documents hold nothing.
    pub fn get(&self, path: &str) -> &Value {
        if let Some((id, field)) = split_path(path) {
            return self.card_index(id).map_or(&Value::Null, |index| &self.spec["cards"][index][field]);
        }
        follow(if addresses_spec(path) { &self.spec } else { &self.config }, path).unwrap_or(&Value::Null)
    }

    pub fn put(&mut self, path: &str, value: Value) {
        if path == TEXT.path {
            return super::formula::replace_text(&mut self.spec, value);
        }
        let (root, keys) = match split_path(path) {
            Some((id, field)) => (self.card_index(id).map(|index| &mut self.spec["cards"][index]), field),
            None => (Some(if addresses_spec(path) { &mut self.spec } else { &mut self.config }), path),
        };
        let Some(mut place) = root else { return };
        for (step, _) in steps(keys) {
            place = match step {
                Step::Key(key) => {
                    if !place.is_object() {
                        *place = Map::new().into();
                    }
                    &mut place[key]
                }
                Step::Index(index) => {
                    let mut items = if let Value::Array(items) = place.take() { items } else { Vec::new() };
                    items.resize(items.len().max(index + 1), Value::Null);
                    *place = items.into();
                    &mut place[index]
                }
            };
        }
        *place = value;
    }

    #[must_use]
    pub fn with(&self, overrides: &Overrides) -> Inputs {
        let mut inputs = self.clone();
        for (path, value) in &overrides.0 {
            inputs.put(path, value.clone());
        }
        inputs
    }
}

/// Adds copies of a card at the end of a deck, or takes away the last ones.
pub fn with_copies(deck: &[KnobValue], id: &str, copies: usize) -> KnobValue {
    let mut deck = deck.to_vec();
    let mut held = 0;
    deck.retain(|card| {
        held += usize::from(*card == id);
        *card != id || held <= copies
    });
    deck.resize(deck.len() + copies.saturating_sub(held), id.into());
    deck.into()
}

/// Values that their knobs accept, one per path, in the order they were first set, but for a formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides(Vec<(String, Value)>);

impl Overrides {
    pub fn set(&mut self, path: &str, value: impl Into<KnobValue>) {
        let value = value.into().to_json();
        match self.0.iter_mut().find(|(known, _)| known == path) {
            Some((_, old)) => *old = value,
            // A formula says which other knobs there are.
            None if kind::is_definition(path) => self.0.insert(0, (path.to_owned(), value)),
            None => self.0.push((path.to_owned(), value)),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|(path, _)| keep(path));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(path, value)| (path.as_str(), value))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    pub fn value_at(&self, path: &str) -> KnobValue {
        self.0.iter().find(|(known, _)| known == path).map(|(_, value)| value).into()
    }

    pub fn has(&self, path: &str) -> bool {
        self.iter().any(|(known, _)| known == path)
    }

    pub fn to_pairs(&self) -> Vec<(String, String)> {
        self.iter().map(|(path, value)| (path.to_owned(), typed::show(value))).collect()
    }
}
