//! Interactive labs for the integer analyses of a small card game.
//!
//! This crate holds the public functions and joins the others. `docs/internals/architecture.md` lists them.

pub mod api;
pub mod model;

#[cfg(target_arch = "wasm32")]
pub mod wasm;
