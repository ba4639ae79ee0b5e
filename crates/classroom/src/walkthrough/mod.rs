//! Steps through an assignment in class, as homework, or as its author's trial. [`Response`] has each lesson's rules.

mod answer_status;
mod student;

pub use answer_status::AnswerStatus;
pub use student::NameStatus;

use super::answer::{MAX_ANSWER_LENGTH, knob_positions};
use super::answer_sheet::{AnswerSheet, SheetStore};
use super::assignment::Assignment;
use super::evaluator::Evaluator;
use super::grading::Grader;
use super::library::{LabSetup, Library};
use super::rules::Rules;
use ashlab_session::Session;
use ashlab_session::lesson::{Answer, Lesson, Progress, Response, Task};
use ashlab_session::platform::Platform;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::task::{Poll, ready};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Present,
    /// Answers are stored, and handed in on a last page.
    Homework,
    /// As homework, but nothing is kept.
    Trial,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepAction {
    /// By position. One past the last lesson is the closing page.
    Step(usize),
    Next,
    Previous,
    /// A clicker's two buttons. Forward reveals before it moves on, and back takes a reveal back.
    Forward,
    Backward,
    Choose(usize),
    Write(String),
    Reveal,
    /// Puts the knobs back.
    Restart,

    /// The name box now holds this.
    Name(String),
    ConfirmName,
    /// Gives the typed name to the unnamed sheet in this browser.
    ClaimUnnamed,
    /// Opens or closes the box that corrects the name.
    Rename(bool),
    /// Makes way for the next student. The answers stay.
    SignOut,
    AskToClear,
    Clear,
}

pub struct Walkthrough {
    pub assignment: Rc<Assignment>,
    pub purpose: Purpose,
    pub at: usize,
    /// Whether the result on screen meets the challenge.
    pub is_met: bool,
    /// The answer to the number question on screen, once it is worked out; `None` inside if it has none.
    pub right_number: Option<Option<f64>>,
    /// The rules of the lab on screen.
    pub rules: Option<Rules>,
    /// What the name box holds, while there is one.
    pub(crate) typed_name: Option<String>,
    pub(crate) asks_to_clear: bool,
    sheet: AnswerSheet,
    /// Only homework is kept.
    sheet_store: Option<SheetStore>,
    grader: Grader,
}

impl Walkthrough {
    pub(super) fn new(assignment: Rc<Assignment>, purpose: Purpose, sheet_store: Option<SheetStore>) -> Walkthrough {
        Walkthrough {
            assignment,
            purpose,
            at: 0,
            is_met: false,
            right_number: None,
            rules: None,
            typed_name: None,
            asks_to_clear: false,
            sheet: AnswerSheet::default(),
            sheet_store,
            grader: Grader::default(),
        }
    }

    /// Loads changes that another tab has saved.
    pub(super) fn catch_up(&mut self, platform: &dyn Platform) {
        let Some(sheet_store) = &self.sheet_store else { return };
        sheet_store.refresh(platform);
        if !self.awaits_student() {
            self.sheet = sheet_store.latest(&self.sheet);
        }
    }

