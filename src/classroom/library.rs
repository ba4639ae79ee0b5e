//! The site's presets, from which any lab can be started.

use crate::input::link::Pairs;
use crate::lab::{LABS, Lab, SPEC_FILE};
use crate::schema::{Problem, Result};
use crate::session::loaded::{Fetched, Files, LoadedLab, Opening};
use crate::session::restrictions::Restrictions;
use crate::session::settings::Settings;
use crate::text::shell;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub const CLASS_FILE: &str = "lessons/class.json";
pub const HOMEWORK_FILE: &str = "lessons/homework.json";

pub struct Library {
    files: BTreeMap<&'static str, Result<Vec<u8>>>,
    /// By lab. Grading starts a lab thousands of times.
    presets: RefCell<BTreeMap<&'static str, Settings>>,
}

/// A lab as the screen should show it.
#[derive(Clone)]
pub struct Staging {
    pub lab: &'static Lab,
    pub start: Pairs,
    /// Made to the start.
    pub changes: Pairs,
    /// `None` for every knob.
    pub knobs: Option<Vec<String>>,
    pub chart: usize,
}

impl Library {
    /// Under `config/`.
    pub fn file_names() -> Vec<&'static str> {
        let configs = LABS.iter().filter_map(|lab| lab.config_file);
        let mut names: Vec<_> = configs.chain([SPEC_FILE, CLASS_FILE, HOMEWORK_FILE]).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// `contents` are in the order of [`Library::file_names`].
    pub fn new(contents: impl IntoIterator<Item = Result<Vec<u8>>>) -> Library {
        Library { files: Library::file_names().into_iter().zip(contents).collect(), presets: RefCell::default() }
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.files.get(name).cloned().unwrap_or_else(|| Err(Problem::Missing.at(name)))
    }

    /// The staging's changes are left for whoever adds the lab to a page.
    pub fn open(&self, staging: &Staging) -> Result<LoadedLab> {
        let fetched = |name: &str| Fetched { name: format!("config/{name}"), bytes: self.bytes(name) };
        let files = Files { spec: fetched(SPEC_FILE), config: staging.lab.config_file.map(fetched), lessons: None };
        let opening = Opening {
            lab: staging.lab,
            preset: staging.start.clone(),
            restrictions: Restrictions::default(),
            is_shared: false,
            errors: Vec::new(),
            intro: shell::FROM_LINK,
        };
        let mut lab = LoadedLab::open(opening, &files).map_err(|complaint| {
            let path = format!("{} {}", complaint.file.unwrap_or_default(), complaint.error.path);
            complaint.error.problem.clone().at(path.trim())
        })?;
        // A lesson's own cards have knobs that the presets lack, so these come after its start.
        lab.restrictions.knobs.clone_from(&staging.knobs);
        lab.showing.tab = staging.chart;
        Ok(lab)
    }

    /// A lab on the presets.
    pub fn settings(&self, lab: &'static Lab) -> Result<Settings> {
        if let Some(settings) = self.presets.borrow().get(lab.id) {
            return Ok(settings.clone());
        }
        let plain = Staging { lab, start: Vec::new(), changes: Vec::new(), knobs: None, chart: 0 };
        let settings = self.open(&plain)?.session.settings;
        self.presets.borrow_mut().insert(lab.id, settings.clone());
        Ok(settings)
    }

    /// A lab after each list of overrides in turn.
    pub fn settings_after(&self, lab: &'static Lab, layers: &[&Pairs]) -> Result<Settings> {
        let mut settings = self.settings(lab)?;
        match layers.iter().flat_map(|pairs| settings.apply(pairs)).next() {
            Some(error) => Err(error),
            None => Ok(settings),
        }
    }
}
