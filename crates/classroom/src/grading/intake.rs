//! Reads hand-ins from files and pasted text, and reports the entries that need the teacher's attention.

use super::{Gradebook, MAX_HAND_INS};
use crate::hand_in::{AnswerIds, FoundCode, HandIn, find_codes};
use crate::identity::StepKey;
use ashlab_schema::{Error, Result};
use ashlab_session::platform::Platform;

/// Where an entry came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// `None` for pasted text.
    pub(crate) file: Option<String>,
    pub line: usize,
}

/// Why an entry needs attention. A `String` is the student's name, as far as it is known.
#[derive(Clone, Debug, PartialEq)]
pub enum IntakeIssue {
    Unreadable(Error),
    NoCode,
    Damaged(String),
    OtherAssignment(String),
    /// For another assignment whose steps fit this one. Only the teacher can say that the two are the same.
    Lookalike(Box<HandIn>),
    /// The same answers again.
    Repeated(String),
    /// The student's later hand-in is the one graded.
    Resubmitted(String),
    Renamed {
        from: String,
        to: String,
    },
    /// Two sheets with one name. They were started separately, so both are graded.
    SameName(String),
    TooMany,
}

impl Gradebook {
    /// A file or a pasted text, with any number of codes in it.
    pub(crate) fn add(&mut self, file: Option<String>, text: Result<String>) {
        let origin = |line| Origin { file: file.clone(), line };
        let found = match text {
            Ok(text) => find_codes(&text),
            Err(error) => return self.issues.push((origin(1), IntakeIssue::Unreadable(error))),
        };
        if found.is_empty() {
            self.issues.push((origin(1), IntakeIssue::NoCode));
        }
        let taken = self.store.borrow().get().0.len() + self.accepted.len() + self.unread.len();
        let space = MAX_HAND_INS.saturating_sub(taken);
        self.issues.extend(found.get(space).map(|first_left| (origin(first_left.line), IntakeIssue::TooMany)));
        self.unread.extend(found.into_iter().take(space).map(|found| (origin(found.line), found)));
    }

    /// Returns whether there was an entry to read.
    pub(crate) fn read_next(&mut self, platform: &dyn Platform) -> bool {
        let Some((origin, found)) = self.unread.pop_front() else { return false };
        let issue = self.classify(&found);
        self.issues.extend(issue.map(|issue| (origin, issue)));
        if self.unread.is_empty() {
            self.store_accepted(platform);
        }
        true
    }

    fn store_accepted(&mut self, platform: &dyn Platform) {
        let accepted = std::mem::take(&mut self.accepted);
        self.change_hand_ins(platform, |all| all.add(accepted));
    }

    fn classify(&mut self, found: &FoundCode) -> Option<IntakeIssue> {
        let Some(hand_in) = found.read() else { return Some(IntakeIssue::Damaged(found.lead.clone())) };
        let assignment = self.assignment.clone();
        let own_steps = match &hand_in.ids {
            Some(ids) => Some(&ids.steps).filter(|_| ids.assignment == assignment.identity.id),
            None => assignment
                .identity
                .legacy
                .as_ref()
                .filter(|was| was.fingerprint == hand_in.fingerprint)
                .map(|was| &was.steps),
        };
        let steps = hand_in.ids.as_ref().map_or(&assignment.step_keys, |ids| &ids.steps);
        let fits = steps.len() == hand_in.answers.len() && steps.iter().all(|step| assignment.step_keys.contains(step));
        match own_steps.filter(|steps| steps.len() == hand_in.answers.len()).cloned() {
            Some(steps) => self.accept(hand_in, steps),
            None if fits => Some(IntakeIssue::Lookalike(Box::new(hand_in))),
            None => Some(IntakeIssue::OtherAssignment(hand_in.name)),
        }
    }

    /// Takes a hand-in as one for this assignment, with answers to these steps.
    fn accept(&mut self, mut hand_in: HandIn, steps: Vec<StepKey>) -> Option<IntakeIssue> {
        let store = self.store.borrow();
        let known = || store.get().0.iter().chain(&self.accepted);
        // A code without ids is a rename if only its name and its time of change differ from a known one.
        let is_same_but_for_name = |other: &&HandIn| {
            other.began == hand_in.began && other.answers == hand_in.answers && other.changed != hand_in.changed
        };
        let sheet = known().filter(|_| hand_in.ids.is_none()).find(is_same_but_for_name).unwrap_or(&hand_in).sheet();
        let latest = known().filter(|other| other.sheet() == sheet).max_by_key(|other| other.changed);
        let name = hand_in.name.clone();
        let issue = match latest {
            None => known().any(|other| other.name == name).then_some(IntakeIssue::SameName(name)),
            Some(other) if other.name != name && other.changed > hand_in.changed => {
                Some(IntakeIssue::Renamed { from: name, to: other.name.clone() })
            }
            Some(other) if other.name != name => Some(IntakeIssue::Renamed { from: other.name.clone(), to: name }),
            Some(other) if other.answers == hand_in.answers => Some(IntakeIssue::Repeated(name)),
            Some(_) => Some(IntakeIssue::Resubmitted(name)),
        };
        let chosen = hand_in.ids.take().map(|ids| ids.chosen).unwrap_or_default();
        hand_in.ids = Some(AnswerIds {
            assignment: self.assignment.identity.id.clone(),
            first_name: sheet.first_name,
            steps,
            chosen,
        });
        self.accepted.push(hand_in);
        issue
    }

    pub(super) fn adopt(&mut self, position: usize, platform: &dyn Platform) {
        let assignment_of = |issue: &IntakeIssue| match issue {
            IntakeIssue::Lookalike(hand_in) => {
                Some((hand_in.fingerprint, hand_in.ids.as_ref().map(|ids| ids.assignment.clone())))
            }
            _ => None,
        };
        let Some(wanted) = self.issues.get(position).and_then(|(_, issue)| assignment_of(issue)) else { return };
        let adopted: Vec<_> =
            self.issues.extract_if(.., |(_, issue)| assignment_of(issue).as_ref() == Some(&wanted)).collect();
        for (origin, issue) in adopted {
            let IntakeIssue::Lookalike(hand_in) = issue else { continue };
            let steps = hand_in.ids.as_ref().map_or(&self.assignment.step_keys, |ids| &ids.steps).clone();
            let issue = self.accept(*hand_in, steps);
            self.issues.extend(issue.map(|issue| (origin, issue)));
        }
        self.store_accepted(platform);
    }
}
