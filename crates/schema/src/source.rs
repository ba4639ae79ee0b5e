//! A spec and a config as their author wrote them.
//!
//! Downloads and saved decks keep keys that nothing here reads, so the documents stay whole behind these types.

use super::card::{CARDS, ID, split_path};
use super::cursor::{JsonCursor, Step, follow, steps};
use super::error::Result;
use super::external;
use super::kind::{EXTERNAL, Format};
use super::spec::SystemSpec;
use super::value::KnobValue;
use ashlab_engine::battle::Script;
use ashlab_engine::external::{Engine, External, PathStep};
use ashlab_engine::system::{Simulation, System};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use std::sync::{Arc, OnceLock};

/// The group of config knobs that change what is shown, and not what is computed.
pub const VIEW: &str = "view";

/// A spec of any kind. It is cheap to clone, and is validated at most once per change.
#[derive(Clone, Debug, Default)]
pub struct SpecSource(Arc<CachedSpec>);

#[derive(Clone, Debug, Default)]
struct CachedSpec {
    json: Value,
    /// The spec as it was written, if an author's engine runs it. No document can set this.
    external: Option<External>,
    typed: OnceLock<Result<Arc<SystemSpec>>>,
}

impl SpecSource {
    /// A spec of any shape, for an author's engine. `text` is strict JSON. Only its integers can be set afterwards.
    pub fn for_engine(engine: &Engine, text: &str) -> Result<SpecSource> {
        let json = super::json::parse(text, "")?;
        drop(JsonCursor::root(&json).entries()?);
        let external = Some(External::new(engine, external::read_spec(text)?));
        Ok(SpecSource(Arc::new(CachedSpec { json, external, typed: OnceLock::new() })))
    }

    pub fn read(&self) -> Result<Arc<SystemSpec>> {
        let read = || match &self.0.external {
            Some(written) => Ok(SystemSpec { seed: 0, system: self.turned(written)?, script: Script::default() }),
            None => SystemSpec::read(self.as_json()),
        };
        self.0.typed.get_or_init(|| read().map(Arc::new)).clone()
    }

    /// The spec as its author wrote it, under their engine.
    pub fn external(&self) -> Option<&External> {
        self.0.external.as_ref()
    }

    /// What a download must record besides the document, and under which key.
    pub fn origin(&self) -> Option<(&'static str, Value)> {
        let written = self.external()?;
        let values = written.spec().dials().iter().map(|dial| (dial, follow_steps(self.as_json(), &dial.steps)));
        let turned = values.filter(|(dial, value)| **value != dial.written);
        let origin = json!({
            "name": written.engine().name(),
            "sha256": written.engine().hash(),
            // The document has its keys sorted, and an engine can depend on their order.
            "specText": written.spec().text(),
            "dials": turned.map(|(dial, value)| (dial.path.clone(), value.clone())).collect::<Map<_, _>>(),
        });
        Some((external::KEY, origin))
    }

    /// Whether a path is that of a dial which only this spec has.
    pub fn has_own_path(&self, path: &str) -> bool {
        self.own_steps(path).is_some()
    }

    fn own_steps(&self, path: &str) -> Option<&[PathStep]> {
        Some(&self.external()?.spec().dial_at_path(path)?.steps)
    }

    /// `written`, with the values that the document has now.
    fn turned(&self, written: &External) -> Result<System> {
        let mut system = written.clone();
        for (dial, own) in written.dials().into_iter().zip(written.spec().dials()) {
            let value = follow_steps(self.as_json(), &own.steps);
            if *value != own.written {
                system.set(dial, JsonCursor::named(value, &own.path).int(own.range())?);
            }
        }
        Ok(system.into())
    }

