//! What a sweep costs, known before it runs.

use serde::{Deserialize, Serialize};

/// How many trial runs estimate the work of one system.
pub(super) const TRIALS: u32 = 8;

/// A sweep is cut into units, each of which plays one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Cost {
    pub units: u64,
    pub work_per_unit: u64,
    pub counters: usize,
}

impl Cost {
    pub(crate) fn work(self) -> u64 {
        self.units.saturating_mul(self.work_per_unit)
    }
}

/// The mean work of `count` settings, from a sample of them. `work` gets a setting's position and a number of trials.
pub(super) fn mean_work(count: usize, work: impl Fn(usize, u32) -> u64) -> u64 {
    const MAX_SAMPLED: usize = 48;
    // A prime stride, so that the sample does not stay in one row or column of a grid.
    const STRIDE: u64 = 1_000_003;
    let sampled = count.clamp(1, MAX_SAMPLED);
    let trials = TRIALS.min((MAX_SAMPLED / sampled) as u32);
    let positions = (0..sampled as u64).map(|step| count - 1 - (step * STRIDE % count as u64) as usize);
    positions.map(|position| work(position, trials)).sum::<u64>().div_ceil(sampled as u64)
}
