//! Computes a lesson's results without showing a lab. Heavy jobs are left for the caller to run.

use crate::answer::settings_at;
use crate::library::Library;
use ashlab_engine::sweep::{Job, Tally};
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_session::lesson::Lesson;
use ashlab_session::settings::Settings;
use ashlab_session::{Computed, Session};
use std::rc::Rc;
use std::task::Poll;

/// `None` for settings that cannot be run.
type Evaluation = Option<Rc<Computed>>;

/// While an answer is pending, run [`Evaluator::pending_job`], deliver it, and ask again.
#[derive(Default)]
pub struct Evaluator {
    session: Option<Session>,
}

impl Evaluator {
    /// The answer to a number question. `None` if the report has no such number.
    pub(crate) fn right_number(&mut self, lesson: &Lesson, library: &Library) -> Poll<Option<f64>> {
        let settings = library.settings_after(lesson.lab, &[&lesson.start, lesson.reveal()]);
        self.poll(settings).map(|result| lesson.right_number(&result?.report))
    }

    /// Whether these knob positions meet a challenge. `None` if the lab cannot run them.
    pub(crate) fn meets(&mut self, lesson: &Lesson, positions: &Pairs, library: &Library) -> Poll<Option<bool>> {
        self.poll(settings_at(lesson, positions, library)).map(|result| Some(lesson.is_met_by(&result?.report)))
    }

    fn poll(&mut self, settings: Result<Settings>) -> Poll<Evaluation> {
        let Ok(settings) = settings else { return Poll::Ready(None) };
        self.session.take_if(|session| session.lab().id != settings.lab.id);
        let is_new = self.session.as_ref().is_none_or(|session| session.settings.inputs() != settings.inputs());
        let session = self.session.get_or_insert_with(|| Session::new(settings.clone()));
        if is_new {
            session.settings = settings;
            session.update();
        }
        match (session.up_to_date().filter(|_| !session.awaits_follow_up()), session.pending_job()) {
            (None, Some(_)) if session.conflict.is_none() => Poll::Pending,
            (result, _) => Poll::Ready(result.cloned()),
        }
    }

    pub fn pending_job(&self) -> Option<&Job> {
        self.session.as_ref()?.pending_job()
    }

    pub fn deliver(&mut self, job: Job, tally: Tally) {
        if let Some(session) = &mut self.session {
            session.deliver(job, tally);
        }
    }
}
