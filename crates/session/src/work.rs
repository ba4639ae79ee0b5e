//! What a session needs computed, and what it does with each tally. [`crate::schedule`] decides when a job runs.

use super::schedule::run_inline;
use super::{Computed, OnDemand, Session};
use ashlab_analysis::compare::Comparison;
use ashlab_analysis::examples::Examples;
use ashlab_analysis::plan::{Plan, Progress};
use ashlab_charts::Canvas;
use ashlab_charts::markup::Node;
use ashlab_engine::sweep::{GridSweep, Job, Tally};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_labs::SELECTED_CELL;
use ashlab_labs::fallback::{Fallback, Planned};
use ashlab_labs::sketch;
use ashlab_labs::view::Outcome;
use ashlab_schema::{Error, Result};
use ashlab_text::Lang;
use std::rc::Rc;

mod extras;
mod unread;

/// A result, its ghost and a rerun can each need a tally.
const KEPT_TALLIES: usize = 3;
/// Tallies with more counters than this take a while even to read.
const LARGE_COUNTERS: usize = 150_000;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Current,
    Ghost,
    Comparison,
    Recheck,
    Examples,
    Centring,
    FollowUp,
    Sample,
}

enum Finished {
    Shown(Rc<dyn Outcome>),
    Compared(Comparison),
    Examples(Box<Examples>),
    Centred(Option<Pairs>),
    /// The current result has been filled in.
    Completed,
}

/// The next step of a plan, as the scheduler sees it.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub job: &'a Job,
    /// Whether reading the plan's tallies is slow, however small this job is.
    pub is_large: bool,
}

pub(super) struct Pending {
    purpose: Purpose,
    plan: Plan<Finished>,
    /// The inputs of the plan's first stage.
    inputs: Inputs,
    fallback: Option<Fallback>,
    subject: Option<GridSweep>,
    /// Summed over the stages so far, this one included.
    counters: usize,
}

impl Pending {
    fn new(purpose: Purpose, mut plan: Plan<Finished>, inputs: Inputs) -> Pending {
        Pending { purpose, subject: plan.subject.take(), counters: plan.job.counters(), plan, inputs, fallback: None }
    }

    fn of_lab(purpose: Purpose, Planned { plan, fallback }: Planned, inputs: Inputs) -> Pending {
        Pending { fallback, ..Pending::new(purpose, plan.map(Finished::Shown), inputs) }
    }

    fn is_large(&self) -> bool {
        self.counters > LARGE_COUNTERS
    }
}

impl Session {
    /// Call after the settings change. A job that is too slow to run inline is left in [`Session::pending_job`].
    pub fn update(&mut self) {
        // A job that failed gets another try.
        self.tallies.retain(|(job, tally)| job.fault(tally).is_none());
        let inputs = self.settings.inputs();
        if let Some(current) = self.current.take_if(|current| current.is_result_of(inputs)) {
            self.current = Some(Rc::new(Rc::unwrap_or_clone(current).shown_as(inputs)));
            self.pending = None;
            self.conflict = None;
            return run_inline(self);
        }
        (self.pending, self.conflict) = match self.plan(Purpose::Current, self.settings.inputs().clone()) {
            Ok(pending) => (Some(pending), None),
            Err(error) => (None, Some(error)),
        };
        if self.has_unread_deck() {
            self.current = None;
        }
        run_inline(self);
    }

    /// Gives up the pending job, and whatever asked for it. The next update starts afresh.
    pub(crate) fn cancel(&mut self) {
        match self.pending.take().map(|pending| pending.purpose) {
            Some(Purpose::Recheck) => self.recheck = OnDemand::Unwanted,
            Some(Purpose::Ghost | Purpose::Comparison) => {
                self.pinned = None;
                self.comparison = OnDemand::Unwanted;
                self.recheck = OnDemand::Unwanted;
            }
            Some(Purpose::Examples) => {
                self.settings.reset_knobs(&[SELECTED_CELL.path]);
                self.update();
            }
            Some(Purpose::Sample) => self.sample = self.sample_inputs().map(|inputs| (inputs, None)),
            Some(Purpose::Current | Purpose::Centring | Purpose::FollowUp) | None => {}
        }
    }

    /// The job that must be run and delivered next.
    pub fn pending_job(&self) -> Option<&Job> {
        self.pending.as_ref().map(|pending| &pending.plan.job)
    }

    /// The cells that are known so far, while the current result waits for the rest.
    pub fn sketch(&self, lang: Lang, canvas: &Canvas) -> Option<Node> {
        let pending = self.pending.as_ref().filter(|pending| pending.purpose == Purpose::Current)?;
        sketch::draw(&pending.plan.job, &self.context(lang), canvas)
    }

    /// The result whose follow-up is the pending job, if it is.
    pub(crate) fn following_up(&self) -> Option<Rc<Computed>> {
        self.current
            .clone()
            .filter(|_| self.pending.as_ref().is_some_and(|pending| pending.purpose == Purpose::FollowUp))
    }

    /// Takes a finished job. One that is no longer pending changes nothing that is shown.
    pub fn deliver(&mut self, job: Job, tally: Tally) {
        self.tallies.insert(0, (job, tally));
        run_inline(self);
    }

    /// Looks for the boundary before anything else. [`Session::take_centring`] gives what it finds.
    pub(crate) fn ask_centring(&mut self) {
        let plan = self.plan_centring().map(Finished::Centred);
        self.pending = Some(Pending::new(Purpose::Centring, plan, self.settings.inputs().clone()));
        run_inline(self);
    }

