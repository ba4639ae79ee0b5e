//! The shipped lessons, and any lab on the built-in presets. A site's edits to `config/` never change a grade.

use ashlab_input::link::Pairs;
use ashlab_labs::Lab;
use ashlab_schema::{Problem, Result};
use ashlab_session::command::{Command, Interaction};
use ashlab_session::loaded::{Files, LabOptions, LoadedLab};
use ashlab_session::restrictions::Restrictions;
use ashlab_session::settings::Settings;
use ashlab_text::shell;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub(crate) const CLASS_FILE: &str = "lessons/class.json";
pub(crate) const HOMEWORK_FILE: &str = "lessons/homework.json";

pub struct Library {
    files: BTreeMap<&'static str, Result<Vec<u8>>>,
    /// By lab. Grading starts a lab thousands of times.
    presets: RefCell<BTreeMap<&'static str, Settings>>,
}

/// A lab as the screen should show it.
#[derive(Clone)]
pub struct LabSetup {
    pub(crate) lab: &'static Lab,
    pub(crate) start: Pairs,
    /// Applied on top of `start`.
    pub changes: Pairs,
    /// `None` for every knob.
    pub(crate) knobs: Option<Vec<String>>,
    pub(crate) chart: usize,
    /// The path and text of a definition, such as a formula, that does not run yet.
    pub(crate) unfinished: Option<(String, String)>,
    /// For a question that the verdict would answer.
    pub(crate) hides_verdict: bool,
    /// Saved decks and formulas are shared by everyone who uses the browser, so a student's answer must stay out of them.
    pub(crate) uses_saved_decks: bool,
}

impl LabSetup {
    /// A lab on the presets.
    pub(crate) fn plain(lab: &'static Lab) -> LabSetup {
        LabSetup {
            lab,
            start: Vec::new(),
            changes: Vec::new(),
            knobs: None,
            chart: 0,
            unfinished: None,
            hides_verdict: false,
            uses_saved_decks: true,
        }
    }

    /// To send once the lab has its changes.
    pub fn first_command(&self) -> Option<Command> {
        let (path, text) = self.unfinished.clone()?;
        Some(Command::Edit { path, text, by: Interaction::Typing })
    }
}

impl Library {
    /// Under `config/`.
    pub fn file_names() -> Vec<&'static str> {
        vec![CLASS_FILE, HOMEWORK_FILE]
    }

    /// `contents` are in the order of [`Library::file_names`].
    pub fn new(contents: impl IntoIterator<Item = Result<Vec<u8>>>) -> Library {
        Library { files: Library::file_names().into_iter().zip(contents).collect(), presets: RefCell::default() }
    }

    pub(crate) fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.files.get(name).cloned().unwrap_or_else(|| Err(Problem::Missing.at(name)))
    }

    /// The caller applies the setup's `changes` when it adds the lab to a page.
    pub fn open(&self, setup: &LabSetup) -> Result<LoadedLab> {
        let files = Files::built_in(setup.lab);
        let opening = LabOptions {
            lab: setup.lab,
            preset: setup.start.clone(),
            restrictions: Restrictions::default(),
            is_shared: false,
            errors: Vec::new(),
            intro: shell::FROM_LINK,
        };
        let mut lab = LoadedLab::open(opening, &files).map_err(|failure| {
            let path = format!("{} {}", failure.file.unwrap_or_default(), failure.error.path);
            failure.error.problem.clone().at(path.trim())
        })?;
        // A lesson's own cards have knobs that the presets lack, so these come after its start.
        lab.restrictions.knobs.clone_from(&setup.knobs);
        lab.showing.tab = setup.chart;
        lab.session.hides_verdict = setup.hides_verdict;
        lab.uses_saved_work = setup.uses_saved_decks;
        Ok(lab)
    }

    /// A lab on the presets.
    pub(crate) fn settings(&self, lab: &'static Lab) -> Result<Settings> {
        if let Some(settings) = self.presets.borrow().get(lab.id) {
            return Ok(settings.clone());
        }
        let settings = self.open(&LabSetup::plain(lab))?.session.settings;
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
