//! Reads the lessons that this page carries, and writes a page that carries others.

use super::Services;
use crate::packed_lessons::{PackedLessons, single_file};
use ashlab_session::effect::File;
use ashlab_web::browser::document;
use ashlab_web::share;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};

pub(crate) fn own_lessons() -> Option<PackedLessons> {
    let tag = document().query_selector("meta[name='ashlab-lessons']").ok()??;
    tag.get_attribute("content").filter(|text| !text.is_empty()).map(|text| PackedLessons::from_text(&text))
}

/// The page is made from the single file as it was built, never from the live document.
pub(super) fn save(services: &Services, name: String, packed: PackedLessons, failed: impl FnOnce() + 'static) {
    let files = document().get_element_by_id("ashlab-files").and_then(|tag| tag.text_content());
    let download = JsFuture::from(services.download(if files.is_some() { "shell.txt" } else { "ashlab.html" }));
    spawn_local(async move {
        let bytes = download.await.ok().and_then(|fetched| fetched.dyn_into::<Uint8Array>().ok());
        let text = bytes.and_then(|bytes| String::from_utf8(bytes.to_vec()).ok());
        let page = text.map(|text| files.map(|files| single_file(&text, &files)).unwrap_or(text));
        match page.and_then(|page| packed.offline_file(&page)) {
            Some(text) => share::save(File { name, media_type: "text/html", text, raster_size: None }, || {}),
            None => failed(),
        }
    });
}
