//! Rust that was written against the first release.
#![allow(deprecated, unused_imports)]

#[path = "../compat/rust-0.1/paths.rs"]
mod paths;
#[path = "../compat/rust-0.1/program.rs"]
mod program;
