//! The feedback loop x' = trunc(gain · x / 1000) + injection.

use crate::limits::{self, SAFE_INTEGER};
use serde::{Serialize, Serializer};
use std::cmp::Ordering;

pub const TERM: (i64, i64) = (-limits::LOOP_TERM, limits::LOOP_TERM);
pub const STATE: (i64, i64) = (-SAFE_INTEGER, SAFE_INTEGER);
pub const TURNS: (i64, i64) = (0, limits::LOOP_TURNS);
pub const DELAY: (i64, i64) = (0, limits::DELAY);
/// The gain, in per mille, that neither grows nor shrinks the state.
pub const UNIT_GAIN: i64 = 1000;

/// Both terms lie in [`TERM`].
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub gain: i64,
    pub injection: i64,
}

/// The loop's fixed points. Truncation makes them a range instead of a single value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Band {
    None,
    All,
    Span(i64, i64),
}

/// Where an undelayed loop ends up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum LongRun {
    Fixed { at: i64 },
    Cycle { low: i64, high: i64 },
    Drifts { direction: i64 },
    Diverges { direction: i64 },
    Alternates,
}

pub struct Series {
    pub xs: Vec<i64>,
    /// The first turn whose state would pass ±(2⁵³−1); `xs` stops before it.
    pub overflow_at: Option<usize>,
}

impl Band {
    /// The distance to the nearer edge; zero inside.
    pub fn distance(self, x: i64) -> Option<i64> {
        match self {
            Band::None => None,
            Band::All => Some(0),
            Band::Span(low, high) => Some((x - x.clamp(low, high)).abs()),
        }
    }
}

impl Serialize for Band {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Band::None => serializer.serialize_none(),
            Band::All => serializer.serialize_str("all"),
            Band::Span(low, high) => [low, high].serialize(serializer),
        }
    }
}

impl Loop {
    pub fn next(self, x: i128) -> i128 {
        let scaled = match i32::try_from(x) {
            // 128-bit division is slow in wasm, and most states are small.
            Ok(small) => i128::from(self.gain * i64::from(small) / UNIT_GAIN),
            Err(_) => i128::from(self.gain) * x / i128::from(UNIT_GAIN),
        };
        scaled + i128::from(self.injection)
    }

    /// States 0 to `turns`. The series starts with `history`, and a delayed read before the start uses its first value.
    pub fn run(self, history: &[i64], delay: usize, turns: usize) -> Series {
        let mut xs = history[..history.len().min(turns + 1)].to_vec();
        while (1..=turns).contains(&xs.len()) {
            let next = self.next(xs[(xs.len() - 1).saturating_sub(delay)].into());
            if next.abs() > SAFE_INTEGER.into() {
                return Series { overflow_at: Some(xs.len()), xs };
            }
            xs.push(next as i64);
        }
        Series { xs, overflow_at: None }
    }

    /// ```
    /// use ashlab_engine::recurrence::{Band, Loop};
    /// assert_eq!(Loop { gain: 500, injection: 10 }.fixed_band(), Band::Span(19, 20));
    /// ```
    pub fn fixed_band(self) -> Band {
        let gap = (UNIT_GAIN - self.gain).abs();
        let size = self.injection.abs();
        match (self.gain.cmp(&UNIT_GAIN), size) {
            (Ordering::Equal, 0) => return Band::All,
            (Ordering::Equal, _) => return Band::None,
            (Ordering::Less, 0) => return Band::Span(0, 0),
            (Ordering::Greater, 0) => return Band::Span(-(999 / gap), 999 / gap),
            _ => {}
        }
        let (near, far) = if (0..UNIT_GAIN).contains(&self.gain) {
            (1000 * (size - 1) / gap + 1, 1000 * size / gap)
        } else {
            ((1000 * size + gap - 1) / gap, (1000 * size + 999) / gap)
        };
        if near > far {
            Band::None
        } else if (self.injection > 0) == (self.gain < UNIT_GAIN) {
            Band::Span(near, far)
        } else {
            Band::Span(-far, -near)
        }
    }

    pub fn long_run(self, start: i64) -> LongRun {
        let mut x = i128::from(start);
        let direction = (self.next(x) - x).signum() as i64;
        if direction == 0 {
            return LongRun::Fixed { at: start };
        }
        match (self.gain, self.fixed_band()) {
            (1001.., _) => LongRun::Diverges { direction },
            (UNIT_GAIN, _) => LongRun::Drifts { direction },
            (0.., Band::Span(low, high)) => LongRun::Fixed { at: start.clamp(low, high) },
            (..=-1000, _) if self.next(self.next(x)) != x => LongRun::Alternates,
            _ => {
                // Two steps are a monotone contraction here, so this ends.
                while self.next(self.next(x)) != x {
                    x = self.next(x);
                }
                let low = x.min(self.next(x)) as i64;
                let high = x.max(self.next(x)) as i64;
                if low == high { LongRun::Fixed { at: low } } else { LongRun::Cycle { low, high } }
            }
        }
    }
}

/// `part` in per mille of `whole`, truncated toward zero. `None` if `whole` is zero.
pub fn permille(part: i64, whole: i64) -> Option<i64> {
    (i128::from(part) * 1000).checked_div(whole.into()).map(|ratio| ratio as i64)
}
