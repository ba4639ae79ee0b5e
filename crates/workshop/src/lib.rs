//! The reader's own deck and formula: importing, editing and saving them.
//!
//! The two editors plug into [`ashlab_session::editor`], and their page code into `ashlab_web::editors`.
//! Nothing that a chapter needs depends on this crate.

mod command;
pub mod deck;
pub mod formula;
mod import;
pub mod saved;
#[cfg(target_arch = "wasm32")]
mod web;

pub use command::{Source, WorkshopCommand};
#[cfg(target_arch = "wasm32")]
pub use web::install;

use ashlab_session::editor::Editor;
use ashlab_session::loaded::LoadedLab;
use deck::DeckEditor;
use formula::FormulaEditor;
use saved::SavedWork;

/// An [`ashlab_session::editor::EditorFactory`].
pub fn editor_for(lab: &LoadedLab) -> Option<Box<dyn Editor>> {
    Some(match lab.session.lab().editor()? {
        ashlab_labs::Editor::Deck => Box::new(DeckEditor::new(lab.uses_saved_work)),
        ashlab_labs::Editor::Formula => Box::new(FormulaEditor::new(lab.uses_saved_work)),
    })
}

/// The saved decks or formulas of a lab that has an editor.
pub fn saved_work(lab: &LoadedLab) -> Option<&SavedWork> {
    let editor = lab.editor()?;
    let decks = editor.downcast().map(DeckEditor::saved);
    decks.or_else(|| editor.downcast().map(FormulaEditor::saved))
}
