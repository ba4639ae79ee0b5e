//! What the loader calls to start and stop an `<ash-lab>`. These exports are not public API.

use super::browser::{Loader, use_loader};
use super::lab_view::LabView;
use super::scope::{self, Scope};
use js_sys::Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

#[wasm_bindgen(js_name = _Lab)]
pub struct Handle {
    scope: Rc<Scope>,
    view: Rc<LabView>,
}

#[wasm_bindgen(js_class = _Lab)]
impl Handle {
    /// The URLs to fetch before the lab can start; `undefined` for a file that it does not have.
    pub fn urls(host: &Element, loader: Loader) -> Array {
        use_loader(loader);
        scope::urls(host).into_iter().map(JsValue::from).collect()
    }

    /// `saved` is what [`Handle::stop`] gave when the element last left the page.
    #[wasm_bindgen(constructor)]
    pub fn start(host: HtmlElement, fetched: &Array, saved: &str) -> Result<Handle, JsValue> {
        let scope = Scope::open(host.clone(), fetched, saved);
        let view = LabView::attach(&scope, host)?;
        scope.start();
        Ok(Handle { scope, view })
    }

    /// Call when an attribute that affects only the look changes.
    pub fn refresh(&self) {
        self.scope.follow_attributes();
        self.view.follow_host();
    }

    /// Frees the lab, and gives the reader's changes.
    pub fn stop(self) -> String {
        self.scope.stop()
    }
}
