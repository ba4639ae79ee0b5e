//! 95% intervals, in integers. Every interval is rounded outward.

use super::Sum;
use serde::{Serialize, Serializer};

/// The lower end, then the upper.
pub type Interval = (i64, i64);

/// The square of 1.96, in ten-thousandths.
const Z_SQUARED: u128 = 38_416;

/// Student's t at 97.5%, in thousandths.
pub(crate) fn student_t(degrees: u64) -> u128 {
    const SMALL: [u16; 9] = [12_707, 4303, 3183, 2777, 2571, 2447, 2365, 2307, 2263];
    // Past the table, the first terms of the series in 1/freedom are within a thousandth.
    let series = || 1960 + ((2556 / degrees + 2823) / degrees + 2373).div_ceil(degrees);
    SMALL.get(degrees as usize - 1).map_or_else(series, |&t| t.into()).into()
}

pub(super) fn ceil_sqrt(square: u128) -> i64 {
    let root = square.isqrt();
    (root + u128::from(root * root < square)) as i64
}

/// Wilson's interval for a win rate, in per mille.
///
/// ```
/// assert_eq!(ashlab_engine::stats::wilson(16, 32), (336, 664));
/// ```
pub fn wilson(wins: u64, games: u64) -> Interval {
    let won = u128::from(wins);
    let all = u128::from(games.max(1));
    let half = ceil_sqrt((1_000_000 * Z_SQUARED * (Z_SQUARED * all + 40_000 * won * (all - won))).div_ceil(all));
    let centre = (1000 * (20_000 * won + Z_SQUARED)) as i64;
    let whole = (20_000 * all + 2 * Z_SQUARED) as i64;
    (((centre - half) / whole).max(0), ((centre + half + whole - 1) / whole).min(1000))
}

/// Half the interval of a mean over seeds, in thousandths. `None` for one seed, which has no spread.
fn half_width(sum: i128, squares: u128, seeds: u64) -> Option<i128> {
    if seeds < 2 {
        return None;
    }
    let count = u128::from(seeds);
    let size = sum.unsigned_abs();
    // Squares are taken about the whole part of the mean, since the square of a large sum would overflow.
    let rest = size % count;
    let centred = squares.saturating_sub((size / count).saturating_mul(size + rest));
    let student_t = student_t(seeds - 1);
    let spread = centred.checked_mul(count).map(|all| all.saturating_sub(rest * rest));
    Some(match spread.and_then(|spread| spread.checked_mul(student_t.pow(2))) {
        Some(square) => ceil_sqrt(square.div_ceil(count * count * (count - 1))).into(),
        // With a spread this wide, rounding before the root loses less than a millionth.
        None => (student_t * (centred.div_ceil(count * (count - 1)).isqrt() + 1)) as i128,
    })
}

/// The interval of a win rate where `players` played each seed. Their battles are not independent, so the seed is
/// the unit. `loss_squares` sums each seed's squared number of losses.
pub fn shared_seeds(wins: u64, loss_squares: u64, seeds: u64, players: u64) -> Interval {
    let games = (seeds * players) as i64;
    match (players > 1).then(|| half_width((games - wins as i64).into(), loss_squares.into(), seeds)).flatten() {
        Some(half @ 1..) => {
            let centre = 1000 * wins as i64;
            let half = half as i64 * seeds as i64;
            (((centre - half) / games).max(0), ((centre + half + games - 1) / games).min(1000))
        }
        // Zero variance in the sample does not prove zero variance, so fall back on Wilson's interval.
        _ => (wilson(wins / players, seeds).0, wilson(wins.div_ceil(players), seeds).1),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Sign {
    Rises,
    Falls,
    /// The interval includes zero.
    Unclear,
    /// No seed showed any difference.
    NoneSeen,
}

/// A mean of paired per-seed differences. The mean and its interval are in thousandths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub sum: i128,
    /// Saturates at the bounds of an `i64`, as the interval does. Those exceed any observable.
    pub mean: i64,
    /// `None` where there is no spread to measure: one seed, or no difference on any.
    pub interval: Option<Interval>,
    pub sign: Sign,
}

/// Serialised through [`Sum`], since the figures can exceed JavaScript's exact integers.
impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Wire {
            sum: Sum,
            mean: Sum,
            interval: Option<(Sum, Sum)>,
            sign: Sign,
        }
        let interval = self.interval.map(|(low, high)| (Sum(low.into()), Sum(high.into())));
        Wire { sum: Sum(self.sum), mean: Sum(self.mean.into()), interval, sign: self.sign }.serialize(serializer)
    }
}

fn narrow(wide: i128) -> i64 {
    wide.clamp((-i64::MAX).into(), i64::MAX.into()) as i64
}

impl Estimate {
    pub fn new(sum: i64, squares: u64, seeds: u64) -> Estimate {
        Estimate::from_sums(sum.into(), squares.into(), seeds)
    }

    pub(super) fn from_sums(sum: i128, squares: u128, seeds: u64) -> Estimate {
        let scaled = 1000 * sum;
        let count = i128::from(seeds);
        let half = half_width(sum, squares, seeds).filter(|_| squares > 0);
        let interval = half.map(|half| (scaled.div_euclid(count) - half, half - (-scaled).div_euclid(count)));
        let interval = interval.map(|(low, high)| (narrow(low), narrow(high)));
        let sign = match interval {
            _ if squares == 0 => Sign::NoneSeen,
            Some((1.., _)) => Sign::Rises,
            Some((_, ..0)) => Sign::Falls,
            _ => Sign::Unclear,
        };
        Estimate { sum, mean: narrow(scaled / count), interval, sign }
    }

    /// A difference that is known, and not sampled.
    pub fn exact(sum: i128, games: u64) -> Estimate {
        let mean = narrow(1000 * sum / i128::from(games));
        let sign = [Sign::Falls, Sign::NoneSeen, Sign::Rises][(sum.signum() + 1) as usize];
        Estimate { sum, mean, interval: (sum != 0).then_some((mean, mean)), sign }
    }

    /// The same estimate in a unit `divisor` times as large.
    #[must_use]
    pub fn over(self, divisor: i64) -> Estimate {
        let interval = self.interval.map(|(low, high)| (low.div_euclid(divisor), -(-high).div_euclid(divisor)));
        Estimate { sum: self.sum / i128::from(divisor), mean: self.mean / divisor, interval, ..self }
    }

    pub fn exceeds_noise(&self) -> bool {
        matches!(self.sign, Sign::Rises | Sign::Falls)
    }
}
