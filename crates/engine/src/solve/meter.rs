//! Work and memory budgets for searches, and pausing.

use crate::limits;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Why a search has no answer. The reason depends only on the input, never on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unsolvable {
    /// Exact odds are not available for this kind of system.
    NoBattle,
    /// Exact odds need the script, random, greedy or optimal player.
    Player,
    /// A turn can reach the cap on plays.
    Loops,
    TooManyStates,
    TooMuchWork,
}

impl Unsolvable {
    pub const ALL: [Unsolvable; 5] =
        [Self::NoBattle, Self::Player, Self::Loops, Self::TooManyStates, Self::TooMuchWork];
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Partial results are kept, so repeating the call makes progress.
    Paused,
    Failed(Unsolvable),
}

impl From<Unsolvable> for Halt {
    fn from(reason: Unsolvable) -> Halt {
        Halt::Failed(reason)
    }
}

/// Counts a search's work and stored states. Only finished work is charged, so pauses do not change the totals.
#[derive(Debug, Default)]
pub struct Meter {
    spent: Cell<u64>,
    pause_at: Cell<Option<u64>>,
    states: Cell<u64>,
    /// Steps done and steps expected, for reporting progress.
    steps: Cell<(u64, u64)>,
}

impl Meter {
    /// In the units of [`crate::sweep::Job::work`].
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(crate) fn charge(&self, work: u64) {
        self.spent.set(self.spent.get() + work);
    }

    pub(crate) fn states(&self) -> u64 {
        self.states.get()
    }

    /// Counts states as they are stored.
    pub(super) fn hold(&self, states: usize) {
        self.states.set(self.states.get() + states as u64);
    }

    pub(super) fn release(&self, states: usize) {
        self.states.set(self.states.get() - states as u64);
    }

    /// Whether a search may take another step.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        if self.states.get() > limits::STATES {
            Err(Unsolvable::TooManyStates.into())
        } else if self.spent.get() > limits::SEARCH_WORK {
            Err(Unsolvable::TooMuchWork.into())
        } else if self.pause_at.get().is_some_and(|limit| self.spent.get() >= limit) {
            Err(Halt::Paused)
        } else {
            Ok(())
        }
    }

    /// Runs a search that pauses after about this much more work.
    pub(crate) fn within<T>(&self, work: u64, search: impl FnOnce() -> T) -> T {
        let before = self.pause_at.replace(Some(self.spent().saturating_add(work)));
        let result = search();
        self.pause_at.set(before);
        result
    }

    pub(crate) fn expect_steps(&self, steps: usize) {
        self.steps.set((0, steps as u64));
    }

    pub(crate) fn finish_step(&self) {
        let (done, all) = self.steps.get();
        self.steps.set((done + 1, all));
    }

    /// Tries again after each pause, until there is an answer or a failure.
    pub(crate) async fn persist<T>(&self, mut attempt: impl FnMut() -> Result<T, Halt>) -> Result<T, Unsolvable> {
        poll_fn(|_| match self.check().and_then(|()| attempt()) {
            Ok(answer) => Poll::Ready(Ok(answer)),
            Err(Halt::Failed(reason)) => Poll::Ready(Err(reason)),
            Err(Halt::Paused) => Poll::Pending,
        })
        .await
    }
}

/// States that count toward a meter's cap until this is dropped.
pub(crate) struct Reservation {
    meter: Rc<Meter>,
    states: usize,
}

impl Reservation {
    pub(crate) fn new(meter: &Rc<Meter>) -> Reservation {
        Reservation { meter: meter.clone(), states: 0 }
    }

    pub(crate) fn add(&mut self, states: usize) {
        self.meter.hold(states);
        self.states += states;
    }

    /// `states` is at most the number reserved.
    pub(crate) fn remove(&mut self, states: usize) {
        self.meter.release(states);
        self.states -= states;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.meter.release(self.states);
    }
}

/// A resumable search. `async` is used only as a coroutine: nothing here waits on I/O.
pub(crate) struct Task<T> {
    meter: Rc<Meter>,
    search: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Task<T> {
    pub(crate) fn new(meter: Rc<Meter>, search: impl Future<Output = T> + 'static) -> Task<T> {
        Task { meter, search: Box::pin(search) }
    }

    /// Runs for about `work`, and returns `None` if unfinished. Do not resume a finished task.
    pub(crate) fn resume(&mut self, work: u64) -> Option<T> {
        self.meter.pause_at.set(Some(self.meter.spent().saturating_add(work.max(1))));
        match self.search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => Some(answer),
            Poll::Pending => None,
        }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.meter.spent()
    }

    /// In per mille. A solve's length is unknown, so the current step is estimated by its share of the cap on states.
    pub(crate) fn progress(&self) -> u32 {
        let (done, all) = self.meter.steps.get();
        ((1000 * done + 1000 * self.meter.states() / limits::STATES) / all.max(1)).min(999) as u32
    }
}
