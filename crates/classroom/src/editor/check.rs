//! Makes sure that a lesson can be answered: a number exists, and a challenge is unmet at the start but can be met.

use super::draft::{Kind, Sketch};
use super::search;
use crate::answer::knob_positions;
use crate::library::Library;
use crate::replay::Replayer;
use ashlab_input::link::Pairs;
use ashlab_input::typed;
use ashlab_schema::{Error, Result};
use ashlab_session::lesson::{Lesson, Task, Wording};
use std::task::{Poll, ready};

/// A search gives up after this long.
const PATIENCE_MS: i64 = 30_000;

/// What the author has yet to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Title,
    Question,
    Choice,
    Answer,
    Figure,
    Tolerance,
    Bound,
    Knob,
    /// The formula in the box has a mistake.
    Formula,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Lacks(Lack),
    Checking { tried: usize },
    Refused(Error),
    NoNumber,
    MetAtStart,
    NoSolution { tried: usize },
    Ready,
    Number(i64),
    Solved(Pairs),
}

impl Verdict {
    pub fn is_good(&self) -> bool {
        matches!(self, Verdict::Ready | Verdict::Number(_) | Verdict::Solved(_))
    }
}

/// What stands in the way of a check. Words do not.
pub fn lack_of_mechanics(sketch: &Sketch) -> Option<Lack> {
    let is_bad = |text: &str, least: i64| {
        !text.trim().is_empty() && typed::number(text).as_i64().is_none_or(|number| number < least)
    };
    let aims = || sketch.aims.iter();
    match sketch.kind {
        _ if sketch.unfinished.is_some() => Some(Lack::Formula),
        Kind::Predict if sketch.answer.is_none() => Some(Lack::Answer),
        Kind::Number if sketch.figure.is_empty() => Some(Lack::Figure),
        Kind::Number if is_bad(&sketch.tolerance, 0) => Some(Lack::Tolerance),
        Kind::Challenge if aims().any(|aim| aim.path.is_empty()) => Some(Lack::Figure),
        Kind::Challenge if aims().any(|aim| is_bad(&aim.min, i64::MIN) || is_bad(&aim.max, i64::MIN)) => {
            Some(Lack::Bound)
        }
        Kind::Challenge
            if aims().any(|aim| {
                aim.equals.is_none() && [&aim.min, &aim.max].iter().all(|bound| bound.trim().is_empty())
            }) =>
        {
            Some(Lack::Bound)
        }
        Kind::Challenge if sketch.knobs.as_ref().is_some_and(Vec::is_empty) => Some(Lack::Knob),
        _ => None,
    }
}

pub fn lack_of_words(sketch: &Sketch) -> Option<Lack> {
    let has_blank_choice = sketch.kind == Kind::Predict && sketch.choices.iter().any(Wording::is_blank);
    let lacks = [
        (sketch.title.is_blank(), Lack::Title),
        (sketch.question.is_blank(), Lack::Question),
        (has_blank_choice, Lack::Choice),
    ];
    lacks.into_iter().find(|(is_lacking, _)| *is_lacking).map(|(_, lack)| lack)
}

/// The sketch without its words, so that typing a question does not start its check over.
pub fn mechanics(sketch: &Sketch) -> Sketch {
    let blank = Wording::default;
    let choices = vec![blank(); sketch.choices.len()];
    let sketch = Sketch { rules_group: 0, start_before_fix: None, ..sketch.clone() };
    Sketch { id: None, title: blank(), question: blank(), explanation: blank(), choices, chart: 0, ..sketch }
}

pub struct Check {
    pub verdict: Verdict,
    lesson: Option<Lesson>,
    /// `None` until the start is known not to meet the challenge.
    tries: Option<Vec<Pairs>>,
    began: i64,
}

impl Check {
    pub fn new(sketch: &Sketch, library: &Library, now: i64) -> Check {
        let (verdict, lesson) = match library.settings(sketch.lab()).and_then(|settings| sketch.to_lesson(settings)) {
            Ok(lesson) => (Verdict::Checking { tried: 0 }, Some(lesson)),
            Err(error) => (Verdict::Refused(error), None),
        };
        Check { verdict, lesson, tries: None, began: now }
    }

    /// Computes one report.
    pub fn advance(&mut self, library: &Library, replayer: &mut Replayer, now: i64) -> Poll<()> {
        let (Some(lesson), &Verdict::Checking { tried }) = (&self.lesson, &self.verdict) else {
            return Poll::Ready(());
        };
        self.verdict = match (&lesson.task, &self.tries) {
            (Task::Predict { .. } | Task::Discuss { .. }, _) => Verdict::Ready,
            (Task::Number { .. }, _) => {
                ready!(replayer.right_number(lesson, library)).map_or(Verdict::NoNumber, Verdict::Number)
            }
            (Task::Challenge { .. }, None) => {
                if ready!(replayer.meets(lesson, &Pairs::new(), library)) == Some(true) {
                    Verdict::MetAtStart
                } else {
                    self.tries = Some(tries(lesson, library).unwrap_or_default());
                    self.began = now;
                    Verdict::Checking { tried }
                }
            }
            (Task::Challenge { .. }, Some(tries)) => match tries.get(tried) {
                None => Verdict::NoSolution { tried },
                Some(positions) => match ready!(replayer.meets(lesson, positions, library)) {
                    Some(true) => solution(lesson, positions, library).map_or_else(Verdict::Refused, Verdict::Solved),
                    _ if now - self.began > PATIENCE_MS => Verdict::NoSolution { tried: tried + 1 },
                    _ => Verdict::Checking { tried: tried + 1 },
                },
            },
        };
        Poll::Ready(())
    }
}

/// The author's own solution comes first, as far as the knobs on offer reach it.
fn tries(lesson: &Lesson, library: &Library) -> Result<Vec<Pairs>> {
    let mut settings = library.settings(lesson.lab)?;
    settings.start_from(&lesson.start);
    let searched = search::tries(lesson, &settings);
    settings.apply(&lesson.solution);
    let own = Some(knob_positions(lesson, &settings)).filter(|positions| !positions.is_empty());
    Ok(own.into_iter().chain(searched).collect())
}

/// All that differs from the start, with the knobs that followed.
fn solution(lesson: &Lesson, positions: &Pairs, library: &Library) -> Result<Pairs> {
    let mut settings = library.settings(lesson.lab)?;
    settings.start_from(&lesson.start);
    for (path, text) in positions {
        settings.edit(path, text);
    }
    settings.apply(positions);
    Ok(settings.changes())
}
