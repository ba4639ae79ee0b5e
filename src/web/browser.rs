//! The page's globals, and the services that the loader provides.

use js_sys::{Function, Reflect};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Window, Worker};

#[wasm_bindgen]
extern "C" {
    /// Implemented in `www/embed.js`, which knows where the site's files are.
    #[derive(Clone)]
    pub type Loader;
    /// The absolute URL of one of the site's files.
    #[wasm_bindgen(method)]
    fn locate(this: &Loader, name: &str) -> String;
    #[wasm_bindgen(method, catch, js_name = spawnWorker)]
    fn spawn_worker(this: &Loader) -> Result<Worker, JsValue>;
}

thread_local! {
    static LOADER: RefCell<Option<Loader>> = const { RefCell::new(None) };
}

pub fn use_loader(loader: Loader) {
    LOADER.set(Some(loader));
}

pub fn locate(name: &str) -> String {
    LOADER.with_borrow(|loader| loader.as_ref().map(|loader| loader.locate(name))).unwrap_or_default()
}

pub fn spawn_worker() -> Option<Worker> {
    LOADER.with_borrow(|loader| loader.as_ref()?.spawn_worker().ok())
}

/// Only the element's code calls this, and that never runs in a worker.
pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    property(&window(), "document").unchecked_into()
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn set_property(object: &JsValue, name: &str, value: &JsValue) {
    let _ = Reflect::set(object, &name.into(), value);
}

/// A JavaScript function that may be called once.
pub fn once(callback: impl FnOnce(JsValue) + 'static) -> Function {
    Closure::once_into_js(Box::new(callback) as Box<dyn FnOnce(JsValue)>).unchecked_into()
}
