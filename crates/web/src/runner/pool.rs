//! The workers, which every lab on the page shares.

use super::Run;
use super::protocol::{self, Reply};
use crate::browser::{spawn_worker, window};
use ashlab_engine::sweep::Job;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::{Rc, Weak};
use web_sys::Worker;

/// Roughly 25 ms in a worker, and 6 ms on the main thread.
const WORKER_CHUNK: u64 = 10_000_000;
const MAIN_CHUNK: u64 = 2_500_000;
/// While workers start, the main thread takes only jobs this small, since one unit of a larger one could block it.
const MOST_MAIN_WORK: u64 = 10 * MAIN_CHUNK;
const MOST_WORKERS: usize = 16;
/// Only the first workers search, since a search can take much memory and wasm gives none back.
const MOST_SEARCHERS: usize = 4;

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
    /// The run whose job it has.
    knows: Weak<Run>,
    _listeners: [EventListener; 3],
}

#[derive(Default)]
struct Pool {
    workers: Vec<PooledWorker>,
    /// Where one worker fails, more would too.
    has_failed: bool,
    /// Among those that are not paused, the newest is served first.
    runs: Vec<Weak<Run>>,
    is_slice_due: bool,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

pub fn add(run: &Rc<Run>) {
    POOL.with_borrow_mut(|pool| {
        pool.runs.push(Rc::downgrade(run));
        let searchers = if run.job.searches() { run.job.units().min(MOST_SEARCHERS as u64) } else { 0 };
        pool.grow_to(run.job.work().div_ceil(WORKER_CHUNK).max(searchers) as usize);
    });
}

/// Gives a chunk to each idle worker.
pub fn dispatch() {
    POOL.with_borrow_mut(Pool::dispatch);
}

/// `work` gives the size of a job's chunk, or `None` to pass over it.
fn take_chunk(runs: &[Weak<Run>], work: impl Fn(&Job) -> Option<u64>) -> Option<(Rc<Run>, Range<u64>)> {
    let mut running = runs.iter().rev().filter_map(Weak::upgrade).filter(|run| !run.is_paused());
    running.find_map(|run| run.take_chunk(work(&run.job)?).map(|chunk| (run, chunk)))
}

impl Pool {
    fn grow_to(&mut self, wanted: usize) {
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        while self.workers.len() < wanted.min(cores) && !self.has_failed {
            let Some(worker) = spawn_worker() else { return self.has_failed = true };
            let index = self.workers.len();
            let listen =
                |name| EventListener::new(&worker, name, move |event| on_reply(index, protocol::read_reply(event)));
            let _listeners = ["message", "error", "messageerror"].map(listen);
            self.workers.push(PooledWorker { worker, state: WorkerState::Starting, knows: Weak::new(), _listeners });
        }
    }

    fn dispatch(&mut self) {
        self.runs.retain(|run| run.strong_count() > 0);
        for (index, pooled) in self.workers.iter_mut().enumerate() {
            let held = match &pooled.state {
                WorkerState::Idle => None,
                WorkerState::Holding(run, chunk) => run.upgrade().zip(Some(chunk.clone())),
                _ => continue,
            };
            // Back on top of its run's chunks, a held search goes on here unless a newer run has work.
            if let Some((run, chunk)) = held {
                run.returned.borrow_mut().push(chunk);
            }
            pooled.state = WorkerState::Idle;
            // A worker reads a whole tally for every chunk, which must not cost more than its battles.
            let work = |job: &Job| {
                (index < MOST_SEARCHERS || !job.searches()).then(|| WORKER_CHUNK.max(10 * job.counters() as u64))
            };
            let Some((run, chunk)) = take_chunk(&self.runs, work) else { continue };
            let is_new = std::mem::replace(&mut pooled.knows, Rc::downgrade(&run)).as_ptr() != Rc::as_ptr(&run);
            let _ = pooled.worker.post_message(&protocol::message(is_new.then_some(&run.description), &chunk));
            pooled.state = WorkerState::Busy(Rc::downgrade(&run), chunk);
        }
        if !self.has_worker() && !self.runs.is_empty() && !self.is_slice_due {
            self.is_slice_due = true;
            Timeout::new(0, run_slice).forget();
        }
    }

    fn has_worker(&self) -> bool {
        self.workers
            .iter()
            .any(|pooled| matches!(pooled.state, WorkerState::Idle | WorkerState::Busy(..) | WorkerState::Holding(..)))
    }
}

fn run_slice() {
    let taken = POOL.with_borrow_mut(|pool| {
        pool.is_slice_due = false;
        let work = |job: &Job| (pool.has_failed || job.work() <= MOST_MAIN_WORK).then_some(MAIN_CHUNK);
        if pool.has_worker() { None } else { take_chunk(&pool.runs, work) }
    });
    if let Some((run, chunk)) = taken {
        let paused = run.slicer.borrow_mut().run(&run.job, chunk.clone(), MAIN_CHUNK, &mut run.tally.borrow_mut());
        match paused {
            Some(progress) => {
                run.returned.borrow_mut().push(chunk.clone());
                run.note_search(&chunk, progress);
            }
            None => run.finish_chunk(&chunk),
        }
        drop(run);
        dispatch();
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
        }
        (Some((run, chunk)), Reply::Paused(progress)) => {
            POOL.with_borrow_mut(|pool| {
                pool.workers[index].state = WorkerState::Holding(Rc::downgrade(&run), chunk.clone())
            });
            dispatch();
            run.note_search(&chunk, progress);
        }
        (Some((run, chunk)), _) => {
            run.returned.borrow_mut().push(chunk);
            dispatch();
        }
        (None, _) => dispatch(),
    }
}
