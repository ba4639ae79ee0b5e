//! Many runs, tallied. An analysis plans a [`Job`]; anything may run its chunks, in any order, and merge them.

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
pub use job::{AdviceSweep, Job, Sweep, Tally};
pub use moves::MovesSweep;
pub use plane::{Endings, Plane};
pub use points::{Contrast, Observation, Observed, PointSweep};
pub use profile::{Bin, Profile, ProfileSweep};
pub use seeds::Seeds;
pub use slicer::Slicer;
pub use versus::VersusSweep;
