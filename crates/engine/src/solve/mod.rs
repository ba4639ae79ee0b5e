//! Odds over every shuffle, and the best play against them.
//!
//! Which cards can be played never depends on health, so a [`graph::Graph`] applies the rules once to each position
//! of the cards. Chance is carried forward through it for a given player, and values backward for the optimal one.

mod advice;
mod counted;
mod flow;
mod graph;
mod meter;
mod odds;
mod optimal;
mod position;
mod reach;

pub use advice::{Advice, Choice, Method, Payoff};
pub use meter::{Halt, Meter, Task, Unsolvable};
pub use odds::{Mass, Odds};
pub use optimal::{Goal, Optimal};
pub use reach::Reach;

/// The number of games that exact counts and sums are scaled to.
pub const GAMES: u64 = 1_000_000_000;
