//! Plan, run chunks, merge, report.

use super::{GridSweep, PointSweep, ProfileSweep, VersusSweep};
use crate::schema::{Problem, Result, limits};
use std::ops::Range;

/// A sweep is cut into units: one seed, under one way of playing the cards.
#[derive(Clone, Debug, PartialEq)]
pub enum Sweep {
    Grid(GridSweep),
    Points(PointSweep),
    Profile(ProfileSweep),
    Versus(VersusSweep),
}

/// What a sweep costs, known before it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cost {
    pub units: u64,
    pub work_per_unit: u64,
    pub counters: usize,
}

impl Sweep {
    fn cost(&self) -> Cost {
        match self {
            Sweep::Grid(sweep) => sweep.cost(),
            Sweep::Profile(sweep) => sweep.cost(),
            Sweep::Versus(sweep) => sweep.cost(),
            Sweep::Points(sweep) => sweep.cost(),
        }
    }

    fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        match self {
            Sweep::Grid(sweep) => sweep.run(units, counters),
            Sweep::Profile(sweep) => sweep.run(units, counters),
            Sweep::Versus(sweep) => sweep.run(units, counters),
            Sweep::Points(sweep) => sweep.run(units, counters),
        }
    }
}

/// Plain counters, so tallies merge by addition and cross to a worker as numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(pub Vec<u64>);

impl Tally {
    pub fn merge(&mut self, other: &Tally) {
        for (total, part) in self.0.iter_mut().zip(&other.0) {
            *total += part;
        }
    }
}

/// Sweeps whose total work is within the limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Job {
    sweeps: Vec<(Sweep, Cost)>,
    units: u64,
    work: u64,
    counters: usize,
}

impl Job {
    /// `path` names the knob to blame for too much work.
    pub fn new(sweeps: Vec<Sweep>, path: &str) -> Result<Job> {
        let mut job = Job::default();
        for sweep in sweeps {
            let cost = sweep.cost();
            job.sweeps.push((sweep, cost));
            job.units += cost.units;
            job.work = job.work.saturating_add(cost.units.saturating_mul(cost.work_per_unit));
            job.counters += cost.counters;
        }
        if job.work > limits::WORK {
            return Err(Problem::TooMuchWork { times: job.work.div_ceil(limits::WORK) }.at(path));
        }
        Ok(job)
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn counters(&self) -> usize {
        self.counters
    }

    pub fn empty_tally(&self) -> Tally {
        Tally(vec![0; self.counters])
    }

    /// The chunk from `start` that holds about `work`: at least one unit, unless the job is done.
    pub fn chunk(&self, start: u64, work: u64) -> Range<u64> {
        let mut end = 0;
        for (_, cost) in &self.sweeps {
            end += cost.units;
            if start < end {
                return start..end.min(start + (work / cost.work_per_unit.max(1)).max(1));
            }
        }
        start..start
    }

    /// A tally's counters, sweep by sweep.
    fn split<'a>(&self, mut counters: &'a [u64]) -> Vec<&'a [u64]> {
        self.sweeps.iter().filter_map(|(_, cost)| counters.split_off(..cost.counters)).collect()
    }

    /// Adds a chunk's battles to a tally that came from [`Job::empty_tally`].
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
        self.run(0..self.units, &mut tally);
        tally
    }
}

/// Splits a range of units into each group's range of seed positions.
pub(super) fn groups(units: Range<u64>, seeds: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let seeds = seeds as u64;
    (units.start / seeds..units.end.div_ceil(seeds)).map(move |group| {
        let position = |unit: u64| unit.saturating_sub(group * seeds).min(seeds) as usize;
        (group as usize, position(units.start)..position(units.end))
    })
}

type Finish<T> = Box<dyn FnOnce(&[&[u64]]) -> T>;

/// A validated analysis: the battles it needs, and how their tally becomes its result.
pub struct Plan<T> {
    pub job: Job,
    /// The battles that stand for the result when it is compared with another: a grid, with no sides for one setting.
    pub subject: Option<GridSweep>,
    finish: Finish<T>,
}

impl<T: 'static> Plan<T> {
    /// `finish` gets the counters of each of the job's sweeps.
    pub fn new(job: Job, subject: Option<GridSweep>, finish: impl FnOnce(&[&[u64]]) -> T + 'static) -> Self {
        Plan { job, subject, finish: Box::new(finish) }
    }

    /// A plan that needs no battles.
    pub fn ready(result: T) -> Self {
        Plan::new(Job::default(), None, |_| result)
    }

    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + 'static) -> Plan<U> {
        let finish = self.finish;
        Plan::new(self.job, self.subject, |counters| convert(finish(counters)))
    }

    /// `tally` must hold every chunk of the job.
    pub fn finish(self, tally: &Tally) -> T {
        (self.finish)(&self.job.split(&tally.0))
    }

    pub fn run(self) -> T {
        let tally = self.job.run_all();
        self.finish(&tally)
    }
}
