//! Who is answering a homework, and what they hand in.

use super::{Purpose, Walk};
use crate::hand_in::{HandIn, Ids, SheetId, tidy_name};
use crate::sheet::Sheet;
use ashlab_session::platform::Platform;

/// Whose a typed name is, in this browser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameUse {
    Blank,
    Free,
    /// Answers were begun under it, and not by whoever is answering now.
    Taken,
}

impl Walk {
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

    fn sheet_named(&self, name: &str) -> Option<Sheet> {
        self.folder.as_ref()?.named(name)
    }

    pub fn name_use(&self) -> NameUse {
        let name = self.tidy_typed_name();
        match self.sheet_named(&name) {
            _ if name.is_empty() => NameUse::Blank,
            Some(sheet) if self.awaits_student() || sheet.id != self.sheet.id => NameUse::Taken,
            _ => NameUse::Free,
        }
    }

    /// Whether there are answers from when the name came last, and it never did.
    pub fn has_unnamed_sheet(&self) -> bool {
        self.sheet_named("").is_some()
    }

    /// Opens the sheet of the typed name, or corrects the name on the one that is open.
    pub(super) fn confirm_name(&mut self, platform: &dyn Platform) {
        self.catch_up(platform);
        let name = self.tidy_typed_name();
        match (self.awaits_student(), self.name_use()) {
            (_, NameUse::Blank) | (false, NameUse::Taken) => return,
            (false, NameUse::Free) => self.change_sheet(platform, |sheet| sheet.name = name),
            (true, NameUse::Taken) => self.sheet = self.sheet_named(&name).unwrap_or_default(),
            (true, NameUse::Free) => {
                self.sheet = Sheet::new(SheetId::new(platform.now(), &name), name);
                self.change_sheet(platform, |_| ());
            }
        }
        self.typed_name = None;
    }

    pub(super) fn claim_unnamed_sheet(&mut self, platform: &dyn Platform) {
        self.catch_up(platform);
        let may_claim = self.awaits_student() && self.name_use() == NameUse::Free;
        if let Some(sheet) = self.sheet_named("").filter(|_| may_claim) {
            let name = self.tidy_typed_name();
            self.sheet = sheet;
            self.change_sheet(platform, |sheet| sheet.name = name);
            self.typed_name = None;
        }
    }

    pub(super) fn sign_out(&mut self) {
        self.go_to(0);
        self.sheet = Sheet::default();
        self.typed_name = None;
        self.is_met = false;
        self.right_number = None;
    }

    pub(super) fn clear(&mut self, platform: &dyn Platform) {
        if let Some(folder) = &self.folder {
            folder.remove(&self.sheet, platform);
            self.sign_out();
        }
    }

    /// `None` until the student gives a name.
    pub fn hand_in(&self) -> Option<HandIn> {
        let answers = (0..self.course.lessons.len()).map(|position| self.response(position).answer).collect();
        let chosen = self.course.steps.iter().map(|key| self.sheet.chosen(key)).collect();
        let ids = Ids {
            assignment: self.course.identity.id.clone(),
            first_name: self.sheet.id.first_name,
            steps: self.course.steps.clone(),
            chosen,
        };
        Some(HandIn {
            assignment: self.course.fingerprint(),
            name: Some(self.sheet.name.clone()).filter(|name| !name.is_empty())?,
            began: self.sheet.id.began,
            changed: self.sheet.changed,
            answers,
            ids: Some(ids),
        })
    }
}
