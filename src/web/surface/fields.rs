//! Boxes, sliders and choices. A field's `name` is its knob's path.

use super::Surface;
use crate::input::typed;
use crate::session::command::{Command, Means};
use crate::session::decks::DeckId;
use crate::web::dom::value_of;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, InputEvent};

fn send_value(surface: &Surface, field: &Element, by: Means) -> Option<()> {
    let (name, text) = (field.get_attribute("name")?, value_of(field)?);
    let (path, text) = match field.get_attribute("data-item").and_then(|index| index.parse::<usize>().ok()) {
        // One of a list's sliders edits the whole list.
        Some(index) => {
            let (path, _) = name.rsplit_once('[')?;
            let mut list = surface.scope.read(|lab| lab.session.settings.docs().get(path).clone())?;
            *list.get_mut(index)? = text.into();
            (path.to_owned(), typed::show(&list))
        }
        None => (name, text),
    };
    surface.scope.send(Command::Edit { path, text, by });
    Some(())
}

fn means(field: &Element) -> Means {
    match field.get_attribute("type").as_deref() {
        Some("range") => Means::Sliding,
        Some("radio" | "checkbox") => Means::Choosing,
        _ if field.tag_name().eq_ignore_ascii_case("select") => Means::Choosing,
        _ => Means::Typing,
    }
}

pub fn on_input(surface: &Surface, event: &Event, field: &Element) -> Option<()> {
    if event.dyn_ref().is_some_and(InputEvent::is_composing) {
        return None;
    }
    send_value(surface, field, means(field))
}

/// A browser fires `input` first, so this has news only for a box, or from a script that fires `change` alone.
pub fn on_change(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    let text = value_of(field).filter(|_| field.has_attribute("name"))?;
    // A checkbox's value is the list after toggling it, so reading it a second time would toggle it back.
    let is_checkbox = field.get_attribute("type").as_deref() == Some("checkbox");
    let is_news = || !is_checkbox && field.get_attribute("value").is_some_and(|shown| shown != text);
    let by = means(field);
    match by {
        Means::Typing => send_value(surface, field, Means::Entering)?,
        _ if is_news() => send_value(surface, field, by)?,
        _ => {}
    }
    // A slider also changes at each arrow key, and a run of those is one gesture.
    if !(by == Means::Sliding && surface.is_keyboard.get()) {
        surface.scope.send(Command::EndGesture);
    }
    Some(())
}

pub fn on_leave(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    field.has_attribute("name").then(|| surface.scope.send(Command::EndGesture))
}

pub fn on_press(surface: &Surface, _: &Event, _: &Element) -> Option<()> {
    surface.is_keyboard.set(false);
    Some(())
}

pub fn on_deck_name(surface: &Surface, _: &Event, field: &Element) -> Option<()> {
    let id = DeckId(field.get_attribute("data-deck-name")?.parse().ok()?);
    surface.scope.send(Command::RenameSaved(id, value_of(field)?));
    Some(())
}
