//! Many battles, tallied. An analysis plans a [`Job`]; anything may run its chunks, in any order, and merge them.
#![deny(clippy::float_arithmetic)]

mod job;
mod plane;
mod points;
mod trace;

pub use job::{Job, Plan, Sweep, Tally};
pub use plane::{Endings, Plane, PlaneSweep, Side};
pub use points::{Observation, PointSweep};
