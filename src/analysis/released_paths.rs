//! Paths of the first release whose items have moved, kept for programs written against it.

#[doc(hidden)]
pub mod replay {
    pub use ashlab_engine::battle::Event;
    pub use ashlab_engine::player::{Frame, Replay};
}
