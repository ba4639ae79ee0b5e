//! The errors and notices of [`crate::api`], and the small integer models.

pub use ashlab_engine::{recurrence, stats as uncertainty};
pub use ashlab_schema::{Error, Notice, Problem, Result, error};

/// The generator that shuffles a deck.
pub mod rng {
    pub use ashlab_engine::chance::Rng;
}

/// One battle, without a JSON report.
pub mod spec {
    pub use ashlab_schema::spec::Spec;
}
