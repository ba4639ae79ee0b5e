//! The labs: which knobs each shows, its analysis, and its view as data.

mod battle;
mod board;
mod cell;
mod coupling;
mod delay;
pub mod download;
mod feedback;
pub mod lesson;
mod loops;
pub mod panel;
mod region;
mod scan;
pub mod session;
pub mod settings;
pub mod view;

use crate::input::link::Pairs;
use crate::input::overrides::Docs;
use crate::model::Result;
use crate::model::knob::Knob;
use crate::model::spec::Spec;
use crate::sweep::Plan;
use crate::text::Text;
use panel::Panel;
use serde_json::Value;
use std::rc::Rc;
use view::Outcome;

pub static LABS: [&Lab; 6] = [&feedback::LAB, &delay::LAB, &coupling::LAB, &scan::LAB, &region::LAB, &battle::LAB];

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
    /// The analysis's knobs.
    knobs: &'static [&'static Knob],
    /// Knobs under `view.`, which change what is shown and not what is computed.
    view_knobs: &'static [&'static Knob],
    controls: fn(&mut Panel),
    /// Other knobs to move when a reader moves one, such as an axis's range along with its parameter.
    follow_up: fn(&Edit) -> Pairs,
    analyse: fn(&Spec, &Value) -> Result<LabPlan>,
}

/// A reader's change to one knob.
struct Edit<'a> {
    path: &'a str,
    value: &'a Value,
    before: &'a Docs,
    /// What a reset returns to.
    start: &'a Docs,
}

impl Lab {
    pub fn find(id: &str) -> Option<&'static Lab> {
        LABS.into_iter().find(|lab| lab.id == id)
    }

    pub fn ids() -> [&'static str; 6] {
        LABS.map(|lab| lab.id)
    }

    pub fn config_knobs(&self) -> Vec<&'static Knob> {
        [self.knobs, self.view_knobs].concat()
    }

    pub fn plan(&self, docs: &Docs) -> Result<LabPlan> {
        (self.analyse)(&Spec::read(&docs.spec)?, &docs.config)
    }
}

fn shown<T: Outcome>(plan: Plan<T>) -> LabPlan {
    plan.map(|outcome| Rc::new(outcome) as Rc<dyn Outcome>)
}
