//! Asking the reader which column of an imported list is which.

use super::LoadedLab;
use crate::command::Source;
use crate::decks::SavedDeck;
use crate::platform::Platform;
use ashlab_input::table::Preview;
use ashlab_input::{columns, import};
use ashlab_schema::game::DECK;
use serde_json::Value;

/// An import that was refused, waits for a doubtful column, or left one unread.
pub struct ColumnQuestion {
    /// Its choices are the reader's so far.
    pub preview: Preview,
    source: Source,
    bytes: Vec<u8>,
    /// The spec before the import, and what the import made of it.
    before: Value,
    after: Value,
    /// What the import added to the saved decks.
    saved: Option<SavedDeck>,
}

impl LoadedLab {
    /// Call after an import of `bytes` into the spec `before`.
    pub(super) fn ask_about_columns(&mut self, source: Source, bytes: Vec<u8>, before: Value) {
        if !self.session.lab().has_editor() {
            return;
        }
        let preview = import::preview(&bytes).filter(|preview| preview.has_unread || !self.complaints.is_empty());
        let after = self.session.settings.inputs().spec.clone();
        let saved =
            self.saved_as().filter(|_| self.complaints.is_empty()).and_then(|id| self.decks.shelf().get(id)).cloned();
        self.showing.columns = preview.map(|preview| ColumnQuestion { preview, source, bytes, before, after, saved });
    }

    /// `name` is a column's, or empty. The heading that had that column gives it up.
    pub(super) fn choose_column(&mut self, position: usize, name: &str) {
        let (Some(question), chosen) = (&mut self.showing.columns, columns::named(name)) else { return };
        for (index, (_, column)) in question.preview.choices.iter_mut().enumerate() {
            *column = if index == position { chosen } else { column.filter(|&column| Some(column) != chosen) };
        }
    }

    pub(super) fn import_columns(&mut self, platform: &dyn Platform) {
        let Some(question) = self.showing.columns.take() else { return };
        self.dismiss();
        // The second reading replaces the first, unless the reader has worked on that since.
        let settings = &mut self.session.settings;
        let replaces_first = settings.inputs().spec == question.after;
        let imported = settings.import_in_order(&question.bytes, |spec| {
            let mut base = if replaces_first { question.before.clone() } else { spec.clone() };
            if spec[DECK.path] != question.after[DECK.path] {
                base[DECK.path] = spec[DECK.path].clone();
            }
            import::import_with(&base, &question.bytes, &question.preview.choices)
        });
        match imported.and_then(|loaded| settings.replace_spec(&loaded.spec).map(|()| loaded.notices)) {
            Ok(notices) => {
                if let Some(first) = question.saved.filter(|_| replaces_first) {
                    self.decks.withdraw(&first, platform);
                }
                self.finish_import(&question.source, notices, platform);
            }
            Err(error) => {
                self.refuse_import(&question.source, error);
                self.showing.columns = Some(question);
            }
        }
    }
}
