//! Each student's answers to an assignment, as a browser keeps them. Several students may share one browser.

use super::answer::{choice_checksum, follow_choice};
use super::assignment::Assignment;
use super::hand_in::{SheetId, tidy_name};
use super::identity::StepKey;
use super::stores::{SaveStatus, Shared, Stores};
use ashlab_input::link::Pairs;
use ashlab_session::lesson::{Answer, Lesson, Response};
use ashlab_session::platform::Platform;
use ashlab_session::store::merge_records;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A [`Response`] as it is stored.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
struct StoredResponse {
    answer: Option<Answer>,
    revealed: bool,
    changes: Pairs,
    /// See [`choice_checksum`].
    chosen: Option<u32>,
}

/// One student's answers.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct AnswerSheet {
    pub id: SheetId,
    /// Empty for a version 1 sheet that was never named: that version asked for the name last.
    pub name: String,
    pub changed: i64,
    #[serde(rename = "replies")]
    responses: BTreeMap<StepKey, StoredResponse>,
}

impl AnswerSheet {
    pub(super) fn new(id: SheetId, name: String) -> AnswerSheet {
        AnswerSheet { id, name, ..AnswerSheet::default() }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Two tabs may each have begun a sheet for one student.
    fn is_of_same_student(&self, other: &AnswerSheet) -> bool {
        self.id == other.id || self.is_named(&other.name)
    }

    pub(super) fn response(&self, key: &StepKey, lesson: &Lesson) -> Response {
        let StoredResponse { answer, revealed, changes, chosen } = self.responses.get(key).cloned().unwrap_or_default();
        Response { answer: answer.map(|answer| follow_choice(answer, chosen, lesson)), revealed, changes }
    }

    /// The [`choice_checksum`] from when the answer was given.
    pub(super) fn chosen(&self, key: &StepKey) -> Option<u32> {
        self.responses.get(key)?.chosen
    }

    pub(super) fn set_response(&mut self, key: &StepKey, lesson: &Lesson, response: Response) {
        let Response { answer, revealed, changes } = response;
        let chosen = answer.as_ref().and_then(|answer| choice_checksum(answer, lesson));
        self.responses.insert(key.clone(), StoredResponse { answer, revealed, changes, chosen });
    }

    /// If both tabs changed a response, a revealed one wins.
    fn merge(&mut self, base: &AnswerSheet, ours: &AnswerSheet) {
        for (key, response) in merge_records(&mut self.responses, &base.responses, &ours.responses) {
            if !self.responses[&key].revealed {
                self.responses.insert(key, response);
            }
        }
        if ours.name != base.name {
            self.name.clone_from(&ours.name);
        }
        self.changed = self.changed.max(ours.changed);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AnswerSheets(pub(crate) Vec<AnswerSheet>);

impl AnswerSheets {
    fn position(&self, like: &AnswerSheet) -> Option<usize> {
        let by_id = self.0.iter().position(|sheet| sheet.id == like.id);
        by_id.or_else(|| self.0.iter().position(|sheet| sheet.is_of_same_student(like)))
    }

    /// Adds an empty sheet if this student has none.
    fn entry(&mut self, like: &AnswerSheet) -> &mut AnswerSheet {
        let at = self.position(like).unwrap_or_else(|| {
            self.0.push(AnswerSheet { responses: BTreeMap::new(), ..like.clone() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    pub(crate) fn add_changes(&mut self, base: &AnswerSheets, ours: &AnswerSheets) {
        self.0.retain(|theirs| !base.0.contains(theirs) || ours.0.iter().any(|sheet| sheet.id == theirs.id));
        for sheet in ours.0.iter().filter(|sheet| !base.0.contains(sheet)) {
            let before = base.0.iter().find(|before| before.id == sheet.id).cloned().unwrap_or_default();
            self.entry(sheet).merge(&before, sheet);
        }
    }
}

/// Version 1 kept one sheet to a browser, under the assignment's fingerprint.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct LegacySheet {
    name: String,
    began: i64,
    changed: i64,
    /// By the lesson's position.
    #[serde(rename = "replies")]
    responses: BTreeMap<usize, StoredResponse>,
}

impl LegacySheet {
    /// `None` if it holds no answer.
    fn migrated(&self, steps: &[StepKey]) -> Option<AnswerSheet> {
        let name = tidy_name(&self.name);
        let responses =
            self.responses.iter().filter_map(|(&at, response)| Some((steps.get(at)?.clone(), response.clone())));
        let sheet = AnswerSheet {
            id: SheetId::new(self.began, &name),
            name,
            changed: self.changed,
            responses: responses.collect(),
        };
        Some(sheet).filter(|sheet| sheet.responses.values().any(|response| response.answer.is_some()))
    }
}

/// The answers to every assignment that this page has opened.
#[derive(Default)]
pub(super) struct SheetStores {
    sheets: Stores<AnswerSheets>,
    legacy: Stores<LegacySheet>,
}

impl SheetStores {
    /// A version 1 sheet is copied, not moved, because old offline files still read it.
    pub(crate) fn open(&mut self, assignment: &Assignment, platform: &dyn Platform) -> SheetStore {
        let sheets = self.sheets.open(format!("ashlab.sheets.{}", assignment.identity.id), platform);
        let legacy = assignment.identity.legacy.as_ref().map(|identity| {
            let legacy = self.legacy.open(format!("ashlab.answers.{:08x}", identity.fingerprint.0), platform);
            let migrated = legacy.borrow().get().migrated(&identity.steps);
            sheets.borrow_mut().change(platform, |sheets| {
                let is_known = |sheet: &AnswerSheet, known: &AnswerSheet| {
                    known.id.began == sheet.id.began || known.is_named(&sheet.name)
                };
                let new = migrated.filter(|sheet| !sheets.0.iter().any(|known| is_known(sheet, known)));
                sheets.0.extend(new);
            });
            legacy
        });
        SheetStore { sheets, legacy }
    }

    pub(crate) fn save_again(&self, platform: &dyn Platform) {
        self.sheets.save_again(platform);
        self.legacy.save_again(platform);
    }

    pub(crate) fn report(&self, saving: &mut SaveStatus) {
        self.sheets.report(saving);
        self.legacy.report(saving);
    }
}

/// The sheets of one assignment.
pub(super) struct SheetStore {
    sheets: Shared<AnswerSheets>,
    legacy: Option<Shared<LegacySheet>>,
}

impl SheetStore {
    pub(crate) fn refresh(&self, platform: &dyn Platform) {
        self.sheets.borrow_mut().refresh(platform);
    }

    pub(crate) fn named(&self, name: &str) -> Option<AnswerSheet> {
        self.sheets.borrow().get().0.iter().find(|sheet| sheet.is_named(name)).cloned()
    }

    /// A sheet as it is now, which another tab may have changed or cleared.
    pub(crate) fn latest(&self, sheet: &AnswerSheet) -> AnswerSheet {
        self.sheets.borrow().get().clone().entry(sheet).clone()
    }

    /// Applies the change to the stored sheet, so that two tabs on one assignment lose nothing.
    pub(crate) fn change(
        &self,
        sheet: &AnswerSheet,
        platform: &dyn Platform,
        change: impl FnOnce(&mut AnswerSheet),
    ) -> AnswerSheet {
        self.sheets.borrow_mut().change(platform, |sheets| {
            let sheet = sheets.entry(sheet);
            change(sheet);
            sheet.changed = platform.now().max(sheet.changed.saturating_add(1));
            sheet.clone()
        })
    }

    pub(crate) fn remove(&self, sheet: &AnswerSheet, platform: &dyn Platform) {
        if let Some(legacy) = &self.legacy {
            legacy.borrow_mut().change(platform, |legacy| {
                if legacy.began == sheet.id.began || sheet.is_named(&tidy_name(&legacy.name)) {
                    *legacy = LegacySheet::default();
                }
            });
        }
        self.sheets.borrow_mut().change(platform, |sheets| sheets.0.retain(|known| !known.is_of_same_student(sheet)));
    }
}
