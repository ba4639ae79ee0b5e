//! A lesson in progress. It stands in for the reader's own settings, and gives them back.

use super::{Goal, Lesson, Task};
use crate::Session;
use crate::settings::Settings;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;

pub struct Attempt {
    pub lesson: Lesson,
    pub prediction: Option<usize>,
    /// A number, as it was typed.
    pub guess: String,
    pub revealed: bool,
    /// What the reader had before the lesson, to give back after it.
    own: Settings,
    own_pin: Option<Inputs>,
}

impl Attempt {
    pub fn hides_verdict(&self) -> bool {
        !self.revealed && self.lesson.hides_verdict()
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
        self.attempt = Some(Attempt { lesson, prediction: None, guess: String::new(), revealed: false, own, own_pin });
    }

    pub fn reveal(&mut self) {
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.lesson.has_reveal()) {
            self.settings.reset();
            self.settings.apply(attempt.lesson.reveal());
            attempt.revealed = true;
        }
    }

    /// The answer to a number question, for as long as the result on screen is that of its reveal.
    pub fn right_number(&self) -> Option<i64> {
        let Task::Number { question, reveal } = &self.attempt.as_ref()?.lesson.task else { return None };
        let mut revealed = self.settings.clone();
        revealed.reset();
        revealed.apply(reveal);
        question.answer(&self.current().filter(|current| current.inputs == *revealed.inputs())?.report)
    }

    /// Whether the result on screen belongs to the current settings and meets every goal.
    pub fn challenge_met(&self) -> bool {
        let (Some(attempt), Some(current)) = (&self.attempt, self.up_to_date()) else { return false };
        let Task::Challenge { goals } = &attempt.lesson.task else { return false };
        Goal::all_met(goals, &current.report)
    }

    pub fn end_lesson(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            (self.settings, self.pinned) = (attempt.own, attempt.own_pin);
        }
    }
}
