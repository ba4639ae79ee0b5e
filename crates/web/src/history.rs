//! Writes the browser's address and history, within the rate that browsers allow.

use crate::browser::{hold, note_address, window};
use ashlab_input::packed_link::shorten;
use ashlab_session::page::Write;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::JsValue;

/// Safari refuses more than 100 history writes in 30 seconds, so a drag writes only this often.
const AMEND_EVERY_MS: f64 = 500.0;
const RETRY_MS: u32 = 1000;

pub enum Fragment {
    /// A labs' link, which is compressed when it is written if it is long.
    Link(String),
    Verbatim(String),
}

/// An entry of the history. Its fragment has no `#`.
pub struct Address {
    pub fragment: Fragment,
    pub state: JsValue,
}

#[derive(Default)]
struct History {
    queue: VecDeque<(Write, Address)>,
    /// The last fragment asked for, for a reload that comes before it is written.
    latest: Option<String>,
    /// The fragment in the URL when it was last followed or written.
    known: String,
    /// How far the writes may run ahead of the steady rate.
    burst_ms: f64,
    /// When the writes so far would have ended, at the steady rate.
    paid_until: f64,
    timer: Option<Timeout>,
    on_page_hide: Option<EventListener>,
    is_released: bool,
}

thread_local! {
    static HISTORY: RefCell<History> = RefCell::default();
}

fn shown_fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// This page's URL with another fragment.
pub fn url_of(fragment: &str) -> String {
    let page = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", page.split('#').next().unwrap_or_default())
}

/// Lets this many amendments through at once, for a caller that cannot tell when a gesture ends.
pub fn allow_burst(writes: u8) {
    HISTORY.with_borrow_mut(|history| history.burst_ms = f64::from(writes) * AMEND_EVERY_MS);
}

/// Call when the reader has changed the address. A late write would land on the entry that they went to.
pub fn drop_unwritten() {
    HISTORY.with_borrow_mut(|history| {
        history.queue.clear();
        history.latest = None;
        history.timer = None;
    });
}

/// Call when the page takes up the address that is there now.
pub fn follow() {
    drop_unwritten();
    HISTORY.with_borrow_mut(|history| history.known = shown_fragment());
}

/// False from when the reader changes the address until [`follow`] or a write.
pub fn is_followed() -> bool {
    HISTORY.with_borrow(|history| history.known == shown_fragment())
}

/// A push is always written. Anything else replaces a write that is still waiting.
pub fn write(write: Write, address: Address) {
    HISTORY.with_borrow_mut(|history| {
        if history.is_released {
            return;
        }
        history.on_page_hide.get_or_insert_with(|| EventListener::new(&window(), "pagehide", |_| hold_latest()));
        let (Fragment::Link(fragment) | Fragment::Verbatim(fragment)) = &address.fragment;
        history.latest = Some(fragment.clone());
        match (history.queue.back_mut(), write) {
            (None, _) | (_, Write::Push) => history.queue.push_back((write, address)),
            (Some((Write::Push, waiting)), _) => *waiting = address,
            (Some(waiting), _) => *waiting = (write, address),
        }
    });
    write_next();
}

/// Writes whatever is waiting, and ignores all later writes.
pub(crate) fn release() {
    for (write, address) in HISTORY.replace(History { is_released: true, ..History::default() }).queue {
        commit(write, &address);
    }
}

/// A reload reads the address as it begins, which can be before the last write.
fn hold_latest() {
    HISTORY.with_borrow(|history| history.latest.iter().for_each(|fragment| hold(fragment)));
}

impl History {
    /// The next write, if it may be made now. Otherwise it sets the timer.
    fn take_due(&mut self) -> Option<(Write, Address)> {
        let (write, _) = self.queue.front()?;
        let now = Date::now();
        let wait = (self.paid_until - self.burst_ms - now).min(AMEND_EVERY_MS);
        if *write == Write::Amend && self.queue.len() == 1 && wait > 0.0 {
            self.timer = Some(Timeout::new(wait.ceil() as u32, write_next));
            return None;
        }
        self.paid_until = self.paid_until.clamp(now, now + self.burst_ms) + AMEND_EVERY_MS;
        self.queue.pop_front()
    }
}

fn write_next() {
    while let Some((write, address)) = HISTORY.with_borrow_mut(History::take_due) {
        if commit(write, &address) != Some(true) {
            // The browser refused a flood of writes. The last one must still arrive.
            return HISTORY.with_borrow_mut(|history| {
                history.queue.push_front((write, address));
                history.queue.drain(..history.queue.len() - 1);
                history.timer = Some(Timeout::new(RETRY_MS, write_next));
            });
        }
    }
}

/// Says whether the address is now the one asked for.
fn commit(write: Write, Address { fragment, state }: &Address) -> Option<bool> {
    let fragment = match fragment {
        Fragment::Link(link) => shorten(link),
        Fragment::Verbatim(text) => text.clone(),
    };
    let history = window().history().ok()?;
    note_address();
    match (shown_fragment() == fragment, write) {
        (true, _) if history.state().ok()? == *state => {}
        (true, _) => history.replace_state(state, "").ok()?,
        (false, Write::Push) => history.push_state_with_url(state, "", Some(&url_of(&fragment))).ok()?,
        (false, _) => history.replace_state_with_url(state, "", Some(&url_of(&fragment))).ok()?,
    }
    Some(HISTORY.with_borrow_mut(|history| {
        history.known = shown_fragment();
        history.known == fragment
    }))
}
