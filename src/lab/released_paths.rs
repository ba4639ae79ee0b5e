//! The paths that [`crate::session`] had in the first release, kept for programs written against it.
//!
//! Nothing in the labs uses them: this file alone points at a folder below its own.

#[doc(hidden)]
pub use crate::session::{self, editing, lesson, released::shelf, settings};

#[doc(hidden)]
pub mod checks {
    pub use crate::lab::finding::Finding;
}
