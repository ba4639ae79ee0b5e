//! Two grids on the same seeds: the paired difference in the share of their runs that is won.

use super::cost::Cost;
use super::grid::GridSweep;
use crate::stats::{Estimate, Moments};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Shares are in parts per million, so that one run in a large grid still counts.
const WHOLE: u64 = 1_000_000;

/// Both grids have the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VersusSweep(pub Box<[GridSweep; 2]>);

impl VersusSweep {
    fn seeds(&self) -> u64 {
        self.0[0].seeds.count() as u64
    }

    /// The second's win rate less the first's, in per mille.
    pub fn read(&self, counters: &[u64]) -> Estimate {
        if self.0[0].seeds.is_all() {
            let (first, second) = counters.split_at(self.0[0].counters());
            let [first, second] = [self.0[0].read(first), self.0[1].read(second)].map(|plane| {
                let total = plane.total();
                (1000 * u128::from(total.won) * u128::from(self.seeds()) / u128::from(total.games())) as i64
            });
            return Estimate::exact(second - first, self.seeds());
        }
        Moments::read(&counters.as_chunks().0[0]).estimate(self.seeds()).over(1000)
    }

    pub(super) fn share(won: u64, runs: u64) -> i64 {
        (WHOLE * won / runs) as i64
    }

    /// Over every shuffle there is nothing to pair, so it keeps both grids' counters.
    pub(super) fn counters(&self) -> usize {
        if self.0[0].seeds.is_all() { self.0.iter().map(GridSweep::counters).sum() } else { Moments::COUNTERS }
    }

    pub(super) fn cost(&self) -> Cost {
        let work = |grid: &GridSweep| {
            let cost = grid.cost();
            (cost.units / self.seeds()).saturating_mul(cost.work_per_unit).saturating_add(cost.counters as u64)
        };
        let work_per_unit = self.0.iter().map(work).fold(0, u64::saturating_add);
        Cost { units: self.seeds(), work_per_unit, counters: Moments::COUNTERS }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        for position in units.map(|unit| unit as usize) {
            let [first, second] = self.0.each_ref().map(|grid| {
                let (grid, mut tally) = (grid.on(grid.seeds.slice(position..position + 1)), vec![0; grid.counters()]);
                grid.run(0..grid.units(), &mut tally);
                let total = grid.read(&tally).total();
                Self::share(total.won, total.games())
            });
            Moments::tally(second - first, &mut counters.as_chunks_mut().0[0]);
        }
    }
}
