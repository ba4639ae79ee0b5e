//! A lesson in progress inside a lab. It replaces the reader's own settings, and restores them when it ends.

use super::{Lesson, Response};
use crate::Session;
use crate::settings::Settings;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;

pub struct Attempt {
    pub lesson: Lesson,
    /// Its `changes` are those of the last reveal or link. The session's settings hold the live ones.
    pub response: Response,
    /// What the reader had before the lesson, to give back after it.
    own: Settings,
    own_pin: Option<Inputs>,
}

impl Attempt {
    pub(crate) fn hides_verdict(&self) -> bool {
        self.response.hides_verdict(&self.lesson)
    }
}

impl Session {
    /// The reader's own settings, even while a lesson stands in for them.
    pub fn own_settings(&mut self) -> &mut Settings {
        self.attempt.as_mut().map_or(&mut self.settings, |attempt| &mut attempt.own)
    }

    /// [`Session::own_settings`], to read.
    pub fn own(&self) -> &Settings {
        self.attempt.as_ref().map_or(&self.settings, |attempt| &attempt.own)
    }

    pub fn begin_lesson(&mut self, lesson: Lesson) {
        self.end_lesson();
        let own = self.settings.clone();
        let start: Pairs = [own.preset(), lesson.start.clone()].concat();
        self.settings.start_from(&start);
        self.settings.forget_undo();
        let own_pin = self.pinned.take();
        self.attempt = Some(Attempt { lesson, response: Response::default(), own, own_pin });
    }

    pub fn reveal(&mut self) {
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.lesson.has_reveal()) {
            attempt.response.reveal(&attempt.lesson);
            self.settings.reset();
            self.settings.apply(&attempt.response.changes);
        }
    }

    /// The answer to a number question, for as long as the result on screen is that of its reveal.
    pub fn right_number(&self) -> Option<f64> {
        let lesson = &self.attempt.as_ref()?.lesson;
        let mut revealed = self.settings.clone();
        revealed.reset();
        revealed.apply(lesson.reveal());
        lesson.right_number(&self.current().filter(|current| current.inputs == *revealed.inputs())?.report)
    }

    /// Whether the result on screen belongs to the current settings and meets every goal.
    pub fn challenge_met(&self) -> bool {
        let Some(attempt) = &self.attempt else { return false };
        self.up_to_date().is_some_and(|current| attempt.lesson.is_met_by(&current.report))
    }

    pub fn end_lesson(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            self.settings = attempt.own;
            self.pinned = attempt.own_pin;
        }
    }
}
