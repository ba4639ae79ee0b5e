//! Turns what a person does in the classroom into actions.
//!
//! A button has its action in `data-action`, and a box or a menu says what it holds in `data-entry`.

use super::Room;
use super::screens::Entry;
use crate::action::Action;
use crate::walk::{Move, Purpose};
use crate::{MOST_FILE_BYTES, Screen};
use ashlab_schema::{Problem, Result};
use ashlab_web::browser::window;
use ashlab_web::dom::value_of;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::Timeout;
use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, EventTarget, File, FileList, HtmlInputElement,
    HtmlTextAreaElement, KeyboardEvent, MouseEvent,
};

/// It gives `None` when the event was not for it.
type Handler = fn(&Rc<Room>, &Event, &Element) -> Option<()>;

thread_local! {
    static LAST_CLICK: RefCell<Option<Action>> = RefCell::default();
}

pub fn listen(room: &Rc<Room>) -> Vec<EventListener> {
    let on = |target: &EventTarget, name: &'static str, handler: Handler| {
        let room = Rc::downgrade(room);
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        EventListener::new_with_options(target, name, options, move |event| {
            let room = room.upgrade().filter(|room| room.tree.try_borrow().is_ok());
            let target = event.composed_path().get(0).dyn_into::<Element>().ok();
            if let Some(room) = room {
                handler(&room, event, target.as_ref().unwrap_or(&room.top));
            }
        })
    };
    vec![
        on(&room.root, "click", on_click),
        on(&room.root, "input", on_input),
        on(&room.root, "change", on_files_chosen),
        on(&window(), "keydown", on_key),
        on(&window(), "paste", on_paste),
        on(&window(), "drop", on_drop),
        on(&window(), "dragover", |room, event, _| takes_files(room).then(|| event.prevent_default())),
        // The loader sends this after a change of address, unless the page is leaving the classroom.
        on(&window(), "ashlab-link", on_address),
    ]
}

fn carried<T: DeserializeOwned>(target: &Element, attribute: &str) -> Option<T> {
    serde_json::from_str(&target.closest(&format!("[{attribute}]")).ok()??.get_attribute(attribute)?).ok()
}

pub fn select_all(element: &Element) {
    if let Some(area) = element.dyn_ref::<HtmlTextAreaElement>() {
        let _ = area.focus();
        area.select();
    }
}

fn on_address(room: &Rc<Room>, _: &Event, _: &Element) -> Option<()> {
    room.follow_address();
    Some(())
}

fn on_click(room: &Rc<Room>, event: &Event, target: &Element) -> Option<()> {
    if target.has_attribute("data-code") {
        select_all(target);
    }
    let action: Action = carried(target, "data-action")?;
    let earlier = LAST_CLICK.replace(Some(action.clone()));
    let clicks = event.dyn_ref::<MouseEvent>()?.detail();
    // The first click of two put another button under the pointer, such as the one that confirms.
    let is_slip = clicks == 2 && earlier.as_ref() != Some(&action);
    // Rows are named by position, so the same action would now remove the next one.
    let discards_more = clicks > 1 && action.discards();
    (!is_slip && !discards_more).then(|| room.send(action))
}

fn on_input(room: &Rc<Room>, _: &Event, field: &Element) -> Option<()> {
    room.send(carried::<Entry>(field, "data-entry")?.action(value_of(field)?));
    Some(())
}

/// A presenter's clicker sends Page Up and Page Down, or the arrow keys. A knob in use keeps its arrows.
fn on_key(room: &Rc<Room>, event: &Event, target: &Element) -> Option<()> {
    let key = event.dyn_ref::<KeyboardEvent>().filter(|key| !key.ctrl_key() && !key.meta_key() && !key.alt_key())?;
    let is_presenting = matches!(&room.model.borrow().screen, Screen::Walk(walk) if walk.purpose == Purpose::Present);
    let is_free = !target.matches("input, select, textarea, [role='application']").ok()?;
    let step = match key.key().as_str() {
        _ if key.is_composing() => return None,
        "Enter" if carried(target, "data-entry") == Some(Entry::Name) => Move::ConfirmName,
        _ if !is_presenting => return None,
        "Enter" if target.matches("input[data-entry]").ok()? => Move::Reveal,
        "PageDown" => Move::Forward,
        "PageUp" => Move::Backward,
        "ArrowRight" | "ArrowDown" if is_free => Move::Forward,
        "ArrowLeft" | "ArrowUp" if is_free => Move::Backward,
        _ => return None,
    };
    event.prevent_default();
    event.stop_propagation();
    (!key.repeat()).then(|| room.send(Action::Walk(step)))
}

fn takes_files(room: &Room) -> bool {
    matches!(room.model.borrow().screen, Screen::Home(_) | Screen::Grade(_))
}

fn take(room: &Rc<Room>, name: Option<String>, bytes: Result<Vec<u8>>) {
    let is_grading = matches!(room.model.borrow().screen, Screen::Grade(_));
    let effects = room.update(Action::Take(name, bytes));
    if is_grading { room.draw_soon() } else { room.carry_out(effects) }
}

/// It stops one byte past the limit, which is enough to refuse the file.
async fn read(file: File) -> Result<Vec<u8>> {
    let unreadable = |_| Problem::FetchFailed { status: 0 }.at("");
    let start = file.slice_with_i32_and_i32(0, MOST_FILE_BYTES as i32 + 1).map_err(unreadable)?;
    let buffer = JsFuture::from(start.array_buffer()).await.map_err(unreadable)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn take_files(room: &Rc<Room>, files: Option<FileList>) -> Option<()> {
    let files = files.filter(|files| files.length() > 0)?;
    // Starting a read takes about a millisecond, so a class's files start one by one, with frames between them.
    for (file, delay_ms) in (0..files.length()).filter_map(|index| files.get(index)).zip((0..).step_by(2)) {
        let (room, name) = (room.clone(), file.name());
        Timeout::new(delay_ms, move || spawn_local(async move { take(&room, Some(name), read(file).await) })).forget();
    }
    Some(())
}

fn take_transfer(room: &Rc<Room>, event: &Event, data: &DataTransfer) -> Option<()> {
    takes_files(room).then(|| event.prevent_default())?;
    take_files(room, data.files()).or_else(|| {
        let text = data.get_data("text/plain").ok().filter(|text| !text.trim().is_empty())?;
        take(room, None, Ok(text.into_bytes()));
        Some(())
    })
}

/// Also the paste box, where a keyboard put text in it without a paste.
fn on_files_chosen(room: &Rc<Room>, _: &Event, target: &Element) -> Option<()> {
    if let Some(area) = target.dyn_ref::<HtmlTextAreaElement>().filter(|area| area.has_attribute("data-codes")) {
        take(room, None, Ok(Some(area.value()).filter(|text| !text.trim().is_empty())?.into_bytes()));
        area.set_value("");
        return Some(());
    }
    let picker = target.dyn_ref::<HtmlInputElement>().filter(|picker| picker.has_attribute("data-files"))?;
    take_files(room, picker.files())?;
    // Otherwise choosing the same file again would be no change.
    picker.set_value("");
    Some(())
}

fn on_paste(room: &Rc<Room>, event: &Event, _: &Element) -> Option<()> {
    take_transfer(room, event, &event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?)
}

fn on_drop(room: &Rc<Room>, event: &Event, _: &Element) -> Option<()> {
    take_transfer(room, event, &event.dyn_ref::<DragEvent>()?.data_transfer()?)
}
