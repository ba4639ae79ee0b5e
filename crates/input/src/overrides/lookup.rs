//! From a path, as a link or a page writes it, to its knob.

use super::Inputs;
use crate::columns::COPIES;
use crate::keys;
use ashlab_engine::system::Fight;
use ashlab_schema::campaign::shop::Field;
use ashlab_schema::card::{FIELDS, split_path};
use ashlab_schema::error::excerpt;
use ashlab_schema::kind::{self, Format, Layout};
use ashlab_schema::knob::{ANY_INTEGER, Knob, NUMBER, PERMILLE, Shape};
use ashlab_schema::{Error, Problem, Result, spec};

/// A config's knobs are declared for a battle. Another system has other dials and observables, which the analysis checks.
fn widened(knob: &Knob) -> Knob {
    match knob.shape {
        Shape::Int | Shape::Ints if [NUMBER, PERMILLE].contains(&knob.range) => Knob { range: ANY_INTEGER, ..*knob },
        Shape::Choice if knob.names == Fight::OBSERVABLE_NAMES => Knob::new(knob.path, Shape::Name),
        _ => *knob,
    }
}

fn unknown_path<'a>(path: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.collect();
    Problem::UnknownPath { nearest: keys::nearest(path, &known).to_owned() }.at(&excerpt(path))
}

impl Inputs {
    /// The knob at a path, among the spec's and `config_knobs`.
    pub fn find_knob(&self, config_knobs: &[&'static Knob], path: &str) -> Result<Knob> {
        let format = self.format();
        let definition = Format::defined_by(path).and_then(Format::definition_knob);
        // A definition replaces the whole spec.
        if let Some(knob) = definition.filter(|_| format.is_self_contained) {
            return Ok(*knob);
        }
        match format.layout {
            _ if !self.is_in_spec(path) && *format != kind::BATTLE => self.fixed_knob(config_knobs, path).map(widened),
            Layout::Cards => self.fixed_knob(config_knobs, path).copied(),
            Layout::Params(own) => self.declared_knob(own, path),
        }
    }

    /// Among the dials that the system declares, and its format's `own` knobs.
    fn declared_knob(&self, own: &[&Knob], path: &str) -> Result<Knob> {
        let mut knobs = spec::dial_knobs(&self.spec().read()?.system);
        let own = own.iter().filter(|knob| !kind::is_definition(knob.path));
        knobs.extend(own.map(|&&knob| (knob.path.to_owned(), knob)));
        let found = knobs.iter().find(|(known, _)| known == path).map(|&(_, knob)| knob);
        found.ok_or_else(|| unknown_path(path, knobs.iter().map(|(path, _)| path.as_str())))
    }

    /// Among the knobs that are declared in code, including the fields of each card and of each shop item.
    fn fixed_knob(&self, config_knobs: &[&'static Knob], path: &str) -> Result<&'static Knob> {
        let fixed = || spec::KNOBS.iter().chain(config_knobs).copied();
        if let Some(field) = Field::find(path).filter(|field| fixed().any(|knob| knob == field.list)) {
            return Ok(field.knob);
        }
        let spec = self.spec();
        let found = match split_path(path) {
            Some((id, field)) => spec.card(id).and(FIELDS.iter().chain([&COPIES]).find(|knob| knob.path == field)),
            None => fixed().find(|knob| knob.path == path),
        };
        found.ok_or_else(|| {
            let dials = spec.read().map(|spec| spec::dial_knobs(&spec.system)).unwrap_or_default();
            unknown_path(path, fixed().map(|knob| knob.path).chain(dials.iter().map(|(path, _)| path.as_str())))
        })
    }
}
