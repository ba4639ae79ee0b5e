//! The deck editor's commands, and keeping the saved decks in step with the spec.

use super::{Complaint, LoadedLab};
use crate::input::link::Pairs;
use crate::schema::formula::TEXT;
use crate::schema::{Error, Notice, Result};
use crate::session::command::Source;
use crate::session::decks::DeckId;
use crate::session::editing::EXAMPLES;
use crate::session::effect::{Effect, Place};
use crate::session::platform::Platform;
use crate::session::settings::{Lineage, Settings};
use crate::text::deck as text;
use crate::text::{Lang, examples, formula};
use serde_json::{Value, json};

/// The reader's own deck, before a command.
pub(super) struct DeckBefore {
    lineage: Lineage,
    saved_as: Option<DeckId>,
    spec: Value,
    unfinished: Option<String>,
}

#[derive(PartialEq)]
pub(super) enum Edited {
    Here,
    /// In another lab of the page. That goes to the deck being worked on, but starts none.
    Elsewhere,
}

impl LoadedLab {
    /// `None` for a lab that saves nothing.
    pub(super) fn deck_before(&self) -> Option<DeckBefore> {
        let own = self.session.own();
        let before = || DeckBefore {
            lineage: own.lineage(),
            saved_as: self.saved_as(),
            spec: own.docs().spec.clone(),
            unfinished: own.unfinished_formula().map(str::to_owned),
        };
        own.lab.keeps_work().then(before)
    }

    /// The saved deck that edits go to.
    pub fn saved_as(&self) -> Option<DeckId> {
        self.decks.current(self.session.own())
    }

    pub(super) fn save_deck(&mut self, before: Option<DeckBefore>, edited: Edited, platform: &dyn Platform) {
        let (Some(before), own) = (before, self.session.own()) else { return };
        let is_edited = own.docs().spec != before.spec || own.unfinished_formula() != before.unfinished.as_deref();
        if own.lineage() != before.lineage {
            self.decks.note_switch(before.saved_as, own, platform);
        } else if is_edited && (edited == Edited::Here || before.saved_as.is_some()) {
            self.decks.save(own, "", platform);
        }
    }

    /// Takes the spec of another lab on the page. Says whether that changed what this one shows.
    pub(in crate::session) fn take_spec(
        &mut self,
        changes: &Pairs,
        is_other_deck: bool,
        platform: &dyn Platform,
    ) -> bool {
        let before = self.deck_before();
        let own = self.session.own_settings();
        if !own.share_spec(changes) {
            return false;
        }
        if is_other_deck {
            own.begin_lineage();
        }
        self.save_deck(before, Edited::Elsewhere, platform);
        self.fall_behind();
        true
    }

    /// Opens the deck that was last worked on, and gives its id.
    pub(in crate::session) fn resume_deck(&mut self, platform: &dyn Platform) -> Option<DeckId> {
        let deck = self.decks.last_open(platform)?;
        self.session.own_settings().replace_spec(&deck.spec).ok().map(|()| deck.id)
    }

    /// Call once a link or a visit has set the spec. `deck` is the saved deck that it was then.
    pub(in crate::session) fn find_deck(&mut self, deck: Option<DeckId>, platform: &dyn Platform) {
        if self.session.lab().keeps_work() {
            self.decks.refresh(platform);
            // The address remembers which deck was open, but not which formula.
            if let Some(id) = if self.session.lab().edits_formula() { self.decks.shelf.open } else { deck } {
                self.work_on(id);
            }
        }
    }

    /// A formula that was left with a mistake in it comes back with that.
    fn work_on(&mut self, id: DeckId) {
        self.decks.work_on(id, self.session.own());
        let deck =
            self.decks.shelf.get(id).filter(|_| self.saved_as() == Some(id) && self.restrictions.allows(TEXT.path));
        if let Some(text) = deck.and_then(|deck| deck.unfinished.as_ref()) {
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
        let Some(spec) = self.decks.shelf.get(id).map(|deck| deck.spec.clone()) else { return };
        self.change_deck(|settings| settings.replace_spec(&spec).map(|()| settings.begin_lineage()));
        self.work_on(id);
    }

    pub(super) fn import(&mut self, source: &Source, bytes: Result<Vec<u8>>, platform: &dyn Platform) {
        self.dismiss();
        self.effects.push(Effect::Show(Place::PanelTop));
        let before = self.session.settings.docs().spec.clone();
        match bytes.as_deref().map_err(Clone::clone).and_then(|bytes| self.session.settings.import_whole(bytes)) {
            Ok(imported) => {
                self.finish_import(source, imported.notices, platform);
                self.remarks.extend(imported.skipped_config.then_some(crate::text::work::CONFIG_SKIPPED));
            }
            Err(error) => self.refuse_import(source, error),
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
