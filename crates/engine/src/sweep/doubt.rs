//! Reasons why the gain measured by a head start may not be the loop's true gain.

use crate::limits;
use crate::stats::{Gain, Regime};
use crate::system::campaign::{Campaign, Finish, RunRecord, Term};
use serde::Serialize;

/// The largest acceptable effect of rounding on a gain, in per mille.
const MAX_ROUNDING_ERROR: i64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Doubt {
    /// Rounding gold or health to whole numbers is too coarse for this head start.
    HeadStartRounded,
    /// Both runs of most seeds lose the last fight, and a loss does not change the gap.
    GapStalled,
    /// Some run reached [`limits::WORTH`].
    WorthCapped,
}

/// A measured gain, and every reason not to trust it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub gain: Option<Gain>,
    pub doubts: Vec<Doubt>,
}

impl Reading {
    pub fn regime(&self) -> Regime {
        self.gain.filter(|_| self.doubts.is_empty()).map_or(Regime::Unclear, |gain| gain.regime())
    }
}

/// Sums over seeds: the thousandths of gold that rounding took from the gap, in two's complement; the seeds whose two
/// runs lose the last fight; and those that reach the ceiling on worth.
pub(super) type DoubtCounts = [u64; DOUBT_COUNTERS];
pub(super) const DOUBT_COUNTERS: usize = 3;

/// Adds one seed's two runs.
pub(super) fn tally([plain, ahead]: &[RunRecord; 2], [rounded, stalled, capped]: &mut DoubtCounts) {
    let ends_in_loss = |run: &RunRecord| matches!(run.finishes.last(), Some(Finish { won: false, .. }));
    let is_capped = |run: &RunRecord| run.worths.last() == Some(&limits::WORTH);
    *rounded = rounded.wrapping_add_signed(ahead.rounded_off - plain.rounded_off);
    *stalled += u64::from(ends_in_loss(plain) && ends_in_loss(ahead));
    *capped += u64::from(is_capped(plain) || is_capped(ahead));
}

/// What is needed to decide which doubts apply to a gain.
pub(super) struct GainCheck<'a> {
    pub campaign: &'a Campaign,
    pub head_start: i64,
    pub seeds: usize,
    pub gain: Option<Gain>,
    /// The divisor of the gain: every gap before a fight, summed.
    pub gaps: i128,
}

impl GainCheck<'_> {
    pub(crate) fn read(&self, [rounded, stalled, capped]: DoubtCounts) -> Reading {
        let rounds_health = (1..1000).contains(&(self.campaign.terms[Term::CatchUp] * self.head_start));
        let found = [
            (rounds_health || self.is_distorted_by(rounded as i64)).then_some(Doubt::HeadStartRounded),
            (2 * stalled > self.seeds as u64).then_some(Doubt::GapStalled),
            (capped > 0).then_some(Doubt::WorthCapped),
        ];
        Reading { gain: self.gain, doubts: found.into_iter().flatten().collect() }
    }

    /// Whether undoing the rounding would move the gain too far, or change its regime.
    fn is_distorted_by(&self, rounded_off: i64) -> bool {
        let Some(gain) = self.gain else { return false };
        // A gain exists only if `gaps` is positive, so the division is safe.
        let error = (i128::from(rounded_off) / self.gaps) as i64;
        let unrounded = Gain { interval: gain.interval.map(|(low, high)| (low + error, high + error)), ..gain };
        error.abs() > MAX_ROUNDING_ERROR || gain.regime() != Regime::Unclear && unrounded.regime() != gain.regime()
    }
}
