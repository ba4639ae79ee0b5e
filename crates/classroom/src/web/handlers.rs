//! Turns what a person does in the classroom into actions.
//!
//! A box or a menu says what it holds in `data-entry`.

use super::ClassroomElement;
use super::screens::FormField;
use crate::Screen;
use crate::action::Action;
use crate::walkthrough::{Purpose, StepAction};
use ashlab_web::browser::window;
use ashlab_web::dom::value_of;
use ashlab_web::events::{self, Handler, carried};
use ashlab_web::history;
use gloo_events::{EventListener, EventListenerPhase};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, EventTarget, FileList, HtmlInputElement,
    HtmlTextAreaElement, KeyboardEvent,
};

pub(crate) fn listen(element: &Rc<ClassroomElement>) -> Vec<EventListener> {
    let on = |source: &EventTarget, name, handler: Handler<Rc<ClassroomElement>>| {
        let handle =
            move |element: &Rc<ClassroomElement>, event: &Event, target: &Element| _ = handler(element, event, target);
        events::listen(Rc::downgrade(element), source, name, EventListenerPhase::Capture, handle)
    };
    vec![
        on(&element.root.shadow, "click", on_click),
        on(&element.root.shadow, "input", on_input),
        on(&element.root.shadow, "change", on_files_chosen),
        on(&window(), "keydown", on_key),
        on(&window(), "paste", on_paste),
        on(&window(), "drop", on_drop),
        on(&window(), "dragover", |element, event, _| takes_files(element).then(|| event.prevent_default())),
        // The loader sends this after a change of address, unless the page is leaving the classroom.
        on(&window(), "ashlab-link", on_address),
        EventListener::new(&window(), "popstate", |_| history::drop_unwritten()),
    ]
}

pub(crate) fn select_all(element: &Element) {
    if let Some(area) = element.dyn_ref::<HtmlTextAreaElement>() {
        let _ = area.focus();
        area.select();
    }
}

fn on_address(element: &Rc<ClassroomElement>, _: &Event, _: &Element) -> Option<()> {
    element.follow_address();
    Some(())
}

fn on_click(element: &Rc<ClassroomElement>, event: &Event, target: &Element) -> Option<()> {
    if target.has_attribute("data-code") {
        select_all(target);
    }
    // The lab in the slot has buttons of its own.
    element.root.shadow.contains(Some(target)).then_some(())?;
    let click = element.root.click::<Action>(event, target)?;
    // The first click of two put another button under the pointer, such as the one that confirms.
    let is_slip = click.count == 2 && !click.is_same_button;
    // Rows are named by position, so the same action would now remove the next one.
    let discards_more = click.count > 1 && click.message.discards();
    (!is_slip && !discards_more).then(|| element.send(click.message))
}

fn on_input(element: &Rc<ClassroomElement>, _: &Event, field: &Element) -> Option<()> {
    element.send(carried::<FormField>(field, "data-entry")?.action(value_of(field)?));
    Some(())
}

/// A presenter's clicker sends Page Up and Page Down, or the arrow keys. A knob in use keeps its arrows.
fn on_key(element: &Rc<ClassroomElement>, event: &Event, target: &Element) -> Option<()> {
    let key = event.dyn_ref::<KeyboardEvent>().filter(|key| !key.ctrl_key() && !key.meta_key() && !key.alt_key())?;
    let is_presenting = matches!(&element.model.borrow().screen, Screen::Walkthrough(walkthrough) if walkthrough.purpose == Purpose::Present);
    let is_free = !target.matches("input, select, textarea, [role='application']").ok()?;
    let action = match key.key().as_str() {
        _ if key.is_composing() => return None,
        "Enter" if carried(target, "data-entry") == Some(FormField::Name) => StepAction::ConfirmName,
        _ if !is_presenting => return None,
        "Enter" if target.matches("input[data-entry]").ok()? => StepAction::Reveal,
        "PageDown" => StepAction::Forward,
        "PageUp" => StepAction::Backward,
        "ArrowRight" | "ArrowDown" if is_free => StepAction::Forward,
        "ArrowLeft" | "ArrowUp" if is_free => StepAction::Backward,
        _ => return None,
    };
    event.prevent_default();
    event.stop_propagation();
    (!key.repeat()).then(|| element.send(Action::Walkthrough(action)))
}

fn takes_files(element: &ClassroomElement) -> bool {
    matches!(element.model.borrow().screen, Screen::Home(_) | Screen::Grade(_))
}

fn take_files(element: &Rc<ClassroomElement>, files: Option<FileList>) -> Option<()> {
    let files = files.filter(|files| files.length() > 0)?;
    element.read_files((0..files.length()).filter_map(|index| files.get(index)));
    Some(())
}

fn take_transfer(element: &Rc<ClassroomElement>, event: &Event, data: &DataTransfer) -> Option<()> {
    takes_files(element).then(|| event.prevent_default())?;
    take_files(element, data.files()).or_else(|| {
        let text = data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty())?;
        element.take_file(None, Ok(text.into_bytes()));
        Some(())
    })
}

/// Also handles the paste box, which an on-screen keyboard can fill without a paste event.
fn on_files_chosen(element: &Rc<ClassroomElement>, _: &Event, target: &Element) -> Option<()> {
    if let Some(area) = target.dyn_ref::<HtmlTextAreaElement>().filter(|area| area.has_attribute("data-codes")) {
        element.take_file(None, Ok(Some(area.value()).filter(|text| !text.trim().is_empty())?.into_bytes()));
        area.set_value("");
        return Some(());
    }
    let picker = target.dyn_ref::<HtmlInputElement>().filter(|picker| picker.has_attribute("data-files"))?;
    take_files(element, picker.files())?;
    // Otherwise choosing the same file again would be no change.
    picker.set_value("");
    Some(())
}

fn on_paste(element: &Rc<ClassroomElement>, event: &Event, _: &Element) -> Option<()> {
    take_transfer(element, event, &event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?)
}

fn on_drop(element: &Rc<ClassroomElement>, event: &Event, _: &Element) -> Option<()> {
    take_transfer(element, event, &event.dyn_ref::<DragEvent>()?.data_transfer()?)
}
