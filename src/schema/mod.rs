//! The two models, a feedback loop and a card battle, and the validated values they run on.
#![deny(clippy::float_arithmetic)]

pub mod action;
pub mod axis;
pub mod battle;
pub mod card;
mod careful;
pub mod cursor;
pub mod error;
pub mod game;
pub mod json;
pub mod knob;
pub mod limits;
pub mod params;
pub mod piles;
pub mod player;
pub mod recurrence;
pub mod rng;
pub mod seeds;
pub mod spec;
pub mod uncertainty;

pub use error::{Error, Notice, Problem, Result};
