//! The rules for answering one lesson. A lab's own lessons, a presented class, homework and grading all follow them.

use super::{Goal, Lesson, Task};
use crate::Report;
use ashlab_input::link::Pairs;
use serde::{Deserialize, Serialize};

/// What a student gave. It never holds a result: those are always computed again.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Choice(usize),
    /// A number or an opinion, as typed.
    Text(String),
    /// The knob positions for a challenge.
    Knobs(Pairs),
}

impl Answer {
    /// An empty box is no answer.
    pub fn typed(text: String) -> Option<Answer> {
        (!text.is_empty()).then_some(Answer::Text(text))
    }
}

/// One person's state in one lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Response {
    pub answer: Option<Answer>,
    /// Once revealed, the answer is final.
    pub revealed: bool,
    /// The knobs moved since the lesson's start.
    pub changes: Pairs,
}

impl Response {
    pub fn choice(&self) -> Option<usize> {
        match self.answer {
            Some(Answer::Choice(choice)) => Some(choice),
            _ => None,
        }
    }

    /// Empty unless the answer was typed.
    pub fn text(&self) -> &str {
        match &self.answer {
            Some(Answer::Text(text)) => text,
            _ => "",
        }
    }

    /// Ignored after the reveal.
    pub fn give(&mut self, answer: Option<Answer>) {
        if !self.revealed {
            self.answer = answer;
        }
    }

    /// Makes the answer final, and moves the knobs to the lesson's reveal.
    pub fn reveal(&mut self, lesson: &Lesson) {
        self.revealed = true;
        self.changes.clone_from(lesson.reveal());
    }

    /// Takes a reveal back, and returns the knobs to the start.
    pub fn undo_reveal(&mut self) {
        self.revealed = false;
        self.changes.clear();
    }

    /// Whether the lab's verdict must stay hidden, because it would give the answer away.
    pub fn hides_verdict(&self, lesson: &Lesson) -> bool {
        !self.revealed && lesson.hides_verdict()
    }

    /// A challenge is explained once it is met, and any other lesson once it is revealed.
    pub fn shows_explanation(&self, lesson: &Lesson, is_met: bool) -> bool {
        if lesson.is_challenge() { is_met } else { self.revealed }
    }
}

impl Lesson {
    /// Whether a report meets every goal. False unless this is a challenge.
    pub fn is_met_by(&self, report: &Report) -> bool {
        matches!(&self.task, Task::Challenge { goals } if Goal::all_met(goals, report))
    }

    /// The answer to a number question, given the report of its reveal.
    pub fn right_number(&self, report: &Report) -> Option<f64> {
        let Task::Number { question, .. } = &self.task else { return None };
        super::figure_at(report, &question.path)?.as_f64()
    }

    /// Judges a prediction or a number. `None` if the answer is missing or unreadable, or the lesson is of another kind.
    pub fn is_right(&self, answer: Option<&Answer>, right_number: Option<f64>) -> Option<bool> {
        match (&self.task, answer?) {
            (Task::Predict { answer, .. }, Answer::Choice(choice)) => Some(choice == answer),
            (Task::Number { question, .. }, Answer::Text(text)) => {
                Some(question.accepts(question.guess(text)?, right_number?))
            }
            _ => None,
        }
    }
}
