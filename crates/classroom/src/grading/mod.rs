//! A class's hand-ins for one assignment, graded a little at a time.

mod hand_ins;
mod intake;
mod marks;
mod report;

pub(crate) use hand_ins::HandIns;
pub use intake::IntakeIssue;
pub(crate) use intake::Origin;
pub use marks::Mark;
pub(crate) use marks::{Grader, answer_text, letter};
pub use report::Distribution;

use super::answer::follow_choice;
use super::assignment::Assignment;
use super::evaluator::Evaluator;
use super::hand_in::{FoundCode, HandIn, SheetId};
use super::library::Library;
use super::stores::Shared;
use ashlab_session::lesson::Answer;
use ashlab_session::platform::Platform;
use hand_ins::name_order;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::task::{Poll, ready};

/// Hand-ins in one gradebook.
pub(crate) const MAX_HAND_INS: usize = 2000;

/// What a teacher can do to a gradebook, besides adding to it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GradebookAction {
    RemoveRow(SheetId),
    /// Brings back the row that was last removed.
    RestoreRow,
    AskToClearGrades(bool),
    ClearGrades,
    /// Accepts the `Lookalike` at this position among the issues, and all others from the same assignment.
    Adopt(usize),
}

pub struct Student {
    /// Their latest hand-in.
    pub hand_in: HandIn,
    /// The names on their earlier hand-ins, if different.
    pub(crate) former_names: Vec<String>,
    /// In the current order of the lessons.
    pub(crate) answers: Vec<Option<Answer>>,
    /// By lesson. Shorter than `answers` until the student is graded.
    pub marks: Vec<Mark>,
}

pub struct Gradebook {
    pub assignment: Rc<Assignment>,
    /// In the order of their names.
    pub students: Vec<Student>,
    pub issues: Vec<(Origin, IntakeIssue)>,
    /// The hand-ins of each row that was removed, the latest last.
    pub(crate) removed: Vec<Vec<HandIn>>,
    pub(crate) asks_to_clear: bool,
    unread: VecDeque<(Origin, FoundCode)>,
    /// Hand-ins that were read, and are stored in one write once `unread` is empty.
    accepted: Vec<HandIn>,
    store: Shared<HandIns>,
    grader: Grader,
}

impl Gradebook {
    pub(super) fn key(assignment: &Assignment) -> String {
        format!("ashlab.grades.{}", assignment.identity.id)
    }

    /// Everything is marked afresh, since the key may have been corrected.
    pub(super) fn new(assignment: Rc<Assignment>, store: Shared<HandIns>) -> Gradebook {
        let mut book = Gradebook {
            assignment,
            students: Vec::new(),
            issues: Vec::new(),
            removed: Vec::new(),
            asks_to_clear: false,
            unread: VecDeque::new(),
            accepted: Vec::new(),
            store,
            grader: Grader::default(),
        };
        book.list_students();
        book
    }

    /// A student whose hand-in is still the same keeps their marks.
    fn list_students(&mut self) {
        let mut before: BTreeMap<SheetId, Student> =
            self.students.drain(..).map(|one| (one.hand_in.sheet(), one)).collect();
        for own in self.store.borrow().get().by_student() {
            let Some(mut student) = Student::new(&own, &self.assignment) else { continue };
            let known = before.remove(&student.hand_in.sheet()).filter(|known| known.hand_in == student.hand_in);
            student.marks = known.map(|known| known.marks).unwrap_or_default();
            self.students.push(student);
        }
        self.students.sort_by_cached_key(|student| name_order(&student.hand_in.name));
    }

    fn change_hand_ins<R>(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut HandIns) -> R) -> R {
        let result = self.store.borrow_mut().change(platform, change);
        self.list_students();
        result
    }

    pub(super) fn update(&mut self, change: GradebookAction, platform: &dyn Platform) {
        self.asks_to_clear = false;
        match change {
            GradebookAction::RemoveRow(sheet) => {
                let remove = |all: &mut HandIns| all.0.extract_if(.., |hand_in| hand_in.sheet() == sheet).collect();
                let row: Vec<HandIn> = self.change_hand_ins(platform, remove);
                self.removed.extend(Some(row).filter(|row| !row.is_empty()));
            }
            GradebookAction::RestoreRow => {
                let row = self.removed.pop().unwrap_or_default();
                self.change_hand_ins(platform, |all| all.add(row));
            }
            GradebookAction::AskToClearGrades(asks) => self.asks_to_clear = asks,
            // Hand-ins that another tab has added since are kept: the teacher has not seen them.
            GradebookAction::ClearGrades => {
                let seen = self.store.borrow().get().clone();
                self.change_hand_ins(platform, |all| all.0.retain(|hand_in| !seen.0.contains(hand_in)));
                self.issues.clear();
                self.removed.clear();
            }
            GradebookAction::Adopt(position) => self.adopt(position, platform),
        }
    }

    /// Reads one entry or marks one answer. Returns whether there was any work.
    pub(super) fn work(&mut self, library: &Library, evaluator: &mut Evaluator, platform: &dyn Platform) -> Poll<bool> {
        if self.read_next(platform) {
            return Poll::Ready(true);
        }
        let Some(student) = self.students.iter_mut().find(|student| !student.is_graded()) else {
            return Poll::Ready(false);
        };
        let at = student.marks.len();
        let mark = match position_in(&student.hand_in, &self.assignment, at) {
            Some(_) => {
                ready!(self.grader.mark(&self.assignment.lessons[at], student.answers[at].as_ref(), library, evaluator))
            }
            None => Mark::OtherVersion,
        };
        student.marks.push(mark);
        Poll::Ready(true)
    }

    /// How many hand-ins are graded, and how many there are.
    pub(crate) fn progress(&self) -> (usize, usize) {
        let graded = self.students.iter().filter(|student| student.is_graded()).count();
        (graded, self.students.len() + self.accepted.len() + self.unread.len())
    }
}

/// The index in a hand-in's answers of the assignment's step `at`.
fn position_in(hand_in: &HandIn, assignment: &Assignment, at: usize) -> Option<usize> {
    hand_in.ids.as_ref()?.steps.iter().position(|step| *step == assignment.step_keys[at])
}

impl Student {
    /// `own` are one student's hand-ins, the latest last.
    fn new(own: &[&HandIn], assignment: &Assignment) -> Option<Student> {
        let hand_in = *own.last()?;
        let answer = |at: usize| {
            let position = position_in(hand_in, assignment, at)?;
            let chosen = hand_in.ids.as_ref()?.chosen.get(position).copied().flatten();
            Some(follow_choice(hand_in.answers.get(position)?.clone()?, chosen, &assignment.lessons[at]))
        };
        let mut former_names: Vec<String> = own.iter().map(|earlier| earlier.name.clone()).collect();
        former_names.retain(|name| *name != hand_in.name);
        former_names.dedup();
        let answers = (0..assignment.lessons.len()).map(answer).collect();
        Some(Student { hand_in: hand_in.clone(), former_names, answers, marks: Vec::new() })
    }

    pub(crate) fn is_graded(&self) -> bool {
        self.marks.len() == self.answers.len()
    }

    pub fn score(&self) -> usize {
        self.marks.iter().filter(|&mark| *mark == Mark::Right).count()
    }
}
