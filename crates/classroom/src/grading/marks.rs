//! Marks one answer. A hand-in is not trusted: figures and challenges are computed again.

use crate::answer::{MAX_ANSWER_LENGTH, not_on_offer};
use crate::evaluator::Evaluator;
use crate::library::Library;
use ashlab_input::link::Pairs;
use ashlab_schema::error::excerpt;
use ashlab_session::lesson::{Answer, Lesson, Task};
use ashlab_text::Lang;
use std::collections::HashMap;
use std::task::{Poll, ready};

/// More than any lab has.
const MAX_KNOBS: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Right,
    Wrong,
    Blank,
    /// A discussion has no right answer.
    Written,
    /// It sets this knob, which the challenge does not offer.
    NotOnOffer(String),
    /// Settings that the lab refuses, or an answer of the wrong kind.
    Unusable,
    /// The student's copy did not have this step, or set another problem in it.
    OtherVersion,
}

impl Mark {
    fn of(is_right: Option<bool>) -> Mark {
        match is_right {
            Some(true) => Mark::Right,
            Some(false) => Mark::Wrong,
            None => Mark::Unusable,
        }
    }
}

/// Caches results by lesson, since a class gives few distinct answers.
#[derive(Default)]
pub(crate) struct Grader {
    numbers: HashMap<String, Option<f64>>,
    challenges: HashMap<(String, Pairs), Mark>,
}

impl Grader {
    pub(crate) fn right_number(&self, lesson: &Lesson) -> Option<f64> {
        *self.numbers.get(&lesson.id)?
    }

    pub(crate) fn mark(
        &mut self,
        lesson: &Lesson,
        answer: Option<&Answer>,
        library: &Library,
        evaluator: &mut Evaluator,
    ) -> Poll<Mark> {
        Poll::Ready(match (&lesson.task, answer) {
            (_, None) => Mark::Blank,
            (_, Some(Answer::Text(text))) if text.trim().is_empty() => Mark::Blank,
            (Task::Predict { choices, .. }, Some(Answer::Choice(choice))) if *choice < choices.len() => {
                Mark::of(lesson.is_right(answer, None))
            }
            (Task::Number { .. }, Some(Answer::Text(_))) => {
                if !self.numbers.contains_key(&lesson.id) {
                    self.numbers.insert(lesson.id.clone(), ready!(evaluator.right_number(lesson, library)));
                }
                Mark::of(lesson.is_right(answer, self.right_number(lesson)))
            }
            (Task::Challenge { .. }, Some(Answer::Knobs(positions))) => {
                ready!(self.mark_challenge(lesson, positions, library, evaluator))
            }
            (Task::Discuss { .. }, Some(Answer::Text(_))) => Mark::Written,
            _ => Mark::Unusable,
        })
    }

    /// `None` until these knobs have been marked.
    pub(crate) fn challenge(&self, lesson: &Lesson, positions: &Pairs) -> Option<&Mark> {
        self.challenges.get(&(lesson.id.clone(), positions.clone()))
    }

    pub(crate) fn mark_challenge(
        &mut self,
        lesson: &Lesson,
        positions: &Pairs,
        library: &Library,
        evaluator: &mut Evaluator,
    ) -> Poll<Mark> {
        if let Some(mark) = self.challenge(lesson, positions) {
            return Poll::Ready(mark.clone());
        }
        let mark = match (&lesson.task, not_on_offer(lesson, positions)) {
            (_, Some(path)) => Mark::NotOnOffer(excerpt(path)),
            (Task::Challenge { .. }, None) if positions.len() <= MAX_KNOBS => {
                Mark::of(ready!(evaluator.meets(lesson, positions, library)))
            }
            _ => Mark::Unusable,
        };
        self.challenges.insert((lesson.id.clone(), positions.clone()), mark.clone());
        Poll::Ready(mark)
    }
}

/// A, B, C and so on.
pub(crate) fn letter(choice: usize) -> char {
    ('A'..='Z').nth(choice).unwrap_or('?')
}

/// An answer in words, for a table. A lone knob needs no name.
pub(crate) fn answer_text(lesson: &Lesson, answer: &Answer, lang: Lang) -> String {
    let text = match (answer, &lesson.task) {
        (Answer::Choice(choice), Task::Predict { choices, .. }) if *choice < choices.len() => {
            format!("{}. {}", letter(*choice), choices[*choice].get(lang))
        }
        (Answer::Choice(choice), _) => letter(*choice).to_string(),
        (Answer::Text(text), _) => text.clone(),
        (Answer::Knobs(positions), _) => match &positions[..] {
            [(path, text)] if lesson.knobs == [path.as_str()] => text.clone(),
            _ => positions.iter().map(|(path, text)| format!("{path}={text}")).collect::<Vec<_>>().join(" "),
        },
    };
    text.chars().take(MAX_ANSWER_LENGTH).collect()
}
