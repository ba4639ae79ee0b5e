//! A sum and a sum of squares, kept in counters that merge by addition.

use super::Estimate;
use crate::limits::OBSERVED;
use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    pub sum: i64,
    pub squares: u128,
    /// How many values were as large as an observable can be.
    pub at_bound: u64,
}

impl Moments {
    /// The sum, in two's complement, and the low and the high halves of each square, and the values at the bound.
    pub const COUNTERS: usize = 4;

    /// `value` is less than 2³² in size.
    pub fn tally(value: i64, [sum, low, high, at_bound]: &mut [u64; Self::COUNTERS]) {
        let square = value.unsigned_abs().pow(2);
        *sum = sum.wrapping_add_signed(value);
        *low += square & u64::from(u32::MAX);
        *high += square >> 32;
        *at_bound += u64::from(value.abs() >= OBSERVED);
    }

    pub fn read(&[sum, low, high, at_bound]: &[u64; Self::COUNTERS]) -> Moments {
        Moments { sum: sum as i64, squares: u128::from(low) + (u128::from(high) << 32), at_bound }
    }

    pub fn estimate(self, count: u64) -> Estimate {
        Estimate::from_sums(self.sum, self.squares, count)
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Moments) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.at_bound += other.at_bound;
    }
}
