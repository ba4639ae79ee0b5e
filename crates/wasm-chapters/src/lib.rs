//! The wasm that a reader of the other chapters fetches: the elements and the labs.
//!
//! It installs no workshop, links no classroom, and exports none of the public functions.
#![cfg(target_arch = "wasm32")]

// Naming the crate links in its exports, which the loader calls.
use ashlab_web as _;
