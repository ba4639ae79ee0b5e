//! Runs heavy jobs in chunks: on a pool of workers, or in slices on the main thread until one is ready.
//!
//! Chunks are handed out one at a time, so cancelling is only a matter of handing out no more.

use super::browser::{property, spawn_worker, window};
use crate::input::overrides::Inputs;
use crate::lab::{Lab, Request};
use crate::schema::json;
use crate::sweep::{Job, Tally};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, BigUint64Array};
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};
use wasm_bindgen::prelude::*;
use web_sys::{Event, Worker};

/// Roughly 25 ms in a worker, and 6 ms on the main thread.
const WORKER_CHUNK: u64 = 10_000_000;
const MAIN_CHUNK: u64 = 2_500_000;
const MOST_WORKERS: usize = 16;

pub struct Run {
    pub job: Job,
    /// What a worker needs to plan the same job.
    request: JsValue,
    next: Cell<u64>,
    /// Chunks whose worker failed.
    returned: RefCell<Vec<Range<u64>>>,
    done: Cell<u64>,
    tally: RefCell<Tally>,
    on_progress: Box<dyn Fn()>,
}

impl Run {
    /// The run goes on for as long as the caller holds it.
    pub fn start(lab: &Lab, job: &Job, request: &Request, on_progress: Box<dyn Fn()>) -> Rc<Run> {
        let mut parts = vec![lab.id.into()];
        for docs in [&request.docs].into_iter().chain(&request.pinned) {
            parts.extend([docs.spec.clone(), docs.config.clone()]);
        }
        let request = json::write(&Value::Array(parts)).into();
        let (next, returned, done) = Default::default();
        let run = Rc::new(Run {
            job: job.clone(),
            request,
            next,
            returned,
            done,
            tally: job.empty_tally().into(),
            on_progress,
        });
        POOL.with_borrow_mut(|pool| {
            pool.runs.push(Rc::downgrade(&run));
            pool.hire(job.work().div_ceil(WORKER_CHUNK) as usize);
            pool.dispatch();
        });
        run
    }

    pub fn share_done(&self) -> f64 {
        self.done.get() as f64 / self.job.units() as f64
    }

    pub fn take_result(&self) -> Option<Tally> {
        (self.done.get() == self.job.units()).then(|| self.tally.take())
    }

    fn take_chunk(&self, work: u64) -> Option<Range<u64>> {
        self.returned.borrow_mut().pop().or_else(|| {
            let chunk = self.job.chunk(self.next.get(), work);
            self.next.set(chunk.end);
            (!chunk.is_empty()).then_some(chunk)
        })
    }

    fn finish_chunk(&self, chunk: &Range<u64>) {
        self.done.set(self.done.get() + chunk.end - chunk.start);
        (self.on_progress)();
    }
}

enum Duty {
    Starting,
    Idle,
    Busy(Weak<Run>, Range<u64>),
    Failed,
}

struct Hand {
    worker: Option<Worker>,
    duty: Duty,
    _listeners: Vec<EventListener>,
}

#[derive(Default)]
struct Pool {
    hands: Vec<Hand>,
    /// The newest is served first: it is the one that the reader is looking at.
    runs: Vec<Weak<Run>>,
    slice_due: bool,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

impl Pool {
    fn hire(&mut self, wanted: usize) {
        let cores = (window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        // Where one worker fails, more would too.
        while self.hands.len() < wanted.min(cores) && self.hands.iter().all(|hand| !matches!(hand.duty, Duty::Failed)) {
            let (index, worker) = (self.hands.len(), spawn_worker());
            let listen = |worker: &Worker| {
                ["message", "error", "messageerror"]
                    .map(|name| EventListener::new(worker, name, move |event| hear(index, event)))
            };
            let (duty, _listeners) =
                worker.as_ref().map_or((Duty::Failed, Vec::new()), |worker| (Duty::Starting, listen(worker).into()));
            self.hands.push(Hand { worker, duty, _listeners });
        }
    }

    fn take_chunk(runs: &[Weak<Run>], work: impl Fn(&Job) -> u64) -> Option<(Rc<Run>, Range<u64>)> {
        runs.iter()
            .rev()
            .filter_map(Weak::upgrade)
            .find_map(|run| run.take_chunk(work(&run.job)).map(|chunk| (run, chunk)))
    }

    fn dispatch(&mut self) {
        self.runs.retain(|run| run.strong_count() > 0);
        for hand in self.hands.iter_mut().filter(|hand| matches!(hand.duty, Duty::Idle)) {
            // Every chunk sends back a whole tally, which must not cost more than its battles.
            let Some((run, chunk)) = Self::take_chunk(&self.runs, |job| WORKER_CHUNK.max(40 * job.counters() as u64))
            else {
                break;
            };
            let message = Array::of3(&run.request, &(chunk.start as f64).into(), &(chunk.end as f64).into());
            hand.worker.iter().for_each(|worker| drop(worker.post_message(&message)));
            hand.duty = Duty::Busy(Rc::downgrade(&run), chunk);
        }
        if !self.has_worker() && !self.runs.is_empty() && !self.slice_due {
            self.slice_due = true;
            Timeout::new(0, run_slice).forget();
        }
    }

    fn has_worker(&self) -> bool {
        self.hands.iter().any(|hand| matches!(hand.duty, Duty::Idle | Duty::Busy(..)))
    }
}

fn run_slice() {
    let taken = POOL.with_borrow_mut(|pool| {
        pool.slice_due = false;
        if pool.has_worker() { None } else { Pool::take_chunk(&pool.runs, |_| MAIN_CHUNK) }
    });
    if let Some((run, chunk)) = taken {
        run.job.run(chunk.clone(), &mut run.tally.borrow_mut());
        run.finish_chunk(&chunk);
        drop(run);
        POOL.with_borrow_mut(Pool::dispatch);
    }
}

/// A worker sends `true` when it is ready, and then a tally for each chunk. Anything else is a failure.
fn hear(index: usize, event: &Event) {
    let data = property(event, "data");
    let counters = data.dyn_ref::<BigUint64Array>();
    let duty = POOL.with_borrow_mut(|pool| {
        let next = if counters.is_some() || data == true { Duty::Idle } else { Duty::Failed };
        std::mem::replace(&mut pool.hands[index].duty, next)
    });
    let finished = match duty {
        Duty::Busy(run, chunk) => run.upgrade().zip(Some(chunk)),
        _ => None,
    };
    if let (Some((run, chunk)), None) = (&finished, counters) {
        run.returned.borrow_mut().push(chunk.clone());
    }
    POOL.with_borrow_mut(Pool::dispatch);
    if let (Some((run, chunk)), Some(counters)) = (finished, counters) {
        run.tally.borrow_mut().merge(&Tally(counters.to_vec()));
        run.finish_chunk(&chunk);
    }
}

/// The worker's side.
#[wasm_bindgen(js_name = _runChunk)]
pub fn run_chunk(request: &str, start: f64, end: f64) -> Option<Vec<u64>> {
    let mut parts = json::parse(request, "").ok()?;
    let mut docs = |at: usize| Some(Inputs { spec: parts.get_mut(at)?.take(), config: parts.get_mut(at + 1)?.take() });
    let request = Request { docs: docs(1)?, pinned: docs(3) };
    let job = Lab::find(parts[0].as_str()?)?.plan_request(&request).ok()?.job;
    let mut tally = job.empty_tally();
    job.run(start as u64..end as u64, &mut tally);
    Some(tally.0)
}
