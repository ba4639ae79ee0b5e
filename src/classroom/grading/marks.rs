//! Marks one answer. Nothing that a hand-in claims is believed: figures and challenges are computed again.

use crate::classroom::answer::{Answer, LONGEST_ANSWER, not_on_offer, settings_at};
use crate::classroom::library::Library;
use crate::classroom::replay::Replayer;
use crate::input::link::Pairs;
use crate::schema::error::excerpt;
use crate::session::lesson::{Goal, Guess, Lesson, Task};
use crate::text::Lang;
use std::collections::HashMap;
use std::task::{Poll, ready};

/// More than any lab has.
const MOST_KNOBS: usize = 256;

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
}

impl Mark {
    fn of(is_right: bool) -> Mark {
        if is_right { Mark::Right } else { Mark::Wrong }
    }
}

/// Remembers results by lesson, since a class gives few different answers.
#[derive(Default)]
pub struct Marker {
    numbers: HashMap<String, Option<i64>>,
    challenges: HashMap<(String, Pairs), Mark>,
}

impl Marker {
    pub fn right_number(&self, lesson: &Lesson) -> Option<i64> {
        *self.numbers.get(&lesson.id)?
    }

    pub fn mark(
        &mut self,
        lesson: &Lesson,
        answer: Option<&Answer>,
        library: &Library,
        replayer: &mut Replayer,
    ) -> Poll<Mark> {
        Poll::Ready(match (&lesson.task, answer) {
            (_, None) => Mark::Blank,
            (Task::Predict { choices, answer, .. }, Some(Answer::Choice(choice))) if *choice < choices.len() => {
                Mark::of(choice == answer)
            }
            (Task::Number { question, reveal }, Some(Answer::Text(text))) => {
                if !self.numbers.contains_key(&lesson.id) {
                    let result = ready!(replayer.poll(library.settings_after(lesson.lab, &[&lesson.start, reveal])));
                    self.numbers.insert(lesson.id.clone(), result.and_then(|result| question.answer(&result.report)));
                }
                match (Guess::parse(text), self.right_number(lesson)) {
                    (Some(guess), Some(answer)) => Mark::of(question.accepts(guess, answer)),
                    _ => Mark::Unusable,
                }
            }
            (Task::Challenge { goals }, Some(Answer::Knobs(positions))) if positions.len() <= MOST_KNOBS => {
                if let Some(path) = not_on_offer(lesson, positions) {
                    return Poll::Ready(Mark::NotOnOffer(excerpt(path)));
                }
                let key = (lesson.id.clone(), positions.clone());
                if let Some(mark) = self.challenges.get(&key) {
                    return Poll::Ready(mark.clone());
                }
                let result = ready!(replayer.poll(settings_at(lesson, positions, library)));
                let mark = result.map_or(Mark::Unusable, |result| Mark::of(Goal::all_met(goals, &result.report)));
                self.challenges.insert(key, mark.clone());
                mark
            }
            (Task::Discuss { .. }, Some(Answer::Text(_))) => Mark::Written,
            _ => Mark::Unusable,
        })
    }
}

/// A, B, C and so on.
pub fn letter(choice: usize) -> char {
    ('A'..='Z').nth(choice).unwrap_or('?')
}

/// An answer in words, for a table. A lone knob needs no name.
pub fn answer_text(lesson: &Lesson, answer: &Answer, lang: Lang) -> String {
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
    text.chars().take(LONGEST_ANSWER).collect()
}
