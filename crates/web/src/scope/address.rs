//! Keeps the shared labs and the browser's address in step.

use super::{PAGE, apply};
use crate::browser::{document, fragment, window};
use crate::history::{self, Address, Fragment};
use ashlab_labs::Lab;
use ashlab_schema::json;
use ashlab_session::page::{Entry, ScrollReason, Write};
use gloo_events::{EventListener, EventListenerOptions};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, Element, Event, MouseEvent};

thread_local! {
    static LISTENERS: RefCell<Vec<EventListener>> = RefCell::default();
}

/// `None` for a fragment that names an element, which is an ordinary anchor.
fn current() -> Option<Entry> {
    let anchor = document().get_element_by_id(window().location().hash().ok()?.trim_start_matches('#'));
    let state = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
    let saved_ids = state.and_then(|state| json::parse_as(&state));
    anchor.is_none().then(|| Entry { fragment: fragment().trim_start_matches('#').to_owned(), saved_ids })
}

/// Starts following the address, and returns the current entry.
pub(crate) fn watch() -> Entry {
    LISTENERS.with_borrow_mut(|listeners| {
        if listeners.is_empty() {
            let options = EventListenerOptions::enable_prevent_default();
            let capture = EventListenerOptions::run_in_capture_phase();
            *listeners = vec![
                EventListener::new(&window(), "ashlab-link", |_| follow()),
                EventListener::new(&window(), "popstate", |_| _ = current().map(|_| history::drop_unwritten())),
                EventListener::new_with_options(&document(), "click", options, |event| _ = go_to_chapter(event)),
                EventListener::new_with_options(&document(), "pointerdown", capture, note_paragraph),
                EventListener::new_with_options(&document(), "focusin", capture, note_paragraph),
            ];
        }
    });
    current().unwrap_or_default()
}

/// Hands the address over to another instance of the wasm. This export is not public API.
#[wasm_bindgen(js_name = _releaseAddress)]
pub fn release() {
    LISTENERS.take();
    history::release();
}

fn follow() {
    let Some(entry) = current() else { return };
    history::follow();
    apply(PAGE.with_borrow_mut(|page| page.follow(&entry)));
}

fn note_paragraph(event: &Event) {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let paragraph = target.and_then(|target| target.closest(".idea[id]").ok().flatten());
    PAGE.with_borrow_mut(|page| page.point_at(paragraph.map(|paragraph| paragraph.id())));
}

fn go_to_chapter(event: &Event) -> Option<()> {
    let click =
        event.dyn_ref::<MouseEvent>().filter(|click| !click.ctrl_key() && !click.meta_key() && !click.shift_key())?;
    let link = click.target()?.dyn_into::<Element>().ok()?.closest("a[data-lab]").ok()??;
    let lab = Lab::find(&link.get_attribute("data-lab")?)?;
    event.prevent_default();
    apply(PAGE.with_borrow_mut(|page| page.go_to(lab)));
    Some(())
}

/// Scrolls to a lab. The page gets an event first, so that it can unfold the lab or do the scrolling itself.
pub(crate) fn reveal(lab: &Lab, occasion: ScrollReason) -> Option<()> {
    let chapter = document().get_element_by_id(&format!("chapter-{}", lab.id))?;
    let init = CustomEventInit::new();
    init.set_bubbles(true);
    init.set_cancelable(true);
    init.set_detail(&JsValue::from(match occasion {
        ScrollReason::Link => "link",
        ScrollReason::History => "history",
        ScrollReason::Navigate => "navigate",
        ScrollReason::Setting => "setting",
    }));
    let event = CustomEvent::new_with_event_init_dict("ashlab-reveal", &init).ok()?;
    chapter.dispatch_event(&event).ok()?.then(|| chapter.scroll_into_view())
}

pub(crate) fn write(write: Write, entry: Entry) {
    let state = json::to_text(&entry.saved_ids).map(JsValue::from).unwrap_or_default();
    history::write(write, Address { fragment: Fragment::Link(entry.fragment), state });
}
