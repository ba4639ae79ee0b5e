//! An author's spec: its text, the integers in it, and what their engine has answered for it.

use super::answers::Answers;
use crate::battle::Param;
use crate::limits;
use crate::system::Dial;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::fmt;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum PathStep {
    Key(String),
    Index(usize),
}

/// One integer of a spec.
#[derive(Clone, Debug, PartialEq)]
pub struct SpecDial {
    /// As configs and reports write it.
    pub name: String,
    /// As an override writes it.
    pub path: String,
    pub steps: Vec<PathStep>,
    pub written: i64,
}

impl SpecDial {
    /// That of a battle's numbers, widened where the written value needs it.
    pub fn range(&self) -> (i64, i64) {
        let reach = self.written.abs().saturating_mul(10).clamp(limits::NUMBER, limits::SAFE_INTEGER);
        (if self.written < 0 { -reach } else { 0 }, reach)
    }
}

pub struct AuthorSpec {
    /// The engine gets the author's own text, so that keys keep their order and numbers their type.
    text: String,
    dials: Vec<SpecDial>,
    /// By name and by path.
    positions: FxHashMap<String, usize>,
    /// The names of the result's integers, once the engine has run.
    observables: OnceLock<Vec<String>>,
    answers: Mutex<Answers>,
}

impl AuthorSpec {
    /// Where one dial's name is another's path, the name wins.
    pub fn new(text: String, dials: Vec<SpecDial>) -> AuthorSpec {
        let paths = dials.iter().enumerate().map(|(position, dial)| (dial.path.clone(), position));
        let names = dials.iter().enumerate().map(|(position, dial)| (dial.name.clone(), position));
        let positions = paths.chain(names).collect();
        AuthorSpec { text, dials, positions, observables: OnceLock::new(), answers: Mutex::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn dials(&self) -> &[SpecDial] {
        &self.dials
    }

    pub fn dial_at_path(&self, path: &str) -> Option<&SpecDial> {
        self.find(path).map(|position| &self.dials[position]).filter(|dial| dial.path == path)
    }

    pub(super) fn find(&self, name_or_path: &str) -> Option<usize> {
        self.positions.get(name_or_path).copied()
    }

    /// A param that a battle has too is the same dial, so that the book's configs and controls apply to it.
    pub(super) fn dial(&self, position: usize) -> Dial {
        let param = Param::ALL.into_iter().find(|param| param.path() == self.dials[position].path);
        param.map_or(Dial::Knob(position), Dial::Param)
    }

    pub(super) fn position(&self, dial: Dial) -> Option<usize> {
        match dial {
            Dial::Param(param) => self.find(param.path()),
            Dial::Knob(position) => (position < self.dials.len()).then_some(position),
            _ => None,
        }
    }

    pub(super) fn observables(&self) -> Option<&[String]> {
        self.observables.get().map(Vec::as_slice)
    }

    /// Only the first call counts, since plans and tallies are laid out by them.
    pub(super) fn set_observables(&self, names: Vec<String>) {
        self.observables.get_or_init(|| names);
    }

    pub(super) fn answers(&self) -> MutexGuard<'_, Answers> {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for AuthorSpec {
    fn eq(&self, other: &AuthorSpec) -> bool {
        std::ptr::eq(self, other) || self.text == other.text
    }
}

impl fmt::Debug for AuthorSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(out)
    }
}
