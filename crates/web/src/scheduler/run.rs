//! A job in progress. Its chunks are handed out one at a time, so pausing or cancelling just hands out no more.

use super::engine_worker::Phase;
use super::{engine_pool, protocol};
use ashlab_engine::PLAYS_GAMES;
use ashlab_engine::external::{Batch, BatchQueue, Engine, Reply};
use ashlab_engine::sweep::{Job, Slicer, Tally};
use js_sys::Date;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use wasm_bindgen::JsValue;

/// A pace measured over less time than this is mostly the workers' start.
const MIN_SAMPLE_MS: f64 = 300.0;

#[derive(Clone, Copy)]
pub struct Progress {
    /// Only an author's engine is ever not ready.
    pub(crate) phase: Phase,
    /// From 0 to 1.
    pub(crate) share: f64,
    /// The time that it has been running.
    pub(crate) seconds: f64,
    /// At the pace so far, once there is one.
    pub(crate) seconds_left: Option<f64>,
}

pub(super) struct Run {
    pub job: Job,
    /// The job, as a worker is sent it.
    pub description: JsValue,
    /// A job on an author's engine is handed out in these, and not in chunks.
    batches: Option<RefCell<BatchQueue>>,
    next: Cell<u64>,
    /// Chunks whose worker failed, and searches that are not finished.
    returned: RefCell<Vec<Range<u64>>>,
    done: Cell<u64>,
    /// The searches under way, by unit, and how far each has come in per mille.
    searching: RefCell<BTreeMap<u64, u32>>,
    /// For slices on the main thread.
    slicer: RefCell<Slicer>,
    pub tally: RefCell<Tally>,
    /// When it last resumed; `None` while it is paused.
    running_since: Cell<Option<f64>>,
    /// The time that it ran before that.
    earlier_ms: Cell<f64>,
}

impl Run {
    /// It starts paused.
    pub(crate) fn new(job: &Job) -> Run {
        Run {
            job: job.clone(),
            description: if PLAYS_GAMES && job.engine().is_none() { protocol::describe(job) } else { JsValue::NULL },
            batches: job.engine().map(|_| RefCell::new(BatchQueue::new(job))),
            next: Cell::new(0),
            returned: RefCell::default(),
            done: Cell::new(0),
            searching: RefCell::default(),
            slicer: RefCell::default(),
            tally: RefCell::new(job.empty_tally()),
            running_since: Cell::new(None),
            earlier_ms: Cell::new(0.0),
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.running_since.get().is_none()
    }

    pub(crate) fn set_paused(&self, is_paused: bool) {
        if is_paused != self.is_paused() {
            self.earlier_ms.set(self.elapsed_ms());
            self.running_since.set((!is_paused).then(Date::now));
        }
    }

    /// The wait for an engine to load says nothing of its pace.
    pub(crate) fn restart_clock(&self) {
        self.earlier_ms.set(0.0);
        self.running_since.set(self.running_since.get().map(|_| Date::now()));
    }

    fn elapsed_ms(&self) -> f64 {
        self.earlier_ms.get() + self.running_since.get().map_or(0.0, |since| Date::now() - since)
    }

    fn share(&self) -> f64 {
        if let Some(batches) = &self.batches {
            return f64::from(batches.borrow().share()) / 1000.0;
        }
        let done = self.done.get() as f64 + f64::from(self.searching.borrow().values().sum::<u32>()) / 1000.0;
        done / self.job.units().max(1) as f64
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress_in(self.job.engine().map_or(Phase::Ready, engine_pool::phase_of))
    }

    pub(crate) fn progress_in(&self, phase: Phase) -> Progress {
        let share = self.share();
        let elapsed = self.elapsed_ms();
        let left = (share > 0.0 && elapsed >= MIN_SAMPLE_MS).then(|| elapsed * (1.0 - share) / share / 1000.0);
        Progress { phase, share, seconds: elapsed / 1000.0, seconds_left: left }
    }

    pub(crate) fn take_tally(&self) -> Tally {
        self.batches.as_ref().map_or_else(|| self.tally.take(), |batches| batches.borrow().tally())
    }

    pub(crate) fn is_on(&self, engine: &Engine) -> bool {
        self.job.engine() == Some(engine)
    }

    pub(crate) fn take_batch(&self) -> Option<Batch> {
        self.batches.as_ref()?.borrow_mut().take()
    }

    pub(crate) fn answer(&self, batch: Batch, reply: Reply) {
        if let Some(batches) = &self.batches {
            batches.borrow_mut().answer(batch, reply);
        }
    }

    /// Ends the job with the reply of an engine that could not be loaded.
    pub(crate) fn fail(&self, reply: &Reply) {
        if let Some(batch) = self.take_batch() {
            self.answer(batch, reply.clone());
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        if let Some(batches) = &self.batches {
            return batches.borrow().is_finished();
        }
        self.done.get() == self.job.units() || self.job.failure(&self.tally.borrow()).is_some()
    }

    /// Runs part of a chunk on this thread.
    pub(crate) fn run_here(&self, chunk: Range<u64>, work: u64) {
        let paused = self.slicer.borrow_mut().run(&self.job, chunk.clone(), work, &mut self.tally.borrow_mut());
        match paused {
            Some(progress) => {
                self.note_search(&chunk, progress);
                self.give_back(chunk);
            }
            None => self.finish_chunk(&chunk),
        }
    }

    /// The chunk is handed out again before any other.
    pub(crate) fn give_back(&self, chunk: Range<u64>) {
        self.returned.borrow_mut().push(chunk);
    }

    pub(crate) fn take_chunk(&self, work: u64) -> Option<Range<u64>> {
        if self.batches.is_some() {
            return None;
        }
        self.returned.borrow_mut().pop().or_else(|| {
            let chunk = self.job.chunk(self.next.get(), work);
            self.next.set(chunk.end);
            (!chunk.is_empty()).then_some(chunk)
        })
    }

    pub(crate) fn note_search(&self, chunk: &Range<u64>, progress: u32) {
        self.searching.borrow_mut().insert(chunk.start, progress);
    }

    pub(crate) fn finish_chunk(&self, chunk: &Range<u64>) {
        self.searching.borrow_mut().remove(&chunk.start);
        self.done.set(self.done.get() + chunk.end - chunk.start);
    }
}
