//! The deck lab's editor: a table of cards, imports, and saved decks.

mod columns;
mod edits;

pub use edits::{add_card, import, remove_card};

use crate::command::{Source, WorkshopCommand};
use crate::import::{self, Imported};
use crate::saved::{SavedItem, SavedWork};
use ashlab_import::Preview;
use ashlab_schema::Result;
use ashlab_schema::card::split_path;
use ashlab_schema::game::DECK;
use ashlab_session::command::{Format, Interaction};
use ashlab_session::editor::{AnyEditorCommand, Editor, SavedId};
use ashlab_session::effect::{Effect, ScrollTarget};
use ashlab_session::loaded::LoadedLab;
use ashlab_session::platform::Platform;
use ashlab_session::settings::Settings;
use ashlab_text::{Text, deck as text, work};
use columns::ColumnQuestion;

pub const STORAGE_KEY: &str = "ashlab.decks";
/// Each example's title and file.
pub(crate) const EXAMPLES: [(Text, &str); 2] =
    [(text::STARTER, "config/decks/starter.json"), (text::COMBO, "config/decks/combo.json")];

pub struct DeckEditor {
    saved: SavedWork,
    question: Option<ColumnQuestion>,
}

impl DeckEditor {
    pub(crate) fn new(uses_storage: bool) -> DeckEditor {
        DeckEditor { saved: SavedWork::new(STORAGE_KEY, uses_storage), question: None }
    }

    pub(crate) fn saved(&self) -> &SavedWork {
        &self.saved
    }

    /// The top of the imported table whose columns the reader is asked to name.
    pub fn asked_columns(&self) -> Option<&Preview> {
        self.question.as_ref().map(|question| &question.preview)
    }

    fn show_saved(&mut self, settings: &mut Settings, deck: &SavedItem) -> Result<()> {
        settings.replace_spec(&deck.source())?;
        settings.begin_document();
        self.saved.work_on(deck.id, settings);
        Ok(())
    }

    fn open_saved(&mut self, lab: &mut LoadedLab, id: SavedId, platform: &dyn Platform) {
        let Some(deck) = self.saved.load(Some(id), platform) else { return };
        let opened = lab.replace(|session| self.show_saved(session.own_settings(), &deck));
        lab.alerts.add_if_error(opened);
    }

    fn import(&mut self, lab: &mut LoadedLab, source: &Source, bytes: &Result<Vec<u8>>, platform: &dyn Platform) {
        let Some(bytes) = import::begin(self, lab, source, bytes) else { return };
        let spec_before = lab.session.settings.inputs().spec();
        let imported = import::with_config(&mut lab.session.settings, bytes, edits::import);
        let is_refused = imported.is_err();
        match imported {
            Ok(imported) => self.accept(lab, source, imported, platform),
            Err(error) => import::refuse(lab, source, error),
        }
        let preview = ashlab_import::preview(bytes).filter(|preview| preview.has_unread || is_refused);
        self.question = preview.map(|preview| ColumnQuestion {
            preview,
            source: source.clone(),
            bytes: bytes.to_vec(),
            spec_before,
            spec_after: lab.session.settings.inputs().spec(),
            saved: self.saved.current_item(lab.session.own()).filter(|_| !is_refused).cloned(),
        });
    }

    fn import_with_columns(&mut self, lab: &mut LoadedLab, platform: &dyn Platform) {
        let Some(question) = self.question.take() else { return };
        lab.dismiss();
        self.dismiss();
        let replaces_first = question.replaces_first(&lab.session.settings);
        match question.import_again(&mut lab.session.settings) {
            Ok(notices) => {
                if let Some(first) = question.saved.filter(|_| replaces_first) {
                    self.saved.withdraw(&first, platform);
                }
                self.accept(lab, &question.source, Imported { notices, skipped_config: false }, platform);
            }
            Err(error) => {
                import::refuse(lab, &question.source, error);
                self.question = Some(question);
            }
        }
    }

