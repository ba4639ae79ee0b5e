//! Estimates and confidence intervals, in integers.

mod gain;
mod interval;
mod moments;

pub use gain::{Gain, Lead, Regime};
pub(crate) use interval::student_t;
pub use interval::{Estimate, Interval, Sign, shared_seeds, wilson};
pub use moments::{Moments, Sum};