    /// Once the search has ended: the knobs to set, or `None` if it found no boundary. Update after it.
    pub(crate) fn take_centring(&mut self) -> Option<Option<Pairs>> {
        self.centring.take()
    }

    fn plan(&self, purpose: Purpose, inputs: Inputs) -> Result<Pending> {
        Ok(Pending::of_lab(purpose, self.lab().plan_with_fallback(&inputs)?, inputs))
    }

    /// The stage whose job is needed next. Stages whose tally is already known are finished on the way.
    pub(crate) fn next_stage(&mut self) -> Option<Stage<'_>> {
        // What the search found changes the settings, so anything planned before it is taken would be wasted.
        while self.centring.is_none() {
            self.pending = self.pending.take().or_else(|| self.plan_extra());
            let job = self.pending_job()?;
            let Some(at) = self.tallies.iter().position(|(known, _)| known == job) else {
                return self
                    .pending
                    .as_ref()
                    .map(|pending| Stage { job: &pending.plan.job, is_large: pending.is_large() });
            };
            let (_, tally) = self.tallies.remove(at);
            self.complete_stage(tally);
        }
        None
    }

    /// Takes the tally of the pending job.
    pub(crate) fn complete_stage(&mut self, tally: Tally) {
        let Some(pending) = self.pending.take() else { return };
        let is_search = matches!(pending.purpose, Purpose::Examples | Purpose::Centring);
        let job = &pending.plan.job;
        let reusable = (!is_search && job.units() > 0).then(|| job.clone());
        self.finish_stage(pending, &tally);
        if let Some(job) = reusable {
            self.tallies.insert(0, (job, tally));
        }
    }

    /// Call once no more stages can be finished, since a later one may need an older tally.
    pub(crate) fn trim_tallies(&mut self) {
        self.tallies.truncate(KEPT_TALLIES);
    }

    fn finish_stage(&mut self, pending: Pending, tally: &Tally) {
        let is_large = pending.is_large();
        let Pending { purpose, plan, inputs, fallback, subject, counters } = pending;
        let is_probe = plan.job.is_probe();
        match plan.finish(tally) {
            Progress::Done(Finished::Shown(outcome)) => {
                self.accept(
                    purpose,
                    Rc::new(Computed { fallback, ..Computed::new(outcome, inputs, subject, is_large) }),
                );
            }
            Progress::Done(Finished::Compared(comparison)) => self.comparison = OnDemand::Ready(comparison),
            Progress::Done(Finished::Examples(examples)) => self.examples = Some(*examples),
            Progress::Done(Finished::Centred(pairs)) => self.centring = Some(pairs),
            Progress::Done(Finished::Completed) => self.refresh_current(),
            Progress::Failed(error) => self.fail(purpose, inputs, fallback, error),
            Progress::Next(mut plan) => {
                // A probe comes before the stage that knows the subject.
                let subject = subject.or_else(|| plan.subject.take().filter(|_| is_probe));
                let counters = counters + plan.job.counters();
                self.pending = Some(Pending { purpose, plan: *plan, inputs, fallback, subject, counters });
            }
        }
    }

    /// A result that could not be solved goes on to its fallback, unless that is what was `tried`.
    fn fail(&mut self, purpose: Purpose, inputs: Inputs, tried: Option<Fallback>, error: Error) {
        if matches!(purpose, Purpose::Current | Purpose::Ghost)
            && let Ok(planned) = self.lab().fall_back(&inputs, error.clone())
            && planned.fallback != tried
        {
            self.pending = Some(Pending::of_lab(purpose, planned, inputs));
            return;
        }
        match purpose {
            Purpose::Sample => self.sample = Some((inputs, None)),
            Purpose::Current => self.conflict = Some(error),
            Purpose::Ghost => self.unsolvable_ghost = Some(inputs),
            Purpose::Comparison => self.comparison = OnDemand::TooHeavy,
            Purpose::Recheck => self.recheck = OnDemand::TooHeavy,
            Purpose::Centring => self.centring = Some(None),
            // Their plans turn a failure into a result.
            Purpose::Examples | Purpose::FollowUp => {}
        }
    }

    /// Rebuilds the current result, whose report was cached before its follow-up finished.
    fn refresh_current(&mut self) {
        let Some(before) = self.current.take() else { return };
        let Computed { outcome, inputs, fallback, subject, is_large, .. } = Rc::unwrap_or_clone(before);
        let now = Rc::new(Computed { fallback, ..Computed::new(outcome, inputs, subject, is_large) });
        if self.ghost.as_ref().is_some_and(|ghost| ghost.inputs == now.inputs) {
            self.ghost = Some(now.clone());
        }
        self.current = Some(now);
    }

    fn accept(&mut self, purpose: Purpose, computed: Rc<Computed>) {
        if purpose == Purpose::Sample {
            return self.sample = Some((computed.inputs.clone(), Some(computed)));
        }
        if purpose == Purpose::Recheck {
            return self.recheck = OnDemand::Ready(computed);
        }
        // A lab opened on settings that conflict shows its start rather than nothing.
        if purpose == Purpose::Current || self.current.is_none() && !self.has_unread_deck() {
            let before = self.current.replace(computed.clone());
            if before.is_none_or(|before| before.subject != computed.subject || !before.has_same_report(&computed)) {
                let differs = self.pinned.is_some() && computed.subject.is_some();
                self.comparison = if differs { OnDemand::Wanted } else { OnDemand::Unwanted };
                self.recheck = OnDemand::Unwanted;
            }
        }
        if self.ghost_inputs().as_ref() == Some(&computed.inputs) {
            self.ghost = Some(computed);
        }
    }
}
