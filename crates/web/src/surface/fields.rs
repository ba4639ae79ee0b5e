//! Boxes, sliders and choices. A field's `name` is its knob's path.

use super::Surface;
use crate::dom::value_of;
use ashlab_input::typed;
use ashlab_schema::value::KnobValue;
use ashlab_session::command::{Command, Interaction};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, InputEvent};

fn send_value(surface: &Surface, field: &Element, by: Interaction) -> Option<()> {
    send_text(surface, field, value_of(field)?, by)
}

/// Text as one item of a list. Whatever would drop or split the item becomes a "?", for the knob to refuse.
fn list_item(text: &str) -> String {
    match typed::number(text).as_i64() {
        Some(number) => number.to_string(),
        None if is_unfinished(text) => "?".to_owned(),
        None => text.chars().map(typed::narrow).map(|c| if matches!(c, ',' | ' ' | '%') { '?' } else { c }).collect(),
    }
}

fn is_unfinished(text: &str) -> bool {
    matches!(text.trim(), "" | "-" | "－")
}

pub(crate) fn send_text(surface: &Surface, field: &Element, text: String, by: Interaction) -> Option<()> {
    let name = field.get_attribute("name")?;
    let (path, text) = match field.get_attribute("data-item").and_then(|index| index.parse::<usize>().ok()) {
        Some(_) if by == Interaction::Typing && is_unfinished(&text) => return None,
        // A field for one number of a list edits the whole list.
        Some(index) => {
            let (path, _) = name.rsplit_once('[')?;
            let mut items = surface.scope.read(|lab| lab.session.settings.inputs().value_at(path))?.as_list()?.to_vec();
            *items.get_mut(index)? = list_item(&text).into();
            (path.to_owned(), KnobValue::List(items).to_string())
        }
        None => (name, text),
    };
    surface.scope.send(Command::Edit { path, text, by });
    // Only a drag knows its next value without the DOM.
    if by != Interaction::Sliding || surface.is_keyboard.get() {
        surface.scope.finish_drawing_in_sight();
    }
    Some(())
}

fn interaction(field: &Element) -> Interaction {
    match field.get_attribute("type").as_deref() {
        Some("range") => Interaction::Sliding,
        _ if field.has_attribute("data-held") => Interaction::Sliding,
        Some("radio" | "checkbox") => Interaction::Choosing,
        _ if field.tag_name().eq_ignore_ascii_case("select") => Interaction::Choosing,
        _ => Interaction::Typing,
    }
}

pub(crate) fn on_input(surface: &Surface, event: &Event, field: &Element) -> Option<()> {
    if event.dyn_ref().is_some_and(InputEvent::is_composing) {
        return None;
    }
    surface.last_input.set(Some(field.clone()));
    send_value(surface, field, interaction(field))
}

/// A browser fires `input` first, so this matters only for a box, or for a script that fires `change` alone.
pub(crate) fn on_change(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    let text = value_of(field).filter(|_| field.has_attribute("name"))?;
    // A choice must not be sent twice: dropping a shop's first item again would drop its second.
    let was_sent = surface.last_input.take().as_ref() == Some(field);
    let is_changed = || field.get_attribute("value").is_some_and(|shown| shown != text);
    let by = interaction(field);
    match by {
        Interaction::Typing => send_value(surface, field, Interaction::Entering)?,
        _ if !was_sent && is_changed() => send_value(surface, field, by)?,
        _ => {}
    }
    // A slider also changes at each arrow key, and a run of those is one gesture.
    if !(by == Interaction::Sliding && surface.is_keyboard.get()) {
        surface.scope.send(Command::EndGesture);
    }
    Some(())
}

pub(crate) fn on_leave(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    field.has_attribute("name").then(|| surface.scope.send(Command::EndGesture))
}

pub(crate) fn on_press(surface: &Surface, _: &Event, _: &Element) -> Option<()> {
    surface.is_keyboard.set(false);
    Some(())
}
