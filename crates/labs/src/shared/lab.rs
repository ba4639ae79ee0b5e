//! What a lab declares about itself.

use crate::LABS;
use crate::panel::Panel;
use crate::presets::PresetFile;
use crate::shared::centre::Centring;
use crate::shared::defaults::Defaults;
use crate::view::{Outcome, Shown};
use ashlab_analysis::plan::Plan;
use ashlab_engine::external::Engine;
use ashlab_engine::system::System;
use ashlab_input::file::{self, LoadedSpec};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_input::{keys, unread};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::kind::Format;
use ashlab_schema::knob::Knob;
use ashlab_schema::source::{ConfigSource, SpecSource};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Notice, Problem, Result, external};
use ashlab_text::Text;
use std::rc::Rc;

pub(crate) type LabPlan = Plan<Rc<dyn Outcome>>;

type Analyse = fn(&SystemSpec, &JsonCursor) -> Result<LabPlan>;

/// A lab's lessons, if it has any, are in `config/lessons/<id>.json`.
pub struct Lab {
    pub id: &'static str,
    /// The section of the book, if it has one.
    pub chapter: &'static str,
    pub title: Text,
    pub try_this: Text,
    /// The stem of its downloads, as the book names its own outputs.
    pub file_stem: &'static str,
    /// The names of its charts and boards. The first is the main one.
    pub figures: &'static [&'static str],
    /// The names of its tables. The first is the main one.
    pub tables: &'static [&'static str],
    /// What to call the report's figures when a teacher picks one, by path with list indices left out.
    /// In a path with a `*`, that stands for one of the author's own names, and the indices stay.
    pub report_labels: &'static [(&'static str, Text)],
    /// The knob that holds the moves played by hand. It is cleared when an edit deals other cards.
    pub hand_moves: Option<&'static Knob>,
    pub controls: fn(&mut Panel),
    /// Other knobs to move when a reader moves one, such as an axis's range along with its parameter.
    pub linked_changes: fn(&Edit) -> Pairs,
    /// Its config. Labs can share one.
    pub(crate) preset: Option<PresetFile>,
    /// False for a lab that runs on its config alone, or on its own kind of system.
    pub(crate) analyses_system: bool,
    pub(crate) editor: Option<Editor>,
    pub(crate) own_kind: Option<OwnKind>,
    /// The analysis's knobs.
    pub(crate) knobs: &'static [&'static Knob],
    /// Knobs under `view.`, which change what is shown and not what is computed.
    pub(crate) view_knobs: &'static [&'static Knob],
    /// Moves the axes to the game's own boundary.
    pub(crate) centre: Option<fn(&mut Centring)>,
    /// Fills in its config for a system that the preset was not written for.
    pub(crate) defaults: Option<fn(&mut Defaults)>,
    pub(crate) analyse: Analyse,
}

/// What a reader makes in a lab. It has undo, and is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    Deck,
    Formula,
}

/// The one kind of system that a lab is for.
pub(crate) struct OwnKind {
    pub format: &'static Format,
    /// Reads a file that is meant as this kind.
    pub load: fn(&[u8]) -> Result<LoadedSpec>,
    /// What the lab opens on, where its files hold another kind.
    pub example: fn() -> SpecSource,
}

/// A reader's change to one knob.
pub struct Edit<'a> {
    pub path: &'a str,
    pub value: &'a KnobValue,
    pub before: &'a Inputs,
    /// What a reset returns to.
    pub start: &'a Inputs,
    pub system: &'a System,
}

impl Lab {
    /// A lab with nothing optional. A declaration sets its own fields over this.
    pub(crate) const fn new(id: &'static str, title: Text, try_this: Text, analyse: Analyse) -> Lab {
        Lab {
            id,
            chapter: "",
            title,
            try_this,
            file_stem: id,
            analyses_system: false,
            figures: &[],
            tables: &[],
            report_labels: &[],
            hand_moves: None,
            controls: |_| {},
            linked_changes: |_| Vec::new(),
            preset: None,
            editor: None,
            own_kind: None,
            knobs: &[],
            view_knobs: &[],
            centre: None,
            defaults: None,
            analyse,
        }
    }

