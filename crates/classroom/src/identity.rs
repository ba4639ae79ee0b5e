//! Ids that keep answers and grades attached to an assignment while its text is corrected or its steps are reordered.

use super::editor::StepKind;
use super::encoding::checksum;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_session::lesson::{Lesson, MAX_LESSONS, Task, Wording, int};
use ashlab_session::settings::is_view;
use serde::{Deserialize, Serialize};

const MAX_ID_LENGTH: usize = 80;

/// A checksum of the questions, in order. Old hand-ins and stored answers identify an assignment only by this.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Fingerprint(pub u32);

/// A step's id, and a checksum of the problem that it sets. An answer counts only for the problem that it was given to.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct StepKey(String);

/// What a step asks of a student.
pub(crate) struct Question<'a> {
    pub(crate) id: &'a str,
    pub(crate) lab: &'a str,
    pub(crate) start: &'a Pairs,
    pub(crate) text: &'a Wording,
    pub(crate) kind: StepKind,
    /// Used only if it is a prediction.
    pub(crate) choices: &'a [Wording],
}

/// The task, as a checksum covers it.
#[derive(Serialize)]
#[serde(untagged)]
enum TaskSummary<'a> {
    Kind(StepKind),
    ChoiceCount(usize),
    Choices(Vec<[&'a str; 2]>),
}

impl Question<'_> {
    pub(crate) fn of(lesson: &Lesson) -> Question<'_> {
        Question {
            id: &lesson.id,
            lab: lesson.lab.id,
            start: &lesson.start,
            text: &lesson.question,
            kind: StepKind::of(&lesson.task),
            choices: if let Task::Predict { choices, .. } = &lesson.task { choices } else { &[] },
        }
    }

    /// It covers neither the wording nor the right answer, so that both can be corrected.
    pub(crate) fn key(&self) -> StepKey {
        let mut start: Vec<_> = self.start.iter().filter(|(path, _)| !is_view(path)).collect();
        start.sort();
        let task = match self.kind {
            StepKind::Predict => TaskSummary::ChoiceCount(self.choices.len()),
            kind => TaskSummary::Kind(kind),
        };
        StepKey(format!("{}@{:08x}", self.id, checksum(&(self.lab, start, task))))
    }

    fn fingerprinted(&self) -> impl Serialize {
        let task = match self.kind {
            StepKind::Predict => TaskSummary::Choices(self.choices.iter().map(Wording::checksummed).collect()),
            kind => TaskSummary::Kind(kind),
        };
        (self.lab, self.start, self.text.checksummed(), task)
    }
}

impl Fingerprint {
    pub(crate) fn of(questions: &[Question]) -> Fingerprint {
        Fingerprint(checksum(&questions.iter().map(Question::fingerprinted).collect::<Vec<_>>()))
    }
}

/// The assignment before it had an id. Work saved then refers to its steps by position.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(crate) struct LegacyIdentity {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) steps: Vec<StepKey>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Identity {
    pub id: String,
    #[serde(rename = "formerly")]
    pub(crate) legacy: Option<LegacyIdentity>,
}

impl Identity {
    /// The identity of an assignment created now.
    pub(crate) fn new(now: i64) -> Identity {
        Identity { id: format!("{now:x}"), legacy: None }
    }

    /// The identity of a file without an id. It must be the same for everyone who opens the file.
    pub(crate) fn derived(title: &Wording, questions: &[Question]) -> Identity {
        let fingerprint = Fingerprint::of(questions);
        Identity {
            id: format!("{:08x}-{:08x}", fingerprint.0, checksum(&title.checksummed())),
            legacy: Some(LegacyIdentity { fingerprint, steps: questions.iter().map(Question::key).collect() }),
        }
    }

    /// `None` for a lessons file without an id.
    pub(crate) fn read(file: &JsonCursor) -> Result<Option<Identity>> {
        let Some(id) = file.find("assignment")? else { return Ok(None) };
        let id = if id.value.is_number() { id.quoted() } else { id.text_of((1, MAX_ID_LENGTH))?.to_owned() };
        let legacy = file.find("formerly")?.map(|place| LegacyIdentity::read(&place)).transpose()?;
        Ok(Some(Identity { id, legacy }))
    }
}

impl LegacyIdentity {
    fn read(place: &JsonCursor) -> Result<LegacyIdentity> {
        let fingerprint = Fingerprint(int(&place.get("fingerprint")?, (0, u32::MAX.into()))? as u32);
        let steps = place.get("steps")?.items((1, MAX_LESSONS))?;
        let steps = steps.map(|step| Ok(StepKey(step.text()?.to_owned())));
        Ok(LegacyIdentity { fingerprint, steps: steps.collect::<Result<_>>()? })
    }
}
