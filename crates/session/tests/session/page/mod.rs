//! The playground without a browser: its shared labs, its address and history, and its saved decks.

mod chapter_text;
mod chapters;
mod decks;
mod formulas;
mod history;
mod limits;
mod random;
mod results;
pub(crate) mod tab;
