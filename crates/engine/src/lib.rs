//! The simulations behind ashlab. They run in integers, with no JSON, wording, clock or I/O.
//!
//! Each module uses only those declared above it.
#![deny(clippy::float_arithmetic)]

pub mod limits;

pub mod chance;

pub mod recurrence;

pub mod stats;

pub mod battle;

mod blind;

pub mod solve;

pub mod player;

pub mod formula;

pub mod system;

pub mod sweep;

pub mod external;

/// False in the smallest wasm, whose labs have only empty jobs.
/// Testing it lets the linker drop the players and the solver.
pub const PLAYS_GAMES: bool = !cfg!(feature = "loops-only");
