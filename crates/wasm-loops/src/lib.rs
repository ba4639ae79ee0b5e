//! The wasm that a reader of 7.1 and 7.2 fetches. Its `loops-only` feature leaves out every lab that plays games.
#![cfg(target_arch = "wasm32")]

// Naming the crate links in its exports, which the loader calls.
use ashlab_web as _;
