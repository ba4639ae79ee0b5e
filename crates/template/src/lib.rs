//! Jinja templates and expressions over a lab's report. `ashlab check` and the page both run this crate.
//!
//! A template is the author's, but its values can come from a link. So its output is only ever text, and the time and
//! memory that it can take are bounded by [`limits`].

mod filters;
pub mod limits;
mod mistake;
mod program;
mod shipped;
mod table;
mod variables;
#[cfg(target_arch = "wasm32")]
pub mod wasm;

pub use mistake::{Cause, Mistake};
pub use shipped::SHIPPED;
pub use table::TableRows;
pub use variables::{OnMissing, Variables};
