//! Some sweeps as one piece of work, which can be cut into chunks.

use super::cost::Cost;
use super::gain_map::GainMapSweep;
use super::grid::GridSweep;
use super::head_start::HeadStartSweep;
use super::moves::MovesSweep;
use super::points::PointSweep;
use super::profile::ProfileSweep;
use super::versus::VersusSweep;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sweep {
    Grid(GridSweep),
    Moves(MovesSweep),
    Points(PointSweep),
    Profile(ProfileSweep),
    Versus(VersusSweep),
    HeadStart(HeadStartSweep),
    GainMap(GainMapSweep),
}

impl Sweep {
    /// `before` is the sweep ahead of it in a job. One that differs only in its seeds saves this one its trials.
    fn cost(&self, before: Option<&(Sweep, Cost)>) -> Cost {
        match (self, before) {
            (Sweep::Grid(sweep), Some((Sweep::Grid(twin), cost))) if sweep.on(twin.seeds.clone()) == *twin => {
                Cost { units: sweep.units(), ..*cost }
            }
            (Sweep::Grid(sweep), _) => sweep.cost(),
            (Sweep::Moves(sweep), _) => sweep.cost(),
            (Sweep::Profile(sweep), _) => sweep.cost(),
            (Sweep::Versus(sweep), _) => sweep.cost(),
            (Sweep::Points(sweep), _) => sweep.cost(),
            (Sweep::HeadStart(sweep), _) => sweep.cost(),
            (Sweep::GainMap(sweep), _) => sweep.cost(),
        }
    }

    fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        match self {
            Sweep::Grid(sweep) => sweep.run(units, counters),
            Sweep::Moves(sweep) => sweep.run(counters),
            Sweep::Profile(sweep) => sweep.run(units, counters),
            Sweep::Versus(sweep) => sweep.run(units, counters),
            Sweep::Points(sweep) => sweep.run(units, counters),
            Sweep::HeadStart(sweep) => sweep.run(units, counters),
            Sweep::GainMap(sweep) => sweep.run(units, counters),
        }
    }
}

/// Plain counters, so tallies merge by addition and cross to a worker as numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(pub Vec<u64>);

impl Tally {
    pub fn merge(&mut self, other: &Tally) {
        for (total, &part) in self.0.iter_mut().zip(&other.0) {
            // A negative sum is in two's complement.
            *total = total.wrapping_add(part);
        }
    }
}

/// It holds all that a worker needs, and travels there by serde.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    sweeps: Vec<(Sweep, Cost)>,
}

impl FromIterator<Sweep> for Job {
    fn from_iter<I: IntoIterator<Item = Sweep>>(sweeps: I) -> Job {
        let mut job = Job::default();
        for sweep in sweeps {
            let cost = sweep.cost(job.sweeps.last());
            job.sweeps.push((sweep, cost));
        }
        job
    }
}

impl Job {
    fn costs(&self) -> impl Iterator<Item = Cost> {
        self.sweeps.iter().map(|&(_, cost)| cost)
    }

    pub fn units(&self) -> u64 {
        self.costs().map(|cost| cost.units).sum()
    }

    /// Judged from trial runs. It grows in step with the number of seeds, and is the same on every machine.
    pub fn work(&self) -> u64 {
        self.costs().map(|cost| cost.units.saturating_mul(cost.work_per_unit)).fold(0, u64::saturating_add)
    }

    pub fn counters(&self) -> usize {
        self.costs().map(|cost| cost.counters).sum()
    }

    pub fn empty_tally(&self) -> Tally {
        Tally(vec![0; self.counters()])
    }

    /// The chunk from `start` that holds about `work`: at least one unit, unless the job is done.
    pub fn chunk(&self, start: u64, work: u64) -> Range<u64> {
        let mut end = 0;
        for cost in self.costs() {
            end += cost.units;
            if start < end {
                return start..end.min(start + (work / cost.work_per_unit.max(1)).max(1));
            }
        }
        start..start
    }

    /// Keeps the first sweeps, as many as fit in `counters` and at least one, and gives the rest.
    pub fn split_off(&mut self, counters: usize) -> Job {
        let mut held = 0;
        let fitting = self.costs().take_while(|cost| {
            held += cost.counters;
            held <= counters
        });
        let kept = fitting.count().max(1).min(self.sweeps.len());
        Job { sweeps: self.sweeps.split_off(kept) }
    }

    /// A tally's counters, sweep by sweep.
    pub fn split<'a>(&self, tally: &'a Tally) -> Vec<&'a [u64]> {
        let mut counters = tally.0.as_slice();
        self.costs().filter_map(|cost| counters.split_off(..cost.counters)).collect()
    }

    /// Adds a chunk's runs to a tally that came from [`Job::empty_tally`].
    pub fn run(&self, chunk: Range<u64>, tally: &mut Tally) {
        let (mut first_unit, mut first_counter) = (0, 0);
        for &(ref sweep, Cost { units, counters, .. }) in &self.sweeps {
            let local = |unit: u64| unit.saturating_sub(first_unit).min(units);
            let own = local(chunk.start)..local(chunk.end);
            if !own.is_empty() {
                sweep.run(own, &mut tally.0[first_counter..first_counter + counters]);
            }
            first_unit += units;
            first_counter += counters;
        }
    }

    pub fn run_all(&self) -> Tally {
        let mut tally = self.empty_tally();
        self.run(0..self.units(), &mut tally);
        tally
    }
}