    /// `None` on the closing page, and until it is known who is answering.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.assignment.lessons.get(self.at).filter(|_| !self.awaits_student())
    }

    pub fn response(&self, position: usize) -> Response {
        let lesson = self.assignment.lessons.get(position);
        lesson.map(|lesson| self.sheet.response(&self.assignment.step_keys[position], lesson)).unwrap_or_default()
    }

    pub(crate) fn lab_setup(&self) -> Option<LabSetup> {
        let lesson = self.lesson()?;
        let response = self.response(self.at);
        Some(LabSetup {
            start: lesson.start.clone(),
            knobs: lesson.offered_knobs().map(<[String]>::to_vec),
            chart: lesson.chart,
            hides_verdict: response.hides_verdict(lesson),
            uses_saved_decks: false,
            changes: response.changes,
            ..LabSetup::plain(lesson.lab)
        })
    }

    /// A student commits to an answer first, and is never shown a challenge's solution.
    pub(crate) fn can_reveal(&self) -> bool {
        let response = self.response(self.at);
        let Some(lesson) = self.lesson().filter(|lesson| lesson.has_reveal() && !response.revealed) else {
            return false;
        };
        match (&lesson.task, self.purpose, &response.answer) {
            (Task::Challenge { .. }, purpose, _) => purpose == Purpose::Present && !self.is_met,
            (_, Purpose::Present, _) => true,
            (Task::Number { question, .. }, _, Some(Answer::Text(text))) => question.guess(text).is_some(),
            (_, _, answer) => answer.is_some(),
        }
    }

    /// Returns whether the lab must be set up again.
    pub(crate) fn update(&mut self, action: StepAction, platform: &dyn Platform) -> bool {
        let at = self.at;
        let shown =
            |walkthrough: &Walkthrough| walkthrough.lab_setup().map(|setup| (setup.changes, setup.hides_verdict));
        let before = shown(self);
        let needs_new_lab = self.apply(action, platform);
        if self.at != at {
            self.catch_up(platform);
        }
        // Saving merges in another tab's knob positions.
        needs_new_lab || shown(self) != before
    }

    fn apply(&mut self, action: StepAction, platform: &dyn Platform) -> bool {
        let is_presenting = self.purpose == Purpose::Present;
        let revealed = self.response(self.at).revealed;
        self.asks_to_clear = action == StepAction::AskToClear;
        match action {
            StepAction::Name(name) => self.typed_name = Some(name),
            StepAction::ConfirmName => self.confirm_name(platform),
            StepAction::ClaimUnnamed => self.claim_unnamed_sheet(platform),
            _ if self.awaits_student() => {}
            StepAction::Rename(is_open) => self.typed_name = is_open.then(|| self.sheet.name.clone()),
            StepAction::SignOut => self.sign_out(),
            StepAction::Clear => self.clear(platform),
            StepAction::AskToClear => {}

            StepAction::Forward if is_presenting && self.can_reveal() => {
                return self.apply(StepAction::Reveal, platform);
            }
            StepAction::Forward | StepAction::Next => return self.go_to(self.at + 1),
            StepAction::Backward if is_presenting && revealed => {
                self.change_response(platform, Response::undo_reveal);
                return true;
            }
            StepAction::Backward | StepAction::Previous => return self.go_to(self.at.saturating_sub(1)),
            StepAction::Step(position) => return self.go_to(position),
            StepAction::Reveal => {
                let Some(lesson) = self.lesson().filter(|_| self.can_reveal()).cloned() else { return false };
                // What is checked is the answer on this screen, whatever another tab has picked since.
                let shown = self.response(self.at).answer;
                self.change_response(platform, |response| {
                    response.give(shown.clone());
                    response.reveal(&lesson);
                });
                return true;
            }
            StepAction::Restart if is_presenting => {
                self.change_response(platform, Response::undo_reveal);
                return true;
            }
            StepAction::Restart => {
                self.change_response(platform, |response| response.changes.clear());
                return true;
            }
            StepAction::Choose(choice) => {
                self.change_response(platform, |response| response.give(Some(Answer::Choice(choice))))
            }
            StepAction::Write(text) => {
                let answer = Answer::typed(text.chars().take(MAX_ANSWER_LENGTH).collect());
                self.change_response(platform, |response| response.give(answer.clone()));
            }
        }
        false
    }

    pub(crate) fn go_to(&mut self, position: usize) -> bool {
        let last = self.assignment.lessons.len() - usize::from(self.purpose == Purpose::Trial);
        let moves = position <= last && position != self.at;
        if moves {
            self.at = position;
            self.is_met = false;
            self.right_number = None;
            self.rules = None;
        }
        moves
    }

    fn change_response(&mut self, platform: &dyn Platform, change: impl Fn(&mut Response)) {
        let mut changed = self.response(self.at);
        change(&mut changed);
        if changed == self.response(self.at) || self.lesson().is_none() {
            return;
        }
        let assignment = self.assignment.clone();
        let key = &assignment.step_keys[self.at];
        let lesson = &assignment.lessons[self.at];
        self.change_sheet(platform, |sheet| {
            let mut response = sheet.response(key, lesson);
            change(&mut response);
            sheet.set_response(key, lesson, response);
        });
    }

    fn change_sheet(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut AnswerSheet)) {
        match &self.sheet_store {
            Some(sheet_store) => self.sheet = sheet_store.change(&self.sheet, platform, change),
            None => change(&mut self.sheet),
        }
    }

    /// Call when the lab on screen has changed.
    pub(crate) fn observe(&mut self, session: &Session, platform: &dyn Platform) {
        let Some(lesson) = self.lesson() else { return };
        let mut positions = None;
        if lesson.is_challenge() {
            positions = Some(knob_positions(lesson, &session.settings));
            // The verdict stands while the next result is on its way, so that it does not flicker during a drag.
            if let Some(current) = session.up_to_date() {
                self.is_met = lesson.is_met_by(&current.report);
            }
        }
        self.rules = Rules::of(&session.settings);
        self.change_response(platform, |response| {
            response.changes = session.settings.changes();
            if let Some(positions) = &positions {
                response.answer = (!positions.is_empty()).then(|| Answer::Knobs(positions.clone()));
            }
        });
    }

    /// Returns whether there was any work.
    pub(crate) fn work(&mut self, library: &Library, evaluator: &mut Evaluator) -> Poll<bool> {
        let is_due = self.right_number.is_none() && self.response(self.at).revealed;
        let Some(lesson) = self.lesson().filter(|lesson| is_due && matches!(lesson.task, Task::Number { .. })) else {
            return self.check_challenge(library, evaluator);
        };
        self.right_number = Some(ready!(evaluator.right_number(lesson, library)));
        Poll::Ready(true)
    }

    /// A student's answers are stored, and stay out of the address, which may be passed on.
    pub(crate) fn progress(&self) -> Option<Progress> {
        let response = if self.purpose == Purpose::Present { self.response(self.at) } else { Response::default() };
        Some(Progress { lesson: self.assignment.lessons.get(self.at)?.id.clone(), response })
    }

    /// Returns whether the assignment has that lesson.
    pub(crate) fn resume(&mut self, progress: &Progress) -> bool {
        let lessons = &self.assignment.lessons;
        let by_number = || progress.lesson.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < lessons.len());
        let Some(at) = progress.position_in(lessons).or_else(by_number) else { return false };
        self.go_to(at);
        if self.purpose == Purpose::Present {
            self.sheet.set_response(
                &self.assignment.step_keys[at],
                &self.assignment.lessons[at],
                progress.response.clone(),
            );
        }
        true
    }
}
