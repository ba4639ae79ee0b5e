//! Everything that can happen in the classroom, and what that leaves for the browser to do.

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
    /// Does something else with the assignment that is open.
    Mode(Mode),
    Walkthrough(StepAction),
    Edit(Edit),
    Grade(GradebookAction),

    NewDraft,
    /// Begins another assignment from the assignment that is open, or from this one.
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
    pub fn discards(&self) -> bool {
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
    /// Show this lab, or none, in place of the last.
    ShowLab(Option<LabSetup>),
    /// Another page or step is on screen, which is a new entry of the history.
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
