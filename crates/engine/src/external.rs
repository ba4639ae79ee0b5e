//! Fetches from an author's engine the answers that a job needs.
//!
//! The host runs the engine: it takes a [`Batch`] for each idle process or worker, and hands back each [`Reply`].

pub use crate::system::external::{
    AuthorSpec, Cell, Engine, External, Fault, FaultKind, PathStep, RunResult, SpecDial,
};

use crate::chance::Seed;
use crate::limits;
use crate::sweep::{GridSweep, Job, Tally};
use crate::system::external::Lease;
use std::collections::VecDeque;
use std::sync::Arc;

/// A batch is sized to take this long, which is also how long a cancelled job runs on.
const BATCH_NANOS: u64 = 40_000_000;
const MAX_BATCH_RUNS: u64 = 1_000;
/// A runner starts no further run of a batch after this long.
pub const BATCH_BUDGET_MS: u32 = 200;
/// A batch of several runs is given up after this long, and its runs are tried singly with the full time.
const BATCH_TIMEOUT_MS: u32 = 3_000;
/// A job's first run, and then one in this many, is asked for again, to catch an engine that is not deterministic.
const REPEAT_EVERY: u64 = 64;
/// So are this many of an engine's very first runs.
const FIRST_REPEATS: u64 = 8;

#[derive(Debug)]
pub struct Batch {
    /// Never empty. They share one spec.
    pub cells: Arc<[Cell]>,
}

impl Batch {
    fn runs(&self) -> impl Iterator<Item = (&External, Seed)> {
        self.cells.iter().flat_map(|cell| cell.seeds.iter().map(move |&seed| (&cell.system, seed)))
    }

    /// How long the host waits for a reply before it ends the engine and answers [`FaultKind::Hung`].
    pub fn timeout_ms(&self) -> u32 {
        let full = self.cells[0].system.engine().timeout_ms();
        if self.runs().nth(1).is_some() { full.min(BATCH_TIMEOUT_MS) } else { full }
    }
}

/// Why a batch stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: FaultKind,
    pub message: String,
    pub line: Option<u32>,
}

/// The default gives a batch back unrun.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// Those of the batch's first runs, in order.
    pub results: Vec<RunResult>,
    /// The time that they spent inside the engine.
    pub micros: u64,
    /// That of the run after them.
    pub failure: Option<Failure>,
}

impl Reply {
    pub fn failed(kind: FaultKind, message: &str) -> Reply {
        Reply { failure: Some(Failure { kind, message: message.to_owned(), line: None }), ..Reply::default() }
    }
}

/// The runs of one job that its engine has yet to answer.
pub struct BatchQueue {
    job: Job,
    grids: Vec<GridSweep>,
    /// Each cell and its grid, the last to be run first.
    unopened: Vec<(usize, usize)>,
    /// Runs that go before any unopened cell.
    ready: VecDeque<Cell>,
    /// The runs of a batch that hung or exited. Each goes alone, so that the one to blame is known.
    suspects: VecDeque<Cell>,
    /// Runs that another job's batch has under way. They are asked for here only if that comes to nothing.
    deferred: Vec<Cell>,
    batches_out: usize,
    /// How many runs had no answer at the start, and how many of them have one now.
    wanted: u64,
    answered: u64,
    fault: Option<Fault>,
    lease: Lease,
}

impl BatchQueue {
    pub fn new(job: &Job) -> BatchQueue {
        let lease = job.engine().map(Engine::lease).unwrap_or_default();
        let grids = job.external_grids();
        let cells = grids.iter().enumerate().flat_map(|(at, grid)| (0..grid.cells()).map(move |cell| (cell, at)));
        let mut unopened: Vec<(usize, usize)> = cells.collect();
        // Grids that differ only in their seeds advance together, so that a cell is whole before the next begins.
        unopened.sort_by_cached_key(|&(cell, at)| std::cmp::Reverse((!grids[at].is_coarse(cell), cell, at)));
        let mut queue = BatchQueue {
            job: job.clone(),
            wanted: grids.iter().map(GridSweep::unanswered_runs).sum(),
            grids,
            unopened,
            ready: VecDeque::new(),
            suspects: VecDeque::new(),
            deferred: Vec::new(),
            batches_out: 0,
            answered: 0,
            fault: None,
            lease,
        };
        queue.advance();
        queue
    }

    /// `None` while there is nothing to hand out. That can change with each answer.
    pub fn take(&mut self) -> Option<Batch> {
        if self.fault.is_some() {
            return None;
        }
        let cells: Arc<[Cell]> = self.suspects.pop_front().map_or_else(|| self.take_cells(), |one| vec![one]).into();
        cells.first()?.system.engine().note_batch(&self.lease, &cells);
        self.batches_out += 1;
        Some(Batch { cells })
    }

