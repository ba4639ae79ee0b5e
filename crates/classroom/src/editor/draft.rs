//! Lessons as they are being written. Unlike a lessons file, a draft may be unfinished.

use crate::assignment::Assignment;
use crate::identity::{Identity, Question};
use crate::lessons_file::LessonsFile;
use ashlab_input::link::Pairs;
use ashlab_labs::{LABS, Lab};
use ashlab_session::lesson::{Goal, Lesson, Task, Wording};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    #[default]
    Predict,
    Number,
    Challenge,
    Discuss,
}

impl StepKind {
    pub(crate) const ALL: [StepKind; 4] = [StepKind::Predict, StepKind::Number, StepKind::Challenge, StepKind::Discuss];

    pub(crate) fn of(task: &Task) -> StepKind {
        match task {
            Task::Predict { .. } => StepKind::Predict,
            Task::Number { .. } => StepKind::Number,
            Task::Challenge { .. } => StepKind::Challenge,
            Task::Discuss { .. } => StepKind::Discuss,
        }
    }
}

/// A goal, with its bounds as they were typed.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct DraftGoal {
    pub(crate) path: String,
    pub(crate) min: String,
    pub(crate) max: String,
    /// As JSON, since `null` is a value that a goal can ask for.
    pub(crate) equals: Option<String>,
}

/// One lesson. It keeps what was written for every kind and every lab, so that changing either loses nothing.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct DraftStep {
    /// Stable for the life of the step. `None` for the entries of `other_labs`.
    pub(crate) id: Option<String>,
    pub lab: String,
    pub(crate) kind: StepKind,
    pub title: Wording,
    pub(crate) question: Wording,
    pub(crate) explanation: Wording,
    pub start: Pairs,
    /// For a challenge, the author's own solution.
    pub reveal: Pairs,
    /// `None` for every knob.
    pub(crate) knobs: Option<Vec<String>>,
    pub(crate) chart: usize,
    pub(crate) choices: Vec<Wording>,
    pub(crate) answer: Option<usize>,
    pub(crate) figure: String,
    pub(crate) tolerance: String,
    #[serde(rename = "aims")]
    pub(crate) goals: Vec<DraftGoal>,
    /// The text in the formula's box at the start, if it does not compile.
    pub(crate) unfinished: Option<String>,
    /// Steps share a formula or cards if theirs are equal and they are in the same group.
    pub(crate) rules_group: u32,
    /// The start as it was before a fix came from another step.
    pub(crate) start_before_fix: Option<Pairs>,
    /// The step's settings in each lab that it used before, without its text.
    pub(crate) other_labs: Vec<DraftStep>,
    /// The spec when the step moved to this lab, to detect whether the author has changed it since.
    pub(crate) arrived_with: Pairs,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Draft {
    pub title: Wording,
    pub is_homework: bool,
    #[serde(rename = "sketches")]
    pub steps: Vec<DraftStep>,
    pub(crate) identity: Identity,
    /// When it was last changed, in milliseconds since 1970.
    pub(crate) revised: Option<i64>,
}

impl DraftGoal {
    fn of(goal: &Goal) -> DraftGoal {
        let number = goal.equals.as_ref().and_then(|wanted| wanted.as_i64());
        let text = |bound: Option<i64>| number.or(bound).map(|bound| bound.to_string()).unwrap_or_default();
        let equals = goal.equals.as_ref().filter(|_| number.is_none()).map(ToString::to_string);
        DraftGoal { path: goal.path.clone(), min: text(goal.min), max: text(goal.max), equals }
    }
}

impl DraftStep {
    pub(crate) fn new(lab: &Lab, start: Pairs) -> DraftStep {
        let choices = vec![Wording::default(); 2];
        let goals = vec![DraftGoal::default()];
        DraftStep { lab: lab.id.to_owned(), start, knobs: Some(Vec::new()), choices, goals, ..DraftStep::default() }
    }

    fn of(lesson: &Lesson) -> DraftStep {
        let mut step = DraftStep {
            id: Some(lesson.id.clone()),
            kind: StepKind::of(&lesson.task),
            title: lesson.title.clone(),
            question: lesson.question.clone(),
            explanation: lesson.explanation.clone(),
            reveal: lesson.reveal().clone(),
            knobs: lesson.offered_knobs().map(<[String]>::to_vec),
            chart: lesson.chart,
            ..DraftStep::new(lesson.lab, lesson.start.clone())
        };
        match &lesson.task {
            Task::Predict { choices, answer, .. } => (step.choices, step.answer) = (choices.clone(), Some(*answer)),
            Task::Number { question, .. } => {
                step.figure = question.path.clone();
                step.tolerance = question.tolerance.to_string();
            }
            Task::Challenge { goals } => step.goals = goals.iter().map(DraftGoal::of).collect(),
            Task::Discuss { .. } => {}
        }
        step
    }

    pub(crate) fn lab(&self) -> &'static Lab {
        Lab::find(&self.lab).unwrap_or(LABS[0])
    }

    pub(crate) fn question(&self) -> Question<'_> {
        Question {
            id: self.id.as_deref().unwrap_or_default(),
            lab: self.lab().id,
            start: &self.start,
            text: &self.question,
            kind: self.kind,
            choices: &self.choices,
        }
    }
}

impl Draft {
    /// New lessons are homework, which keeps a student's answers and shows no key.
    pub(crate) fn blank(now: i64) -> Draft {
        let step = DraftStep { id: Some(1.to_string()), ..DraftStep::new(LABS[0], Vec::new()) };
        Draft { is_homework: true, steps: vec![step], ..Draft::default() }.into_new_assignment(now)
    }

    pub(crate) fn of(assignment: &Assignment) -> Draft {
        Draft {
            title: assignment.title.clone(),
            is_homework: assignment.is_homework,
            steps: assignment.lessons.iter().map(DraftStep::of).collect(),
            identity: assignment.identity.clone(),
            revised: assignment.revised,
        }
    }

    /// The same lessons, with answers and grades of their own.
    pub(crate) fn into_new_assignment(self, now: i64) -> Draft {
        Draft { identity: Identity::new(now), revised: Some(now), ..self }
    }

    /// Whether both would be the same lessons file, ignoring solutions that the editor found.
    pub(crate) fn is_copy_of(&self, other: &Draft) -> bool {
        let written = |draft: &Draft| {
            let mut draft = draft.clone();
            let is_dated = draft.revised.is_some();
            let challenges = draft.steps.iter_mut().filter(|step| is_dated && step.kind == StepKind::Challenge);
            challenges.for_each(|step| step.reveal.clear());
            LessonsFile::of(&draft)
        };
        self.identity == other.identity && written(self) == written(other)
    }
}
