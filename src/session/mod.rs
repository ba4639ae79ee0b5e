//! A lab in use: its settings, its last good result, and the work still owed. It knows no DOM and no threads.

mod centre;
mod checks;
pub mod editing;
pub mod lesson;
pub mod parts;
pub mod settings;
pub mod shelf;

use crate::analysis::compare::Comparison;
use crate::input::overrides::Inputs;
use crate::lab::view::{Context, Outcome, Tone, View};
use crate::lab::{Lab, LabPlan, Request, Step};
use crate::schema::seeds::{FRESH, FRESH_FROM};
use crate::schema::{Error, Notice, Result, limits, player};
use crate::sweep::{GridSweep, Job, Tally};
use crate::text::{Lang, errors, shell};
use lesson::Attempt;
use serde_json::Value;
use settings::Settings;
use std::rc::Rc;

/// About half a frame. Anything heavier is left for the caller to run.
const INSTANT_WORK: u64 = 1_500_000;
/// A result, its ghost and a rerun can each need a tally.
const KEPT_TALLIES: usize = 3;
/// The knobs that choose seeds, in any lab.
const SEED_KNOBS: [&str; 5] = [FRESH.path, FRESH_FROM.path, "seeds", "seedPool", "cellsPerScan"];
const RECHECK_SEEDS: usize = 10_000;
/// Past every seed that the seed control offers.
const RECHECK_FROM: u32 = 4_000_001;

pub struct Computed {
    pub outcome: Rc<dyn Outcome>,
    pub report: Value,
    pub docs: Inputs,
    pub subject: Option<GridSweep>,
    can_loop: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Current,
    Ghost,
    Comparison,
    Recheck,
}

struct Pending {
    purpose: Purpose,
    plan: LabPlan,
    request: Request,
    /// Those of the first step, where a plan takes several.
    docs: Inputs,
    subject: Option<GridSweep>,
}

/// Something that a reader asked for about the current result.
#[derive(Default)]
pub enum OnDemand<T> {
    #[default]
    Unwanted,
    Wanted,
    TooHeavy,
    Ready(T),
}

pub struct Session {
    pub settings: Settings,
    /// Why the current settings, each good alone, cannot be run together.
    pub conflict: Option<Error>,
    pub attempt: Option<Attempt>,
    pub pinned: Option<Inputs>,
    pub comparison: OnDemand<Comparison>,
    /// The same settings on many fresh seeds.
    pub recheck: OnDemand<Rc<Computed>>,
    current: Option<Rc<Computed>>,
    ghost: Option<Rc<Computed>>,
    pending: Option<Box<Pending>>,
    /// Many knobs change only how a tally is read.
    tallies: Vec<(Job, Tally)>,
}

impl Session {
    pub fn new(settings: Settings) -> Session {
        let (conflict, attempt, pinned, comparison, recheck, current, ghost, pending, tallies) = Default::default();
        Session { settings, conflict, attempt, pinned, comparison, recheck, current, ghost, pending, tallies }
    }

