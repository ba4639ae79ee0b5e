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
    #[wasm_bindgen(method)]
    fn fragment(this: &Loader) -> String;
    #[wasm_bindgen(method)]
    fn shorten(this: &Loader, fragment: &str, done: &Function);
    #[wasm_bindgen(method)]
    fn hold(this: &Loader, fragment: &str);
    #[wasm_bindgen(method)]
    fn read(this: &Loader, source: &JsValue, done: &Function);
}

thread_local! {
    static LOADER: RefCell<Option<Loader>> = const { RefCell::new(None) };
}

pub fn use_loader(loader: Loader) {
    LOADER.set(Some(loader));
}

fn loader() -> Option<Loader> {
    LOADER.with_borrow(Clone::clone)
}

pub fn locate(name: &str) -> String {
    loader().map(|loader| loader.locate(name)).unwrap_or_default()
}

pub fn spawn_worker() -> Option<Worker> {
    loader()?.spawn_worker().ok()
}

/// The URL's fragment, unpacked.
pub fn fragment() -> String {
    loader().map(|loader| loader.fragment()).unwrap_or_default()
}

/// Compresses a long fragment. For a short one, `done` is called at once.
pub fn shorten(fragment: &str, done: impl FnOnce(String) + 'static) {
    let done = once(|short| done(short.as_string().unwrap_or_default()));
    loader().inspect(|loader| loader.shorten(fragment, &done));
}

/// Keeps a fragment that did not reach the URL in time, for a reload to find.
pub fn hold(fragment: &str) {
    loader().inspect(|loader| loader.hold(fragment));
}

/// `done` gets the bytes of a `File` or of one of the site's files, or the status of a failure.
pub fn read_file(source: &JsValue, done: impl FnOnce(JsValue) + 'static) {
    loader().inspect(|loader| loader.read(source, &once(done)));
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
