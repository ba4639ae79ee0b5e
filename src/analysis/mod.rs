//! One file per analysis: its knobs, its validated config and its report.
#![deny(clippy::float_arithmetic)]

pub mod coupling;
pub mod delay;
pub mod feedback;
pub mod intervals;
pub mod measure;
pub mod region;
pub mod replay;
pub mod scan;
pub mod scanner;
