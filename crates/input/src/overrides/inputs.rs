//! A spec and one lab's config, read and written by knob.

use super::{Overrides, addresses_spec};
use crate::columns::COPIES;
use ashlab_engine::external::{Engine, External};
use ashlab_schema::card::split_path;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::game::DECK;
use ashlab_schema::kind::Format;
use ashlab_schema::knob::Knob;
use ashlab_schema::seeds;
use ashlab_schema::source::{ConfigSource, SpecSource};
use ashlab_schema::value::KnobValue;

/// Everything that a lab's result depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    spec: SpecSource,
    config: ConfigSource,
}

impl Inputs {
    pub fn new(spec: impl Into<SpecSource>, config: impl Into<ConfigSource>) -> Inputs {
        Inputs { spec: spec.into(), config: config.into() }
    }

    pub fn spec(&self) -> SpecSource {
        self.spec.clone()
    }

    pub fn config(&self) -> ConfigSource {
        self.config.clone()
    }

    /// What an analysis reads its knobs from.
    pub fn config_reader(&self) -> JsonCursor<'_> {
        self.config.reader()
    }

    pub fn format(&self) -> &'static Format {
        self.spec.format()
    }

    /// The author's engine that runs the spec, if ours does not.
    pub fn engine(&self) -> Option<&Engine> {
        self.spec.external().map(External::engine)
    }

    /// [`addresses_spec`], for a spec that can have paths of its own.
    pub(super) fn is_in_spec(&self, path: &str) -> bool {
        addresses_spec(path) || self.spec.has_own_path(path)
    }

    /// The text that declares the spec's other knobs, if it has one.
    pub fn definition(&self) -> Option<&str> {
        self.spec.definition()
    }

    /// As it is written: unset where the documents leave the knob out.
    pub fn value(&self, knob: &Knob) -> KnobValue {
        self.value_at(knob.path)
    }

    /// The same for a path from a link, a page or a control.
    pub fn value_at(&self, path: &str) -> KnobValue {
        if self.is_in_spec(path) { self.spec.value_at(path) } else { self.config.value_at(path) }
    }

    /// The value in force: the knob's default where it is left out, and a card's copies as counted in the deck.
    pub fn effective_value(&self, knob: &Knob, path: &str) -> KnobValue {
        match split_path(path) {
            Some((id, field)) if field == COPIES.path && !self.spec.has_own_path(path) => {
                KnobValue::Int(self.value(&DECK).items().iter().filter(|card| **card == id).count() as i64)
            }
            _ => self.value_at(path).or_default_of(knob),
        }
    }

    pub fn set(&mut self, knob: &Knob, value: impl Into<KnobValue>) {
        self.set_at(knob.path, value);
    }

    pub fn set_at(&mut self, path: &str, value: impl Into<KnobValue>) {
        let value = value.into();
        if self.is_in_spec(path) { self.spec.set_at(path, value) } else { self.config.set_at(path, value) }
    }

    #[must_use]
    pub fn with(&self, overrides: &Overrides) -> Inputs {
        let mut inputs = self.clone();
        for (path, value) in &overrides.0 {
            inputs.set_at(path, value.clone());
        }
        inputs
    }

    pub fn asks_all_shuffles(&self) -> bool {
        seeds::asks_all(&self.config)
    }

    /// Whether the two differ only in how a result is shown.
    pub fn computes_same(&self, other: &Inputs) -> bool {
        self.spec == other.spec && self.config.computes_same(&other.config)
    }
}
