//! Sweeps: many runs, summed into counters. An analysis plans a [`Job`]. Its chunks can run anywhere and in any order,
//! and their tallies merge by addition.

mod cost;
mod doubt;
mod gain_map;
mod grid;
mod head_start;
mod job;
mod moves;
mod plane;
mod points;
mod profile;
mod seeds;
mod slicer;
mod versus;

pub use doubt::{Doubt, Reading};
pub use gain_map::GainMapSweep;
pub use grid::{GridSweep, Side};
pub use head_start::{CampaignPath, HeadStartSweep, Race, Races};
pub use job::{AdviceSweep, Job, OddsSweep, Sweep, Tally};
pub use moves::MovesSweep;
pub use plane::{Endings, Plane};
pub use points::{Observation, Observed, PointSweep};
pub use profile::{Bin, ProfileSweep};
pub use seeds::Seeds;
pub use slicer::Slicer;
pub use versus::VersusSweep;
