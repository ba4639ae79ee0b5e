//! The browser side: exported functions, the `<ash-lab>` element, and workers.

mod attributes;
mod browser;
mod dom;
mod editor;
mod element;
mod events;
mod functions;
mod heap;
mod instance;
mod look;
mod page;
mod probe;
mod runner;
mod share;
mod store;
mod styles;
mod ui;
