//! Draws that depend only on the seed, the turn and the call's place in the text.

use super::operation::{Cause, Fault, total_weight};

/// A turn has room for this many calls of `roll`, `chance` and `pick`.
pub(crate) const SITES: u32 = 4096;
const GOLDEN_RATIO: u32 = 0x9E37_79B9;
/// Up to this many faces, 32 bits favour none by more than one part in 4,096.
const FEW_FACES: u64 = 1 << 20;

/// MurmurHash3's 32-bit finaliser.
fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Draws(u32);

impl Draws {
    pub(crate) fn new(seed: u32) -> Draws {
        Draws(mix(seed.wrapping_add(GOLDEN_RATIO)))
    }

    #[inline]
    pub(crate) fn roll(self, turn: u32, site: u32, low: i64, high: i64) -> Result<i64, Fault> {
        match high - low + 1 {
            ..=0 => Err(Fault::Undefined(Cause::Roll)),
            faces => Ok(low + self.below(turn, site, faces as u64) as i64),
        }
    }

    #[inline]
    pub(crate) fn chance(self, turn: u32, site: u32, permille: i64) -> i64 {
        ((self.below(turn, site, 1000) as i64) < permille).into()
    }

    pub(crate) fn chance_out_of(self, turn: u32, site: u32, hits: i64, out_of: i64) -> Result<i64, Fault> {
        match out_of {
            ..=0 => Err(Fault::Undefined(Cause::Odds)),
            faces => Ok(((self.below(turn, site, faces as u64) as i64) < hits).into()),
        }
    }

    pub(crate) fn pick(self, turn: u32, site: u32, weights: impl Iterator<Item = i64> + Clone) -> Result<i64, Fault> {
        let mut left = self.below(turn, site, total_weight(weights.clone())? as u64) as i64;
        let passed = weights.take_while(|weight| {
            left -= weight;
            left >= 0
        });
        Ok(passed.count() as i64)
    }

    /// A number below `faces`. A draw is a fraction of the range, so a lucky one stays lucky when the range changes.
    fn below(self, turn: u32, site: u32, faces: u64) -> u64 {
        let place = turn.wrapping_mul(SITES).wrapping_add(site);
        let draw = mix(self.0.wrapping_add(place.wrapping_mul(GOLDEN_RATIO)));
        if faces <= FEW_FACES {
            return (u64::from(draw) * faces) >> 32;
        }
        let fraction = u64::from(draw) << 32 | u64::from(mix(draw ^ self.0));
        ((u128::from(fraction) * u128::from(faces)) >> 64) as u64
    }
}