    pub fn find(id: &str) -> Option<&'static Lab> {
        LABS.into_iter().find(|lab| lab.id == id)
    }

    pub fn ids() -> [&'static str; LABS.len()] {
        LABS.map(|lab| lab.id)
    }

    /// The name of its preset in `config/`.
    pub fn config_file(&self) -> Option<&'static str> {
        self.preset.map(|preset| preset.name)
    }

    pub fn config_knobs(&self) -> Vec<&'static Knob> {
        [self.knobs, self.view_knobs].concat()
    }

    pub fn editor(&self) -> Option<Editor> {
        self.editor
    }

    /// Whether it analyses the spec's system, whatever kind that is.
    pub fn analyses_system(&self) -> bool {
        self.analyses_system
    }

    /// Whether a spec file has any bearing on it.
    pub fn reads_spec(&self) -> bool {
        self.analyses_system() || self.own_kind.is_some()
    }

    /// Whether other labs can run on its spec.
    pub fn lends_spec(&self) -> bool {
        self.editor == Some(Editor::Deck)
    }

    pub fn borrows_spec(&self) -> bool {
        self.analyses_system() && self.editor.is_none()
    }

    /// Whether its results, on these inputs, come from the reconstructed battle.
    pub fn plays_battles(&self, inputs: &Inputs) -> bool {
        self.analyses_system() && inputs.format().is_reconstruction()
    }

    pub fn can_centre(&self) -> bool {
        self.centre.is_some()
    }

    pub fn read_spec(&self, bytes: &[u8]) -> Result<LoadedSpec> {
        self.own_kind.as_ref().map_or_else(|| file::load_spec(bytes), |kind| (kind.load)(bytes))
    }

    /// Refuses an author's engine, unless the lab can make a config for any system.
    pub fn check_takes_engine(&self) -> Result<()> {
        let allowed = LABS.iter().filter(|lab| lab.defaults.is_some()).map(|lab| lab.id.to_owned()).collect();
        if self.defaults.is_some() { Ok(()) } else { Err(Problem::TakesNoEngine { allowed }.at(external::KEY)) }
    }

    /// A spec file, for our rules or else for an author's `engine`.
    pub fn load_spec(&self, engine: Option<&Engine>, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<SpecSource> {
        if let Some(engine) = engine {
            self.check_takes_engine()?;
            return file::load_for_engine(engine, bytes, notices);
        }
        let loaded = self.read_spec(bytes)?;
        notices.extend(loaded.notices);
        Ok(loaded.spec.into())
    }

    /// A lab that is for one kind of system opens on an example, unless its files hold that kind.
    pub fn with_own_kind_of_spec(&self, files: Inputs) -> Inputs {
        match &self.own_kind {
            Some(kind) if kind.format != files.format() => Inputs::new((kind.example)(), files.config()),
            _ => files,
        }
    }

    /// Labs can share a config file, so a key counts as read if any of them reads it.
    pub fn read_config(&self, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<ConfigSource> {
        let sharing = LABS.iter().filter(|lab| lab.config_file() == self.config_file());
        let knobs: Vec<&Knob> = sharing.flat_map(|lab| lab.config_knobs()).collect();
        let config = file::config_of(file::read_document(bytes, notices)?, &knobs)?;
        notices.extend(keys::unknown(&JsonCursor::root(&config), &knobs));
        Ok(config.into())
    }

    pub fn plan(&self, inputs: &Inputs) -> Result<LabPlan> {
        self.plan_with_fallback(inputs).map(|planned| planned.plan)
    }

    pub(crate) fn plan_as_asked(&self, inputs: &Inputs) -> Result<LabPlan> {
        let spec = inputs.spec();
        if self.plays_battles(inputs) {
            unread::check_read(spec.as_json())?;
        }
        let analyse = self.analyse;
        let config = inputs.config();
        Plan::probed(move || analyse(&*spec.read()?, &config.reader()))
    }
}

pub(crate) fn shown<R: 'static>(plan: Plan<R>) -> LabPlan
where
    Shown<R>: Outcome,
{
    plan.map(|report| Rc::new(Shown(report)) as Rc<dyn Outcome>)
}
