//! `path=value` changes to a spec and a config: the one syntax of the `set` attribute, links and controls.

use super::{link, typed};
use crate::model::error::excerpt;
use crate::model::knob::Knob;
use crate::model::spec::{CARD_KNOBS, DECK, SCRIPT, SEED};
use crate::model::{Problem, Result, params};
use serde_json::{Map, Value};

/// A spec and one lab's config, as JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Docs {
    pub spec: Value,
    pub config: Value,
}

/// Whether a path belongs to the spec. Every other path belongs to the lab's config.
pub fn addresses_spec(path: &str) -> bool {
    let first = path.split('.').next().unwrap_or(path);
    ["params", "cards", "rules", "enemy", DECK.path, SEED.path, SCRIPT.path].contains(&first)
}

/// The id and the field of `cards.<id>.<field>`. An id may hold dots.
fn card_path(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("cards.")?.rsplit_once('.')
}

impl Docs {
    fn card_index(&self, id: &str) -> Option<usize> {
        self.spec["cards"].as_array()?.iter().position(|card| card["id"] == id)
    }

    /// The knob at a path, among the spec's and `config_knobs`.
    pub fn knob(&self, config_knobs: &[&'static Knob], path: &str) -> Result<&'static Knob> {
        let found = match card_path(path) {
            Some((id, field)) => self.card_index(id).and(CARD_KNOBS.iter().find(|knob| knob.path == field)),
            None => {
                let mut knobs = params::KNOBS.iter().chain([&SEED, &SCRIPT, &DECK]).chain(config_knobs.iter().copied());
                knobs.find(|knob| knob.path == path)
            }
        };
        found.ok_or_else(|| Problem::UnknownPath.at(&excerpt(path)))
    }

    /// `null` where the documents hold nothing.
    pub fn get(&self, path: &str) -> &Value {
        if let Some((id, field)) = card_path(path) {
            return self.card_index(id).map_or(&Value::Null, |index| &self.spec["cards"][index][field]);
        }
        path.split('.').fold(if addresses_spec(path) { &self.spec } else { &self.config }, |value, key| &value[key])
    }

    fn put(&mut self, path: &str, value: Value) {
        let (root, keys) = match card_path(path) {
            Some((id, field)) => (self.card_index(id).map(|index| &mut self.spec["cards"][index]), field),
            None => (Some(if addresses_spec(path) { &mut self.spec } else { &mut self.config }), path),
        };
        let Some(mut place) = root else { return };
        for key in keys.split('.') {
            if !place.is_object() {
                *place = Map::new().into();
            }
            place = &mut place[key];
        }
        *place = value;
    }

    #[must_use]
    pub fn with(&self, overrides: &Overrides) -> Docs {
        let mut docs = self.clone();
        for (path, value) in &overrides.0 {
            docs.put(path, value.clone());
        }
        docs
    }
}

/// Values that their knobs accept, one per path, in the order they were first set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides(Vec<(String, Value)>);

impl Overrides {
    pub fn set(&mut self, path: &str, value: Value) {
        match self.0.iter_mut().find(|(known, _)| known == path) {
            Some((_, old)) => *old = value,
            None => self.0.push((path.to_owned(), value)),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|(path, _)| keep(path));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(path, value)| (path.as_str(), value))
    }

    pub fn has(&self, path: &str) -> bool {
        self.iter().any(|(known, _)| known == path)
    }

    pub fn to_pairs(&self) -> link::Pairs {
        self.iter().map(|(path, value)| (path.to_owned(), typed::show(value))).collect()
    }
}
