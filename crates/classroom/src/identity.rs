//! What ties answers and grades to an assignment and its steps, while their words are corrected or their order changes.

use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_session::lesson::{Lesson, MOST_LESSONS, Task, Wording, int};
use ashlab_session::settings::is_view;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LONGEST_ID: usize = 80;

pub fn checksum(value: &Value) -> u32 {
    crc32fast::hash(value.to_string().as_bytes())
}

/// A checksum of the questions, in order. It is all that the first hand-ins and stored answers know of an assignment.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Fingerprint(pub u32);

/// A step's id, and a checksum of the problem that it sets. An answer counts only for the problem that it was given to.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct StepKey(String);

/// What a step asks of a student.
pub struct Question<'a> {
    pub id: &'a str,
    pub lab: &'a str,
    pub start: &'a Pairs,
    pub text: &'a Wording,
    /// A prediction's choices, or the name of any other kind of step.
    pub task: Value,
}

impl Question<'_> {
    pub fn of(lesson: &Lesson) -> Question<'_> {
        let task = match &lesson.task {
            Task::Predict { choices, .. } => json!(choices),
            Task::Challenge { .. } => json!("challenge"),
            Task::Number { .. } => json!("number"),
            Task::Discuss { .. } => json!("discuss"),
        };
        Question { id: &lesson.id, lab: lesson.lab.id, start: &lesson.start, text: &lesson.question, task }
    }

    /// No wording is part of it, and nothing of the right answer.
    pub fn key(&self) -> StepKey {
        let mut start: Vec<_> = self.start.iter().filter(|(path, _)| !is_view(path)).collect();
        start.sort();
        let task = self.task.as_array().map_or_else(|| self.task.clone(), |choices| choices.len().into());
        StepKey(format!("{}@{:08x}", self.id, checksum(&json!([self.lab, start, task]))))
    }
}

impl Fingerprint {
    pub fn of(questions: &[Question]) -> Fingerprint {
        let asked =
            questions.iter().map(|question| json!([question.lab, question.start, question.text, question.task]));
        Fingerprint(checksum(&asked.collect()))
    }
}

/// The assignment as it was before it had an id. Work from then names its steps by position.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Formerly {
    pub fingerprint: Fingerprint,
    pub steps: Vec<StepKey>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Identity {
    pub id: String,
    pub formerly: Option<Formerly>,
}

impl Identity {
    /// That of an assignment that is begun now.
    pub fn new(now: i64) -> Identity {
        Identity { id: format!("{now:x}"), formerly: None }
    }

    /// That of lessons that name none. Everyone who opens the same file must come to the same one.
    pub fn derived(title: &Wording, questions: &[Question]) -> Identity {
        let fingerprint = Fingerprint::of(questions);
        Identity {
            id: format!("{:08x}-{:08x}", fingerprint.0, checksum(&json!(title))),
            formerly: Some(Formerly { fingerprint, steps: questions.iter().map(Question::key).collect() }),
        }
    }

    /// `None` for a lessons file that names none.
    pub fn read(file: &JsonCursor) -> Result<Option<Identity>> {
        let Some(id) = file.find("assignment")? else { return Ok(None) };
        let id = if id.value.is_number() { id.quoted() } else { id.text_of((1, LONGEST_ID))?.to_owned() };
        let formerly = file.find("formerly")?.map(|place| Formerly::read(&place)).transpose()?;
        Ok(Some(Identity { id, formerly }))
    }
}

impl Formerly {
    fn read(place: &JsonCursor) -> Result<Formerly> {
        let fingerprint = Fingerprint(int(&place.get("fingerprint")?, (0, u32::MAX.into()))? as u32);
        let steps = place.get("steps")?.items((1, MOST_LESSONS))?;
        let steps = steps.map(|step| Ok(StepKey(step.text()?.to_owned())));
        Ok(Formerly { fingerprint, steps: steps.collect::<Result<_>>()? })
    }
}
