//! The clipboard, which a browser may refuse.

use crate::browser::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// `done` hears whether the text was copied. Call during the click: Safari refuses a write after an `await` or a timer.
pub fn copy(text: &str, done: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    // Outside a secure context there is no clipboard at all.
    if clipboard.is_undefined() {
        return done(false);
    }
    let written = JsFuture::from(clipboard.write_text(text));
    spawn_local(async move { done(written.await.is_ok()) });
}
