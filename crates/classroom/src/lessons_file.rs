//! Reads and writes the JSON of a lessons file.

use crate::editor::{Draft, DraftGoal, DraftStep, StepKind};
use crate::encoding::checksum;
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_input::{file, typed};
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_session::lesson::{Lesson, Wording};
use ashlab_session::settings::Settings;
use serde::Serialize;
use serde_json::{Value, json};

/// Well-formed JSON. Only [`crate::assignment::Assignment::read`] checks that it holds valid lessons.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonsFile(pub Value);

impl LessonsFile {
    /// Accepts what people save: any supported encoding, comments and trailing commas.
    pub(crate) fn parse(bytes: &[u8]) -> Result<LessonsFile> {
        file::parse_relaxed(&file::read_text(bytes, &mut Vec::new())?).map(LessonsFile)
    }

    pub(crate) fn of(draft: &Draft) -> LessonsFile {
        let mut file = json!({
            "assignment": draft.identity.id,
            "title": draft.title.as_written(),
            "homework": draft.is_homework,
            "lessons": draft.steps.iter().map(WrittenLesson::of).collect::<Vec<_>>(),
        });
        if let Some(legacy) = &draft.identity.legacy {
            file["formerly"] = json!(legacy);
        }
        if let Some(revised) = draft.revised {
            file["revised"] = json!(revised);
        }
        LessonsFile(file)
    }

    /// The same file, with a lab for the lessons that name none.
    pub(crate) fn in_lab(&self, lab: &str) -> LessonsFile {
        let mut file = self.clone();
        if let Some(entries) = file.0.as_object_mut() {
            entries.insert("lab".to_owned(), lab.into());
        }
        file
    }
}

#[derive(Default, Serialize)]
struct WrittenLesson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    lab: &'static str,
    title: Value,
    question: Value,
    explanation: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reveal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    knobs: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Vec<Value>>,
    /// `null` for a prediction whose answer is not marked yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discuss: Option<bool>,
}

impl WrittenLesson<'_> {
    fn of(step: &DraftStep) -> WrittenLesson<'_> {
        let overrides = |pairs: &Pairs| (!pairs.is_empty()).then(|| write_pairs(pairs));
        let text = |wording: &Wording| json!(wording.as_written());
        let lab = step.lab();
        let mut lesson = WrittenLesson {
            id: step.id.as_deref(),
            lab: lab.id,
            title: text(&step.title),
            question: text(&step.question),
            explanation: text(&step.explanation),
            set: overrides(&step.start),
            reveal: overrides(&step.reveal),
            knobs: step.knobs.as_deref(),
            chart: lab.figures.get(step.chart).filter(|_| step.chart > 0).copied(),
            ..WrittenLesson::default()
        };
        match step.kind {
            StepKind::Predict => {
                lesson.choices = Some(step.choices.iter().map(text).collect());
                lesson.answer = Some(step.answer);
            }
            StepKind::Number => {
                let tolerance = typed_bound(&step.tolerance).unwrap_or(json!(0));
                lesson.number = Some(json!({ "path": step.figure, "tolerance": tolerance }));
            }
            StepKind::Challenge => {
                lesson.solution = lesson.reveal.take();
                lesson.goals = Some(step.goals.iter().map(written_goal).collect());
            }
            StepKind::Discuss => lesson.discuss = Some(true),
        }
        lesson
    }
}

/// Text that is not a number is written as it is, for the reader of the file to refuse.
fn typed_bound(text: &str) -> Option<Value> {
    (!text.trim().is_empty()).then(|| typed::number(text))
}

fn written_goal(goal: &DraftGoal) -> Value {
    let entries = [
        ("path", Some(json!(goal.path))),
        ("min", typed_bound(&goal.min)),
        ("max", typed_bound(&goal.max)),
        ("equals", goal.equals.as_ref().and_then(|text| serde_json::from_str(text).ok())),
    ];
    entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

impl DraftStep {
    /// As a lessons file has it.
    pub fn to_json(&self) -> Value {
        json!(WrittenLesson::of(self))
    }

    /// Checks the step as a student's page will, by reading it back.
    pub(crate) fn to_lesson(&self, settings: Settings) -> Result<Lesson> {
        Lesson::read(&JsonCursor::root(&self.to_json()), 0, settings)
    }
}

impl Draft {
    /// Four characters that differ between copies with different answer keys.
    pub fn key_mark(&self) -> String {
        let answer_key = |step: &DraftStep| {
            let lesson = WrittenLesson::of(step);
            let reveal = lesson.reveal.filter(|_| step.kind == StepKind::Number);
            let knobs = lesson.knobs.filter(|_| step.kind == StepKind::Challenge);
            json!([step.question().key(), lesson.answer, lesson.number, lesson.goals, [reveal, knobs]])
        };
        format!("{:04X}", checksum(&self.steps.iter().map(answer_key).collect::<Vec<_>>()) >> 16)
    }
}
