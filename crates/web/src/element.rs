//! What the loader calls to start and stop an element. These exports are not public API.

use super::browser::{Loader, use_loader};
use super::dialog;
use super::lab_view::LabView;
use super::parts::{Part, Parts};
use super::scope::{self, Scope};
use ashlab_input::link::parse_pairs;
use ashlab_session::command::Command;
use js_sys::Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

enum Shown {
    Nothing,
    Lab(Rc<LabView>),
    Part(Rc<Part>),
}

#[wasm_bindgen(js_name = _Lab)]
pub struct Handle {
    host: HtmlElement,
    scope: Rc<Scope>,
    parts: Rc<Parts>,
    shown: Shown,
}

#[wasm_bindgen(js_class = _Lab)]
impl Handle {
    /// The URLs to fetch before the lab can start; `undefined` for a file that it does not have.
    pub fn urls(host: &Element, loader: Loader) -> Array {
        use_loader(loader);
        scope::urls(host).into_iter().map(JsValue::from).collect()
    }

    /// Starts an `<ash-scope>`, or an `<ash-lab>` with a state of its own. `saved` is what [`Handle::stop`] gave when
    /// the element last left the page.
    #[wasm_bindgen(constructor)]
    pub fn start(host: HtmlElement, fetched: &Array, saved: &str) -> Result<Handle, JsValue> {
        let scope = Scope::open(host.clone(), fetched, saved);
        let shown = match host.local_name().as_str() {
            "ash-scope" => Shown::Nothing,
            _ => Shown::Lab(LabView::attach(&scope, host.clone())?),
        };
        let parts = Parts::attach(&scope)?;
        scope.start();
        dialog::reopen();
        Ok(Handle { host, scope, parts, shown })
    }

    /// Starts a part or an `<ash-lab for>` on this one's state.
    pub fn lead(&self, host: HtmlElement) -> Result<Handle, JsValue> {
        let shown = match host.local_name().as_str() {
            "ash-lab" => {
                let view = LabView::attach(&self.scope, host.clone())?;
                self.scope.add_mirror(&host);
                Shown::Lab(view)
            }
            _ => Shown::Part(Part::attach(&self.parts, host.clone())?),
        };
        Ok(Handle { host, scope: self.scope.clone(), parts: self.parts.clone(), shown })
    }

    /// Call when an attribute that affects only the look changes.
    pub fn refresh(&self) {
        if self.host == self.scope.host {
            self.scope.follow_attributes();
            self.parts.follow_page();
        }
        match &self.shown {
            Shown::Nothing => {}
            Shown::Lab(view) => view.follow_host(),
            Shown::Part(part) => part.refresh(),
        }
    }

    pub fn set(&self, overrides: &str) {
        self.scope.send(Command::Set(parse_pairs(overrides)));
    }

    pub fn reset(&self) {
        self.scope.send(Command::Reset);
    }

    pub fn changes(&self) -> String {
        self.scope.changes()
    }

    /// Frees the element. One that has a state of its own gives the reader's changes.
    pub fn stop(self) -> String {
        if self.host == self.scope.host {
            return self.scope.stop();
        }
        self.scope.remove_mirror(&self.host);
        String::new()
    }
}
