//! The workers of each engine that the page names. Labs that name the same file share its workers and its cache.

use super::engine_worker::{EngineWorker, Message, Phase};
use super::run::Run;
use super::{active_runs, live_runs, report};
use crate::browser::{spawn_engine_worker, window};
use ashlab_engine::external::{Engine, FaultKind, Reply};
use ashlab_schema::external;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A Python worker takes over 30 MB.
const MAX_WORKERS: usize = 8;
/// A job gets one more worker once it has run this long, and has as long to go.
const GROW_AFTER_SECONDS: f64 = 0.3;

struct Pool {
    engine: Engine,
    url: String,
    source: Vec<u8>,
    workers: Vec<EngineWorker>,
    /// Set when one more worker failed to start while others worked, since the next would fail too.
    is_full: bool,
}

thread_local! {
    static POOLS: RefCell<Vec<Pool>> = RefCell::default();
    static LAST_WORKER_ID: Cell<u32> = Cell::default();
}

/// The engine at an absolute URL. None of its code runs until a job needs it.
pub(crate) fn engine_at(url: String, name: &str, source: Vec<u8>) -> Engine {
    POOLS.with_borrow_mut(|pools| {
        if let Some(known) = pools.iter().find(|pool| pool.url == url) {
            return known.engine.clone();
        }
        let engine = external::engine(name, &source);
        pools.push(Pool { engine: engine.clone(), url, source, workers: Vec::new(), is_full: false });
        engine
    })
}

pub(crate) fn is_python(engine: &Engine) -> bool {
    engine.name().split(['?', '#']).next().is_some_and(|path| path.ends_with(".py"))
}

/// How far the engine's first worker has come.
pub(crate) fn phase_of(engine: &Engine) -> Phase {
    POOLS.with_borrow(|pools| pools.iter().find(|pool| pool.engine == *engine).map_or(Phase::Ready, Pool::phase))
}

/// Starts the workers that are needed, and gives a batch to each that has room.
pub(crate) fn dispatch() {
    let runs = active_runs();
    let refused: Vec<Engine> = POOLS.with_borrow_mut(|pools| {
        pools.iter_mut().filter_map(|pool| pool.dispatch(&runs).is_none().then(|| pool.engine.clone())).collect()
    });
    for engine in refused {
        fail_runs(&engine, &Reply::failed(FaultKind::NoWorker, ""));
    }
}

/// Gives up any download of Python that no job waits for.
pub(crate) fn stop_unneeded_downloads() {
    let runs = live_runs();
    POOLS.with_borrow_mut(|pools| {
        for pool in pools.iter_mut().filter(|pool| !runs.iter().any(|run| run.is_on(&pool.engine))) {
            pool.workers.retain(|worker| !matches!(worker.phase, Phase::Downloading(_)));
        }
    });
}

impl Pool {
    fn phase(&self) -> Phase {
        // Workers start one at a time, so the oldest is the furthest along.
        self.workers.first().map_or(self.first_phase(), |worker| worker.phase)
    }

    fn first_phase(&self) -> Phase {
        if is_python(&self.engine) { Phase::Downloading(0.0) } else { Phase::Importing }
    }

    /// `None` if the engine needs a worker and the browser allows none.
    fn dispatch(&mut self, runs: &[Rc<Run>]) -> Option<()> {
        let runs: Vec<_> = runs.iter().filter(|run| run.is_on(&self.engine) && !run.is_finished()).collect();
        if matches!(self.phase(), Phase::Downloading(_) | Phase::StartingPython) {
            runs.iter().for_each(|run| run.restart_clock());
        }
        while let Some(worker) = self.least_loaded()
            && let Some((run, batch)) = runs.iter().find_map(|&run| Some((run.clone(), run.take_batch()?)))
        {
            worker.send(run, batch);
        }
        if runs.iter().any(|run| self.wants_worker_for(run)) {
            self.is_full = self.spawn().is_none();
            self.workers.first()?;
        }
        Some(())
    }

    fn least_loaded(&mut self) -> Option<&mut EngineWorker> {
        self.workers.iter_mut().filter(|worker| worker.load().is_some()).min_by_key(|worker| worker.load())
    }

    fn wants_worker_for(&self, run: &Run) -> bool {
        let Some(newest) = self.workers.last() else { return true };
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MAX_WORKERS);
        let progress = run.progress_in(Phase::Ready);
        let is_long = progress.seconds.min(progress.seconds_left.unwrap_or(f64::INFINITY)) > GROW_AFTER_SECONDS;
        is_long && !self.is_full && self.workers.len() < cores && newest.phase == Phase::Ready
    }

    fn spawn(&mut self) -> Option<()> {
        let worker = spawn_engine_worker(&self.url, &self.source, is_python(&self.engine))?;
        LAST_WORKER_ID.set(LAST_WORKER_ID.get() + 1);
        self.workers.push(EngineWorker::new(worker, LAST_WORKER_ID.get(), self.first_phase(), on_message));
        Some(())
    }
}

/// `None` for a worker that has been terminated.
fn with_worker<T>(id: u32, action: impl FnOnce(&mut Pool, usize) -> T) -> Option<T> {
    POOLS.with_borrow_mut(|pools| {
        let (at, pool) =
            pools.iter_mut().find_map(|pool| Some((pool.workers.iter().position(|worker| worker.id == id)?, pool)))?;
        Some(action(pool, at))
    })
}

fn on_message(id: u32, message: Message) {
    match message {
        Message::Entered(phase) => {
            with_worker(id, |pool, at| pool.workers[at].enter(phase));
            dispatch();
        }
        Message::Replied(reply) => match with_worker(id, |pool, at| pool.workers[at].take_oldest()).flatten() {
            Some((run, batch)) => {
                run.answer(batch, reply);
                dispatch();
                report(&run);
            }
            // A reply to no batch says why the engine did not load.
            None => _ = retire(id, reply),
        },
        Message::Failed(reply) => _ = retire(id, reply),
    }
}

/// Terminates a worker, and gives `reply` to whatever was waiting for it.
fn retire(id: u32, reply: Reply) -> Option<()> {
    let (mut worker, engine, has_others) = with_worker(id, |pool, at| {
        let worker = pool.workers.remove(at);
        let has_others = !pool.workers.is_empty();
        pool.is_full = has_others && worker.phase != Phase::Ready;
        (worker, pool.engine.clone(), has_others)
    })?;
    if let Some((run, batch)) = worker.take_oldest() {
        run.answer(batch, reply);
        // It never began the others, and an empty reply hands them out again.
        while let Some((run, batch)) = worker.take_oldest() {
            run.answer(batch, Reply::default());
        }
        report(&run);
    } else if worker.phase != Phase::Ready && !has_others {
        fail_runs(&engine, &reply);
    }
    dispatch();
    Some(())
}

fn fail_runs(engine: &Engine, reply: &Reply) {
    for run in live_runs().iter().filter(|run| run.is_on(engine)) {
        run.fail(reply);
    }
    super::wake_now();
}
