//! Who is answering a homework, and what they hand in.

use super::{Purpose, Walkthrough};
use crate::answer_sheet::AnswerSheet;
use crate::hand_in::{AnswerIds, HandIn, SheetId, tidy_name};
use ashlab_session::platform::Platform;

/// Whether a typed name is in use in this browser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameStatus {
    Blank,
    Free,
    /// Another sheet has this name.
    Taken,
}

impl Walkthrough {
    /// Nothing of a homework is shown until it is known whose answers to show.
    pub fn awaits_student(&self) -> bool {
        self.purpose == Purpose::Homework && self.sheet.name.is_empty()
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    fn tidy_typed_name(&self) -> String {
        tidy_name(self.typed_name.as_deref().unwrap_or_default())
    }

    fn sheet_named(&self, name: &str) -> Option<AnswerSheet> {
        self.sheet_store.as_ref()?.named(name)
    }

    pub fn name_status(&self) -> NameStatus {
        let name = self.tidy_typed_name();
        match self.sheet_named(&name) {
            _ if name.is_empty() => NameStatus::Blank,
            Some(sheet) if self.awaits_student() || sheet.id != self.sheet.id => NameStatus::Taken,
            _ => NameStatus::Free,
        }
    }

    /// Whether a version 1 sheet was left without a name.
    pub fn has_unnamed_sheet(&self) -> bool {
        self.sheet_named("").is_some()
    }

    /// Opens the sheet of the typed name, or corrects the name on the one that is open.
    pub(super) fn confirm_name(&mut self, platform: &dyn Platform) {
        self.catch_up(platform);
        let name = self.tidy_typed_name();
        match (self.awaits_student(), self.name_status()) {
            (_, NameStatus::Blank) | (false, NameStatus::Taken) => return,
            (false, NameStatus::Free) => self.change_sheet(platform, |sheet| sheet.name = name),
            (true, NameStatus::Taken) => self.sheet = self.sheet_named(&name).unwrap_or_default(),
            (true, NameStatus::Free) => {
                self.sheet = AnswerSheet::new(SheetId::new(platform.now(), &name), name);
                self.change_sheet(platform, |_| ());
            }
        }
        self.typed_name = None;
    }

    pub(super) fn claim_unnamed_sheet(&mut self, platform: &dyn Platform) {
        self.catch_up(platform);
        let may_claim = self.awaits_student() && self.name_status() == NameStatus::Free;
        if let Some(sheet) = self.sheet_named("").filter(|_| may_claim) {
            let name = self.tidy_typed_name();
            self.sheet = sheet;
            self.change_sheet(platform, |sheet| sheet.name = name);
            self.typed_name = None;
        }
    }

    pub(super) fn sign_out(&mut self) {
        self.go_to(0);
        self.sheet = AnswerSheet::default();
        self.typed_name = None;
        self.is_met = false;
        self.right_number = None;
    }

    pub(super) fn clear(&mut self, platform: &dyn Platform) {
        if let Some(sheet_store) = &self.sheet_store {
            sheet_store.remove(&self.sheet, platform);
            self.sign_out();
        }
    }

    /// `None` until the student gives a name.
    pub fn hand_in(&self) -> Option<HandIn> {
        let answers = (0..self.assignment.lessons.len()).map(|position| self.response(position).answer).collect();
        let chosen = self.assignment.step_keys.iter().map(|key| self.sheet.chosen(key)).collect();
        let ids = AnswerIds {
            assignment: self.assignment.identity.id.clone(),
            first_name: self.sheet.id.first_name,
            steps: self.assignment.step_keys.clone(),
            chosen,
        };
        Some(HandIn {
            fingerprint: self.assignment.fingerprint(),
            name: Some(self.sheet.name.clone()).filter(|name| !name.is_empty())?,
            began: self.sheet.id.began,
            changed: self.sheet.changed,
            answers,
            ids: Some(ids),
        })
    }
}
