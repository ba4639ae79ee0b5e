//! One file per analysis: its knobs, its validated config and its report.
#![deny(clippy::float_arithmetic)]

pub mod battle_log;
pub mod boundary;
pub mod campaign;
pub mod coach;
pub mod compare;
pub mod coupling;
pub mod critical;
pub mod deck;
pub mod delay;
pub mod examples;
pub mod exponent;
pub mod feedback;
pub mod formula;
pub mod intervals;
pub mod level;
pub mod measure;
pub mod operating_point;
pub mod plan;
pub mod region;

pub mod follow_up;
pub mod scan;
pub mod scanner;
pub mod seek;
pub mod skill;
pub mod stability;
pub mod survey;
pub mod synergy;