    /// Known even if the spec is invalid.
    pub fn format(&self) -> &'static Format {
        if self.external().is_some() { &EXTERNAL } else { Format::of(&JsonCursor::root(self.as_json())) }
    }

    /// The text that declares the other knobs, if this kind of spec has one.
    pub fn definition(&self) -> Option<&str> {
        self.as_json()[self.format().definition.as_ref()?.knob.path].as_str()
    }

    /// Whether both describe the same system, whichever defaults they spell out.
    pub fn means_same(&self, other: &SpecSource) -> bool {
        self == other || self.read().is_ok_and(|own| other.read().is_ok_and(|other| own == other))
    }

    /// A card's field is at `cards.<id>.<field>`.
    pub fn value_at(&self, path: &str) -> KnobValue {
        match split_path(path) {
            _ if self.external().is_some() => {
                self.own_steps(path).map(|steps| follow_steps(self.as_json(), steps)).into()
            }
            Some((id, field)) => self.card(id).and_then(|card| card.value.get(field)).into(),
            None => follow(self.as_json(), path).into(),
        }
    }

    /// Setting a field of a card that the spec lacks changes nothing.
    pub fn set_at(&mut self, path: &str, value: impl Into<KnobValue>) {
        let value = value.into();
        if self.external().is_some() {
            if let Some(steps) = self.own_steps(path).map(<[_]>::to_vec) {
                *steps.iter().fold(self.json_mut(), step_into) = value.to_json();
            }
        } else if let Some(definition) = Format::defined_by(path).and_then(|format| format.definition.as_ref()) {
            if self.value_at(path) != value {
                *self = (definition.redefine)(self, value);
            }
        } else if let Some((id, field)) = split_path(path) {
            if let Some(index) = self.card_index(id) {
                put(&mut self.json_mut()[CARDS.path][index], field, &value);
            }
        } else {
            put(self.json_mut(), path, &value);
        }
    }

    /// A card as it is written.
    pub fn card(&self, id: &str) -> Option<JsonCursor<'_>> {
        Some(JsonCursor::root(&self.as_json()[CARDS.path][self.card_index(id)?]))
    }

    /// For the readers and writers of files.
    pub fn as_json(&self) -> &Value {
        &self.0.json
    }

    fn card_index(&self, id: &str) -> Option<usize> {
        self.as_json()[CARDS.path].as_array()?.iter().position(|card| card[ID.path] == id)
    }

    pub(crate) fn json_mut(&mut self) -> &mut Value {
        let cached = Arc::make_mut(&mut self.0);
        cached.typed.take();
        &mut cached.json
    }
}

impl From<Value> for SpecSource {
    fn from(json: Value) -> SpecSource {
        SpecSource(Arc::new(CachedSpec { json, external: None, typed: OnceLock::new() }))
    }
}

impl PartialEq for SpecSource {
    fn eq(&self, other: &SpecSource) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.external() == other.external() && self.as_json() == other.as_json()
    }
}

impl Serialize for SpecSource {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.as_json().serialize(serializer)
    }
}

/// One lab's config. The default is empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConfigSource(Value);

impl ConfigSource {
    /// What an analysis reads its knobs from.
    pub fn reader(&self) -> JsonCursor<'_> {
        JsonCursor::root(&self.0)
    }

    pub fn value_at(&self, path: &str) -> KnobValue {
        follow(&self.0, path).into()
    }

    pub fn set_at(&mut self, path: &str, value: impl Into<KnobValue>) {
        put(&mut self.0, path, &value.into());
    }

    #[must_use]
    pub fn without_view(mut self) -> ConfigSource {
        if let Some(entries) = self.0.as_object_mut() {
            entries.remove(VIEW);
        }
        self
    }

    /// Whether the two differ only in how a result is shown.
    pub fn computes_same(&self, other: &ConfigSource) -> bool {
        self.computed_entries().eq(other.computed_entries())
    }

    /// For the readers and writers of files.
    pub fn as_json(&self) -> &Value {
        &self.0
    }

    fn computed_entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.as_object().into_iter().flatten().filter(|(key, _)| *key != VIEW)
    }
}

impl Default for ConfigSource {
    fn default() -> ConfigSource {
        ConfigSource(Map::new().into())
    }
}

impl From<Value> for ConfigSource {
    fn from(json: Value) -> ConfigSource {
        ConfigSource(json)
    }
}

fn follow_steps<'a>(root: &'a Value, steps: &[PathStep]) -> &'a Value {
    steps.iter().fold(root, |value, step| match step {
        PathStep::Key(key) => &value[key],
        PathStep::Index(index) => &value[index],
    })
}

/// The step must be one that the value has.
fn step_into<'a>(value: &'a mut Value, step: &PathStep) -> &'a mut Value {
    match step {
        PathStep::Key(key) => &mut value[key],
        PathStep::Index(index) => &mut value[index],
    }
}

/// Creates the objects and lists on the way, in place of anything else that stands there.
fn put(mut place: &mut Value, path: &str, value: &KnobValue) {
    for (step, _) in steps(path) {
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
    *place = value.to_json();
}
