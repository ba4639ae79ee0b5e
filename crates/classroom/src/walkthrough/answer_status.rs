//! Whether an answer can earn its point at all. It never says whether an unchecked one is right.

use super::{Purpose, Walkthrough};
use crate::evaluator::Evaluator;
use crate::grading::Mark;
use crate::library::Library;
use ashlab_session::lesson::Answer;
use ashlab_session::lesson::Task;
use std::task::{Poll, ready};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerStatus {
    Blank,
    Answered,
    NotANumber,
    /// A challenge whose knobs are being replayed.
    Checking,
    /// A challenge whose knobs were left where they do not meet it.
    NotMet,
}

impl Walkthrough {
    pub fn answer_status(&self, position: usize) -> AnswerStatus {
        let lesson = &self.assignment.lessons[position];
        match (&lesson.task, self.response(position).answer) {
            (_, None) => AnswerStatus::Blank,
            (_, Some(Answer::Text(text))) if text.trim().is_empty() => AnswerStatus::Blank,
            (Task::Number { question, .. }, Some(Answer::Text(text))) if question.guess(&text).is_none() => {
                AnswerStatus::NotANumber
            }
            (_, Some(Answer::Knobs(positions))) if self.purpose == Purpose::Homework => {
                let is_met = self.grader.challenge(lesson, &positions).map(|mark| *mark == Mark::Right);
                match if position == self.at { Some(self.is_met) } else { is_met } {
                    None => AnswerStatus::Checking,
                    Some(true) => AnswerStatus::Answered,
                    Some(false) => AnswerStatus::NotMet,
                }
            }
            _ => AnswerStatus::Answered,
        }
    }

    /// Evaluates one challenge as the teacher's page will. Returns whether there was one.
    pub(super) fn check_challenge(&mut self, library: &Library, evaluator: &mut Evaluator) -> Poll<bool> {
        let Some(at) = (0..self.assignment.lessons.len()).find(|&at| self.answer_status(at) == AnswerStatus::Checking)
        else {
            return Poll::Ready(false);
        };
        let answer = self.response(at).answer;
        if let Some(Answer::Knobs(positions)) = &answer {
            ready!(self.grader.mark_challenge(&self.assignment.lessons[at], positions, library, evaluator));
        }
        Poll::Ready(true)
    }
}
