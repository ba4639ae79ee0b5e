//! What a sample says about the truth, in integers.

mod interval;
mod moments;

pub use interval::{Estimate, Interval, Sign, shared_seeds, wilson};
pub use moments::Moments;
