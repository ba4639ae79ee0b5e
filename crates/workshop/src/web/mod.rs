//! The editors on a page.

mod columns;
mod deck;
mod events;
mod formula;
mod saved;

use crate::WorkshopCommand;
use crate::deck::DeckEditor;
use crate::formula::FormulaEditor;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_session::editor::Editor;
use ashlab_text::{Lang, Text, deck as text};
use ashlab_web::editors::{self, EditorView, Editors};
use ashlab_web::events::{MESSAGE, carried};
use ashlab_web::surface::button;
use ashlab_web::ui::LabScreen;

static EDITORS: Editors = Editors {
    factory: crate::editor_for,
    view,
    read_command: |target| carried::<WorkshopCommand>(target, MESSAGE).map(Command::from),
    handlers: events::HANDLERS,
    css: concat!(include_str!("../../styles/editor.css"), include_str!("../../styles/formula.css")),
};

/// Gives the deck lab and the formula lab their editors. Call before the first lab starts.
pub fn install() {
    editors::install(&EDITORS);
}

fn view(editor: &dyn Editor) -> Option<&dyn EditorView> {
    match editor.downcast::<DeckEditor>() {
        Some(deck) => Some(deck),
        None => Some(editor.downcast::<FormulaEditor>()?),
    }
}

fn undo_button(screen: &LabScreen) -> Node {
    let undo = button(&Command::Undo, text::UNDO.get(screen.lang));
    if screen.lab.session.settings.can_undo() { undo } else { undo.set("aria-disabled", "true") }
}

/// `accept` lists the extensions to offer.
fn file_picker(lang: Lang, label: Text, accept: &str) -> Node {
    let input = el("input").set("type", "file").set("accept", accept);
    el("label").class("picker").child(el("span").text(label.get(lang))).child(input)
}
