//! Some sweeps as one piece of work, which can be cut into chunks.

mod external;
mod search;

pub use search::{AdviceSweep, OddsSweep};

use super::cost::Cost;
use super::gain_map::GainMapSweep;
use super::grid::GridSweep;
use super::head_start::HeadStartSweep;
use super::moves::MovesSweep;
use super::points::PointSweep;
use super::profile::ProfileSweep;
use super::versus::VersusSweep;
use crate::PLAYS_GAMES;
use crate::limits;
use crate::player::Memory;
use crate::solve::{Task, Unsolvable};
use search::{Found, SOLVE_WORK};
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
    Advice(AdviceSweep),
    Odds(OddsSweep),
    /// The first runs of an author's engine. It counts nothing: see [`Job::probe`].
    Probe(GridSweep),
}

impl Sweep {
    /// `before` is the sweep ahead of it in a job. One that differs only in its seeds saves this one its trials.
    fn cost(&self, before: Option<&(Sweep, Cost)>) -> Cost {
        if self.searches() { self.search_cost(|| self.plain_cost(None)) } else { self.plain_cost(before) }
    }

    fn plain_cost(&self, before: Option<&(Sweep, Cost)>) -> Cost {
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
            (Sweep::Advice(_) | Sweep::Odds(_) | Sweep::Probe(_), _) => {
                Cost { units: 1, work_per_unit: 0, counters: self.counters() }
            }
        }
    }

    pub(super) fn counters(&self) -> usize {
        match self {
            Sweep::Grid(sweep) => sweep.counters(),
            Sweep::Profile(sweep) => sweep.counters(),
            Sweep::Versus(sweep) => sweep.counters(),
            Sweep::Points(sweep) => sweep.counters(),
            Sweep::HeadStart(sweep) => sweep.counters(),
            Sweep::GainMap(sweep) => sweep.counters(),
            Sweep::Moves(_) => MovesSweep::COUNTERS,
            Sweep::Advice(sweep) => sweep.counters(),
            Sweep::Odds(sweep) => sweep.counters(),
            Sweep::Probe(_) => 0,
        }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64], memory: &Memory) {
        match self {
            Sweep::Grid(sweep) => sweep.run(units, counters),
            Sweep::Moves(sweep) => sweep.run(counters, memory),
            Sweep::Profile(sweep) => sweep.run(units, counters, memory),
            Sweep::Versus(sweep) => sweep.run(units, counters),
            Sweep::Points(sweep) => sweep.run(units, counters),
            Sweep::HeadStart(sweep) => sweep.run(units, counters, memory),
            Sweep::GainMap(sweep) => sweep.run(units, counters, memory),
            Sweep::Probe(sweep) => external::settle_observables(sweep),
            // These always search.
            Sweep::Advice(_) | Sweep::Odds(_) => {}
        }
    }
}

/// Plain counters, so tallies merge by addition and cross to a worker as numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(pub Vec<u64>);

impl Tally {
    pub fn merge(&mut self, other: &Tally) {
        add(&mut self.0, &other.0);
    }
}

fn add(totals: &mut [u64], parts: &[u64]) {
    for (total, &part) in totals.iter_mut().zip(parts) {
        // A negative sum is in two's complement.
        *total = total.wrapping_add(part);
    }
}

/// It holds all that a worker needs, and travels there by serde.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    sweeps: Vec<(Sweep, Cost)>,
    /// For each sweep, how many games it solves. With any, its units are searches.
    solves: Vec<u64>,
}

/// A job that searches has these counters after those of its sweeps: the work done, and each kind of failure.
const SEARCH_COUNTERS: usize = 1 + Unsolvable::ALL.len();

/// One unit of a job, under way.
pub(super) struct Search {
    task: Task<Found>,
    first_counter: usize,
}

impl Search {
    /// Goes on for about this much work, and says whether it is finished. Only then is the tally added to.
    pub(crate) fn resume(&mut self, work: u64, tally: &mut Tally) -> bool {
        let Some(found) = self.task.resume(work) else { return false };
        let status = tally.0.len() - SEARCH_COUNTERS;
        tally.0[status] += self.task.spent();
        match found {
            Ok(counters) => add(&mut tally.0[self.first_counter..], &counters),
            Err(reason) => tally.0[status + 1 + reason as usize] += 1,
        }
        true
    }

    /// In per mille.
    pub(crate) fn progress(&self) -> u32 {
        self.task.progress()
    }
}

