//! How runs end across a grid of up to four dials.
//!
//! A grid is run cell by cell, unless its cells can share their battles: see [`shared`].

mod deterministic;
mod shared;
mod side;
mod trace;

pub use side::Side;
pub(super) use trace::{Role, Traceable};

use super::cost::{Cost, mean_work};
use super::plane::{Endings, Plane};
use super::seeds::Seeds;
use crate::battle::Ending;
use crate::stats::Moments;
use crate::system::{Observable, Runs, System};
use serde::{Deserialize, Serialize};
use shared::SharedGrid;
use std::ops::Range;

/// Every system runs every seed in every cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridSweep {
    /// At least one. Several are one game under several players.
    pub systems: Vec<System>,
    /// The axes. Each has a different dial, and the last varies fastest.
    pub sides: Vec<Side>,
    /// The observable whose mean is a cell's level.
    pub measure: Observable,
    pub seeds: Seeds,
}

/// A cell's losses, indexed by ending. Wins can be derived, so their slot holds the sum of each seed's squared number
/// of losses instead.
type Losses = [u64; Endings::COUNTERS];
const SQUARES: usize = Ending::Won as usize;

impl GridSweep {
    /// A sweep of the win rate.
    pub fn new(systems: Vec<System>, sides: Vec<Side>, seeds: Seeds) -> GridSweep {
        GridSweep { systems, sides, measure: Observable::Win, seeds }
    }

    #[must_use]
    pub fn measuring(self, measure: Observable) -> GridSweep {
        GridSweep { measure, ..self }
    }

    #[must_use]
    pub fn on(&self, seeds: Seeds) -> GridSweep {
        GridSweep { seeds, ..self.clone() }
    }

    pub fn system(&self) -> &System {
        &self.systems[0]
    }

    pub fn rows(&self) -> &Side {
        &self.sides[0]
    }

    pub fn cols(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }

    pub fn cells(&self) -> usize {
        self.sides.iter().map(|side| side.values().len()).product()
    }

    /// The distance in cells between neighbouring values of a side.
    pub(super) fn stride(&self, side: usize) -> usize {
        self.sides[side + 1..].iter().map(|side| side.values().len()).product()
    }

    /// A side's value in a cell.
    pub fn value_at(&self, cell: usize, side: usize) -> i64 {
        let values = self.sides[side].values();
        values[cell / self.stride(side) % values.len()]
    }

    /// Whether each of a cell's values is a coarse one.
    pub(crate) fn is_coarse(&self, cell: usize) -> bool {
        let mut sides = self.sides.iter().enumerate();
        sides.all(|(at, side)| side.coarse_values().binary_search(&self.value_at(cell, at)).is_ok())
    }

    /// Each of the systems, with its dials at a cell's values.
    pub fn systems_at(&self, cell: usize) -> Vec<System> {
        let mut systems = self.systems.clone();
        for system in &mut systems {
            self.sides.iter().enumerate().for_each(|(index, side)| system.set(side.dial, self.value_at(cell, index)));
        }
        systems
    }

    /// Every cell's losses, then its moments if it measures something other than wins.
    pub(super) fn counters(&self) -> usize {
        self.cells() * (Endings::COUNTERS + if self.measure == Observable::Win { 0 } else { Moments::COUNTERS })
    }

    pub fn read(&self, counters: &[u64]) -> Plane {
        let (losses, moments) = counters.split_at(self.cells() * Endings::COUNTERS);
        let mut losses: Vec<Losses> = losses.as_chunks().0.to_vec();
        if let Some(shared) = SharedGrid::new(self) {
            shared.carry_along_lines(&mut losses);
        }
        let players = self.systems.len() as u64;
        let endings = |cell: &Losses| {
            let lost = Endings { won: 0, ..Endings::read(cell) };
            Endings { won: self.seeds.count() as u64 * players - lost.games(), ..lost }
        };
        let cols = self.sides.last().map_or(1, |side| side.values().len());
        Plane::new(
            cols,
            players,
            losses.iter().map(endings).collect(),
            losses.iter().map(|cell| cell[SQUARES]).collect(),
        )
        .measuring(moments.as_chunks().0.iter().map(Moments::read).collect())
        .exact(self.seeds.is_all())
    }

    /// A unit is one seed in one cell, or in one group of cells that share it.
    pub(super) fn units(&self) -> u64 {
        SharedGrid::new(self).map_or(self.cells(), |shared| shared.groups()) as u64 * self.seeds.count() as u64
    }

    pub(super) fn cost(&self) -> Cost {
        let work_per_unit = match SharedGrid::new(self) {
            Some(shared) => mean_work(shared.groups(), |group, trials| shared.work(group, trials)),
            None => mean_work(self.cells(), |cell, trials| {
                self.systems_at(cell).iter().map(|system| system.work(trials)).sum()
            }),
        };
        let work_per_unit =
            self.deterministic_formula().map_or(work_per_unit, |_| 1 + work_per_unit / self.seeds.count() as u64);
        Cost { units: self.units(), work_per_unit, counters: self.counters() }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        let (losses, moments) = counters.split_at_mut(self.cells() * Endings::COUNTERS);
        let losses = losses.as_chunks_mut().0;
        let moments = moments.as_chunks_mut().0;
        if let Some(formula) = self.deterministic_formula() {
            return self.run_deterministic(formula, units, losses, moments);
        }
        let shared = SharedGrid::new(self);
        let seeds = self.seeds.count() as u64;
        for index in units.start / seeds..units.end.div_ceil(seeds) {
            let position = |unit: u64| unit.saturating_sub(index * seeds).min(seeds) as usize;
            let index = index as usize;
            let positions = position(units.start)..position(units.end);
            match &shared {
                Some(shared) => shared.run(index, positions, losses),
                None => self.run_cell(index, positions, &mut losses[index], moments.get_mut(index)),
            }
        }
    }

    fn run_cell(
        &self,
        cell: usize,
        positions: Range<usize>,
        losses: &mut Losses,
        mut moments: Option<&mut [u64; Moments::COUNTERS]>,
    ) {
        let systems = self.systems_at(cell);
        let observables = self.system().observables();
        let mut runs = Runs::default();
        let column = observables.iter().position(|&known| known == self.measure).unwrap_or(0);
        for seeds in self.seeds.blocks(positions) {
            runs.clear();
            systems.iter().for_each(|system| system.run(&seeds, &mut runs));
            self.tally(&runs, column, losses, moments.as_deref_mut());
        }
    }

    /// `runs` holds each system's runs in turn, on the same seeds. `column` is the measure's index among the
    /// observables.
    pub(super) fn tally(
        &self,
        runs: &Runs,
        column: usize,
        losses: &mut Losses,
        moments: Option<&mut [u64; Moments::COUNTERS]>,
    ) {
        let seeds = runs.endings.len() / self.systems.len();
        runs.endings.iter().for_each(|&ending| losses[ending as usize] += u64::from(ending != Ending::Won));
        if self.systems.len() > 1 {
            for seed in 0..seeds {
                let endings = runs.endings[seed..].iter().step_by(seeds);
                losses[SQUARES] += endings.filter(|&&ending| ending != Ending::Won).count().pow(2) as u64;
            }
        }
        if let Some(moments) = moments {
            let width = runs.values.len() / runs.endings.len();
            runs.values.chunks(width).for_each(|values| Moments::tally(values[column], moments));
        }
    }
}
