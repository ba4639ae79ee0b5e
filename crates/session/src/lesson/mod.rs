//! Lessons: a prediction, a number to give, a challenge that the report settles, or a step to discuss.

mod attempt;
mod goal;
mod number;
mod progress;
mod read;
mod response;
mod wording;

pub use attempt::Attempt;
pub use goal::{Goal, figure_at};
pub use number::{Guess, NumberQuestion};
pub use progress::{GUESS, Progress};
pub use read::{MAX_LESSONS, flag, int};
pub use response::{Answer, Response};
pub use wording::Wording;

use ashlab_input::link::Pairs;
use ashlab_labs::Lab;

#[derive(Clone)]
pub enum Task {
    Predict { choices: Vec<Wording>, answer: usize, reveal: Pairs },
    Challenge { goals: Vec<Goal> },
    Number { question: NumberQuestion, reveal: Pairs },
    Discuss { reveal: Pairs },
}

#[derive(Clone)]
pub struct Lesson {
    /// What a link calls it: its own id, or else its position in the file, from 1.
    pub id: String,
    pub lab: &'static Lab,
    pub title: Wording,
    pub question: Wording,
    /// Shown on the reveal, or once the challenge is met.
    pub explanation: Wording,
    pub start: Pairs,
    /// The only knobs to show; all of them if empty, unless `hides_knobs`.
    pub knobs: Vec<String>,
    pub hides_knobs: bool,
    /// The position of the chart to open on, among the lab's figures.
    pub chart: usize,
    /// Settings that meet a challenge, if its author gave any.
    pub solution: Pairs,
    pub task: Task,
}

impl Lesson {
    /// `None` for every knob that the lab has.
    pub fn offered_knobs(&self) -> Option<&[String]> {
        (self.hides_knobs || !self.knobs.is_empty()).then_some(&self.knobs)
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self.task, Task::Challenge { .. })
    }

    /// What the reveal changes, from the start.
    pub fn reveal(&self) -> &Pairs {
        match &self.task {
            Task::Predict { reveal, .. } | Task::Number { reveal, .. } | Task::Discuss { reveal } => reveal,
            Task::Challenge { .. } => &self.solution,
        }
    }

    /// Whether the lab's verdict could give the answer away before the reveal.
    fn hides_verdict(&self) -> bool {
        match &self.task {
            Task::Number { .. } => true,
            Task::Predict { reveal, .. } => reveal.is_empty(),
            Task::Challenge { .. } | Task::Discuss { .. } => false,
        }
    }

    pub fn has_reveal(&self) -> bool {
        match self.task {
            Task::Predict { .. } | Task::Number { .. } => true,
            Task::Challenge { .. } => !self.solution.is_empty(),
            Task::Discuss { .. } => !self.reveal().is_empty() || !self.explanation.is_blank(),
        }
    }
}
