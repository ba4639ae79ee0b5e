//! The events that only an editor handles: files and tables that are picked, dropped or pasted, and its own fields.

use crate::deck::DeckEditor;
use crate::{Source, WorkshopCommand};
use ashlab_schema::formula::TEXT;
use ashlab_session::editor::SavedId;
use ashlab_text::deck as text;
use ashlab_web::browser::read_file;
use ashlab_web::dom::value_of;
use ashlab_web::events::Handler;
use ashlab_web::surface::Surface;
use js_sys::JsString;
use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, FileList, HtmlInputElement, HtmlTextAreaElement,
    InputEvent,
};

pub(crate) const HANDLERS: &[(&str, Handler<Surface>)] = &[
    ("change", on_change),
    ("change", on_column),
    ("change", on_rename),
    ("paste", on_paste),
    ("drop", on_drop),
    ("dragover", on_drag_over),
    ("beforeinput", on_before_input),
];

fn send(surface: &Surface, command: WorkshopCommand) {
    surface.scope.send(command.into());
}

fn takes_imports(surface: &Surface) -> Option<()> {
    let takes = surface.scope.read(|lab| lab.editor().is_some() && lab.restrictions.allows_other_decks())?;
    takes.then_some(())
}

fn import_file(surface: &Surface, files: Option<FileList>) -> Option<()> {
    let file = files?.get(0)?;
    let scope = surface.scope.clone();
    let source = Source::File(file.name());
    read_file(&file, move |bytes| scope.send(WorkshopCommand::Import(source, bytes).into()));
    Some(())
}

/// A single line that is pasted into a cell is a value for that cell, and not a table.
fn import_text(surface: &Surface, text: String, target: &Element) -> Option<()> {
    let is_table = text.trim().contains(['\n', '\r']) || target.has_attribute("data-paste") && !text.trim().is_empty();
    let source = Source::Pasted(text::PASTED.get(surface.lang()).to_owned());
    is_table.then(|| send(surface, WorkshopCommand::Import(source, Ok(text.into_bytes()))))
}

/// Excel offers a picture of the cells as well as their text, so the text comes first.
fn import_transfer(surface: &Surface, data: &DataTransfer, target: &Element, takes_files: bool) -> Option<()> {
    takes_imports(surface)?;
    // Text for a formula goes into its box, as any text does.
    let takes_tables =
        surface.scope.read(|lab| lab.editor().is_some_and(|editor| editor.downcast::<DeckEditor>().is_some()))?;
    data.get_data("text/plain")
        .ok()
        .filter(|_| takes_tables)
        .and_then(|text| import_text(surface, text, target))
        .or_else(|| import_file(surface, data.files().filter(|_| takes_files)))
}

fn on_change(surface: &Surface, _: &Event, target: &Element) -> Option<()> {
    takes_imports(surface)?;
    if target.has_attribute("data-paste") {
        return import_text(surface, value_of(target)?, target);
    }
    let picker = target.dyn_ref::<HtmlInputElement>()?;
    import_file(surface, picker.files())?;
    // Otherwise choosing the same file again would be no change.
    picker.set_value("");
    Some(())
}

fn on_column(surface: &Surface, _: &Event, menu: &Element) -> Option<()> {
    send(surface, WorkshopCommand::ChooseColumn(menu.get_attribute("data-column")?.parse().ok()?, value_of(menu)?));
    Some(())
}

fn on_paste(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let data = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
    import_transfer(surface, &data, target, target.has_attribute("data-paste")).map(|()| event.prevent_default())
}

fn on_drop(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let data = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    import_transfer(surface, &data, target, true).map(|()| event.prevent_default())
}

fn on_drag_over(surface: &Surface, event: &Event, _: &Element) -> Option<()> {
    takes_imports(surface).map(|()| event.prevent_default())
}

fn on_rename(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    let id = SavedId(field.get_attribute("data-deck-name")?.parse().ok()?);
    send(surface, WorkshopCommand::RenameSaved(id, value_of(field)?));
    Some(())
}

/// Only the selection tells a formula written over another from an edit of it: the two texts can be much alike.
fn on_before_input(surface: &Surface, event: &Event, field: &Element) -> Option<()> {
    let area = field.dyn_ref::<HtmlTextAreaElement>().filter(|area| area.name() == TEXT.path)?;
    let selected = JsString::from(area.value()).slice(area.selection_start().ok()??, area.selection_end().ok()??);
    let is_insertion = event.dyn_ref::<InputEvent>()?.input_type().starts_with("insert");
    (is_insertion && selected.trim().includes("\n", 0)).then(|| send(surface, WorkshopCommand::WriteOver))
}
