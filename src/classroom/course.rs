//! A lessons file as a whole: a sequence of lessons, each in a lab of its own.

use super::library::Library;
use crate::input::file;
use crate::lab::{LABS, Lab};
use crate::schema::cursor::JsonCursor;
use crate::schema::{Problem, Result};
use crate::session::lesson::{Lesson, Task, Wording};
use crate::text::{Lang, class};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub struct Course {
    pub title: Wording,
    /// Whether it is meant to be answered rather than presented. Any course can be either.
    pub is_homework: bool,
    /// Never empty.
    pub lessons: Vec<Lesson>,
}

/// Tells one assignment from another.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Fingerprint(pub u32);

/// A lessons file as people save it.
pub fn parse_file(bytes: &[u8]) -> Result<Value> {
    file::parse_relaxed(&file::read_text(bytes, &mut Vec::new())?)
}

impl Course {
    pub fn read(doc: &Value, library: &Library) -> Result<Course> {
        let lessons = Lesson::read_each(doc, |lesson, lab| {
            let lab = lab.ok_or_else(|| Problem::Missing.at(&lesson.path_to("lab")))?;
            library.settings(LABS[lab.choice(&Lab::ids())?]).map(Some)
        })?;
        let file = JsonCursor::root(doc);
        file.get("lessons")?.items((1, lessons.len().max(1))).map(drop)?;
        let is_homework = file.find("homework")?.map(|flag| flag.flag()).transpose()?.unwrap_or(false);
        Ok(Course { title: Wording::read_optional(&file, "title")?, is_homework, lessons })
    }

    pub fn title(&self, lang: Lang) -> &str {
        title_or_untitled(&self.title, lang)
    }

    /// It covers what a student is asked. A teacher may still correct an answer, a goal or an explanation.
    pub fn fingerprint(&self) -> Fingerprint {
        let asked = |lesson: &Lesson| {
            let task = match &lesson.task {
                Task::Predict { choices, .. } => json!(choices),
                Task::Challenge { .. } => json!("challenge"),
                Task::Number { .. } => json!("number"),
                Task::Discuss { .. } => json!("discuss"),
            };
            json!([lesson.lab.id, lesson.start, lesson.question, task])
        };
        let questions: Vec<Value> = self.lessons.iter().map(asked).collect();
        Fingerprint(crc32fast::hash(json!(questions).to_string().as_bytes()))
    }
}

pub fn title_or_untitled(title: &Wording, lang: Lang) -> &str {
    Some(title.get(lang).trim()).filter(|title| !title.is_empty()).unwrap_or(class::UNTITLED.get(lang))
}

/// Joins a user's words into a name that any file system takes.
pub fn file_name(parts: &[&str], extension: &str) -> String {
    let words = parts.iter().flat_map(|part| part.split(|character: char| !character.is_alphanumeric()));
    let stem: String = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").chars().take(70).collect();
    format!("{}.{extension}", if stem.is_empty() { "ashlab" } else { &stem })
}
