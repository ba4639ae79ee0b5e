//! The keyboard: undo, stepping a number, and reading a chart.

use super::Surface;
use super::fields::send_text;
use ashlab_session::command::{Command, Interaction};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

/// A run of arrow keys is one gesture, which ends after a pause this long.
const PAUSE_MS: f64 = 1200.0;

pub(crate) fn on_key(surface: &Surface, event: &Event, target: &Element) -> Option<()> {
    let event: &KeyboardEvent = event.dyn_ref()?;
    let key = event.key();
    let has_modifier = event.ctrl_key() || event.meta_key();
    if event.is_composing() || event.alt_key() {
        return None;
    }
    surface.is_keyboard.set(true);
    // A held Enter would also press whichever button replaces this one.
    if event.repeat() && key == "Enter" && target.has_attribute("data-command") {
        event.prevent_default();
    }
    // A text box has its own undo.
    let is_text = target.get_attribute("type").as_deref() == Some("text") || target.has_attribute("wrap");
    if key == "z" && has_modifier && !is_text {
        surface.scope.send(Command::Undo);
        return Some(());
    }
    let stride = if event.shift_key() { 10 } else { 1 };
    let (right, up) = match key.as_str() {
        "ArrowRight" => (stride, 0),
        "ArrowLeft" => (-stride, 0),
        "ArrowUp" => (0, stride),
        "ArrowDown" => (0, -stride),
        "Home" => (isize::MIN, 0),
        "End" => (isize::MAX, 0),
        _ => (0, 0),
    };
    let is_slider = target.get_attribute("type").as_deref() == Some("range");
    let is_number = target.get_attribute("role").as_deref() == Some("spinbutton");
    if (is_slider && (right, up) != (0, 0)) || (is_number && up != 0) {
        end_paused_gesture(surface, event.time_stamp());
    }
    if is_number && up != 0 {
        step_number(surface, target, up as i64)?;
    } else if key == "Escape" && target.get_attribute("aria-invalid").as_deref() == Some("true") {
        // The number that is in force takes the place of a refused one.
        send_text(surface, target, target.get_attribute("aria-valuenow")?, Interaction::Entering)?;
    } else {
        let figure = target.get_attribute("data-figure")?.parse().ok()?;
        match key.as_str() {
            "Enter" | " " => surface.select()?,
            "Escape" => surface.read_out(None, true),
            _ if (right, up) == (0, 0) => return None,
            _ => surface.step_readout(figure, (right, up))?,
        }
    }
    event.prevent_default();
    Some(())
}

fn end_paused_gesture(surface: &Surface, now: f64) {
    if now - surface.stepped_at.replace(now) > PAUSE_MS {
        surface.scope.send(Command::EndGesture);
    }
}

fn step_number(surface: &Surface, field: &Element, by: i64) -> Option<()> {
    let number = |name| field.get_attribute(name)?.parse::<i64>().ok();
    let value = (number("aria-valuenow")? + by).min(number("aria-valuemax")?).max(number("aria-valuemin")?);
    send_text(surface, field, value.to_string(), Interaction::Sliding)
}
