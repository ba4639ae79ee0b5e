//! Paths of the first release whose items have moved, mostly to [`crate::session`], kept for programs written against it.
//!
//! Nothing in the labs uses them: this file alone points at a folder below its own.

#[doc(hidden)]
pub use crate::session::{editing, lesson, released::shelf, settings};

#[doc(hidden)]
pub mod session {
    pub use crate::session::{Computed, OnDemand as Extra, Session};
}

#[doc(hidden)]
pub mod checks {
    pub use crate::lab::finding::Finding;
}

#[deprecated = "use `analysis::plan::Progress`"]
pub type Step = crate::analysis::plan::Progress<std::rc::Rc<dyn super::view::Outcome>>;

#[deprecated = "a worker is sent the job itself"]
pub struct Request {
    pub docs: crate::input::overrides::Inputs,
    pub pinned: Option<crate::input::overrides::Inputs>,
}
