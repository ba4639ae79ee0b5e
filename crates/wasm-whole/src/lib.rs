//! The whole wasm: every lab, the workshop, the classroom and the public functions.
//!
//! It is a crate of its own because Cargo skips link-time optimisation for a library that is also an rlib.
#![cfg(target_arch = "wasm32")]

// Naming the crate links in its exports.
use ashlab as _;
