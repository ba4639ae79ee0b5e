//! The classroom's address: which lessons, doing what with them, and where in them.

use super::editor::DraftId;
use super::packed_lessons::PackedLessons;
use ashlab_input::link::{Pairs, pairs_as_sent, write_pairs};
use ashlab_session::lesson::Progress;
use serde::{Deserialize, Serialize};

const CLASS: &str = "class";
const PACKED_LESSONS: &str = "lessons";
const MODE: &str = "mode";

/// Where an assignment comes from.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LessonSource {
    /// The class that ships with the site, and its homework.
    Loops,
    Homework,
    /// The lessons inside this offline file.
    File,
    Draft(DraftId),
    #[serde(skip)]
    Link(PackedLessons),
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Cover,
    Present,
    Answer,
    Grade,
    Edit,
    /// One step of a draft, as a student would get it.
    Try,
    Share,
}

const MODES: [(Mode, &str); 6] = [
    (Mode::Present, "present"),
    (Mode::Answer, "answer"),
    (Mode::Grade, "grade"),
    (Mode::Edit, "edit"),
    (Mode::Try, "try"),
    (Mode::Share, "share"),
];
const SOURCES: [(LessonSource, &str); 3] =
    [(LessonSource::Loops, "loops"), (LessonSource::Homework, "homework"), (LessonSource::File, "file")];

/// In place of a lesson's id, for the page after the last one.
pub(crate) const CLOSING_PAGE: &str = "";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// `None` for the classroom's first page, or for a lesson that is named by its id alone.
    pub source: Option<LessonSource>,
    pub(crate) mode: Mode,
    pub(crate) progress: Option<Progress>,
}

impl Route {
    pub(crate) fn to(source: LessonSource, mode: Mode) -> Route {
        Route { source: Some(source), mode, progress: None }
    }

    /// An offline file with lessons of its own opens on them. `Err` holds a `class` that names nothing.
    pub(crate) fn parse(fragment: &str, has_own_lessons: bool) -> Result<Route, String> {
        let mut pairs = pairs_as_sent(fragment);
        let progress = Progress::take_from(&mut pairs);
        let find = |key: &str| pairs.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str());
        let source = match (find(PACKED_LESSONS), find(CLASS)) {
            (Some(packed), _) => Some(LessonSource::Link(PackedLessons::from_text(packed))),
            (None, None) => (has_own_lessons && progress.is_none()).then_some(LessonSource::File),
            (None, Some("")) => None,
            (None, Some(name)) => {
                let named = SOURCES.into_iter().find(|(_, known)| *known == name).map(|(source, _)| source);
                Some(named.or_else(|| name.parse().ok().map(|id| LessonSource::Draft(DraftId(id)))).ok_or(name)?)
            }
        };
        let mode = MODES.into_iter().find(|(_, name)| find(MODE) == Some(name)).map(|(mode, _)| mode);
        Ok(Route { source, mode: mode.unwrap_or_default(), progress })
    }

    /// Without the `#`.
    pub fn fragment(&self) -> String {
        let source = match &self.source {
            None => return CLASS.to_owned(),
            Some(LessonSource::Link(packed)) => (PACKED_LESSONS, packed.text().to_owned()),
            Some(LessonSource::Draft(id)) => (CLASS, id.0.to_string()),
            Some(source) => {
                (CLASS, SOURCES.iter().filter(|(known, _)| known == source).map(|(_, name)| *name).collect())
            }
        };
        let mode = MODES.into_iter().find(|(mode, _)| *mode == self.mode).map(|(_, name)| (MODE, name.to_owned()));
        let mut pairs: Pairs = [source].into_iter().chain(mode).map(|(key, value)| (key.to_owned(), value)).collect();
        pairs.extend(self.progress.iter().flat_map(Progress::to_pairs));
        write_pairs(&pairs)
    }
}