impl FromIterator<Sweep> for Job {
    fn from_iter<I: IntoIterator<Item = Sweep>>(sweeps: I) -> Job {
        let mut job = Job::default();
        for sweep in sweeps {
            let cost = sweep.cost(job.sweeps.last());
            job.solves.push(sweep.solves());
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
        self.costs().map(Cost::work).fold(0, u64::saturating_add)
    }

    pub fn counters(&self) -> usize {
        let status = if self.searches() { SEARCH_COUNTERS } else { usize::from(self.engine().is_some()) };
        self.costs().map(|cost| cost.counters).sum::<usize>() + status
    }

    /// Whether any of it must be solved. Such a job can fail, and its [`Job::work`] is only a guess.
    pub fn searches(&self) -> bool {
        self.searching().any(|searches| searches)
    }

    /// Whether any of it is over all shuffles.
    pub fn is_exact(&self) -> bool {
        self.sweeps.iter().any(|(sweep, _)| sweep.is_exact())
    }

    /// Whether what it solves is a formula, and not a fight.
    pub fn solves_formula(&self) -> bool {
        self.sweeps.iter().any(|(sweep, _)| sweep.solves_formula())
    }

    fn searching(&self) -> impl Iterator<Item = bool> {
        self.solves.iter().map(|&solves| solves > 0)
    }

    /// The part of its work that fewer seeds may not save.
    pub fn solving_work(&self) -> u64 {
        SOLVE_WORK * self.solves.iter().sum::<u64>()
    }

    /// Why it would fail, where that can be told before it runs.
    pub fn obstacle(&self) -> Option<Unsolvable> {
        self.sweeps
            .iter()
            .zip(self.searching())
            .filter(|&(_, searches)| searches)
            .find_map(|((sweep, _), _)| sweep.obstacle())
    }

    /// Why it has failed, going by the chunks that a tally holds so far. The rest need not be run then.
    pub fn failure(&self, tally: &Tally) -> Option<Unsolvable> {
        let [work, failures @ ..] = tally.0.last_chunk::<SEARCH_COUNTERS>().filter(|_| self.searches())?;
        let failure = Unsolvable::ALL.into_iter().find(|&reason| failures[reason as usize] > 0);
        failure.or((*work > limits::SEARCH_WORK).then_some(Unsolvable::TooMuchWork))
    }

    /// The search that a unit is, if it is one. A chunk holds a search alone.
    pub(super) fn search(&self, mut unit: u64) -> Option<Search> {
        if !PLAYS_GAMES {
            return None;
        }
        let mut first_counter = 0;
        for ((sweep, cost), searches) in self.sweeps.iter().zip(self.searching()) {
            if unit < cost.units {
                return searches.then(|| {
                    let memory = Memory::default();
                    let task = Task::new(memory.meter().clone(), sweep.clone().search(unit as usize, memory));
                    Search { task, first_counter }
                });
            }
            unit -= cost.units;
            first_counter += cost.counters;
        }
        None
    }

    pub fn empty_tally(&self) -> Tally {
        Tally(vec![0; self.counters()])
    }

    /// The chunk from `start` that holds about `work`: at least one unit, unless the job is done.
    pub fn chunk(&self, start: u64, work: u64) -> Range<u64> {
        let mut end = 0;
        for (cost, searches) in self.costs().zip(self.searching()) {
            end += cost.units;
            if start < end {
                return start..end.min(start + if searches { 1 } else { (work / cost.work_per_unit.max(1)).max(1) });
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
        Job { sweeps: self.sweeps.split_off(kept), solves: self.solves.split_off(kept) }
    }

    /// A tally's counters, sweep by sweep.
    pub fn split<'a>(&self, tally: &'a Tally) -> Vec<&'a [u64]> {
        let mut counters = tally.0.as_slice();
        self.costs().filter_map(|cost| counters.split_off(..cost.counters)).collect()
    }

    /// Adds a chunk's runs to a tally that came from [`Job::empty_tally`].
    pub fn run(&self, chunk: Range<u64>, tally: &mut Tally) {
        if !PLAYS_GAMES {
            return;
        }
        if let Some(fault) = self.first_gap() {
            return self.set_fault(fault, tally);
        }
        let mut first_unit = 0;
        let mut first_counter = 0;
        for (&(ref sweep, Cost { units, counters, .. }), searches) in self.sweeps.iter().zip(self.searching()) {
            let local = |unit: u64| unit.saturating_sub(first_unit).min(units);
            let own = local(chunk.start)..local(chunk.end);
            if searches {
                for unit in own {
                    let search = self.failure(tally).is_none().then(|| self.search(first_unit + unit)).flatten();
                    search.map(|mut search| search.resume(u64::MAX, tally));
                }
            } else if !own.is_empty() {
                sweep.run(own, &mut tally.0[first_counter..first_counter + counters], &Memory::default());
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
