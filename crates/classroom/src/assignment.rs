//! A validated lessons file: a sequence of lessons, each with its own lab.

use super::identity::{Fingerprint, Identity, Question, StepKey};
use super::lessons_file::LessonsFile;
use super::library::Library;
use ashlab_labs::{LABS, Lab};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::{Problem, Result, limits};
use ashlab_session::lesson::{self, Lesson, Wording};
use ashlab_text::{Lang, class};

pub struct Assignment {
    pub(crate) title: Wording,
    /// Whether it is meant to be answered rather than presented. Any assignment can be either.
    pub(crate) is_homework: bool,
    /// Never empty.
    pub lessons: Vec<Lesson>,
    /// By lesson.
    pub step_keys: Vec<StepKey>,
    pub identity: Identity,
    /// When it was last changed in the editor, in milliseconds since 1970.
    pub(crate) revised: Option<i64>,
}

impl Assignment {
    pub fn read(LessonsFile(doc): &LessonsFile, library: &Library) -> Result<Assignment> {
        let lessons = Lesson::read_each(doc, |lesson, lab| {
            let lab = lab.ok_or_else(|| Problem::Missing.at(&lesson.path_to("lab")))?;
            library.settings(LABS[lab.choice(&Lab::ids())?]).map(Some)
        })?;
        let file = JsonCursor::root(doc);
        file.get("lessons")?.items((1, lessons.len().max(1))).map(drop)?;
        let is_homework = lesson::flag(&file, "homework")?;
        let title = Wording::read_optional(&file, "title")?;
        let questions: Vec<Question> = lessons.iter().map(Question::of).collect();
        let step_keys = questions.iter().map(Question::key).collect();
        let identity = Identity::read(&file)?.unwrap_or_else(|| Identity::derived(&title, &questions));
        let revised = file.find("revised")?.map(|time| lesson::int(&time, (0, limits::SAFE_INTEGER))).transpose()?;
        Ok(Assignment { title, is_homework, lessons, step_keys, identity, revised })
    }

    pub(crate) fn title(&self, lang: Lang) -> &str {
        title_or_untitled(&self.title, lang)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.lessons.iter().map(Question::of).collect::<Vec<_>>())
    }
}

pub(crate) fn title_or_untitled(title: &Wording, lang: Lang) -> &str {
    Some(title.get(lang).trim()).filter(|title| !title.is_empty()).unwrap_or(class::UNTITLED.get(lang))
}

/// Joins a user's words into a name that any file system takes.
pub(crate) fn file_name(parts: &[&str], extension: &str) -> String {
    let words = parts.iter().flat_map(|part| part.split(|character: char| !character.is_alphanumeric()));
    let stem: String = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").chars().take(70).collect();
    format!("{}.{extension}", if stem.is_empty() { "ashlab" } else { &stem })
}
