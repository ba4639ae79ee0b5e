//! Many battles, tallied. An analysis plans a [`Job`]; anything may run its chunks, in any order, and merge them.
#![deny(clippy::float_arithmetic)]

mod grid;
mod job;
mod plane;
pub mod points;
mod profile;
mod trace;
mod versus;

pub use grid::{GridSweep, Side};
pub use job::{Job, Plan, Sweep, Tally};
pub use plane::{Endings, Plane};
pub use points::{Observation, PointSweep};
pub use profile::{Bin, ProfileSweep};
pub use versus::VersusSweep;
