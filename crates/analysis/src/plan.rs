//! A validated analysis: the runs that it needs, and how their tally becomes its result.

use ashlab_engine::formula::MAX_STATES;
use ashlab_engine::solve::Unsolvable;
use ashlab_engine::sweep::{GridSweep, Job, Sweep, Tally};
use ashlab_schema::formula::TEXT;
use ashlab_schema::game::DECK;
use ashlab_schema::player::PLAYER;
use ashlab_schema::seeds::{Pool, SEEDS};
use ashlab_schema::{Error, Problem, Result, external, limits};

/// Where a plan stands once its job is done.
pub enum Progress<T> {
    Done(T),
    /// It has another stage, which depends on what this one found.
    Next(Box<Plan<T>>),
    /// It had a fight to solve and could not, or an author's engine failed.
    Failed(Error),
}

type Finish<T> = Box<dyn FnOnce(Result<&[&[u64]]>) -> Progress<T>>;

pub struct Plan<T> {
    pub job: Job,
    /// The runs that stand for the result when it is compared with another: a grid, with no sides for one setting.
    pub subject: Option<GridSweep>,
    finish: Finish<T>,
}

impl<T: 'static> Plan<T> {
    /// `finish` gets the counters of each of the job's sweeps.
    pub(crate) fn new(job: Job, subject: Option<GridSweep>, finish: impl FnOnce(&[&[u64]]) -> T + 'static) -> Self {
        Plan::staged(job, subject, |counters| Progress::Done(finish(counters)))
    }

    pub(crate) fn staged(
        job: Job,
        subject: Option<GridSweep>,
        finish: impl FnOnce(&[&[u64]]) -> Progress<T> + 'static,
    ) -> Self {
        Plan { job, subject, finish: Box::new(|counters| counters.map_or_else(Progress::Failed, finish)) }
    }

    /// What `make` plans, once the observables of an author's engine are known.
    ///
    /// Until then any name passes for one. So the first plan serves only to find other mistakes, and the runs to probe.
    pub fn probed(make: impl Fn() -> Result<Plan<T>> + 'static) -> Result<Self> {
        let first = make()?;
        let Some(probe) = first.job.probe() else { return Ok(first) };
        let replan = move |_: &[&[u64]]| make().map_or_else(Progress::Failed, |plan| Progress::Next(Box::new(plan)));
        Ok(Plan::staged(probe, None, replan))
    }

    /// A plan that needs no runs.
    pub fn ready(result: T) -> Self {
        Plan::new(Job::default(), None, |_| result)
    }

    /// The same, but the work is put off until the plan is run, so that planning alone costs nothing.
    pub(crate) fn later(result: impl FnOnce() -> T + 'static) -> Self {
        Plan::new(Job::default(), None, |_| result())
    }

    /// `read` gets each sweep's position and counters, and `finish` all that it gave.
    /// A job of many cells runs a few sweeps at a time, so that no tally is large and no stage is slow to read.
    pub(crate) fn sweep_by_sweep<R: 'static>(
        job: Job,
        subject: Option<GridSweep>,
        read: impl Fn(usize, &[u64]) -> R + 'static,
        finish: impl FnOnce(Vec<R>) -> T + 'static,
    ) -> Self {
        let plan = read_in_stages(job, Box::new(read), Vec::new()).then(|all| Plan::later(|| finish(all)));
        Plan { subject, ..plan }
    }

    /// Carries on from wherever the last stage ends, in a result or a failure.
    fn after<U: 'static>(self, next: impl FnOnce(Result<T>) -> Progress<U> + 'static) -> Plan<U> {
        let Plan { job, subject, finish } = self;
        let finish: Finish<U> = Box::new(|counters| match finish(counters) {
            Progress::Done(result) => next(Ok(result)),
            Progress::Failed(error) => next(Err(error)),
            Progress::Next(plan) => Progress::Next(Box::new(plan.after(next))),
        });
        Plan { job, subject, finish }
    }

    /// Goes on to a plan that depends on this one's result.
    pub fn then<U: 'static>(self, next: impl FnOnce(T) -> Plan<U> + 'static) -> Plan<U> {
        self.after(|result| result.map_or_else(Progress::Failed, |result| Progress::Next(Box::new(next(result)))))
    }

    pub fn map<U: 'static>(self, convert: impl FnOnce(T) -> U + 'static) -> Plan<U> {
        self.after(|result| result.map(convert).map_or_else(Progress::Failed, Progress::Done))
    }

    /// For a result that can be done without: a refusal or a failure becomes the plan's result.
    pub(crate) fn attempt(plan: Result<Plan<T>>) -> Plan<Result<T>> {
        plan.map_or_else(|error| Plan::ready(Err(error)), |plan| plan.after(Progress::Done))
    }

    /// `tally` must hold every chunk of the job, or a failure.
    pub fn finish(self, tally: &Tally) -> Progress<T> {
        if let Some(fault) = self.job.fault(tally) {
            return (self.finish)(Err(Problem::Engine(fault).at(external::KEY)));
        }
        match self.job.failure(tally) {
            Some(reason) => (self.finish)(Err(unsolved(&self.job, reason, SEEDS.path))),
            None => (self.finish)(Ok(&self.job.split(tally))),
        }
    }

    /// Runs every stage, on this thread.
    pub fn try_run(self) -> Result<T> {
        self.try_run_by(&mut Job::run_all)
    }

    /// The same, where `run` gives each job's tally.
    pub fn try_run_by(self, run: &mut dyn FnMut(&Job) -> Tally) -> Result<T> {
        let tally = run(&self.job);
        match self.finish(&tally) {
            Progress::Done(result) => Ok(result),
            Progress::Next(plan) => plan.try_run_by(run),
            Progress::Failed(error) => Err(error),
        }
    }

    /// # Panics
    /// Where [`Plan::try_run`] fails, which takes all shuffles, the optimal player or the planner.
    pub fn run(self) -> T {
        self.try_run().expect("the fight can be solved")
    }
}

