//! A grid over a formula without randomness. One run per cell stands for all seeds, so cells are run in batches.

use super::{GridSweep, Losses};
use crate::battle::Ending;
use crate::formula::Formula;
use crate::stats::Moments;
use crate::system::{Runs, Simulation};
use std::ops::Range;

impl GridSweep {
    pub(super) fn deterministic_formula(&self) -> Option<&Formula> {
        self.system().as_formula().filter(|formula| !formula.program().has_chance())
    }

    /// A unit is still one seed in one cell.
    pub(super) fn run_deterministic(
        &self,
        formula: &Formula,
        units: Range<u64>,
        losses: &mut [Losses],
        moments: &mut [[u64; Moments::COUNTERS]],
    ) {
        const BATCH: usize = 1024;
        let seeds = self.seeds.count() as u64;
        let observables = formula.observables();
        let mut runs = Runs::default();
        let column = observables.iter().position(|&known| known == self.measure).unwrap_or(0);
        let cells = (units.start / seeds) as usize..units.end.div_ceil(seeds) as usize;
        for first in cells.clone().step_by(BATCH) {
            let batch = first..cells.end.min(first + BATCH);
            let setting = |run: usize| {
                self.sides.iter().enumerate().map(move |(at, side)| (side.dial, self.value_at(first + run, at)))
            };
            runs.clear();
            formula.run_settings(batch.clone().map(|_| 0), setting, &mut runs);
            for ((cell, &ending), values) in batch.zip(&runs.endings).zip(runs.values.chunks(observables.len())) {
                let count = units.end.min((cell as u64 + 1) * seeds) - units.start.max(cell as u64 * seeds);
                losses[cell][ending as usize] += count * u64::from(ending != Ending::Won);
                if let Some(moments) = moments.get_mut(cell) {
                    (0..count).for_each(|_| Moments::tally(values[column], moments));
                }
            }
        }
    }
}
