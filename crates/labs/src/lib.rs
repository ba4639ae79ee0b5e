//! The labs: which knobs each shows, its analysis, and its view as data.

mod battle;
mod board;
mod campaign;
mod caption;
mod cell;
mod centre;
mod coach;
mod coupling;
mod critical;
pub mod deck;
mod delay;
pub mod download;
mod ending;
pub mod export;
pub mod fallback;
mod feedback;
pub mod finding;
pub mod formula;
mod loops;
mod measure;
pub mod named;
mod operating_point;
pub mod panel;
pub mod presets;
mod region;
mod rivals;
mod scan;
mod seek;
mod stability;
pub mod subject;
mod suited;
mod synergy;
pub mod view;
pub mod visit;

use ashlab_analysis::plan::Plan;
use ashlab_engine::system::System;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides};
use ashlab_input::{file, keys, unread};
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result};
use ashlab_text::Text;
use centre::Centring;
use panel::Panel;
use serde_json::Value;
use std::rc::Rc;
use view::{Outcome, Shown};

pub use cell::CELL_CHART;
pub use cell::{CELL as SELECTED_CELL, MARK_SETTING};

pub static LABS: [&Lab; 13] = [
    &feedback::LAB,
    &delay::LAB,
    &coupling::LAB,
    &scan::LAB,
    &region::LAB,
    &battle::LAB,
    &stability::LAB,
    &synergy::LAB,
    &critical::LAB,
    &seek::LAB,
    &deck::LAB,
    &campaign::LAB,
    &formula::LAB,
];

pub const SPEC_FILE: &str = "play_spec.json";

pub type LabPlan = Plan<Rc<dyn Outcome>>;

pub struct Lab {
    pub id: &'static str,
    /// The section of the book, if it has one.
    pub chapter: &'static str,
    pub title: Text,
    pub try_this: Text,
    /// Its preset in `config/`.
    pub config_file: Option<&'static str>,
    /// The stem of its downloads, as the book names its own outputs.
    pub file_stem: &'static str,
    pub has_battles: bool,
    /// The names of its charts and boards. The first is the main one.
    pub figures: &'static [&'static str],
    /// The names of its tables. The first is the main one.
    pub tables: &'static [&'static str],
    /// The analysis's knobs.
    knobs: &'static [&'static Knob],
    /// Knobs under `view.`, which change what is shown and not what is computed.
    view_knobs: &'static [&'static Knob],
    pub controls: fn(&mut Panel),
    /// Other knobs to move when a reader moves one, such as an axis's range along with its parameter.
    pub linked_changes: fn(&Edit) -> Pairs,
    /// Moves the axes to the game's own boundary.
    centre: Option<fn(&mut Centring)>,
    analyse: fn(&SystemSpec, &Value) -> Result<LabPlan>,
}

/// A reader's change to one knob.
pub struct Edit<'a> {
    pub path: &'a str,
    pub value: &'a Value,
    pub before: &'a Inputs,
    /// What a reset returns to.
    pub start: &'a Inputs,
    pub system: &'a System,
}

/// What a reader makes in a lab. It has undo, and is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    Deck,
    Formula,
}

/// What the reader's changes are judged against, where the system brings its own knobs and its own config.
#[derive(Clone)]
pub struct Baseline {
    /// The files, with the current definition and a config that suits it.
    pub files: Inputs,
    /// The same with the author's preset.
    pub start: Inputs,
}

impl Lab {
    pub fn editor(&self) -> Option<Editor> {
        self.has_editor().then_some(Editor::Deck).or(self.edits_formula().then_some(Editor::Formula))
    }

    /// Whether it analyses the spec's system, whatever kind that is.
    pub fn analyses_system(&self) -> bool {
        self.has_battles
    }

    /// Whether a spec file has any bearing on it.
    pub fn reads_spec(&self) -> bool {
        self.has_battles || self.edits_formula()
    }

    /// Whether other labs can run on its spec.
    pub fn lends_spec(&self) -> bool {
        self.editor() == Some(Editor::Deck)
    }

    pub fn borrows_spec(&self) -> bool {
        self.analyses_system() && self.editor().is_none()
    }

    pub fn read_spec(&self, bytes: &[u8]) -> Result<file::LoadedSpec> {
        if self.edits_formula() { file::load_formula(bytes) } else { file::load_spec(bytes) }
    }

    /// `None` where the files suit `system` as they are. `current` gives the definition.
    pub fn baseline(&self, files: &Inputs, preset: &Overrides, current: &Inputs, system: &System) -> Option<Baseline> {
        system.as_formula()?;
        let mut files = files.clone();
        files.config = self.suited_config(&files, system).unwrap_or(files.config);
        let mut start = files.with(preset);
        if let Some(knob) = ashlab_schema::kind::of(system).format().definition_knob() {
            files.set(knob, current.value(knob));
            start.set(knob, current.value(knob));
        }
        Some(Baseline { files, start })
    }

    pub fn find(id: &str) -> Option<&'static Lab> {
        LABS.into_iter().find(|lab| lab.id == id)
    }

    pub fn ids() -> [&'static str; LABS.len()] {
        LABS.map(|lab| lab.id)
    }

    pub fn config_knobs(&self) -> Vec<&'static Knob> {
        [self.knobs, self.view_knobs].concat()
    }

    pub fn has_editor(&self) -> bool {
        self.id == deck::LAB.id
    }

    pub fn edits_formula(&self) -> bool {
        self.id == formula::LAB.id
    }

    /// Whether a reader makes something in it, which has undo and is saved.
    pub fn keeps_work(&self) -> bool {
        self.has_editor() || self.edits_formula()
    }

    /// Whether its results, on these inputs, come from the reconstructed battle.
    pub fn plays_battles(&self, inputs: &Inputs) -> bool {
        self.has_battles && !ashlab_schema::formula::is_in(&inputs.spec)
    }

    pub fn can_centre(&self) -> bool {
        self.centre.is_some()
    }

    /// Labs can share a config file, so a key counts as read if any of them reads it.
    pub fn read_config(&self, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Value> {
        let sharing = LABS.iter().filter(|lab| lab.config_file == self.config_file);
        let knobs: Vec<&Knob> = sharing.flat_map(|lab| lab.config_knobs()).collect();
        let config = file::config_of(file::read_document(bytes, notices)?, &knobs)?;
        notices.extend(keys::unknown(&config, &knobs));
        Ok(config)
    }

    pub fn plan(&self, inputs: &Inputs) -> Result<LabPlan> {
        self.plan_with_fallback(inputs).map(|planned| planned.plan)
    }

    fn plan_as_asked(&self, inputs: &Inputs) -> Result<LabPlan> {
        if self.has_battles {
            unread::check_read(&inputs.spec)?;
        }
        (self.analyse)(&SystemSpec::read(&inputs.spec)?, &inputs.config)
    }
}

fn shown<R: 'static>(plan: Plan<R>) -> LabPlan
where
    Shown<R>: Outcome,
{
    plan.map(|report| Rc::new(Shown(report)) as Rc<dyn Outcome>)
}
