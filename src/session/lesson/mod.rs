//! Lessons: a question with a prediction and a reveal, or a challenge that the report settles.

mod attempt;
mod progress;

pub use attempt::Attempt;
pub use progress::Progress;

use super::settings::Settings;
use crate::input::link::{Pairs, parse_pairs};
use crate::schema::cursor::{JsonCursor, follow};
use crate::schema::knob::ANY_INTEGER;
use crate::schema::{Problem, Result};
use crate::text::Lang;
use serde_json::Value;

/// An author's text: one string, or one per language.
#[derive(Clone)]
pub struct Wording([String; 2]);

impl Wording {
    fn read(place: &JsonCursor) -> Result<Wording> {
        if let Some(text) = place.value.as_str() {
            return Ok(Wording([text.to_owned(), text.to_owned()]));
        }
        // A lesson written in one language shows in that language.
        let read = |own: Lang, other: Lang| match place.find(own.tag())? {
            Some(text) => text.text().map(str::to_owned),
            None => place.get(other.tag())?.text().map(str::to_owned),
        };
        Ok(Wording([read(Lang::En, Lang::Zh)?, read(Lang::Zh, Lang::En)?]))
    }

    pub fn get(&self, lang: Lang) -> &str {
        &self.0[lang as usize]
    }
}

/// A test of one value of the report.
#[derive(Clone)]
pub struct Goal {
    path: String,
    equals: Option<Value>,
    min: Option<i64>,
    max: Option<i64>,
}

impl Goal {
    pub fn read(place: &JsonCursor) -> Result<Goal> {
        let bound = |key| place.find(key)?.map(|bound| bound.int(ANY_INTEGER)).transpose();
        let path = place.get("path")?.text()?.to_owned();
        let goal = Goal { path, equals: place.value.get("equals").cloned(), min: bound("min")?, max: bound("max")? };
        if goal.equals.is_none() && goal.min.or(goal.max).is_none() {
            return Err(Problem::Missing.at(&place.path_to("equals")));
        }
        Ok(goal)
    }

    pub fn is_met(&self, report: &Value) -> bool {
        follow(report, &self.path).is_some_and(|value| {
            let passes = |bound: Option<i64>, test: fn(&i64, &i64) -> bool| {
                bound.is_none_or(|bound| value.as_i64().is_some_and(|number| test(&number, &bound)))
            };
            self.equals.as_ref().is_none_or(|wanted| wanted == value)
                && passes(self.min, i64::ge)
                && passes(self.max, i64::le)
        })
    }
}

#[derive(Clone)]
pub enum Task {
    Predict { choices: Vec<Wording>, answer: usize, reveal: Pairs },
    Challenge { goals: Vec<Goal> },
}

#[derive(Clone)]
pub struct Lesson {
    pub title: Wording,
    pub question: Wording,
    /// Shown on the reveal, or once the challenge is met.
    pub explanation: Wording,
    pub start: Pairs,
    /// The only knobs to show; all of them if empty.
    pub knobs: Vec<String>,
    pub task: Task,
}

/// Overrides that the lab accepts, one by one and together, on top of `settings`.
fn read_overrides(lesson: &JsonCursor, key: &str, settings: &mut Settings) -> Result<Pairs> {
    let Some(place) = lesson.find(key)? else { return Ok(Vec::new()) };
    let pairs = parse_pairs(place.text()?);
    match settings.apply(&pairs).into_iter().next().or_else(|| settings.lab.plan(settings.docs()).err()) {
        Some(error) => Err(error.problem.clone().at(&format!("{} → {}", place.path, error.path))),
        None => Ok(pairs),
    }
}

impl Lesson {
    fn read(lesson: &JsonCursor, mut settings: Settings) -> Result<Lesson> {
        let start = read_overrides(lesson, "set", &mut settings)?;
        let task = match lesson.find("goals")? {
            Some(goals) => {
                Task::Challenge { goals: goals.items((1, 16))?.map(|goal| Goal::read(&goal)).collect::<Result<_>>()? }
            }
            None => {
                let choices = lesson.get("choices")?.items((2, 8))?.map(|choice| Wording::read(&choice));
                let choices: Vec<Wording> = choices.collect::<Result<_>>()?;
                let answer = lesson.get("answer")?.int((0, choices.len() as i64 - 1))? as usize;
                Task::Predict { choices, answer, reveal: read_overrides(lesson, "reveal", &mut settings)? }
            }
        };
        let mut knobs = Vec::new();
        for knob in lesson.find("knobs")?.map(|knobs| knobs.items((1, 32))).transpose()?.into_iter().flatten() {
            settings
                .docs()
                .knob(&settings.lab.config_knobs(), knob.text()?)
                .map_err(|error| error.problem.clone().at(&knob.path))?;
            knobs.push(knob.text()?.to_owned());
        }
        let wording = |key| Wording::read(&lesson.get(key)?);
        Ok(Lesson {
            title: wording("title")?,
            question: wording("question")?,
            explanation: wording("explanation")?,
            start,
            knobs,
            task,
        })
    }

    /// Reads a lessons file for the lab that `settings` belong to.
    pub fn read_all(doc: &Value, settings: &Settings) -> Result<Vec<Lesson>> {
        JsonCursor::root(doc)
            .get("lessons")?
            .items((0, 64))?
            .map(|lesson| Lesson::read(&lesson, settings.clone()))
            .collect()
    }
}
