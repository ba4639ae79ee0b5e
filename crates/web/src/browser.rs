//! The page's globals, and the services that the loader provides.

use crate::values::read_bytes;
use ashlab_input::packed_link::expand;
use ashlab_schema::Problem;
use ashlab_session::platform::{Denied, Platform};
use js_sys::{Date, Function, JSON, Uint8Array};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, Storage, Window, Worker};

#[wasm_bindgen]
extern "C" {
    /// Implemented in `www/embed/runtime.js`, which knows where the site's files are.
    #[derive(Clone)]
    pub type Loader;
    /// The absolute URL of one of the site's files.
    #[wasm_bindgen(method)]
    fn locate(this: &Loader, name: &str) -> String;
    #[wasm_bindgen(method, catch, js_name = spawnWorker)]
    fn spawn_worker(this: &Loader) -> Result<Worker, JsValue>;
    #[wasm_bindgen(method, catch, js_name = spawnEngineWorker)]
    fn spawn_engine_worker(this: &Loader, url: &str, source: Uint8Array, is_python: bool) -> Result<Worker, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn resolve(this: &Loader, host: &Element, url: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method)]
    fn fragment(this: &Loader) -> String;
    #[wasm_bindgen(method, js_name = noteAddress)]
    fn note_address(this: &Loader);
    #[wasm_bindgen(method)]
    fn hold(this: &Loader, fragment: &str);
    #[wasm_bindgen(method)]
    fn read(this: &Loader, source: &JsValue, done: &Function);
    #[wasm_bindgen(method)]
    fn rgb(this: &Loader, color: &str) -> Option<u32>;

    type WithVisibility;
    #[wasm_bindgen(method, catch, js_name = checkVisibility)]
    fn check_visibility(this: &WithVisibility) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, js_name = scrollIntoView)]
    fn scroll_into_view(this: &WithVisibility, options: &JsValue);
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

pub(crate) fn locate(name: &str) -> String {
    loader().map(|loader| loader.locate(name)).unwrap_or_default()
}

pub(crate) fn spawn_worker() -> Option<Worker> {
    loader()?.spawn_worker().ok()
}

pub(crate) fn spawn_engine_worker(url: &str, source: &[u8], is_python: bool) -> Option<Worker> {
    loader()?.spawn_engine_worker(url, source.into(), is_python).ok()
}

/// The absolute form of a URL in one of `host`'s attributes.
pub(crate) fn resolve(host: &Element, url: &str) -> String {
    loader().and_then(|loader| loader.resolve(host, url).ok()).unwrap_or_else(|| url.to_owned())
}

/// Any CSS colour as `0xRRGGBB`. `None` if it is mostly transparent.
pub(crate) fn rgb(color: &str) -> Option<u32> {
    loader()?.rgb(color)
}

/// From 0 to 1: how much of an element's height is on screen, or of the screen's if that is less.
pub(crate) fn share_in_sight(element: &Element) -> f64 {
    // What is folded away in a `<details>` can still have a box. Older browsers cannot tell.
    if element.unchecked_ref::<WithVisibility>().check_visibility() == Ok(false) {
        return 0.0;
    }
    let screen = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::INFINITY);
    let rect = element.get_bounding_client_rect();
    (rect.bottom().min(screen) - rect.top().max(0.0)).max(0.0) / rect.height().min(screen).max(1.0)
}

/// Scrolls no further than it must.
pub(crate) fn scroll_into_sight(element: &Element) {
    element
        .unchecked_ref::<WithVisibility>()
        .scroll_into_view(&JSON::parse(r#"{ "block": "nearest" }"#).unwrap_or_default());
}

/// The URL's fragment, unpacked.
pub fn fragment() -> String {
    loader().map(|loader| expand(&loader.fragment())).unwrap_or_default()
}

/// Call before each change of the URL's fragment. A reload may begin at the one that is there now.
pub(crate) fn note_address() {
    loader().inspect(|loader| loader.note_address());
}

/// Keeps a fragment that did not reach the URL in time, for a reload to find.
pub(crate) fn hold(fragment: &str) {
    loader().inspect(|loader| loader.hold(fragment));
}

/// `fetched` is what the loader gives for a file: its bytes, or the HTTP status of its failure.
pub fn fetched_bytes(fetched: &JsValue) -> ashlab_schema::Result<Vec<u8>> {
    match fetched.as_f64() {
        Some(status) => Err(Problem::FetchFailed { status: status as u16 }.at("")),
        None => read_bytes(fetched),
    }
}

/// `source` is a `File`, or the name of one of the site's files.
pub fn read_file(source: &JsValue, done: impl FnOnce(ashlab_schema::Result<Vec<u8>>) + 'static) {
    loader().inspect(|loader| loader.read(source, &once(move |fetched| done(fetched_bytes(&fetched)))));
}

/// False for a file on disk. A link to one is useless to anyone else, and Firefox keeps its storage by path.
pub fn is_hosted() -> bool {
    window().location().protocol().is_ok_and(|protocol| protocol.starts_with("http"))
}

/// Only the elements' code calls this, and that never runs in a worker.
pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// The clock and the local storage.
pub struct Browser;

impl Browser {
    fn storage() -> Result<Storage, Denied> {
        window().local_storage().ok().flatten().ok_or(Denied)
    }
}

impl Platform for Browser {
    fn now(&self) -> i64 {
        Date::now() as i64
    }

    fn load(&self, key: &str) -> Result<Option<String>, Denied> {
        Self::storage()?.get_item(key).map_err(|_| Denied)
    }

    fn store(&self, key: &str, text: &str) -> Result<(), Denied> {
        Self::storage()?.set_item(key, text).map_err(|_| Denied)
    }
}

/// A JavaScript function that may be called once.
pub(crate) fn once(callback: impl FnOnce(JsValue) + 'static) -> Function {
    Closure::once_into_js(callback).unchecked_into()
}
