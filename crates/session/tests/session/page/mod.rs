//! The playground without a browser: its shared labs, its address and history, and its saved decks.

mod chapters;
mod decks;
mod formulas;
mod history;
mod random;
mod results;
pub mod tab;
