//! `path=value` changes to a spec and a config: the one syntax of the `set` attribute, links and controls.

mod change;
mod inputs;
mod lookup;

pub(crate) use change::with_copies;
pub use inputs::Inputs;

use crate::deck::is_about_cards;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{kind, spec};

/// Whether a path belongs to the spec. Every other path belongs to the lab's config.
pub fn addresses_spec(path: &str) -> bool {
    let key = path.split('.').next();
    spec::KNOBS.iter().any(|knob| knob.path.split('.').next() == key)
        || kind::FORMATS.iter().any(|format| format.own_knobs().iter().any(|knob| knob.path == path))
}

/// Values that their knobs accept, one per path, in the order in which they were first set.
///
/// A definition comes before the rest, since it declares which other knobs there are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides(Vec<(String, KnobValue)>);

impl Overrides {
    /// Those that survive when the layer under them goes from `old` to `new`: the changes to knobs that it left alone.
    #[must_use]
    pub fn rebased(&self, old: &Overrides, new: &Overrides) -> Overrides {
        let touched: Vec<&str> =
            old.paths().chain(new.paths()).filter(|path| old.value_at(path) != new.value_at(path)).collect();
        let touches_cards = touched.iter().any(|path| is_about_cards(path));
        let mut kept = self.clone();
        kept.retain(|path| !(touched.contains(&path) || touches_cards && is_about_cards(path)));
        kept
    }

    pub fn set(&mut self, path: &str, value: impl Into<KnobValue>) {
        let value = value.into();
        match self.0.iter_mut().find(|(known, _)| known == path) {
            Some((_, old)) => *old = value,
            None if kind::is_definition(path) => self.0.insert(0, (path.to_owned(), value)),
            None => self.0.push((path.to_owned(), value)),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|(path, _)| keep(path));
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(path, _)| path.as_str())
    }

    pub(crate) fn value_at(&self, path: &str) -> KnobValue {
        self.0.iter().find(|(known, _)| known == path).map(|(_, value)| value.clone()).unwrap_or_default()
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths().any(|known| known == path)
    }

    pub fn to_pairs(&self) -> Vec<(String, String)> {
        self.0.iter().map(|(path, value)| (path.clone(), value.to_string())).collect()
    }
}
