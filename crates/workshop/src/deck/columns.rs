//! Asking the reader which column of an imported table is which.

use super::edits;
use crate::command::Source;
use crate::saved::SavedItem;
use ashlab_import::Preview;
use ashlab_input::columns;
use ashlab_schema::game::DECK;
use ashlab_schema::source::SpecSource;
use ashlab_schema::{Notice, Result};
use ashlab_session::settings::Settings;

/// An import that was refused, has a doubtful column, or left one unread.
pub(crate) struct ColumnQuestion {
    /// Its choices are the reader's so far.
    pub preview: Preview,
    pub source: Source,
    pub bytes: Vec<u8>,
    pub spec_before: SpecSource,
    pub spec_after: SpecSource,
    /// What the import added to the saved decks.
    pub saved: Option<SavedItem>,
}

impl ColumnQuestion {
    /// `name` is a column's, or empty. Any other heading that had that column loses it.
    pub(crate) fn choose(&mut self, position: usize, name: &str) {
        let chosen = columns::named(name);
        for (index, (_, column)) in self.preview.choices.iter_mut().enumerate() {
            *column = if index == position { chosen } else { column.filter(|&column| Some(column) != chosen) };
        }
    }

    /// Whether a second import replaces the first. It does unless the reader has edited the deck since.
    pub(crate) fn replaces_first(&self, settings: &Settings) -> bool {
        settings.inputs().spec() == self.spec_after
    }

    /// Imports the table again, with the reader's choices.
    pub(crate) fn import_again(&self, settings: &mut Settings) -> Result<Vec<Notice>> {
        let replaces_first = self.replaces_first(settings);
        edits::import_by(settings, &self.bytes, |spec| {
            let mut base = if replaces_first { self.spec_before.clone() } else { spec.clone() };
            let deck = spec.value_at(DECK.path);
            if deck != self.spec_after.value_at(DECK.path) {
                base.set_at(DECK.path, deck);
            }
            ashlab_import::import_with(base.as_json(), &self.bytes, &self.preview.choices)
        })
    }
}
