//! Probabilities in fixed point. They split and round without loss, so every outcome together is exactly 1.

use super::GAMES;
use std::ops::AddAssign;

/// A probability of 1.
pub(crate) const PROBABILITY_ONE: u64 = 1 << 62;

/// Divides a probability among weighted branches.
pub(crate) struct Splitter {
    quotient: u64,
    remainder: u64,
    total_weight: u32,
    weight_so_far: u64,
    given: u64,
}

impl Splitter {
    /// `total_weight` is the sum of the branches' weights, and is at least 1.
    pub(crate) fn new(probability: u64, total_weight: u32) -> Splitter {
        let quotient = probability / u64::from(total_weight);
        let remainder = probability % u64::from(total_weight);
        Splitter { quotient, remainder, total_weight, weight_so_far: 0, given: 0 }
    }

    /// The next branch's share. The running total is rounded instead of each share, so the shares add up exactly.
    pub(crate) fn share(&mut self, weight: u32) -> u64 {
        self.weight_so_far += u64::from(weight);
        let odd = self.remainder * self.weight_so_far;
        // 64-bit division is slow in wasm, and most weights are small.
        let extra = u32::try_from(odd)
            .map_or_else(|_| odd / u64::from(self.total_weight), |small| (small / self.total_weight).into());
        let due = self.quotient * self.weight_so_far + extra;
        due - std::mem::replace(&mut self.given, due)
    }
}

/// A sum of probabilities times values: a probability mass if each value is 1, and otherwise an expected value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mass(u128);

impl Mass {
    pub(crate) fn of(probability: u64, value: u32) -> Mass {
        Mass(u128::from(probability) * u128::from(value))
    }

    /// Scaled to [`GAMES`] times `parts`, and rounded to the nearest.
    pub(crate) fn scaled(self, parts: u64) -> u64 {
        ((self.0 * u128::from(GAMES * parts) + u128::from(PROBABILITY_ONE / 2)) / u128::from(PROBABILITY_ONE)) as u64
    }

    /// Scales the probabilities of some cases to [`GAMES`]. Rounding the running total preserves their sum.
    pub(crate) fn apportion(cases: impl IntoIterator<Item = Mass>) -> impl Iterator<Item = u64> {
        cases.into_iter().scan(Mass::default(), |total, case| {
            let before = total.scaled(1);
            *total += case;
            Some(total.scaled(1) - before)
        })
    }
}

impl AddAssign for Mass {
    fn add_assign(&mut self, other: Mass) {
        self.0 += other.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_exactly_and_follow_the_weights() {
        for weights in [[1, 1, 1], [5, 0, 4090], [u32::MAX / 2, 7, u32::MAX / 3]] {
            let total: u32 = weights.iter().sum();
            let mut splitter = Splitter::new(PROBABILITY_ONE, total);
            let shares = weights.map(|weight| splitter.share(weight));
            assert_eq!(shares.iter().sum::<u64>(), PROBABILITY_ONE);
            for (share, weight) in shares.into_iter().zip(weights) {
                let exact = u128::from(PROBABILITY_ONE) * u128::from(weight) / u128::from(total);
                assert!(u128::from(share).abs_diff(exact) <= 1);
            }
        }
    }
}