    fn accept(&mut self, lab: &mut LoadedLab, source: &Source, imported: Imported, platform: &dyn Platform) {
        import::accept(lab, &mut self.saved, source, imported, platform);
        lab.toast(text::IMPORTED);
    }
}

fn add_row(lab: &mut LoadedLab) {
    match lab.replace(|session| add_card(&mut session.settings)) {
        Ok(()) => lab.request(Effect::Show(ScrollTarget::LastRow)),
        Err(error) => lab.alerts.errors.push(error.into()),
    }
}

fn remove_row(lab: &mut LoadedLab, id: &str) {
    let game = lab.session.settings.game();
    let Some(index) = game.card_ids().position(|card| game.label(card).id == id) else { return };
    let removed = lab.replace(|session| remove_card(&mut session.settings, index));
    lab.alerts.add_if_error(removed);
}

impl Editor for DeckEditor {
    fn run(&mut self, lab: &mut LoadedLab, command: &AnyEditorCommand, platform: &dyn Platform) {
        let Some(command) = command.downcast() else { return };
        match command {
            WorkshopCommand::Example(position) => {
                if let Some(&(_, file)) = EXAMPLES.get(*position) {
                    lab.request(Effect::Fetch(file.to_owned()));
                }
            }
            WorkshopCommand::Import(source, bytes) => self.import(lab, source, bytes, platform),
            WorkshopCommand::OpenSaved(id) => self.open_saved(lab, *id, platform),
            WorkshopCommand::RenameSaved(id, name) => self.saved.rename(*id, name, platform),
            WorkshopCommand::AskToForget(id) => self.saved.ask_to_forget(*id),
            WorkshopCommand::ForgetSaved(id) => self.saved.forget(*id, platform),
            WorkshopCommand::AddCard => add_row(lab),
            WorkshopCommand::RemoveCard(id) => remove_row(lab, id),
            WorkshopCommand::ChooseColumn(position, name) => {
                if let Some(question) = &mut self.question {
                    question.choose(*position, name);
                }
            }
            WorkshopCommand::ImportColumns => self.import_with_columns(lab, platform),
            WorkshopCommand::WriteOver => {}
        }
    }

    fn edit(&mut self, lab: &mut LoadedLab, path: &str, text: &str, by: Interaction, _: &dyn Platform) {
        if split_path(path).is_some() || path == DECK.path {
            lab.keep_on_cancel();
        }
        lab.edit(path, text, by);
    }

    fn receive_file(&mut self, lab: &mut LoadedLab, name: String, bytes: Result<Vec<u8>>, platform: &dyn Platform) {
        self.import(lab, &Source::Example(name), &bytes, platform);
    }

    fn before_change(&mut self, settings: &Settings) {
        self.saved.before_change(settings);
    }

    fn after_change(&mut self, settings: &Settings, platform: &dyn Platform) {
        self.saved.after_change(settings, platform);
    }

    fn saved_as(&self, settings: &Settings) -> Option<SavedId> {
        self.saved.current(settings)
    }

    fn saved_name(&self, settings: &Settings) -> Option<&str> {
        self.saved.current_item(settings).map(|deck| deck.name.as_str())
    }

    fn resume(&mut self, lab: &mut LoadedLab, platform: &dyn Platform) -> bool {
        let last = self.saved.load_last(platform);
        last.is_some_and(|deck| self.show_saved(lab.session.own_settings(), &deck).is_ok())
    }

    fn reattach(&mut self, lab: &mut LoadedLab, id: Option<SavedId>, platform: &dyn Platform) {
        if let Some(deck) = self.saved.load(id, platform) {
            self.saved.work_on(deck.id, lab.session.own());
        }
    }

    fn download_note(&self, format: Format) -> Option<Text> {
        (format == Format::Csv).then_some(work::CSV_HOLDS_CARDS)
    }

    fn dismiss(&mut self) {
        self.question = None;
        self.saved.dismiss();
    }
}
