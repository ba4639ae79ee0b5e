//! Makes sure that a lesson can be answered: a number exists, and a challenge is unmet at the start but can be met.

use super::draft::{DraftStep, StepKind};
use super::search;
use crate::answer::knob_positions;
use crate::evaluator::Evaluator;
use crate::library::Library;
use ashlab_input::link::Pairs;
use ashlab_input::typed;
use ashlab_schema::{Error, Result};
use ashlab_session::lesson::{Lesson, Task, Wording};
use std::task::{Poll, ready};

/// A search gives up after this long.
const SEARCH_TIMEOUT_MS: i64 = 30_000;

/// A part of a step that the author has not filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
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
pub enum CheckResult {
    Missing(Missing),
    Checking { tried: usize },
    Refused(Error),
    NoNumber,
    MetAtStart,
    NoSolution { tried: usize },
    Ready,
    Number(f64),
    Solved(Pairs),
}

impl CheckResult {
    pub fn is_good(&self) -> bool {
        matches!(self, CheckResult::Ready | CheckResult::Number(_) | CheckResult::Solved(_))
    }
}

/// The first gap that prevents a check. Missing text does not.
pub(crate) fn missing_mechanics(step: &DraftStep) -> Option<Missing> {
    let is_bad = |text: &str, least: i64| {
        !text.trim().is_empty() && typed::number(text).as_i64().is_none_or(|number| number < least)
    };
    let goals = || step.goals.iter();
    match step.kind {
        _ if step.unfinished.is_some() => Some(Missing::Formula),
        StepKind::Predict if step.answer.is_none() => Some(Missing::Answer),
        StepKind::Number if step.figure.is_empty() => Some(Missing::Figure),
        StepKind::Number if is_bad(&step.tolerance, 0) => Some(Missing::Tolerance),
        StepKind::Challenge if goals().any(|goal| goal.path.is_empty()) => Some(Missing::Figure),
        StepKind::Challenge if goals().any(|goal| is_bad(&goal.min, i64::MIN) || is_bad(&goal.max, i64::MIN)) => {
            Some(Missing::Bound)
        }
        StepKind::Challenge
            if goals().any(|goal| {
                goal.equals.is_none() && [&goal.min, &goal.max].iter().all(|bound| bound.trim().is_empty())
            }) =>
        {
            Some(Missing::Bound)
        }
        StepKind::Challenge if step.knobs.as_ref().is_some_and(Vec::is_empty) => Some(Missing::Knob),
        _ => None,
    }
}

pub(crate) fn missing_text(step: &DraftStep) -> Option<Missing> {
    let has_blank_choice = step.kind == StepKind::Predict && step.choices.iter().any(Wording::is_blank);
    let checks = [
        (step.title.is_blank(), Missing::Title),
        (step.question.is_blank(), Missing::Question),
        (has_blank_choice, Missing::Choice),
    ];
    checks.into_iter().find(|(is_missing, _)| *is_missing).map(|(_, missing)| missing)
}

/// The step without its text, so that typing a question does not restart its check.
pub(crate) fn mechanics(step: &DraftStep) -> DraftStep {
    let blank = Wording::default;
    let choices = vec![blank(); step.choices.len()];
    let step = DraftStep { rules_group: 0, start_before_fix: None, ..step.clone() };
    DraftStep { id: None, title: blank(), question: blank(), explanation: blank(), choices, chart: 0, ..step }
}

pub(crate) struct Check {
    pub verdict: CheckResult,
    lesson: Option<Lesson>,
    /// `None` until the start is known not to meet the challenge.
    tries: Option<Vec<Pairs>>,
    began: i64,
}

impl Check {
    pub(crate) fn new(step: &DraftStep, library: &Library, now: i64) -> Check {
        let (verdict, lesson) = match library.settings(step.lab()).and_then(|settings| step.to_lesson(settings)) {
            Ok(lesson) => (CheckResult::Checking { tried: 0 }, Some(lesson)),
            Err(error) => (CheckResult::Refused(error), None),
        };
        Check { verdict, lesson, tries: None, began: now }
    }

    /// Computes one report.
    pub(crate) fn advance(&mut self, library: &Library, evaluator: &mut Evaluator, now: i64) -> Poll<()> {
        let (Some(lesson), &CheckResult::Checking { tried }) = (&self.lesson, &self.verdict) else {
            return Poll::Ready(());
        };
        self.verdict = match (&lesson.task, &self.tries) {
            (Task::Predict { .. } | Task::Discuss { .. }, _) => CheckResult::Ready,
            (Task::Number { .. }, _) => {
                ready!(evaluator.right_number(lesson, library)).map_or(CheckResult::NoNumber, CheckResult::Number)
            }
            (Task::Challenge { .. }, None) => {
                if ready!(evaluator.meets(lesson, &Pairs::new(), library)) == Some(true) {
                    CheckResult::MetAtStart
                } else {
                    self.tries = Some(tries(lesson, library).unwrap_or_default());
                    self.began = now;
                    CheckResult::Checking { tried }
                }
            }
            (Task::Challenge { .. }, Some(tries)) => match tries.get(tried) {
                None => CheckResult::NoSolution { tried },
                Some(positions) => match ready!(evaluator.meets(lesson, positions, library)) {
                    Some(true) => {
                        solution(lesson, positions, library).map_or_else(CheckResult::Refused, CheckResult::Solved)
                    }
                    _ if now - self.began > SEARCH_TIMEOUT_MS => CheckResult::NoSolution { tried: tried + 1 },
                    _ => CheckResult::Checking { tried: tried + 1 },
                },
            },
        };
        Poll::Ready(())
    }
}

/// The knob positions to try. The author's own solution comes first, limited to the offered knobs.
fn tries(lesson: &Lesson, library: &Library) -> Result<Vec<Pairs>> {
    let mut settings = library.settings(lesson.lab)?;
    settings.start_from(&lesson.start);
    let searched = search::tries(lesson, &settings);
    settings.apply(&lesson.solution);
    let own = Some(knob_positions(lesson, &settings)).filter(|positions| !positions.is_empty());
    Ok(own.into_iter().chain(searched).collect())
}

/// Every change from the start, including knobs that moved with these.
fn solution(lesson: &Lesson, positions: &Pairs, library: &Library) -> Result<Pairs> {
    let mut settings = library.settings(lesson.lab)?;
    settings.start_from(&lesson.start);
    for (path, text) in positions {
        settings.edit(path, text);
    }
    settings.apply(positions);
    Ok(settings.changes())
}
