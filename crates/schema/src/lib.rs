//! The edge between JSON and the engine: knobs with their ranges, the readers of specs and configs, and their errors.
#![deny(clippy::float_arithmetic)]

pub mod axis;
pub mod campaign;
pub mod card;
mod check;
pub mod cursor;
pub mod dial;
pub mod error;
pub mod external;
pub mod formula;
pub mod game;
pub mod json;
pub mod kind;
pub mod knob;
pub mod limits;
pub mod player;
pub mod script;
pub mod seeds;
pub mod source;
pub mod spec;
pub mod value;

pub use error::{Error, Notice, Problem, Result};
