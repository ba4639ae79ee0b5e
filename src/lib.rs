//! Interactive labs for the integer analyses of a small card game.
//!
//! Each module uses only those declared above it; `docs/architecture.md` says why.

pub mod schema;

pub mod analysis;

pub mod input;

pub mod api;

pub mod text;

pub mod markup;

pub mod chart;

pub mod export;

pub mod lab;

pub mod session;

pub mod classroom;

pub mod model;

#[cfg(target_arch = "wasm32")]
mod web;
