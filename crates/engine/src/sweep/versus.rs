//! Two grids on the same seeds: the paired difference in the mean of what they measure.

use super::cost::Cost;
use super::grid::GridSweep;
use crate::stats::{Estimate, Moments};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Each seed's difference is tallied twice: in thousandths, so that one run in a large grid still counts, and in whole
/// units, for differences too large for that.
const COUNTERS: usize = 2 * Moments::COUNTERS;
/// The largest difference that is tallied in thousandths.
const MAX_IN_THOUSANDTHS: u128 = 1 << 40;

/// Both grids have the same seeds, and measure the same thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VersusSweep(pub Box<[GridSweep; 2]>);

impl VersusSweep {
    fn seeds(&self) -> u64 {
        self.0[0].seeds.count() as u64
    }

    /// The second grid's mean level minus the first's.
    pub fn read(&self, counters: &[u64]) -> Estimate {
        if self.0[0].seeds.is_all() {
            let (first, second) = counters.split_at(self.0[0].counters());
            let [first, second] = [self.0[0].read(first), self.0[1].read(second)]
                .map(|plane| plane.sum() * i128::from(self.seeds()) / i128::from(plane.total().games()));
            return Estimate::exact(second - first, self.seeds());
        }
        let [thousandths, whole] = [0, 1].map(|at| Moments::read(&counters.as_chunks().0[at]));
        if whole.squares < MAX_IN_THOUSANDTHS.pow(2) {
            thousandths.estimate(self.seeds()).over(1000)
        } else {
            whole.estimate(self.seeds())
        }
    }

    /// `sums` has each grid's sum of its measure over one seed's runs.
    pub(super) fn tally(&self, sums: [i128; 2], counters: &mut [u64]) {
        let mean = |at: usize| 1000 * sums[at] / (self.0[at].cells() * self.0[at].systems.len()) as i128;
        let thousandths = mean(1) - mean(0);
        let moments = counters.as_chunks_mut().0;
        if thousandths.unsigned_abs() / 1000 < MAX_IN_THOUSANDTHS {
            Moments::tally(thousandths as i64, &mut moments[0]);
        }
        Moments::tally((thousandths / 1000) as i64, &mut moments[1]);
    }

    /// Exact grids have no seeds to pair, so both grids' own counters are kept.
    pub(super) fn counters(&self) -> usize {
        if self.0[0].seeds.is_all() { self.0.iter().map(GridSweep::counters).sum() } else { COUNTERS }
    }

    pub(super) fn cost(&self) -> Cost {
        let work = |grid: &GridSweep| {
            let cost = grid.cost();
            (cost.units / self.seeds()).saturating_mul(cost.work_per_unit).saturating_add(cost.counters as u64)
        };
        let work_per_unit = self.0.iter().map(work).fold(0, u64::saturating_add);
        Cost { units: self.seeds(), work_per_unit, counters: COUNTERS }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        for position in units.map(|unit| unit as usize) {
            let sums = self.0.each_ref().map(|grid| {
                let mut tally = vec![0; grid.counters()];
                let grid = grid.on(grid.seeds.slice(position..position + 1));
                grid.run(0..grid.units(), &mut tally);
                grid.read(&tally).sum()
            });
            self.tally(sums, counters);
        }
    }
}
