//! The workers, which every lab on the page shares.

use super::protocol::{self, Reply};
use super::run::Run;
use super::{active_runs, report, wake_now};
use crate::browser::{spawn_worker, window};
use ashlab_engine::sweep::Job;
use gloo_events::EventListener;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::{Rc, Weak};
use web_sys::Worker;

/// Roughly 25 ms in a worker, and 6 ms on the main thread.
const WORKER_CHUNK: u64 = 10_000_000;
const MAIN_CHUNK: u64 = 2_500_000;
/// While workers start, the main thread takes only jobs this small, since one unit of a larger one could block it.
const MAX_MAIN_WORK: u64 = 10 * MAIN_CHUNK;
const MAX_WORKERS: usize = 16;
/// Only the first workers search, since a search can take much memory and wasm gives none back.
const MAX_SEARCHERS: usize = 4;

enum WorkerState {
    Starting,
    Idle,
    Busy(Weak<Run>, Range<u64>),
    /// Idle, with a search that it has not finished.
    Holding(Weak<Run>, Range<u64>),
    Failed,
}

struct PooledWorker {
    worker: Worker,
    state: WorkerState,
    /// The run whose job it was last sent.
    loaded: Weak<Run>,
    _listeners: [EventListener; 3],
}

#[derive(Default)]
struct Pool {
    workers: Vec<PooledWorker>,
    /// After one failure no more workers are started, since they would fail too.
    has_failed: bool,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// Starts as many workers as a job can use.
pub(crate) fn grow_for(job: &Job) {
    if job.engine().is_some() {
        return;
    }
    let searchers = if job.searches() { job.units().min(MAX_SEARCHERS as u64) } else { 0 };
    POOL.with_borrow_mut(|pool| pool.grow_to(job.work().div_ceil(WORKER_CHUNK).max(searchers) as usize));
}

/// Gives a chunk to each idle worker.
pub(crate) fn dispatch() {
    let runs = active_runs();
    POOL.with_borrow_mut(|pool| pool.dispatch(&runs));
}

/// False while the workers start, and if they are forbidden.
pub(crate) fn has_worker() -> bool {
    POOL.with_borrow(|pool| {
        pool.workers.iter().any(|pooled| !matches!(pooled.state, WorkerState::Starting | WorkerState::Failed))
    })
}

/// Runs one chunk on the main thread if no worker can. Says whether it did.
pub(crate) fn run_on_main_thread() -> bool {
    if has_worker() {
        return false;
    }
    let has_failed = POOL.with_borrow(|pool| pool.has_failed);
    let work = |job: &Job| (has_failed || job.work() <= MAX_MAIN_WORK).then_some(MAIN_CHUNK);
    let Some((run, chunk)) = take_chunk(&active_runs(), work) else { return false };
    run.run_here(chunk, MAIN_CHUNK);
    report(&run);
    true
}

/// `work` gives the size of a job's chunk, or `None` to skip the job.
fn take_chunk(runs: &[Rc<Run>], work: impl Fn(&Job) -> Option<u64>) -> Option<(Rc<Run>, Range<u64>)> {
    runs.iter().find_map(|run| run.take_chunk(work(&run.job)?).map(|chunk| (run.clone(), chunk)))
}

impl Pool {
    fn grow_to(&mut self, wanted: usize) {
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MAX_WORKERS);
        while self.workers.len() < wanted.min(cores) && !self.has_failed {
            let Some(worker) = spawn_worker() else { return self.has_failed = true };
            let index = self.workers.len();
            let listen =
                |name| EventListener::new(&worker, name, move |event| on_reply(index, protocol::read_reply(event)));
            let _listeners = ["message", "error", "messageerror"].map(listen);
            self.workers.push(PooledWorker { worker, state: WorkerState::Starting, loaded: Weak::new(), _listeners });
        }
    }

    fn dispatch(&mut self, runs: &[Rc<Run>]) {
        for (index, pooled) in self.workers.iter_mut().enumerate() {
            let held = match &pooled.state {
                WorkerState::Idle => None,
                WorkerState::Holding(run, chunk) => run.upgrade().zip(Some(chunk.clone())),
                _ => continue,
            };
            // Handing a held search back lets this worker continue it, unless a newer run has work.
            if let Some((run, chunk)) = held {
                run.give_back(chunk);
            }
            pooled.state = WorkerState::Idle;
            // A worker reads a whole tally for every chunk, which must not cost more than its battles.
            let work = |job: &Job| {
                (index < MAX_SEARCHERS || !job.searches()).then(|| WORKER_CHUNK.max(10 * job.counters() as u64))
            };
            let Some((run, chunk)) = take_chunk(runs, work) else { continue };
            let is_new = std::mem::replace(&mut pooled.loaded, Rc::downgrade(&run)).as_ptr() != Rc::as_ptr(&run);
            let _ = pooled.worker.post_message(&protocol::message(is_new.then_some(&run.description), &chunk));
            pooled.state = WorkerState::Busy(Rc::downgrade(&run), chunk);
        }
    }
}

fn on_reply(index: usize, reply: Reply) {
    let has_failed = matches!(reply, Reply::Failed);
    let state = POOL.with_borrow_mut(|pool| {
        pool.has_failed |= has_failed;
        std::mem::replace(
            &mut pool.workers[index].state,
            if has_failed { WorkerState::Failed } else { WorkerState::Idle },
        )
    });
    let sent = match state {
        WorkerState::Busy(run, chunk) => run.upgrade().zip(Some(chunk)),
        _ => None,
    };
    match (sent, reply) {
        (Some((run, chunk)), Reply::Counted(counts)) => {
            dispatch();
            counts.add_to(&mut run.tally.borrow_mut());
            run.finish_chunk(&chunk);
            report(&run);
        }
        (Some((run, chunk)), Reply::Paused(progress)) => {
            POOL.with_borrow_mut(|pool| {
                pool.workers[index].state = WorkerState::Holding(Rc::downgrade(&run), chunk.clone())
            });
            dispatch();
            run.note_search(&chunk, progress);
            report(&run);
        }
        (Some((run, chunk)), _) => {
            run.give_back(chunk);
            dispatch();
        }
        (None, _) => dispatch(),
    }
    if has_failed {
        wake_now();
    }
}
