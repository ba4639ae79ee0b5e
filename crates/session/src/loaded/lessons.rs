//! Starting and ending lessons.

use super::LoadedLab;
use crate::Session;
use crate::effect::{Effect, Place};
use crate::lesson::Progress;
use ashlab_schema::{Error, Problem};

impl LoadedLab {
    pub(super) fn toggle_lesson_list(&mut self) {
        self.showing.lesson_list = !self.showing.lesson_list;
        self.effects.push(Effect::Show(Place::Lesson));
    }

    pub(super) fn begin_lesson(&mut self, position: usize) {
        let Some(lesson) = self.lessons.get(position).cloned() else { return };
        (self.showing.lesson_list, self.showing.tab) = (false, lesson.chart);
        self.replace(|session| session.begin_lesson(lesson));
        self.effects.push(Effect::Show(Place::Lesson));
    }

    pub(super) fn predict(&mut self, choice: usize) {
        if let Some(attempt) = self.session.attempt.as_mut().filter(|attempt| !attempt.revealed) {
            attempt.prediction = Some(choice);
        }
    }

    pub(super) fn guess(&mut self, text: String) {
        if let Some(attempt) = self.session.attempt.as_mut().filter(|attempt| !attempt.revealed) {
            attempt.guess = text;
        }
    }

    pub(super) fn end_lesson(&mut self) {
        self.replace(Session::end_lesson);
        self.effects.push(Effect::Show(Place::Lesson));
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        let attempt = self.session.attempt.as_ref()?;
        Some(Progress {
            lesson: attempt.lesson.id.clone(),
            changes: self.session.settings.changes(),
            prediction: attempt.prediction,
            guess: attempt.guess.clone(),
            revealed: attempt.revealed,
        })
    }

    pub(super) fn resume(&mut self, progress: &Progress) -> Vec<Error> {
        let Some(lesson) = progress.position_in(&self.lessons).map(|at| &self.lessons[at]) else {
            let known: Vec<&str> = self.lessons.iter().map(|lesson| lesson.id.as_str()).collect();
            return vec![Problem::unknown_name(&progress.lesson, &known).at("lesson")];
        };
        (self.showing.lesson_list, self.showing.tab) = (false, lesson.chart);
        self.session.begin_lesson(lesson.clone());
        if let Some(attempt) = &mut self.session.attempt {
            (attempt.prediction, attempt.revealed) = (progress.prediction, progress.revealed);
            attempt.guess.clone_from(&progress.guess);
        }
        self.session.settings.apply(&progress.changes)
    }
}
