//! Exact odds over all shuffles, and optimal play.
//!
//! Which cards can be played never depends on health, so a [`graph::Graph`] applies the rules once to each position of
//! the cards. A forward pass through the graph gives a player's odds. Backward induction gives the optimal player.

mod advice;
mod counted;
mod enemy;
mod flow;
mod graph;
mod meter;
mod odds;
mod optimal;
mod position;
mod probability;
mod reach;

pub use advice::{Advice, Choice, Method, Payoff};
pub use meter::Unsolvable;
pub(crate) use meter::{Halt, Meter, Task};
pub(crate) use odds::Odds;
pub use optimal::{Goal, Optimal};
pub(crate) use probability::Mass;
pub(crate) use reach::Reach;

/// Exact probabilities and means are reported as counts and sums over this many games.
pub const GAMES: u64 = 1_000_000_000;
