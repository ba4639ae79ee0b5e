//! The browser side. What a lab does is decided in [`ashlab_session`]; this shows it and carries out its effects.
//!
//! A [`scope::Scope`] is one lab's live state, and any number of views show it. A view draws on a
//! [`surface::Surface`], which turns the reader's events into commands.
#![cfg(target_arch = "wasm32")]

mod attributes;
pub mod browser;
mod dialog;
pub mod dom;
pub mod editors;
mod element;
pub mod events;
pub mod history;
pub mod lab_view;
pub mod look;
mod parts;
pub mod scheduler;
pub mod scope;
pub mod share;
pub mod styles;
pub mod surface;
pub mod ui;
pub mod values;
pub mod watch;