    /// Takes the reply to a batch. Its results are kept even if the job is no longer wanted.
    pub fn answer(&mut self, batch: Batch, reply: Reply) {
        self.batches_out -= 1;
        batch.cells[0].system.engine().note_time(reply.results.len() as u64, reply.micros);
        for ((system, seed), result) in batch.runs().zip(&reply.results) {
            self.record(system, seed, result);
        }
        let alone = |(system, seed): (&External, Seed)| Cell { system: system.clone(), seeds: vec![seed] };
        let mut rest = batch.runs().skip(reply.results.len());
        let is_single = batch.runs().nth(1).is_none();
        match reply.failure {
            None => rest.map(alone).for_each(|cell| self.ready.push_back(cell)),
            Some(Failure { kind: FaultKind::Hung | FaultKind::Exited, .. }) if !is_single => {
                self.suspects.extend(rest.map(alone));
            }
            Some(Failure { kind, message, line }) => {
                let fault = match rest.next().filter(|_| kind.is_of_one_run()) {
                    Some((system, seed)) => system.fault(kind, seed),
                    None => batch.cells[0].system.engine().fault(kind),
                };
                self.fault.get_or_insert(Fault { message, line, ..fault });
            }
        }
        self.advance();
    }

    /// True at once after a fault, though batches may still be out.
    pub fn is_finished(&self) -> bool {
        let is_drained = self.unopened.is_empty() && self.ready.is_empty() && self.suspects.is_empty();
        let is_answered = |cell: &Cell| cell.system.unanswered(cell.seeds.iter().copied()).is_empty();
        self.fault.is_some() || is_drained && self.batches_out == 0 && self.deferred.iter().all(is_answered)
    }

    /// How much of it is done, in per mille.
    pub fn share(&self) -> u32 {
        (1000 * self.answered).checked_div(self.wanted).map_or(1000, |share| share.min(1000) as u32)
    }

    /// The job's tally, once the queue is finished. It carries any fault.
    pub fn tally(&self) -> Tally {
        let Some(fault) = self.fault.clone() else { return self.job.run_all() };
        let mut tally = self.job.empty_tally();
        self.job.set_fault(fault, &mut tally);
        tally
    }

    fn record(&mut self, system: &External, seed: Seed, result: &RunResult) {
        match system.record(seed, result) {
            Ok(false) => {}
            Ok(true) => {
                self.answered += 1;
                if self.answered % REPEAT_EVERY == 1 || self.job.is_probe() && self.answered <= FIRST_REPEATS {
                    self.ready.push_back(Cell { system: system.clone(), seeds: vec![seed] });
                }
            }
            Err(fault) => _ = self.fault.get_or_insert(*fault),
        }
    }

    /// Passes over the cells that are answered already, and refuses what is left if that would take too long.
    fn advance(&mut self) {
        self.open_cell();
        let Some(engine) = self.job.engine() else { return };
        let nanos = engine.trusted_pace().unwrap_or(0).saturating_mul(self.wanted.saturating_sub(self.answered));
        let minutes = nanos / 60_000_000_000;
        if minutes > limits::EXTERNAL_JOB_MINUTES {
            let times = (minutes + 1).div_ceil(limits::EXTERNAL_JOB_MINUTES);
            self.fault.get_or_insert(engine.fault(FaultKind::TooSlow { minutes, times }));
        }
    }

    /// Makes some runs ready, unless none is left. Another job may have fetched a cell since this one began.
    fn open_cell(&mut self) {
        while self.ready.is_empty()
            && let Some((cell, at)) = self.unopened.pop()
        {
            let grid = &self.grids[at];
            let seeds: Vec<Seed> = grid.each_seed().collect();
            grid.externals_at(cell).for_each(|system| self.offer(system, &seeds));
        }
    }

    fn offer(&mut self, system: External, seeds: &[Seed]) {
        let under_way = system.engine().seeds_under_way(&self.lease, &system);
        let unanswered = system.unanswered(seeds.iter().copied());
        let (deferred, ready): (Vec<Seed>, Vec<Seed>) = unanswered.iter().partition(|seed| under_way.contains(seed));
        let cell = |seeds: Vec<Seed>| (!seeds.is_empty()).then(|| Cell { system: system.clone(), seeds });
        self.deferred.extend(cell(deferred));
        self.ready.extend(cell(ready));
    }

    fn take_cells(&mut self) -> Vec<Cell> {
        std::mem::take(&mut self.deferred).into_iter().for_each(|cell| self.offer(cell.system, &cell.seeds));
        let pace = self.job.engine().and_then(Engine::recent_pace);
        let mut room = pace.map_or(1, |pace| (BATCH_NANOS / pace.max(1)).clamp(1, MAX_BATCH_RUNS)) as usize;
        let mut cells: Vec<Cell> = Vec::new();
        while room > 0
            && let Some(mut cell) = self.ready.pop_front()
        {
            if cells.first().is_some_and(|first| first.system.spec() != cell.system.spec()) {
                self.ready.push_front(cell);
                break;
            }
            if cell.seeds.len() > room {
                let seeds = cell.seeds.split_off(room);
                self.ready.push_front(Cell { system: cell.system.clone(), seeds });
            }
            room -= cell.seeds.len();
            cells.push(cell);
            self.open_cell();
        }
        cells
    }
}
