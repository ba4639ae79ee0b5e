//! Opening a whole formula in a lab: an example, a saved one, or a file. Each is one step of undo.

use super::settings::Settings;
use ashlab_input::{file, typed};
use ashlab_schema::formula::{self, SEED, TEXT};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Problem, Result};
use ashlab_text::examples::Example;
use serde_json::Value;

impl Settings {
    /// The text, if the lab runs on a formula.
    pub fn formula(&self) -> Option<&str> {
        self.inputs().get(TEXT.path).as_str()
    }

    /// What stands in the text box, if that cannot run.
    pub fn unfinished_formula(&self) -> Option<&str> {
        self.draft(TEXT.path).filter(|draft| draft.error.is_some()).map(|draft| draft.text.as_str())
    }

    /// Whether the text is the reader's work, and not the author's or an example.
    pub fn has_own_formula(&self) -> bool {
        self.is_changed(TEXT.path) && self.formula().is_some_and(|text| Example::find(text).is_none())
    }

    /// Takes on a formula's spec, if it is valid. The lab's other knobs were about another text, so they go back.
    pub fn replace_formula(&mut self, doc: &Value) -> Result<()> {
        let SystemSpec { system, seed, .. } = SystemSpec::read(doc)?;
        system.as_formula().ok_or_else(|| Problem::Missing.at(TEXT.path))?;
        let knobs = system.dials().into_iter().map(|dial| (formula::knob_path(&system.name(dial)), system.get(dial)));
        let numbers = knobs.chain([(SEED.path.to_owned(), seed.into())]).map(|(path, value)| (path, value.to_string()));
        let pairs: Vec<_> = [(TEXT.path.to_owned(), typed::show(&doc[TEXT.path]))].into_iter().chain(numbers).collect();
        self.undoably("", |settings| {
            settings.reset();
            settings.apply(&pairs).into_iter().next().map_or(Ok(()), Err)
        })
    }

    pub(super) fn import_formula(&mut self, bytes: &[u8]) -> Result<Vec<Notice>> {
        let loaded = file::load_formula(bytes)?;
        self.replace_formula(&loaded.spec).map(|()| loaded.notices)
    }
}
