//! Where one row's win rate lies in a target band: exactly, and by the book's two bisections.

use super::level;
use super::scanner::bisect;
use ashlab_engine::stats::Interval;
use ashlab_engine::system::Observable;
use ashlab_schema::Result;
use ashlab_schema::axis::Axis;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, PERMILLE, read_span};
use serde::Serialize;

pub const BAND_LO: Knob = Knob::int("target.bandLo", PERMILLE);
pub const BAND_HI: Knob = Knob::int("target.bandHi", PERMILLE);

/// Levels, such as win rates in per mille, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetBand {
    pub band_lo: i64,
    pub band_hi: i64,
}

/// What a win rate's 95% interval says about it and a band.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Certainty {
    In,
    Out,
    CannotTell,
}

impl TargetBand {
    pub(crate) fn read(measure: Observable, config: &JsonCursor) -> Result<TargetBand> {
        let (band_lo, band_hi) = read_span(config, &level::bound(measure, &BAND_LO), &level::bound(measure, &BAND_HI))?;
        Ok(TargetBand { band_lo, band_hi })
    }

    pub(crate) fn judge(self, (low, high): Interval) -> Certainty {
        if self.holds(low) && self.holds(high) {
            Certainty::In
        } else if high < self.band_lo || low > self.band_hi {
            Certainty::Out
        } else {
            Certainty::CannotTell
        }
    }

    pub fn holds(self, rate: i64) -> bool {
        (self.band_lo..=self.band_hi).contains(&rate)
    }

    /// A band with the same midpoint. An odd width loses one, and the band stops where the measure does.
    #[must_use]
    pub(crate) fn with_width(self, width: i64, measure: Observable) -> TargetBand {
        let middle = (self.band_lo + self.band_hi) / 2;
        let (min, max) = level::range(measure);
        TargetBand { band_lo: (middle - width / 2).max(min), band_hi: (middle + width / 2).min(max) }
    }
}

/// Every maximal run of in-band values from `from` to `to`, at step 1.
pub fn runs(axis: Axis, band: TargetBand, rate: &dyn Fn(i64) -> i64) -> Vec<(i64, i64)> {
    let mut runs: Vec<(i64, i64)> = Vec::new();
    for value in (axis.from()..=axis.to()).filter(|&value| band.holds(rate(value))) {
        match runs.last_mut() {
            Some((_, end)) if *end + 1 == value => *end = value,
            _ => runs.push((value, value)),
        }
    }
    runs
}

pub(crate) struct Bisected {
    pub interval: Option<(i64, i64)>,
    /// How many distinct cells it read.
    pub evals: usize,
}

/// The book's refinement. It takes the rate to fall, and stops at the last coarse column.
pub(crate) fn bisect_row(axis: Axis, band: TargetBand, rate: &dyn Fn(i64) -> i64) -> Bisected {
    let first = axis.from();
    let last = axis.last();
    if rate(last) > band.band_hi {
        return Bisected { interval: None, evals: 1 };
    }
    let mut read = if first == last { vec![last] } else { vec![first, last] };
    if rate(first) < band.band_lo {
        return Bisected { interval: None, evals: read.len() };
    }
    let mut edge = |test: &dyn Fn(i64) -> bool| {
        let (bracket, mut probes) = bisect((first, last), usize::MAX, test);
        probes.retain(|probe| !read.contains(probe));
        read.extend(probes);
        bracket
    };
    let from = if rate(first) <= band.band_hi { first } else { edge(&|value| rate(value) > band.band_hi).1 };
    let to = if rate(last) >= band.band_lo { last } else { edge(&|value| rate(value) >= band.band_lo).0 };
    Bisected { interval: (from <= to).then_some((from, to)), evals: read.len() }
}
