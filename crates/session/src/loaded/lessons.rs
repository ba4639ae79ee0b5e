//! Starting and ending lessons.

use super::LoadedLab;
use crate::Session;
use crate::effect::{Effect, ScrollTarget};
use crate::lesson::{Answer, Progress, Response};
use ashlab_schema::{Error, Problem};

impl LoadedLab {
    pub(super) fn toggle_lesson_list(&mut self) {
        self.showing.lesson_list = !self.showing.lesson_list;
        self.effects.push(Effect::Show(ScrollTarget::Lesson));
    }

    pub(super) fn begin_lesson(&mut self, position: usize) {
        let Some(lesson) = self.lessons.get(position).cloned() else { return };
        self.showing.lesson_list = false;
        self.showing.tab = lesson.chart;
        self.replace(|session| session.begin_lesson(lesson));
        self.effects.push(Effect::Show(ScrollTarget::Lesson));
    }

    pub(super) fn predict(&mut self, choice: usize) {
        self.give(Some(Answer::Choice(choice)));
    }

    pub(super) fn guess(&mut self, text: String) {
        self.give(Answer::typed(text));
    }

    fn give(&mut self, answer: Option<Answer>) {
        if let Some(attempt) = &mut self.session.attempt {
            attempt.response.give(answer);
        }
    }

    pub(super) fn end_lesson(&mut self) {
        self.replace(Session::end_lesson);
        self.effects.push(Effect::Show(ScrollTarget::Lesson));
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        let attempt = self.session.attempt.as_ref()?;
        let response = Response { changes: self.session.settings.changes(), ..attempt.response.clone() };
        Some(Progress { lesson: attempt.lesson.id.clone(), response })
    }

    pub(super) fn resume(&mut self, progress: &Progress) -> Vec<Error> {
        let Some(lesson) = progress.position_in(&self.lessons).map(|at| &self.lessons[at]) else {
            let known: Vec<&str> = self.lessons.iter().map(|lesson| lesson.id.as_str()).collect();
            return vec![Problem::unknown_name(&progress.lesson, &known).at("lesson")];
        };
        self.showing.lesson_list = false;
        self.showing.tab = lesson.chart;
        self.session.begin_lesson(lesson.clone());
        if let Some(attempt) = &mut self.session.attempt {
            attempt.response.clone_from(&progress.response);
        }
        self.session.settings.apply(&progress.response.changes)
    }
}
