//! The formula's text box: which saved formula an edit goes to, and opening a text that has a mistake.

use super::LoadedLab;
use crate::command::Means;
use crate::platform::Platform;
use ashlab_input::file;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::addresses_spec;
use ashlab_input::typed;
use ashlab_schema::formula::{PARAMS, SEED, TEXT, compile, knob_path};
use ashlab_schema::{Error, Problem, Result};
use serde_json::Value;

impl LoadedLab {
    pub(super) fn edit_formula(&mut self, text: &str, by: Means, platform: &dyn Platform) {
        if text.trim().is_empty() {
            self.let_formula_go();
        }
        self.edit(TEXT.path, text, by);
        let runs = self.session.settings.unfinished_formula().is_none();
        if let Some(knobs) = self.waiting_knobs.take_if(|_| runs) {
            self.session.settings.apply(&knobs);
            self.compute();
        }
        self.decks.take_back(self.session.own(), platform);
    }

    pub(super) fn let_formula_go(&mut self) {
        self.waiting_knobs = None;
        if self.session.attempt.is_none() {
            self.decks.let_go(&self.session.settings);
        }
    }

    /// Puts a text that cannot run in the box, with its mistake marked. Mending it starts a new saved formula.
    pub(super) fn show_mistake(&mut self, text: &str, knobs: Pairs) {
        let settings = self.session.own_settings();
        settings.begin_lineage();
        settings.edit(TEXT.path, text);
        self.waiting_knobs = Some(knobs);
    }

    /// For a formula that ran when it was saved, and that the language now refuses.
    pub(super) fn show_refused_formula(&mut self, spec: &Value, unfinished: Option<&str>) {
        let params = spec[PARAMS].as_object().into_iter().flatten().map(|(name, value)| (knob_path(name), value));
        let seed = spec.get(SEED.path).map(|seed| (SEED.path.to_owned(), seed));
        let knobs = params.chain(seed).map(|(path, value)| (path, typed::show(value))).collect();
        let text = unfinished.or(spec[TEXT.path].as_str());
        self.show_mistake(text.unwrap_or_default(), knobs);
    }

    /// The spec of a file that was refused only for a mistake in its formula, if this lab has a box to show that in.
    pub(super) fn formula_to_mend(&self, error: &Error, bytes: &Result<Vec<u8>>) -> Option<Value> {
        let can_mend = self.session.lab().edits_formula() && matches!(error.problem, Problem::Formula(_));
        bytes.as_deref().ok().filter(|_| can_mend).and_then(file::find_formula)
    }

    /// A formula that was opened with a mistake and still has one, as the address holds it.
    pub(super) fn refused_formula(&self) -> Option<Pairs> {
        let text = (TEXT.path.to_owned(), self.session.own().unfinished_formula()?.to_owned());
        Some([vec![text], self.waiting_knobs.clone()?].concat())
    }

    /// Takes a formula with a mistake out of a link, with its sliders, if this lab has a box to show it in.
    pub(super) fn take_refused_formula(&self, pairs: &mut Pairs) -> Option<(String, Pairs)> {
        let (_, text) = pairs.iter().rfind(|(path, _)| self.session.lab().edits_formula() && path == TEXT.path)?;
        let text = text.clone();
        compile(&text).err()?;
        let spec = pairs.extract_if(.., |(path, _)| addresses_spec(path));
        Some((text, spec.filter(|(path, _)| path != TEXT.path).collect()))
    }
}
