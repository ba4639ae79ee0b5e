//! Whether an answer can earn its point at all. It never says whether an unchecked one is right.

use super::{Purpose, Walk};
use crate::grading::Mark;
use crate::library::Library;
use crate::replay::Replayer;
use ashlab_session::lesson::Answer;
use ashlab_session::lesson::Task;
use std::task::{Poll, ready};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Blank,
    Answered,
    NotANumber,
    /// A challenge whose knobs are being replayed.
    Checking,
    /// A challenge whose knobs were left where they do not meet it.
    NotMet,
}

impl Walk {
    pub fn standing(&self, position: usize) -> Standing {
        let lesson = &self.course.lessons[position];
        match (&lesson.task, self.response(position).answer) {
            (_, None) => Standing::Blank,
            (_, Some(Answer::Text(text))) if text.trim().is_empty() => Standing::Blank,
            (Task::Number { question, .. }, Some(Answer::Text(text))) if question.guess(&text).is_none() => {
                Standing::NotANumber
            }
            (_, Some(Answer::Knobs(positions))) if self.purpose == Purpose::Homework => {
                let is_met = self.marker.challenge(lesson, &positions).map(|mark| *mark == Mark::Right);
                match if position == self.at { Some(self.is_met) } else { is_met } {
                    None => Standing::Checking,
                    Some(true) => Standing::Answered,
                    Some(false) => Standing::NotMet,
                }
            }
            _ => Standing::Answered,
        }
    }

    /// Replays one challenge as the teacher's page will. Says whether there was one to replay.
    pub(super) fn check_challenge(&mut self, library: &Library, replayer: &mut Replayer) -> Poll<bool> {
        let Some(at) = (0..self.course.lessons.len()).find(|&at| self.standing(at) == Standing::Checking) else {
            return Poll::Ready(false);
        };
        let answer = self.response(at).answer;
        if let Some(Answer::Knobs(positions)) = &answer {
            ready!(self.marker.mark_challenge(&self.course.lessons[at], positions, library, replayer));
        }
        Poll::Ready(true)
    }
}
