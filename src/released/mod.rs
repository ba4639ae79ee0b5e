//! The modules of the first release whose items have moved, kept for programs written against it.
//!
//! Nothing in ashlab uses them. `docs/compatibility.md` says which of them are public API.

mod battle;
pub mod model;
#[doc(hidden)]
pub mod sweep;
