//! Reads a lessons file, and checks each lesson against its lab.

use super::{Goal, Lesson, NumberQuestion, Task, Wording};
use crate::settings::Settings;
use ashlab_input::link::{Pairs, parse_pairs};
use ashlab_input::{slips, typed};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::error::excerpt;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Problem, Result};
use serde_json::Value;

pub const MAX_LESSONS: usize = 64;

const FILE_KEYS: [&str; 7] = ["lessons", "title", "lab", "homework", "assignment", "formerly", "revised"];
const LESSON_KEYS: [&str; 15] = [
    "id",
    "lab",
    "chart",
    "title",
    "question",
    "explanation",
    "set",
    "knobs",
    "reveal",
    "choices",
    "answer",
    "number",
    "goals",
    "solution",
    "discuss",
];

/// An integer, which may be quoted.
pub fn int(place: &JsonCursor, range: (i64, i64)) -> Result<i64> {
    let value = place.value.as_str().map_or_else(|| place.value.clone(), typed::number);
    JsonCursor::named(&value, &place.path).int(range)
}

/// A flag, which may be quoted. `false` if it is absent.
pub fn flag(parent: &JsonCursor, key: &str) -> Result<bool> {
    let Some(place) = parent.find(key)? else { return Ok(false) };
    place.value.as_str().and_then(|text| text.trim().to_lowercase().parse().ok()).map_or_else(|| place.flag(), Ok)
}

/// Overrides that the lab accepts, one by one and together, on top of `settings`.
fn read_overrides(lesson: &JsonCursor, key: &str, settings: &mut Settings) -> Result<Pairs> {
    let Some(place) = lesson.find(key)? else { return Ok(Vec::new()) };
    let pairs = parse_pairs(place.text()?);
    match settings.apply(&pairs).into_iter().next().or_else(|| settings.lab.plan(settings.inputs()).err()) {
        Some(error) => Err(error.problem.clone().at(&format!("{} → {}", place.path, error.path))),
        None => Ok(pairs),
    }
}

/// A lesson's keys decide its kind.
fn read_task(lesson: &JsonCursor, settings: &mut Settings) -> Result<Task> {
    if let Some(goals) = lesson.find("goals")? {
        let goals = goals.items((1, 16))?.map(|goal| Goal::read(&goal));
        return Ok(Task::Challenge { goals: goals.collect::<Result<_>>()? });
    }
    if lesson.find("choices")?.is_none() {
        if let Some(number) = lesson.find("number")? {
            let question = NumberQuestion::read(&number)?;
            return Ok(Task::Number { question, reveal: read_overrides(lesson, "reveal", settings)? });
        }
        if flag(lesson, "discuss")? {
            return Ok(Task::Discuss { reveal: read_overrides(lesson, "reveal", settings)? });
        }
    }
    let choices = lesson.get("choices")?.items((2, 8))?.map(|choice| Wording::read(&choice));
    let choices: Vec<Wording> = choices.collect::<Result<_>>()?;
    let answer = int(&lesson.get("answer")?, (0, choices.len() as i64 - 1))? as usize;
    Ok(Task::Predict { choices, answer, reveal: read_overrides(lesson, "reveal", settings)? })
}

fn read_knobs(list: &JsonCursor, settings: &Settings) -> Result<Vec<String>> {
    let read = |knob: JsonCursor| {
        let found = settings.inputs().find_knob(&settings.lab.config_knobs(), knob.text()?);
        found.map_err(|error| error.problem.clone().at(&knob.path))?;
        Ok(knob.text()?.to_owned())
    };
    list.items((0, 32))?.map(read).collect()
}

impl Lesson {
    /// `settings` are those of its lab, and `position` is its place in the file, from 0.
    pub fn read(lesson: &JsonCursor, position: usize, mut settings: Settings) -> Result<Lesson> {
        slips::check_keys(lesson, &LESSON_KEYS)?;
        let start = read_overrides(lesson, "set", &mut settings)?;
        let task = read_task(lesson, &mut settings)?;
        let is_challenge = matches!(task, Task::Challenge { .. });
        let solution = if is_challenge { read_overrides(lesson, "solution", &mut settings)? } else { Vec::new() };
        let knobs = lesson.find("knobs")?.map(|list| read_knobs(&list, &settings)).transpose()?;
        Ok(Lesson {
            id: lesson
                .find("id")?
                .map_or_else(|| (position + 1).to_string(), |id| KnobValue::from(id.value).to_string()),
            lab: settings.lab,
            title: Wording::read(&lesson.get("title")?)?,
            question: Wording::read(&lesson.get("question")?)?,
            explanation: Wording::read_optional(lesson, "explanation")?,
            start,
            hides_knobs: knobs.as_ref().is_some_and(Vec::is_empty),
            knobs: knobs.unwrap_or_default(),
            chart: lesson.find("chart")?.map(|chart| chart.choice(settings.lab.figures)).transpose()?.unwrap_or(0),
            solution,
            task,
        })
    }

    /// `settings_for` is given a lesson and the `lab` that it or the file names. It gives `None` to skip the lesson.
    pub fn read_each(
        doc: &Value,
        settings_for: impl Fn(&JsonCursor, Option<JsonCursor>) -> Result<Option<Settings>>,
    ) -> Result<Vec<Lesson>> {
        let file = JsonCursor::root(doc);
        let mut lessons = Vec::<Lesson>::new();
        slips::check_keys(&file, &FILE_KEYS)?;
        for (position, place) in file.get("lessons")?.items((0, MAX_LESSONS))?.enumerate() {
            let Some(settings) = settings_for(&place, place.find("lab")?.or(file.find("lab")?))? else { continue };
            let lesson = Lesson::read(&place, position, settings)?;
            if lessons.iter().any(|earlier| earlier.id == lesson.id) {
                return Err(Problem::Duplicate { value: excerpt(&lesson.id) }.at(&place.path_to("id")));
            }
            lessons.push(lesson);
        }
        Ok(lessons)
    }

    /// Reads those of a file's lessons that are for the lab that `settings` belong to, or that name no lab.
    pub fn read_all(doc: &Value, settings: &Settings) -> Result<Vec<Lesson>> {
        let ids = ashlab_labs::Lab::ids();
        Lesson::read_each(doc, |_, lab| {
            let named = lab.map(|lab| lab.choice(&ids)).transpose()?;
            Ok(named.is_none_or(|position| ids[position] == settings.lab.id).then(|| settings.clone()))
        })
    }
}
