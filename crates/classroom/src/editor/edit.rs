//! What an author can do to a draft.

use super::draft::StepKind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    /// A box or a menu now holds this.
    Fill(Field, String),
    Homework(bool),

    Select(usize),
    AddStep,
    RemoveStep,
    /// Brings back the step that was last removed.
    RestoreStep,
    /// Swaps the selected step with the one at this position.
    MoveStep(usize),

    Kind(StepKind),
    /// Shows the start in the lab. Changes made there edit the start.
    ShowStart,
    /// The same for the reveal, or a challenge's solution.
    ShowReveal,
    ClearStart,
    ClearReveal,
    /// Gives the step a formula or cards of its own, which a fix in another step does not reach.
    SetApart,
    /// Undoes, in this step only, a fix that came from another step.
    RefuseFix,
    ToggleKnob(String),

    AddChoice,
    RemoveChoice(usize),
    MarkRight(usize),
    AddGoal,
    RemoveGoal(usize),
    /// For a goal that is a yes or a no.
    Want(usize, bool),
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Field {
    AssignmentTitle,
    Lab,
    Title,
    Question,
    Explanation,
    Choice(usize),
    Figure,
    Tolerance,
    GoalFigure(usize),
    GoalMin(usize),
    GoalMax(usize),
}
