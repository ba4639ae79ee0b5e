//! The classroom's actions, and the effects that they leave for the browser.

use super::editor::{DraftId, Edit};
use super::grading::GradebookAction;
use super::library::LabSetup;
use super::packed_lessons::PackedLessons;
use super::route::{LessonSource, Mode};
use super::walkthrough::StepAction;
use ashlab_schema::{Error, Result};
use ashlab_session::effect::File;
use ashlab_text::Text;
use serde::{Deserialize, Serialize};

/// A button carries its action as JSON. The variants that serde skips have no button.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Home,
    Open(LessonSource, Mode),
    /// Switches the open assignment to another mode.
    Mode(Mode),
    Walkthrough(StepAction),
    Edit(Edit),
    Grade(GradebookAction),

    NewDraft,
    /// Starts a new assignment as a copy of this one, or of the open one.
    EditCopy(Option<LessonSource>),
    AskToDelete(Option<DraftId>),
    Delete(DraftId),
    /// A lessons file or an offline file on the first page, or hand-ins in the gradebook.
    #[serde(skip)]
    Take(Option<String>, Result<Vec<u8>>),
    /// Names the lab of a lessons file that names none.
    ChooseLab(String),

    SaveOffline,
    SaveLessons,
    CopyLink,
    SaveHandIn,
    CopyHandIn,
    SaveCsv,

    #[serde(skip)]
    Say(Message),
    Dismiss,
}

impl Action {
    /// Whether it throws away something that a person wrote.
    pub(crate) fn discards(&self) -> bool {
        use Edit::{ClearReveal, ClearStart, RefuseFix, RemoveChoice, RemoveGoal, RemoveStep};
        matches!(
            self,
            Action::Edit(RemoveStep | RemoveChoice(_) | RemoveGoal(_) | ClearStart | ClearReveal | RefuseFix)
                | Action::Delete(_)
                | Action::Walkthrough(StepAction::Clear)
                | Action::Grade(GradebookAction::RemoveRow(_) | GradebookAction::ClearGrades)
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Note(Text),
    Failure(Text),
    /// With the name of the file, if it came from one.
    Refusal(Error, Option<String>),
    /// The clipboard was refused.
    ToCopy(String),
}

pub enum Effect {
    /// Replaces the lab on screen, or removes it.
    ShowLab(Option<LabSetup>),
    /// Another page or step is on screen, so the history gets a new entry.
    Arrived,
    Save(File),
    SaveOffline {
        name: String,
        packed: PackedLessons,
    },
    Copy(String),
    /// The fragment of a link to this page.
    CopyLink(String),
}
