//! A power law through a few points, with no float: the least-squares slope of log y on log x.

use serde::Serialize;

pub const LOG_BITS: u32 = 32;

/// log₂ of a positive number, with [`LOG_BITS`] bits after the point. Each squaring yields one more bit.
///
/// ```
/// assert_eq!(crate::exponent::log2(8), 3 << 32);
/// ```
pub fn log2(number: u32) -> i64 {
    const ONE: u32 = 62;
    let whole = number.max(1).ilog2();
    let mut log = i64::from(whole);
    let mut rest = u128::from(number) << (ONE - whole);
    for _ in 0..LOG_BITS {
        rest = (rest * rest) >> ONE;
        let carry = rest >> (ONE + 1);
        log = 2 * log + carry as i64;
        rest >>= carry;
    }
    log
}

/// `rise` is how far w(pc − δ) lies from w(pc), and positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Point {
    pub delta: u32,
    pub rise: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fit {
    pub from: u32,
    pub to: u32,
    /// How many positive points the window holds.
    pub points: usize,
    /// Rounded to the nearest. `None` with fewer than two points.
    pub slope_permille: Option<i64>,
    /// The means of log x and log y, through which the line passes.
    #[serde(skip)]
    pub centre: (i64, i64),
}

impl Fit {
    /// `logs` holds each point with its two logarithms.
    pub(crate) fn new((from, to): (i64, i64), logs: &[(Point, i64, i64)]) -> Fit {
        let mut count = 0;
        let mut xs = 0;
        let mut ys = 0;
        let mut xxs = 0;
        let mut xys = 0;
        for &(_, x, y) in logs.iter().filter(|(point, ..)| (from..=to).contains(&point.delta.into())) {
            count += 1;
            xs += x;
            ys += y;
            xxs += i128::from(x) * i128::from(x);
            xys += i128::from(x) * i128::from(y);
        }
        let spread = i128::from(count) * xxs - i128::from(xs) * i128::from(xs);
        let shared = i128::from(count) * xys - i128::from(xs) * i128::from(ys);
        let slope_permille = (spread > 0).then(|| (2000 * shared + spread).div_euclid(2 * spread) as i64);
        let centre = (xs / count.max(1), ys / count.max(1));
        Fit { from: from as u32, to: to as u32, points: count as usize, slope_permille, centre }
    }
}
