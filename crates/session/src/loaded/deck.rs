//! The deck editor's commands, and keeping the saved decks in step with the spec.

use super::{Complaint, LoadedLab};
use crate::command::Source;
use crate::decks::{DeckId, SavedDeck};
use crate::editing::EXAMPLES;
use crate::effect::{Effect, Place};
use crate::platform::Platform;
use crate::settings::{Lineage, Settings};
use ashlab_schema::formula::TEXT;
use ashlab_schema::{Error, Notice, Problem, Result};
use ashlab_text::deck as text;
use ashlab_text::{Lang, examples, formula};
use serde_json::{Value, json};

/// The reader's own deck, before a command.
pub(super) struct DeckBefore {
    lineage: Lineage,
    saved_as: Option<DeckId>,
    spec: Value,
    unfinished: Option<String>,
}

impl LoadedLab {
    /// `None` for a lab that saves nothing.
    pub(super) fn deck_before(&self) -> Option<DeckBefore> {
        let own = self.session.own();
        let before = || DeckBefore {
            lineage: own.lineage(),
            saved_as: self.saved_as(),
            spec: own.inputs().spec.clone(),
            unfinished: own.unfinished_formula().map(str::to_owned),
        };
        own.lab.keeps_work().then(before)
    }

    /// The saved deck that edits go to.
    pub fn saved_as(&self) -> Option<DeckId> {
        self.decks.current(self.session.own())
    }

    pub(super) fn save_deck(&mut self, before: Option<DeckBefore>, platform: &dyn Platform) {
        let (Some(before), own) = (before, self.session.own()) else { return };
        let is_edited = own.inputs().spec != before.spec || own.unfinished_formula() != before.unfinished.as_deref();
        if own.lineage() != before.lineage {
            self.decks.note_switch(before.saved_as, own, platform);
        } else if is_edited {
            self.decks.save(own, "", platform);
        }
    }

    /// Opens the deck that was last worked on. Says whether there was one.
    pub(crate) fn resume_deck(&mut self, platform: &dyn Platform) -> bool {
        self.decks.refresh(platform);
        let shelf = self.decks.shelf();
        let last = shelf.open.and_then(|id| shelf.get(id)).cloned();
        last.is_some_and(|deck| self.show_saved(&deck).is_ok())
    }

    /// Call once a link has set the spec. `deck` is the saved deck that it was then.
    pub(crate) fn find_deck(&mut self, deck: Option<DeckId>, platform: &dyn Platform) {
        if !self.session.lab().keeps_work() {
            return;
        }
        self.decks.refresh(platform);
        if let Some(deck) = deck.and_then(|id| self.decks.shelf().get(id)).cloned() {
            self.work_on(&deck);
        }
    }

    fn show_saved(&mut self, deck: &SavedDeck) -> Result<()> {
        let opened = self.session.own_settings().replace_spec(&deck.spec);
        match opened {
            Err(error) if matches!(error.problem, Problem::Formula(_)) => {
                self.show_refused_formula(&deck.spec, deck.unfinished.as_deref())
            }
            Err(error) => return Err(error),
            Ok(()) => {
                self.session.own_settings().begin_lineage();
                self.work_on(deck);
            }
        }
        Ok(())
    }

    /// A formula that was left with a mistake in it comes back with that.
    fn work_on(&mut self, deck: &SavedDeck) {
        self.decks.work_on(deck.id, self.session.own());
        let is_open = self.saved_as() == Some(deck.id) && self.restrictions.allows(TEXT.path);
        if let Some(text) = deck.unfinished.as_ref().filter(|_| is_open) {
            self.session.own_settings().edit(TEXT.path, text);
        }
    }

    pub(super) fn change_deck(&mut self, change: impl FnOnce(&mut Settings) -> Result<()>) {
        let mut result = Ok(());
        self.replace(|session| result = change(&mut session.settings));
        self.complaints.extend(result.err().map(Complaint::from));
    }

    pub(super) fn remove_card(&mut self, id: &str) {
        let game = self.session.settings.game();
        if let Some(index) = game.card_ids().position(|card| game.label(card).id == id) {
            self.change_deck(|settings| settings.remove_card(index));
        }
    }

    pub(super) fn fetch_example(&mut self, position: usize) {
        if self.session.lab().edits_formula() {
            let Some(example) = examples::EXAMPLES.get(position) else { return };
            let spec = json!({ TEXT.path: example.text(Lang::En) });
            return self.change_deck(|settings| settings.replace_formula(&spec).map(|()| settings.begin_lineage()));
        }
        self.effects.extend(EXAMPLES.get(position).map(|file| Effect::FetchExample(format!("config/{file}"))));
    }

    pub(super) fn open_saved(&mut self, id: DeckId, platform: &dyn Platform) {
        self.decks.refresh(platform);
        let Some(deck) = self.decks.shelf().get(id).cloned() else { return };
        self.replace(|_| ());
        let opened = self.show_saved(&deck);
        self.complaints.extend(opened.err().map(Complaint::from));
        self.compute();
    }

    pub(super) fn import(&mut self, source: &Source, bytes: Result<Vec<u8>>, platform: &dyn Platform) {
        self.dismiss();
        self.effects.push(Effect::Show(Place::PanelTop));
        let before = self.session.settings.inputs().spec.clone();
        match bytes.as_deref().map_err(Clone::clone).and_then(|bytes| self.session.settings.import_whole(bytes)) {
            Ok(imported) => {
                self.finish_import(source, imported.notices, platform);
                self.remarks.extend(imported.skipped_config.then_some(ashlab_text::work::CONFIG_SKIPPED));
            }
            Err(error) => match self.formula_to_mend(&error, &bytes) {
                Some(spec) => self.show_refused_formula(&spec, None),
                None => self.refuse_import(source, error),
            },
        }
        self.ask_about_columns(source.clone(), bytes.unwrap_or_default(), before);
    }

    pub(super) fn refuse_import(&mut self, source: &Source, error: Error) {
        let (Source::File(label) | Source::Example(label) | Source::Pasted(label)) = source;
        self.complaints.push(Complaint { file: Some(label.clone()), ..error.into() });
    }

    pub(super) fn finish_import(&mut self, source: &Source, notices: Vec<Notice>, platform: &dyn Platform) {
        // The deck that it replaces stays as it was saved.
        self.replace(|session| session.settings.begin_lineage());
        self.notices = notices;
        if self.session.attempt.is_none() {
            let name = match source {
                Source::File(name) => name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem),
                Source::Example(_) | Source::Pasted(_) => "",
            };
            self.decks.save_import(&self.session.settings, name, platform);
        }
        self.toast(if self.session.lab().edits_formula() { formula::IMPORTED } else { text::IMPORTED });
    }
}
