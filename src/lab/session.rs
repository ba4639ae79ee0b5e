//! A lab in use: its settings, its last good result, and the work still owed. It knows no DOM and no threads.

use super::lesson::{Lesson, Task};
use super::settings::Settings;
use super::view::{Context, Outcome};
use super::{Lab, LabPlan};
use crate::input::link::Pairs;
use crate::input::overrides::Docs;
use crate::model::Error;
use crate::sweep::{Job, Tally};
use crate::text::{Lang, shell};
use serde_json::Value;
use std::rc::Rc;

/// About a third of a frame on a slow laptop. Anything heavier is left for the caller to run.
const INSTANT_WORK: u64 = 1_500_000;

pub struct Computed {
    pub outcome: Rc<dyn Outcome>,
    pub report: Value,
    pub docs: Docs,
}

struct Pending {
    plan: LabPlan,
    docs: Docs,
    /// Whether it is only wanted as the ghost.
    for_ghost: bool,
}

pub struct Attempt {
    pub lesson: Lesson,
    pub prediction: Option<usize>,
    pub revealed: bool,
    /// What the reader had before the lesson, to give back after it.
    own: Settings,
}

pub struct Session {
    pub settings: Settings,
    /// Why the current settings, each good alone, cannot be run together.
    pub conflict: Option<Error>,
    pub attempt: Option<Attempt>,
    current: Option<Rc<Computed>>,
    start: Option<Rc<Computed>>,
    pending: Option<Pending>,
    /// Many knobs change only how a tally is read, so the last one is kept.
    tallied: Option<(Job, Tally)>,
}

impl Session {
    pub fn new(settings: Settings) -> Session {
        Session { settings, conflict: None, attempt: None, current: None, start: None, pending: None, tallied: None }
    }

    pub fn lab(&self) -> &'static Lab {
        self.settings.lab
    }

    /// Call after the settings change. Does whatever is quick; see [`Session::owed`] for the rest.
    pub fn update(&mut self) {
        let docs = self.settings.docs();
        self.conflict = match self.lab().plan(docs) {
            Ok(plan) => {
                self.pending = Some(Pending { plan, docs: docs.clone(), for_ghost: false });
                None
            }
            Err(error) => Some(error),
        };
        self.advance();
    }

    /// The job that stands between the settings and their result, and the documents that plan it.
    pub fn owed(&self) -> Option<(&Job, &Docs)> {
        self.pending.as_ref().map(|pending| (&pending.plan.job, &pending.docs))
    }

    /// Takes a finished job. One that is no longer owed changes nothing that is shown.
    pub fn deliver(&mut self, job: Job, tally: Tally) {
        self.tallied = Some((job, tally));
        self.advance();
    }

    fn advance(&mut self) {
        while let Some(pending) = self.pending.take().or_else(|| self.plan_ghost()) {
            let known = self.tallied.as_ref().filter(|(job, _)| *job == pending.plan.job);
            if known.is_none() && pending.plan.job.work() > INSTANT_WORK {
                self.pending = Some(pending);
                return;
            }
            let Pending { plan, docs, for_ghost } = pending;
            let outcome = match known {
                Some((_, tally)) => plan.finish(tally),
                None => plan.run(),
            };
            let computed = Rc::new(Computed { report: outcome.report(), outcome, docs });
            if computed.docs == *self.settings.start() {
                self.start = Some(computed.clone());
            }
            // A lab opened on settings that conflict shows its start rather than nothing.
            if !for_ghost || self.current.is_none() {
                self.current = Some(computed);
            }
        }
    }

    fn plan_ghost(&self) -> Option<Pending> {
        let docs = self.settings.start();
        if self.start.as_ref().is_some_and(|start| start.docs == *docs) {
            return None;
        }
        Some(Pending { plan: self.lab().plan(docs).ok()?, docs: docs.clone(), for_ghost: true })
    }

    /// The last good result.
    pub fn current(&self) -> Option<&Rc<Computed>> {
        self.current.as_ref()
    }

    pub fn context(&self, lang: Lang) -> Context<'_> {
        let differs =
            |start: &&Rc<Computed>| self.current.as_ref().is_some_and(|current| current.report != start.report);
        let ghost = self.start.as_ref().filter(differs).map(|start| &*start.outcome);
        let ghost_name = if self.settings.has_preset() { shell::GHOST_PRESET } else { shell::GHOST_BOOK };
        Context { lang, docs: self.settings.docs(), ghost, ghost_name }
    }

    /// The reader's own settings, even while a lesson stands in for them.
    pub fn own_settings(&mut self) -> &mut Settings {
        self.attempt.as_mut().map_or(&mut self.settings, |attempt| &mut attempt.own)
    }

    pub fn begin_lesson(&mut self, lesson: Lesson) {
        self.end_lesson();
        let own = self.settings.clone();
        let start: Pairs = [own.preset(), lesson.start.clone()].concat();
        self.settings.start_from(&start);
        self.attempt = Some(Attempt { lesson, prediction: None, revealed: false, own });
    }

    pub fn reveal(&mut self) {
        if let Some(Attempt { lesson: Lesson { task: Task::Predict { reveal, .. }, .. }, revealed, .. }) =
            &mut self.attempt
        {
            self.settings.reset();
            self.settings.apply(reveal);
            *revealed = true;
        }
    }

    /// Whether the result on screen belongs to the current settings and meets every goal.
    pub fn challenge_met(&self) -> bool {
        let (Some(attempt), Some(current)) = (&self.attempt, &self.current) else { return false };
        let Task::Challenge { goals } = &attempt.lesson.task else { return false };
        current.docs == *self.settings.docs() && goals.iter().all(|goal| goal.is_met(&current.report))
    }

    pub fn end_lesson(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            self.settings = attempt.own;
        }
    }
}
