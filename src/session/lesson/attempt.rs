//! A lesson in progress. It stands in for the reader's own settings, and gives them back.

use super::{Lesson, Task};
use crate::input::link::Pairs;
use crate::input::overrides::Inputs;
use crate::session::Session;
use crate::session::settings::Settings;

pub struct Attempt {
    pub lesson: Lesson,
    pub prediction: Option<usize>,
    pub revealed: bool,
    /// What the reader had before the lesson, to give back after it.
    own: Settings,
    own_pin: Option<Inputs>,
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
        self.attempt = Some(Attempt { lesson, prediction: None, revealed: false, own, own_pin: self.pinned.take() });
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
        let (Some(attempt), Some(current)) = (&self.attempt, self.up_to_date()) else { return false };
        let Task::Challenge { goals } = &attempt.lesson.task else { return false };
        goals.iter().all(|goal| goal.is_met(&current.report))
    }

    pub fn end_lesson(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            (self.settings, self.pinned) = (attempt.own, attempt.own_pin);
        }
    }
}
