//! What a search has spent, when it must pause, and when it must give up.

use crate::limits;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Why there is no answer. It depends on the question alone, never on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unsolvable {
    /// Only a lone battle has odds over every shuffle.
    NoBattle,
    /// The player is none of script, random, greedy and optimal.
    Player,
    /// A turn can go on until the cap on plays.
    Loops,
    TooManyStates,
    TooMuchWork,
}

impl Unsolvable {
    pub const ALL: [Unsolvable; 5] =
        [Self::NoBattle, Self::Player, Self::Loops, Self::TooManyStates, Self::TooMuchWork];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// What was found so far is kept, so the same call gets further next time.
    Paused,
    Failed(Unsolvable),
}

impl From<Unsolvable> for Halt {
    fn from(reason: Unsolvable) -> Halt {
        Halt::Failed(reason)
    }
}

/// Only finished work is charged, so the totals are the same however often a search pauses.
#[derive(Debug, Default)]
pub struct Meter {
    spent: Cell<u64>,
    pause_at: Cell<Option<u64>>,
    states: Cell<u64>,
    /// How many of a task's steps are done, and how many it has.
    steps: Cell<(u64, u64)>,
}

impl Meter {
    /// In the units of [`crate::sweep::Job::work`].
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn charge(&self, work: u64) {
        self.spent.set(self.spent.get() + work);
    }

    pub fn states(&self) -> u64 {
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
    pub fn check(&self) -> Result<(), Halt> {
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
    pub fn within<T>(&self, work: u64, search: impl FnOnce() -> T) -> T {
        let before = self.pause_at.replace(Some(self.spent().saturating_add(work)));
        let result = search();
        self.pause_at.set(before);
        result
    }

    pub fn expect_steps(&self, steps: usize) {
        self.steps.set((0, steps as u64));
    }

    pub fn finish_step(&self) {
        let (done, all) = self.steps.get();
        self.steps.set((done + 1, all));
    }

    /// Tries again after each pause, until there is an answer or a failure.
    pub async fn persist<T>(&self, mut attempt: impl FnMut() -> Result<T, Halt>) -> Result<T, Unsolvable> {
        poll_fn(|_| match self.check().and_then(|()| attempt()) {
            Ok(answer) => Poll::Ready(Ok(answer)),
            Err(Halt::Failed(reason)) => Poll::Ready(Err(reason)),
            Err(Halt::Paused) => Poll::Pending,
        })
        .await
    }
}

/// A search that runs for a budget at a time. `async` only keeps its place: nothing here waits on anything.
pub struct Task<T> {
    meter: Rc<Meter>,
    search: Pin<Box<dyn Future<Output = T>>>,
}

impl<T> Task<T> {
    pub fn new(meter: Rc<Meter>, search: impl Future<Output = T> + 'static) -> Task<T> {
        Task { meter, search: Box::pin(search) }
    }

    /// `None` if about this much work did not finish it. A finished task is not resumed.
    pub fn resume(&mut self, work: u64) -> Option<T> {
        self.meter.pause_at.set(Some(self.meter.spent().saturating_add(work.max(1))));
        match self.search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => Some(answer),
            Poll::Pending => None,
        }
    }

    pub fn spent(&self) -> u64 {
        self.meter.spent()
    }

    /// In per mille. How far a solve must go is unknown, so the step under way counts by its share of the cap.
    pub fn progress(&self) -> u32 {
        let (done, all) = self.meter.steps.get();
        ((1000 * done + 1000 * self.meter.states() / limits::STATES) / all.max(1)).min(999) as u32
    }
}
