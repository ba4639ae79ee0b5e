//! A lesson in progress as part of a link, so that a reload or Back finds it as it was.
//!
//! Its keys are written beside the reader's own changes, and never replace them.

use super::{Answer, Lesson, Response};
use ashlab_input::link::{Pairs, parse_pairs, write_pairs};
use ashlab_input::shared::is_sentence_end;

const LESSON: &str = "lesson";
const CHANGES: &str = "lesson.set";
const PREDICTED: &str = "lesson.predicted";
/// Also the name of the box that takes it.
pub const GUESS: &str = "lesson.guess";
const REVEALED: &str = "lesson.revealed";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The lesson's id.
    pub lesson: String,
    pub response: Response,
}

impl Progress {
    /// Takes a lesson's keys out of one lab's part of a link.
    pub fn take_from(pairs: &mut Pairs) -> Option<Progress> {
        let mut take = |key: &str| pairs.extract_if(.., |(known, _)| known == key).last().map(|(_, value)| value);
        let lesson = take(LESSON)?;
        let choice = take(PREDICTED).and_then(|choice| choice.parse().ok()).map(Answer::Choice);
        let response = Response {
            answer: choice.or(take(GUESS).and_then(Answer::typed)),
            revealed: take(REVEALED).is_some_and(|flag| flag == "true"),
            changes: parse_pairs(&take(CHANGES).unwrap_or_default()),
        };
        Some(Progress { lesson, response })
    }

    /// The position of its lesson. A pasted link may end in punctuation, and so may an id: the longest id that fits wins.
    pub fn position_in(&self, lessons: &[Lesson]) -> Option<usize> {
        let is_named = |&at: &usize| self.lesson.strip_prefix(&lessons[at].id).is_some_and(is_sentence_end);
        (0..lessons.len()).filter(is_named).max_by_key(|&at| lessons[at].id.len())
    }

    pub fn to_pairs(&self) -> Pairs {
        let response = &self.response;
        let values = [
            (LESSON, Some(self.lesson.clone())),
            (CHANGES, (!response.changes.is_empty()).then(|| write_pairs(&response.changes))),
            (PREDICTED, response.choice().map(|choice| choice.to_string())),
            (GUESS, Some(response.text().to_owned()).filter(|guess| !guess.is_empty())),
            (REVEALED, response.revealed.then(|| true.to_string())),
        ];
        values.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}
