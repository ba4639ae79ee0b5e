//! What a job needs of an author's engine. Such a job has one more counter, which numbers its fault.

use super::{Job, Sweep, Tally};
use crate::chance::Seed;
use crate::sweep::GridSweep;
use crate::system::external::{Engine, External, Fault};
use crate::system::{Observable, Runs, Simulation, System};

/// How many seeds of a grid's first cell show which integers an engine returns.
const PROBED_SEEDS: usize = 16;
/// How many kept answers can be read in the work that one run of an engine counts as.
const ANSWERS_PER_RUN: u64 = 200;

impl GridSweep {
    /// The settings of a cell, where its systems are an author's.
    pub(crate) fn externals_at(&self, cell: usize) -> impl Iterator<Item = External> + use<> {
        self.systems_at(cell).into_iter().filter_map(|system| system.as_external().cloned())
    }

    pub(crate) fn each_seed(&self) -> impl Iterator<Item = Seed> {
        (0..self.seeds.count()).map(|position| self.seeds.get(position))
    }

    fn externals(&self) -> impl Iterator<Item = External> {
        (0..self.cells()).flat_map(|cell| self.externals_at(cell))
    }

    /// The measure's sum over a cell's runs, and their number, once its engine has answered them all.
    pub fn answered_sum(&self, cell: usize) -> Option<(i128, i128)> {
        let column = self.system().observables().iter().position(|&known| known == self.measure)?;
        let mut runs = Runs::default();
        for external in self.externals_at(cell) {
            let seeds: Vec<Seed> = self.each_seed().collect();
            if !external.unanswered(seeds.iter().copied()).is_empty() {
                return None;
            }
            external.run(&seeds, &mut runs);
        }
        let width = runs.values.len().checked_div(runs.endings.len())?;
        Some((runs.values.chunks(width).map(|values| i128::from(values[column])).sum(), runs.endings.len() as i128))
    }

    pub(crate) fn unanswered_runs(&self) -> u64 {
        self.externals().map(|external| external.unanswered(self.each_seed()).len() as u64).sum()
    }
}

impl Sweep {
    fn external(&self) -> Option<&External> {
        match self {
            Sweep::Grid(grid) | Sweep::Probe(grid) => grid.system().as_external(),
            Sweep::Points(sweep) => sweep.points[0].as_external(),
            Sweep::Versus(sweep) => sweep.0[0].system().as_external(),
            _ => None,
        }
    }

    /// Its runs as grids, each with the observables that are read off them.
    fn grids(&self) -> Vec<(GridSweep, Vec<Observable>)> {
        let measured = |grid: &GridSweep| (grid.clone(), vec![grid.measure]);
        match self {
            Sweep::Grid(grid) => vec![measured(grid)],
            Sweep::Probe(grid) => vec![(grid.clone(), Vec::new())],
            Sweep::Versus(sweep) => sweep.0.iter().map(measured).collect(),
            Sweep::Points(sweep) => {
                let grid = GridSweep::new(sweep.points.clone(), Vec::new(), sweep.seeds.clone());
                vec![(grid, sweep.points[0].observables())]
            }
            _ => Vec::new(),
        }
    }
}

/// Ends a probe.
pub(super) fn settle_observables(probe: &GridSweep) {
    probe.systems.iter().filter_map(System::as_external).for_each(External::settle_observables);
}

impl Job {
    fn external(&self) -> Option<&External> {
        self.sweeps.first().filter(|_| crate::PLAYS_GAMES)?.0.external().filter(|_| !self.searches())
    }

    /// The engine that must answer before the job can be tallied. See [`crate::external::BatchQueue`].
    pub fn engine(&self) -> Option<&Engine> {
        self.external().map(External::engine)
    }

    /// Whether [`Job::run_all`] would finish within this much work, with nothing to wait for.
    pub fn fits_in(&self, work: u64) -> bool {
        let is_waiting = |grid: &GridSweep| grid.externals().any(|one| !one.unanswered(grid.each_seed()).is_empty());
        match self.engine() {
            // Its answers, once they are all there, only have to be added up.
            Some(_) => self.work() / ANSWERS_PER_RUN <= work && !self.external_grids().iter().any(is_waiting),
            None => self.work() <= work,
        }
    }

    /// A job of some of its first runs, if its engine's observables are not known yet. Once that has run they are.
    pub fn probe(&self) -> Option<Job> {
        self.external().filter(|external| !external.is_probed())?;
        let sweep = &self.sweeps[0].0;
        let (mut grid, _) = sweep.grids().into_iter().next()?;
        // A few points are all probed, since every integer that they report must be in each of their runs.
        if !matches!(sweep, Sweep::Points(_)) {
            let seeds = grid.seeds.slice(0..grid.seeds.count().min(PROBED_SEEDS));
            grid = GridSweep::new(grid.systems_at(0), Vec::new(), seeds);
        }
        Some(Job::from_iter([Sweep::Probe(grid)]))
    }

    pub fn is_probe(&self) -> bool {
        matches!(self.sweeps.first(), Some((Sweep::Probe(_), _)))
    }

    /// The grids whose runs an engine must answer. Empty for any other job.
    pub fn external_grids(&self) -> Vec<GridSweep> {
        let sweeps = self.sweeps.iter().filter(|_| self.engine().is_some());
        sweeps.flat_map(|(sweep, _)| sweep.grids()).map(|(grid, _)| grid).collect()
    }

    /// Why its engine's answers cannot be tallied.
    pub(super) fn first_gap(&self) -> Option<Fault> {
        self.engine()?;
        let mut grids = self.sweeps.iter().flat_map(|(sweep, _)| sweep.grids());
        grids.find_map(|(grid, needed)| grid.externals().find_map(|one| one.first_gap(grid.each_seed(), &needed)))
    }

    /// Marks a tally as failed.
    pub(crate) fn set_fault(&self, fault: Fault, tally: &mut Tally) {
        if let Some((engine, counter)) = self.engine().zip(tally.0.last_mut()) {
            *counter = engine.number_fault(fault);
        }
    }

    /// How its engine failed, going by a tally.
    pub fn fault(&self, tally: &Tally) -> Option<Fault> {
        self.engine()?.numbered_fault(*tally.0.last()?)
    }
}
