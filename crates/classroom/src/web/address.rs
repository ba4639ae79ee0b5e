//! Keeps the browser's address in step with the classroom.

use ashlab_web::browser::window;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// Safari refuses more than 100 history writes in 30 seconds. So a few may come at once, and then one this often.
const AMEND_EVERY_MS: f64 = 400.0;
const BURST_MS: f64 = 12.0 * AMEND_EVERY_MS;

#[derive(Default)]
struct State {
    /// As it was last read or written.
    known: String,
    owed: Option<String>,
    /// When the writes so far would have ended, at the steady rate.
    paid_until: f64,
    timer: Option<Timeout>,
}

#[derive(Default)]
pub struct Address(Rc<RefCell<State>>);

fn current() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

pub fn url_of(fragment: &str) -> String {
    let page = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", page.split('#').next().unwrap_or_default())
}

impl State {
    /// An address that has changed meanwhile is the reader's, and is about to be followed.
    fn flush(&mut self) {
        if let Some(fragment) = self.owed.take().filter(|_| current() == self.known) {
            let url = url_of(&fragment);
            let _ =
                window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&url)));
            (self.known, self.paid_until) = (current(), self.paid_until.max(Date::now()) + AMEND_EVERY_MS);
        }
    }
}

impl Address {
    pub fn read(&self) -> String {
        let mut state = self.0.borrow_mut();
        (state.known, state.owed) = (current(), None);
        state.known.clone()
    }

    pub fn push(&self, fragment: &str) {
        if fragment != self.read() {
            let url = url_of(fragment);
            let _ = window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&url)));
            self.read();
        }
    }

    pub fn amend(&self, fragment: String) {
        let mut state = self.0.borrow_mut();
        state.owed = Some(fragment).filter(|fragment| *fragment != state.known);
        let wait = state.paid_until - BURST_MS - Date::now();
        if wait <= 0.0 {
            return state.flush();
        }
        let later = Rc::downgrade(&self.0);
        let flush = move || later.upgrade().iter().for_each(|state| state.borrow_mut().flush());
        state.timer = Some(Timeout::new(wait.min(AMEND_EVERY_MS) as u32, flush));
    }

    pub fn flush(&self) {
        self.0.borrow_mut().flush();
    }
}
