//! The browser side. What a lab does is decided in [`crate::session`]; this shows it and carries out its effects.
//!
//! A [`scope::Scope`] is one lab's live state, and any number of views show it. A view draws on a
//! [`surface::Surface`], which turns the reader's events into commands.

mod attributes;
mod browser;
mod classroom;
mod dom;
mod element;
mod functions;
mod lab_view;
mod look;
mod parts;
mod runner;
mod scope;
mod share;
mod styles;
mod surface;
mod ui;
mod visit;
mod watch;

/// Without the hook, a panic shows in the console only as `unreachable`.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn _start() {
    console_error_panic_hook::set_once();
}
