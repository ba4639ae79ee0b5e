//! A sum and a sum of squares, kept in counters that merge by addition.
//!
//! Neither fits in one counter, so each is cut into limbs that leave room for the carries of 2²⁵ runs.

use super::Estimate;
use crate::limits::SAFE_INTEGER;
use serde::{Serialize, Serializer};
use std::fmt::{self, Display};
use std::ops::AddAssign;

const LIMB_BITS: u32 = 38;
const LIMB: u64 = (1 << LIMB_BITS) - 1;

/// An exact sum of observables. It is serialised as an integer, or as the nearest double if JavaScript cannot hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum(pub i128);

impl Sum {
    /// The low limb, then the high one in two's complement.
    pub const COUNTERS: usize = 2;

    pub fn tally(self, [low, high]: &mut [u64; Self::COUNTERS]) {
        *low += self.0 as u64 & LIMB;
        *high = high.wrapping_add_signed((self.0 >> LIMB_BITS) as i64);
    }

    pub fn read(&[low, high]: &[u64; Self::COUNTERS]) -> Sum {
        Sum(i128::from(low) + (i128::from(high as i64) << LIMB_BITS))
    }
}

impl Display for Sum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Sum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.abs() <= SAFE_INTEGER.into() {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0 as f64)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    pub sum: i128,
    pub squares: u128,
}

impl Moments {
    /// The sum's counters, then three limbs for the sum of squares.
    pub const COUNTERS: usize = Sum::COUNTERS + 3;

    /// `value` is less than 2⁵⁶ in size.
    pub fn tally(value: i64, counters: &mut [u64; Self::COUNTERS]) {
        let ([sum, ..], _) = counters.as_chunks_mut() else { return };
        Sum(value.into()).tally(sum);
        let size = value.unsigned_abs();
        // A wide product is a library call in wasm, and few values need one.
        let square = if size <= u32::MAX.into() { u128::from(size * size) } else { u128::from(size).pow(2) };
        let [.., low, middle, high] = counters;
        *low += square as u64 & LIMB;
        *middle += (square >> LIMB_BITS) as u64 & LIMB;
        *high += (square >> (2 * LIMB_BITS)) as u64;
    }

    pub fn read(&[sum_low, sum_high, low, middle, high]: &[u64; Self::COUNTERS]) -> Moments {
        let lower = u128::from(low) + (u128::from(middle) << LIMB_BITS);
        let squares = u128::from(high).saturating_mul(1 << (2 * LIMB_BITS)).saturating_add(lower);
        Moments { sum: Sum::read(&[sum_low, sum_high]).0, squares }
    }

    pub fn estimate(self, count: u64) -> Estimate {
        Estimate::from_sums(self.sum, self.squares, count)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}
