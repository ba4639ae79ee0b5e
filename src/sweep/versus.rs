//! Two grids on the same seeds: the paired difference in the share of their battles that is won.

use super::GridSweep;
use super::job::Cost;
use crate::schema::uncertainty::Estimate;
use std::ops::Range;

/// Shares are in parts per million, so that one battle in a large grid still counts.
const WHOLE: u64 = 1_000_000;

/// Both grids have the same seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct VersusSweep(pub Box<[GridSweep; 2]>);

impl VersusSweep {
    /// The second's win rate less the first's, in per mille.
    pub fn read(&self, counters: &[u64]) -> Estimate {
        Estimate::new(counters[1] as i64 - counters[0] as i64, counters[2], self.0[0].seeds.count() as u64).over(1000)
    }

    pub(super) fn cost(&self) -> Cost {
        let seeds = self.0[0].seeds.count() as u64;
        let work = |grid: &GridSweep| {
            let cost = grid.cost();
            (cost.units / seeds).saturating_mul(cost.work_per_unit).saturating_add(cost.counters as u64) / 2
        };
        Cost { units: seeds, work_per_unit: (work(&self.0[0]) + work(&self.0[1])).saturating_mul(2), counters: 3 }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        for position in units.map(|unit| unit as usize) {
            let share = |grid: &GridSweep| {
                let (grid, mut tally) = (grid.on(grid.seeds.slice(position..position + 1)), vec![0; grid.counters()]);
                grid.run(0..grid.cost().units, &mut tally);
                let total = grid.read(&tally).total();
                WHOLE * total.won / total.games()
            };
            let (first, second) = (share(&self.0[0]), share(&self.0[1]));
            counters[0] += first;
            counters[1] += second;
            counters[2] += first.abs_diff(second).pow(2);
        }
    }
}