    pub fn lab(&self) -> &'static Lab {
        self.settings.lab
    }

    /// Call after the settings change. Does whatever is quick; see [`Session::owed`] for the rest.
    pub fn update(&mut self) {
        self.conflict =
            self.plan(Purpose::Current, self.settings.docs().clone()).map(|plan| self.pending = Some(plan)).err();
        self.advance();
    }

    /// Pins the current result, or lets go of the pinned one.
    pub fn toggle_pin(&mut self) {
        self.pinned = self.current.as_ref().filter(|_| self.pinned.is_none()).map(|current| current.docs.clone());
        self.comparison = OnDemand::Unwanted;
        self.update();
    }

    pub fn ask_recheck(&mut self) {
        self.recheck = OnDemand::Wanted;
        self.advance();
    }

    /// The job that stands between the settings and their result, and what plans it.
    pub fn owed(&self) -> Option<(&Job, &Request)> {
        self.pending.as_ref().map(|pending| (&pending.plan.job, &pending.request))
    }

    /// Takes a finished job. One that is no longer owed changes nothing that is shown.
    pub fn deliver(&mut self, job: Job, tally: Tally) {
        self.keep(job, tally);
        self.advance();
    }

    fn keep(&mut self, job: Job, tally: Tally) {
        self.tallies.truncate(KEPT_TALLIES - 1);
        self.tallies.insert(0, (job, tally));
    }

    fn plan(&self, purpose: Purpose, docs: Inputs) -> Result<Box<Pending>> {
        let request =
            Request { docs: docs.clone(), pinned: self.ghost_docs().filter(|_| purpose == Purpose::Comparison) };
        let mut plan = self.lab().plan_request(&request)?;
        Ok(Box::new(Pending { purpose, subject: plan.subject.take(), plan, request, docs }))
    }

    fn advance(&mut self) {
        while let Some(pending) = self.pending.take().or_else(|| self.plan_extra()) {
            let (job, known) = (&pending.plan.job, self.tallies.iter().position(|(job, _)| *job == pending.plan.job));
            match known {
                Some(at) => self.tallies.swap(0, at),
                None if job.work() > INSTANT_WORK => return self.pending = Some(pending),
                None => self.keep(job.clone(), job.run_all()),
            }
            let Pending { purpose, plan, mut request, docs, subject } = *pending;
            let step = plan.finish(&self.tallies[0].1);
            match step {
                Step::Done(outcome) => {
                    let can_loop = subject.as_ref().is_some_and(|subject| player::can_loop(&subject.game));
                    self.accept(
                        purpose,
                        Rc::new(Computed { report: outcome.report(), outcome, docs, subject, can_loop }),
                    );
                }
                Step::Compared(comparison) => self.comparison = OnDemand::Ready(comparison),
                Step::Next(config) => {
                    request.docs.config = config;
                    match self.lab().plan_request(&request) {
                        Ok(plan) => self.pending = Some(Box::new(Pending { purpose, plan, request, docs, subject })),
                        Err(error) => return self.conflict = Some(error),
                    }
                }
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

    /// The pinned settings on the current seeds, or else the starting ones. Those say nothing about other cards.
    fn ghost_docs(&self) -> Option<Inputs> {
        let (Some(mut pinned), Some(current)) = (self.pinned.clone(), &self.current) else {
            return (self.current.is_none() || !self.settings.is_changed("cards"))
                .then(|| self.settings.start().clone());
        };
        for key in
            SEED_KNOBS.into_iter().filter(|&key| self.pinned.iter().any(|docs| docs.get(key) != current.docs.get(key)))
        {
            pinned.put(key, current.docs.get(key).clone());
        }
        Some(pinned)
    }

    fn plan_extra(&mut self) -> Option<Box<Pending>> {
        let wanted = self.ghost_docs();
        self.ghost = self.ghost.take().filter(|ghost| Some(&ghost.docs) == wanted.as_ref());
        if let Some(Ok(pending)) = wanted.filter(|_| self.ghost.is_none()).map(|docs| self.plan(Purpose::Ghost, docs)) {
            return Some(pending);
        }
        let current = self.current.clone()?;
        if matches!(self.comparison, OnDemand::Wanted) {
            match self.plan(Purpose::Comparison, current.docs.clone()) {
                Ok(pending) => return Some(pending),
                Err(_) => self.comparison = OnDemand::TooHeavy,
            }
        }
        let seeds = current.subject.as_ref().filter(|_| matches!(self.recheck, OnDemand::Wanted))?.seeds.count();
        let (mut docs, mut count) = (current.docs.clone(), (10 * seeds).clamp(RECHECK_SEEDS, limits::SEEDS));
        docs.put(FRESH_FROM.path, RECHECK_FROM.into());
        while count >= seeds {
            docs.put(FRESH.path, count.into());
            match self.plan(Purpose::Recheck, docs.clone()) {
                Ok(pending) => return Some(pending),
                Err(_) => count /= 4,
            }
        }
        self.recheck = OnDemand::TooHeavy;
        None
    }

    /// The last good result.
    pub fn current(&self) -> Option<&Rc<Computed>> {
        self.current.as_ref()
    }

    pub fn context(&self, lang: Lang) -> Context<'_> {
        let differs =
            |ghost: &&Rc<Computed>| self.current.as_ref().is_some_and(|current| current.report != ghost.report);
        let ghost = self.ghost.as_ref().filter(differs).map(|ghost| &*ghost.outcome);
        let start_name = if self.settings.has_preset() { shell::GHOST_PRESET } else { shell::GHOST_BOOK };
        let ghost_name = if self.pinned.is_some() { shell::GHOST_PINNED } else { start_name };
        Context { lang, docs: self.settings.docs(), ghost, ghost_name }
    }

    pub fn view(&self, lang: Lang) -> View {
        let Some(current) = &self.current else { return View::default() };
        let mut view = current.outcome.view(&self.context(lang));
        if current.can_loop {
            view.note(Tone::Warning, errors::notice(lang, &Notice::TURN_CAPPED));
        }
        view
    }
}
