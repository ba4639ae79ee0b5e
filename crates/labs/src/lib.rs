//! The labs: which knobs each shows, its analysis, and its view as data.
//!
//! Each lab has a folder that declares its [`Lab`]. What they have in common is in `shared`.

mod shared;

mod battle;
mod campaign;
mod coupling;
mod critical;
pub mod deck;
mod delay;
mod feedback;
pub mod formula;
mod region;
mod scan;
mod seek;
mod stability;
mod synergy;

pub(crate) use shared::cell::MARK_SETTING;
pub use shared::cell::{CELL as SELECTED_CELL, CELL_CHART};
pub use shared::defaults::Baseline;
pub(crate) use shared::lab::LabPlan;
pub use shared::lab::{Edit, Editor, Lab};
pub use shared::{download, export, fallback, finding, named, panel, presets, sketch, subject, view, visit};

use ashlab_engine::PLAYS_GAMES;
use shared::lab::shown;

/// In the order of menus and links. The first is the playground's default.
const EVERY_LAB: &[&Lab] = &[
    &feedback::LAB,
    &delay::LAB,
    &coupling::LAB,
    &scan::LAB,
    &region::LAB,
    &battle::LAB,
    &stability::LAB,
    &synergy::LAB,
    &critical::LAB,
    &seek::LAB,
    &deck::LAB,
    &campaign::LAB,
    &formula::LAB,
];

/// `www/embed/audience.js` lists them too.
const LOOP_LABS: &[&Lab] = &[&feedback::LAB, &delay::LAB, &stability::LAB];

const REGISTERED: &[&Lab] = if PLAYS_GAMES { EVERY_LAB } else { LOOP_LABS };

pub static LABS: [&Lab; REGISTERED.len()] = *REGISTERED.first_chunk().expect("it has that length");

pub const SPEC_FILE: &str = presets::SPEC.name;
