//! Reads and writes the browser's address and history for the shared labs.

use super::{PAGE, apply};
use crate::browser::{document, fragment, hold, note_address, window};
use ashlab_input::packed_link::shorten;
use ashlab_labs::Lab;
use ashlab_session::page::{Entry, Occasion, Write};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, Element, Event, MouseEvent};

/// Safari refuses more than 100 history writes in 30 seconds, so a drag writes only this often.
const AMEND_EVERY_MS: f64 = 500.0;

/// Writes wait in line, while the browser allows no more.
#[derive(Default)]
struct History {
    listeners: Vec<EventListener>,
    queue: VecDeque<(Write, Entry)>,
    /// What the address should end up as, if this page has changed it.
    latest: Option<String>,
    written_at: f64,
    timer: Option<Timeout>,
}

thread_local! {
    static HISTORY: RefCell<History> = RefCell::default();
}

/// `None` for a fragment that names an element, which is an ordinary anchor.
fn current() -> Option<Entry> {
    let anchor = document().get_element_by_id(window().location().hash().ok()?.trim_start_matches('#'));
    let state = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
    let memo = state.and_then(|state| serde_json::from_str(&state).ok());
    anchor.is_none().then(|| Entry { fragment: fragment().trim_start_matches('#').to_owned(), memo })
}

/// Follows the address from now on, and gives what it is.
pub fn watch() -> Entry {
    HISTORY.with_borrow_mut(|history| {
        if history.listeners.is_empty() {
            let options = EventListenerOptions::enable_prevent_default();
            let capture = EventListenerOptions::run_in_capture_phase();
            history.listeners = vec![
                EventListener::new(&window(), "ashlab-link", |_| follow()),
                EventListener::new(&window(), "popstate", |_| _ = current().map(|_| drop_unwritten())),
                EventListener::new(&window(), "pagehide", |_| hold_latest()),
                EventListener::new_with_options(&document(), "click", options, |event| _ = go_to_chapter(event)),
                EventListener::new_with_options(&document(), "pointerdown", capture, note_paragraph),
                EventListener::new_with_options(&document(), "focusin", capture, note_paragraph),
            ];
        }
    });
    current().unwrap_or_default()
}

/// A write that came after Back would land on the entry that the reader went back to.
fn drop_unwritten() {
    HISTORY.with_borrow_mut(|history| {
        history.queue.clear();
        history.latest = None;
        history.timer = None;
    });
}

fn follow() {
    let Some(entry) = current() else { return };
    drop_unwritten();
    apply(PAGE.with_borrow_mut(|page| page.follow(&entry)));
}

/// A reload takes the address as it begins, which can be before the last write.
fn hold_latest() {
    HISTORY.with_borrow(|history| history.latest.iter().for_each(|fragment| hold(fragment)));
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

/// The page hears of it first, since it may have to unfold the lab, and can take over the scrolling.
pub fn reveal(lab: &Lab, occasion: Occasion) -> Option<()> {
    let chapter = document().get_element_by_id(&format!("chapter-{}", lab.id))?;
    let init = CustomEventInit::new();
    init.set_bubbles(true);
    init.set_cancelable(true);
    init.set_detail(&JsValue::from(match occasion {
        Occasion::Link => "link",
        Occasion::History => "history",
        Occasion::Navigate => "navigate",
        Occasion::Setting => "setting",
    }));
    let event = CustomEvent::new_with_event_init_dict("ashlab-reveal", &init).ok()?;
    chapter.dispatch_event(&event).ok()?.then(|| chapter.scroll_into_view())
}

pub fn write(write: Write, entry: Entry) {
    HISTORY.with_borrow_mut(|history| history.latest = Some(entry.fragment.clone()));
    HISTORY.with_borrow_mut(|history| match (history.queue.back_mut(), write) {
        (None, _) | (_, Write::Push) => history.queue.push_back((write, entry)),
        (Some((Write::Push, waiting)), _) => *waiting = entry,
        (Some(waiting), _) => *waiting = (write, entry),
    });
    write_next();
}

fn write_next() {
    let next = HISTORY.with_borrow_mut(|history| {
        let (write, _) = history.queue.front()?;
        let wait = (history.written_at + AMEND_EVERY_MS - Date::now()).min(AMEND_EVERY_MS);
        if *write == Write::Amend && history.queue.len() == 1 && wait > 0.0 {
            history.timer = Some(Timeout::new(wait.ceil() as u32, write_next));
            return None;
        }
        history.written_at = Date::now();
        history.queue.pop_front()
    });
    let Some((write, entry)) = next else { return };
    note_address();
    if commit(write, &shorten(&entry.fragment), &entry) == Some(true) {
        return write_next();
    }
    // Browsers refuse a flood of writes. The last one must still arrive.
    HISTORY.with_borrow_mut(|history| {
        history.queue.push_front((write, entry));
        history.queue.drain(..history.queue.len() - 1);
        history.timer = Some(Timeout::new(2 * AMEND_EVERY_MS as u32, write_next));
    });
}

/// Says whether the address is now the one asked for.
fn commit(write: Write, fragment: &str, entry: &Entry) -> Option<bool> {
    let (history, location) = (window().history().ok()?, window().location());
    let is_shown = || location.hash().is_ok_and(|hash| hash.trim_start_matches('#') == fragment);
    let (state, url) = (JsValue::from(serde_json::to_string(&entry.memo).ok()?), format!("#{fragment}"));
    match (is_shown(), write) {
        (true, _) if history.state().ok()? == state => {}
        (true, _) => history.replace_state(&state, "").ok()?,
        (false, Write::Push) => history.push_state_with_url(&state, "", Some(&url)).ok()?,
        (false, _) => history.replace_state_with_url(&state, "", Some(&url)).ok()?,
    }
    Some(is_shown())
}
