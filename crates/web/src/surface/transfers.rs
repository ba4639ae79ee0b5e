//! A file that was picked, dropped or pasted into the deck editor, or a table that was pasted or typed.

use super::Surface;
use crate::browser::read_file;
use crate::dom::value_of;
use ashlab_session::command::{Command, Source};
use ashlab_text::deck as text;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, FileList, HtmlInputElement};

fn takes_decks(surface: &Surface) -> Option<()> {
    let takes = surface.scope.read(|lab| lab.session.lab().keeps_work() && lab.restrictions.allows_other_decks())?;
    takes.then_some(())
}

fn import_file(surface: &Surface, files: Option<FileList>) -> Option<()> {
    let (file, scope) = (files?.get(0)?, surface.scope.clone());
    let source = Source::File(file.name());
    read_file(&file, move |bytes| scope.send(Command::Import(source, bytes)));
    Some(())
}

/// One line pasted into a cell is that cell's.
fn import_text(surface: &Surface, text: String, target: &Element) -> Option<()> {
    let is_table = text.trim().contains(['\n', '\r']) || target.has_attribute("data-paste") && !text.trim().is_empty();
    let source = Source::Pasted(text::PASTED.get(surface.lang.get()).to_owned());
    is_table.then(|| surface.scope.send(Command::Import(source, Ok(text.into_bytes()))))
}

/// Excel offers a picture of the cells as well as their text, so the text comes first.
fn import_transfer(surface: &Surface, data: &DataTransfer, target: &Element, takes_files: bool) -> Option<()> {
    takes_decks(surface)?;
    // Text for a formula goes into its box, as any text does.
    let takes_tables = surface.scope.read(|lab| lab.session.lab().has_editor())?;
    data.get_data("text/plain")
        .ok()
        .filter(|_| takes_tables)
        .and_then(|text| import_text(surface, text, target))
        .or_else(|| import_file(surface, data.files().filter(|_| takes_files)))
}

pub fn on_change(surface: &Surface, _: &Event, target: &Element) -> Option<()> {
    takes_decks(surface)?;
    if target.has_attribute("data-paste") {
        return import_text(surface, value_of(target)?, target);
    }
    let picker = target.dyn_ref::<HtmlInputElement>()?;
    import_file(surface, picker.files())?;
    // Otherwise choosing the same file again would be no change.
    picker.set_value("");
    Some(())
}

pub fn on_column(surface: &Surface, _: &Event, menu: &Element) -> Option<()> {
    surface.scope.send(Command::ChooseColumn(menu.get_attribute("data-column")?.parse().ok()?, value_of(menu)?));
    Some(())
}

pub fn on_paste(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
    import_transfer(surface, &data, target, target.has_attribute("data-paste")).map(|()| event.prevent_default())
}

pub fn on_drop(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let data = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    import_transfer(surface, &data, target, true).map(|()| event.prevent_default())
}

pub fn on_drag_over(surface: &Surface, event: &Event, _: &Element) -> Option<()> {
    takes_decks(surface).map(|()| event.prevent_default())
}
