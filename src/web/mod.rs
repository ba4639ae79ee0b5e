//! The browser side: exported functions, the `<ash-lab>` element, and workers.

mod attributes;
mod browser;
mod dom;
mod editor;
mod element;
mod events;
mod functions;
mod instance;
mod look;
mod page;
mod readout;
mod runner;
mod share;
mod store;
mod styles;
mod ui;

/// Without the hook, a panic shows in the console only as `unreachable`.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn _start() {
    console_error_panic_hook::set_once();
}