fn unsolved(job: &Job, reason: Unsolvable, seeds_path: &str) -> Error {
    match reason {
        Unsolvable::NoBattle => Problem::InexactSystem.at(seeds_path),
        Unsolvable::Player => Problem::InexactPlayer.at(PLAYER.path),
        Unsolvable::Loops => Problem::DeckCanLoop.at(DECK.path),
        Unsolvable::TooManyStates | Unsolvable::TooMuchWork if job.solves_formula() => {
            Problem::FormulaTooLarge { max: MAX_STATES }.at(TEXT.path)
        }
        Unsolvable::TooManyStates if job.is_exact() => Problem::TooLargeToSolve { max: limits::STATES }.at(DECK.path),
        Unsolvable::TooManyStates => Problem::TooLargeForOptimal { max: limits::STATES }.at(DECK.path),
        Unsolvable::TooMuchWork => Problem::TooSlowToSolve.at(PLAYER.path),
    }
}

/// Refuses a job that is known beforehand not to be solvable.
pub(crate) fn check_solvable(job: &Job, seeds_path: &str) -> Result<()> {
    job.obstacle().map_or(Ok(()), |reason| Err(unsolved(job, reason, seeds_path)))
}

type ReadSweep<R> = Box<dyn Fn(usize, &[u64]) -> R>;

fn read_in_stages<R: 'static>(mut job: Job, read: ReadSweep<R>, mut all: Vec<R>) -> Plan<Vec<R>> {
    const STAGE_COUNTERS: usize = 1_000_000;
    let rest = job.split_off(STAGE_COUNTERS);
    Plan::staged(job, None, move |sweeps| {
        for counters in sweeps {
            all.push(read(all.len(), counters));
        }
        if rest.units() == 0 { Progress::Done(all) } else { Progress::Next(Box::new(read_in_stages(rest, read, all))) }
    })
}

/// The job of some sweeps on a pool, unless it is too much work. `size_path` is to blame if even one seed is.
pub(crate) fn admit(sweeps: impl IntoIterator<Item = Sweep>, pool: &Pool, size_path: &str) -> Result<Job> {
    let job: Job = sweeps.into_iter().collect();
    check_solvable(&job, pool.path)?;
    let solving = job.solving_work();
    let seeds = pool.seeds.count() as u64;
    let per_seed = if pool.seeds.is_all() { 0 } else { (job.work() - solving).div_ceil(seeds) };
    let most_seeds = limits::WORK.checked_sub(solving).map_or(0, |left| left.checked_div(per_seed).unwrap_or(seeds));
    check_work(pool, most_seeds, solving + per_seed, size_path).map(|()| job)
}

/// Refuses a pool of more than `most_seeds`. Where that is none, the least that the job could cost is `least_work`.
pub(crate) fn check_work(pool: &Pool, most_seeds: u64, least_work: u64, size_path: &str) -> Result<()> {
    let seeds = pool.seeds.count() as u64;
    match most_seeds {
        0 => Err(Problem::TooMuchWorkPerSeed { times: least_work.div_ceil(limits::WORK) }.at(size_path)),
        // Seeds divided by this are admitted, whichever way the reader rounds.
        _ if seeds > most_seeds => Err(Problem::TooMuchWork { times: seeds.div_ceil(most_seeds) }.at(pool.path)),
        _ => Ok(()),
    }
}
