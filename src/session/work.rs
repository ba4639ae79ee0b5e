//! From settings to a result: plan, run what is quick, and leave the rest for the caller.

use super::{Computed, OnDemand, Session};
use crate::analysis::compare::{self, Comparison};
use crate::analysis::plan::{Plan, Progress};
use crate::input::overrides::Inputs;
use crate::lab::view::Outcome;
use crate::schema::{Problem, Result};
use ashlab_engine::player;
use ashlab_engine::sweep::{GridSweep, Job, Tally};
use std::rc::Rc;

mod extras;

/// About half a frame. Anything heavier is left for the caller to run.
const INSTANT_WORK: u64 = 1_500_000;
/// A result, its ghost and a rerun can each need a tally.
const KEPT_TALLIES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Current,
    Ghost,
    Comparison,
    Recheck,
}

enum Finished {
    Shown(Rc<dyn Outcome>),
    Compared(Comparison),
}

pub(super) struct Pending {
    purpose: Purpose,
    plan: Plan<Finished>,
    /// Those of the first step, where a plan takes several.
    docs: Inputs,
    subject: Option<GridSweep>,
}

impl Session {
    /// Call after the settings change. Does whatever is quick; see [`Session::pending_job`] for the rest.
    pub fn update(&mut self) {
        (self.pending, self.conflict) = match self.plan(Purpose::Current, self.settings.docs().clone()) {
            Ok(pending) => (Some(pending), None),
            Err(error) => (None, Some(error)),
        };
        self.advance();
    }

    /// Gives up the pending job, and whatever asked for it. The next update starts afresh.
    pub fn cancel(&mut self) {
        match self.pending.take().map(|pending| pending.purpose) {
            Some(Purpose::Recheck) => self.recheck = OnDemand::Unwanted,
            Some(Purpose::Ghost | Purpose::Comparison) => {
                (self.pinned, self.comparison, self.recheck) = (None, OnDemand::Unwanted, OnDemand::Unwanted);
            }
            Some(Purpose::Current) | None => {}
        }
    }

    /// The job that stands between the settings and their result.
    pub fn pending_job(&self) -> Option<&Job> {
        self.pending.as_ref().map(|pending| &pending.plan.job)
    }

    /// Takes a finished job. One that is no longer pending changes nothing that is shown.
    pub fn deliver(&mut self, job: Job, tally: Tally) {
        self.keep(job, tally);
        self.advance();
    }

    fn keep(&mut self, job: Job, tally: Tally) {
        self.tallies.truncate(KEPT_TALLIES - 1);
        self.tallies.insert(0, (job, tally));
    }

    fn plan(&self, purpose: Purpose, docs: Inputs) -> Result<Pending> {
        let subject = |docs| self.lab().plan(docs)?.subject.ok_or_else(|| Problem::Missing.at("seeds"));
        let mut plan = match self.ghost_docs().filter(|_| purpose == Purpose::Comparison) {
            Some(pinned) => compare::plan(&subject(&pinned)?, subject(&docs)?)?.map(Finished::Compared),
            None => self.lab().plan(&docs)?.map(Finished::Shown),
        };
        Ok(Pending { purpose, subject: plan.subject.take(), plan, docs })
    }

    fn advance(&mut self) {
        while let Some(pending) = self.pending.take().or_else(|| self.plan_extra()) {
            let (job, known) = (&pending.plan.job, self.tallies.iter().position(|(job, _)| *job == pending.plan.job));
            match known {
                Some(at) => self.tallies.swap(0, at),
                None if job.work() > INSTANT_WORK => return self.pending = Some(pending),
                None => self.keep(job.clone(), job.run_all()),
            }
            let Pending { purpose, plan, docs, subject } = pending;
            let step = plan.finish(&self.tallies[0].1);
            match step {
                Progress::Done(Finished::Shown(outcome)) => {
                    let can_loop = subject
                        .as_ref()
                        .and_then(|subject| subject.system().fight())
                        .is_some_and(|fight| player::can_loop(&fight.game));
                    self.accept(
                        purpose,
                        Rc::new(Computed { report: outcome.report(), outcome, docs, subject, can_loop }),
                    );
                }
                Progress::Done(Finished::Compared(comparison)) => self.comparison = OnDemand::Ready(comparison),
                Progress::Next(plan) => self.pending = Some(Pending { purpose, plan: *plan, docs, subject }),
            }
        }
    }

    fn accept(&mut self, purpose: Purpose, computed: Rc<Computed>) {
        if purpose == Purpose::Recheck {
            return self.recheck = OnDemand::Ready(computed);
        }
        // A lab opened on settings that conflict shows its start rather than nothing.
        if purpose == Purpose::Current || self.current.is_none() {
            let before = self.current.replace(computed.clone());
            if before.is_none_or(|before| before.subject != computed.subject || before.report != computed.report) {
                let differs = self.pinned.is_some() && computed.subject.is_some();
                (self.comparison, self.recheck) =
                    (if differs { OnDemand::Wanted } else { OnDemand::Unwanted }, OnDemand::Unwanted);
            }
        }
        if self.ghost_docs().as_ref() == Some(&computed.docs) {
            self.ghost = Some(computed);
        }
    }
}
