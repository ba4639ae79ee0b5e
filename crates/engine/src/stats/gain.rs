//! A loop's gain, measured by a head start: each seed is played twice, and the gap between the two runs is followed.

use super::interval::{Interval, ceil_sqrt, student_t};
use crate::limits::SAFE_INTEGER;
use crate::recurrence::UNIT_GAIN;
use serde::Serialize;

/// Gains are computed in billionths, since leaving out one seed of a million barely moves them.
const BILLION: i128 = 1_000_000_000;
const BILLIONTHS_PER_MILLE: i128 = BILLION / 1000;
/// An interval this close to 1000 on both sides is called critical.
const CRITICAL_MARGIN: i64 = 10;

/// One seed's gaps, summed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lead {
    /// The sum of all gaps but the last.
    pub before: i128,
    /// The sum of all gaps but the first.
    pub after: i128,
}

impl Lead {
    /// `gaps` starts with the head start itself.
    pub fn of(gaps: &[i64]) -> Lead {
        gaps.windows(2).fold(Lead::default(), |sum, step| Lead {
            before: sum.before + i128::from(step[0]),
            after: sum.after + i128::from(step[1]),
        })
    }

    fn gain_in_billionths(self) -> Option<i128> {
        (self.before > 0).then(|| BILLION * self.after / self.before)
    }
}

/// What a loop does to a lead, in the terms of chapter 7.1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Regime {
    Divergent,
    Critical,
    Convergent,
    /// The interval allows more than one of the others.
    Unclear,
}

/// The average growth of a lead in one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gain {
    pub permille: i64,
    /// The 95% interval. `None` for one seed, or if leaving out one seed leaves no gain to measure.
    pub interval: Option<Interval>,
}

impl Gain {
    /// Truncated toward zero, with its interval rounded outward. `None` unless the gaps add up to a lead.
    ///
    /// ```
    /// use ashlab_engine::stats::{Gain, Lead, Regime};
    /// let gain = Gain::measure(&[Lead::of(&[1000, 900, 810]), Lead::of(&[1000, 900, 810])]).unwrap();
    /// assert_eq!((gain.permille, gain.interval, gain.regime()), (900, Some((900, 900)), Regime::Convergent));
    /// ```
    pub fn measure(seeds: &[Lead]) -> Option<Gain> {
        let (gain, half) = estimate(seeds)?;
        let interval = half.map(|half| {
            (
                bounded((gain - half).div_euclid(BILLIONTHS_PER_MILLE)),
                bounded(-(-gain - half).div_euclid(BILLIONTHS_PER_MILLE)),
            )
        });
        Some(Gain { permille: bounded(gain / BILLIONTHS_PER_MILLE), interval })
    }

    /// Like [`Gain::measure`], but rounded to the nearest per mille. With fractional gaps, a gain of 950 may compute as
    /// slightly less.
    pub fn nearest(seeds: &[Lead]) -> Option<Gain> {
        let (gain, half) = estimate(seeds)?;
        let round =
            |billionths: i128| bounded((billionths + BILLIONTHS_PER_MILLE / 2).div_euclid(BILLIONTHS_PER_MILLE));
        Some(Gain { permille: round(gain), interval: half.map(|half| (round(gain - half), round(gain + half))) })
    }

    pub fn regime(&self) -> Regime {
        let Some((low, high)) = self.interval else { return Regime::Unclear };
        if low > UNIT_GAIN || high < -UNIT_GAIN {
            Regime::Divergent
        } else if -UNIT_GAIN < low && high < UNIT_GAIN {
            Regime::Convergent
        } else if UNIT_GAIN - CRITICAL_MARGIN <= low && high <= UNIT_GAIN + CRITICAL_MARGIN {
            Regime::Critical
        } else {
            Regime::Unclear
        }
    }
}

/// The gain and half its interval, in billionths.
fn estimate(seeds: &[Lead]) -> Option<(i128, Option<i128>)> {
    let total =
        Lead { before: seeds.iter().map(|lead| lead.before).sum(), after: seeds.iter().map(|lead| lead.after).sum() };
    let gain = total.gain_in_billionths()?;
    Some((gain, half_width(seeds, total, gain)))
}

fn bounded(permille: i128) -> i64 {
    permille.clamp((-SAFE_INTEGER).into(), SAFE_INTEGER.into()) as i64
}

/// Uses the jackknife, which widens when a few seeds hold most of the gap. The usual formula for a ratio does not.
fn half_width(seeds: &[Lead], total: Lead, gain: i128) -> Option<i128> {
    let count = seeds.len() as u128;
    if count < 2 {
        return None;
    }
    let squares = seeds.iter().try_fold(0_u128, |sum, left_out| {
        let rest = Lead { before: total.before - left_out.before, after: total.after - left_out.after };
        sum.checked_add(rest.gain_in_billionths()?.abs_diff(gain).checked_pow(2)?)
    })?;
    let variance = squares - squares / count;
    let square = variance.checked_mul(student_t(count as u64 - 1).pow(2))?.div_ceil(1_000_000);
    Some(ceil_sqrt(square).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Rng;

    #[test]
    fn the_verdict_follows_the_interval() {
        let regime = |interval| Gain { permille: 0, interval }.regime();
        assert_eq!(regime(Some((1001, 1200))), Regime::Divergent);
        assert_eq!(regime(Some((-1200, -1001))), Regime::Divergent);
        assert_eq!(regime(Some((-500, 999))), Regime::Convergent);
        assert_eq!(regime(Some((995, 1004))), Regime::Critical);
        assert_eq!(regime(Some((900, 1004))), Regime::Unclear);
        assert_eq!(regime(None), Regime::Unclear);
    }

    #[test]
    fn extremes_give_no_gain_or_no_interval() {
        assert_eq!(Gain::measure(&[]), None);
        assert_eq!(Gain::measure(&[Lead::of(&[10, -20, 5])]), None);
        assert_eq!(Gain::measure(&[Lead::of(&[10, 11])]), Some(Gain { permille: 1100, interval: None }));
        let wild = Gain::measure(&[Lead::of(&[1, SAFE_INTEGER]), Lead::of(&[1, 0])]);
        assert_eq!(wild, Some(Gain { permille: SAFE_INTEGER, interval: None }));
    }

    #[test]
    fn the_interval_covers_a_known_gain() {
        // Each step scales the gap by 0.6 to 1.2, so its mean falls by exactly 900‰.
        let mut rng = Rng::new(7);
        let mut lead = || {
            let step = |gap: &i64| Some(gap * (600 + i64::from(rng.below(601))) / 1000);
            Lead::of(&std::iter::successors(Some(1_000_000), step).take(10).collect::<Vec<_>>())
        };
        let intervals = (0..2000).filter_map(|_| Gain::measure(&[(); 40].map(|()| lead()))?.interval);
        let covered = intervals.filter(|&(low, high)| (low..=high).contains(&900)).count();
        assert!((1880..1970).contains(&covered), "{covered} of 2000");
    }
}
