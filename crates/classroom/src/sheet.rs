//! Each student's answers to an assignment, as a browser keeps them. Several students may share one browser.

use super::answer::{choice_checksum, follow_choice};
use super::course::Course;
use super::hand_in::{SheetId, tidy_name};
use super::identity::StepKey;
use super::stores::{Saving, Shared, Stores};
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
pub struct Sheet {
    pub id: SheetId,
    /// Empty if it was begun when the name came last, and never got one.
    pub name: String,
    pub changed: i64,
    replies: BTreeMap<StepKey, StoredResponse>,
}

impl Sheet {
    pub(super) fn new(id: SheetId, name: String) -> Sheet {
        Sheet { id, name, ..Sheet::default() }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Two tabs may each have begun a sheet for one student.
    fn is_of_same_student(&self, other: &Sheet) -> bool {
        self.id == other.id || self.is_named(&other.name)
    }

    pub(super) fn response(&self, key: &StepKey, lesson: &Lesson) -> Response {
        let StoredResponse { answer, revealed, changes, chosen } = self.replies.get(key).cloned().unwrap_or_default();
        Response { answer: answer.map(|answer| follow_choice(answer, chosen, lesson)), revealed, changes }
    }

    /// The [`choice_checksum`] from when the answer was given.
    pub(super) fn chosen(&self, key: &StepKey) -> Option<u32> {
        self.replies.get(key)?.chosen
    }

    pub(super) fn set_response(&mut self, key: &StepKey, lesson: &Lesson, response: Response) {
        let Response { answer, revealed, changes } = response;
        let chosen = answer.as_ref().and_then(|answer| choice_checksum(answer, lesson));
        self.replies.insert(key.clone(), StoredResponse { answer, revealed, changes, chosen });
    }

    /// An answer that was checked meanwhile stands.
    fn merge(&mut self, base: &Sheet, ours: &Sheet) {
        for (key, response) in merge_records(&mut self.replies, &base.replies, &ours.replies) {
            if !self.replies[&key].revealed {
                self.replies.insert(key, response);
            }
        }
        if ours.name != base.name {
            self.name.clone_from(&ours.name);
        }
        self.changed = self.changed.max(ours.changed);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheets(pub(crate) Vec<Sheet>);

impl Sheets {
    fn position(&self, like: &Sheet) -> Option<usize> {
        let by_id = self.0.iter().position(|sheet| sheet.id == like.id);
        by_id.or_else(|| self.0.iter().position(|sheet| sheet.is_of_same_student(like)))
    }

    /// A sheet that is not here begins again, with no answers.
    fn entry(&mut self, like: &Sheet) -> &mut Sheet {
        let at = self.position(like).unwrap_or_else(|| {
            self.0.push(Sheet { replies: BTreeMap::new(), ..like.clone() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    pub(crate) fn add_changes(&mut self, base: &Sheets, ours: &Sheets) {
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
pub(crate) struct FormerSheet {
    name: String,
    began: i64,
    changed: i64,
    /// By the lesson's position.
    replies: BTreeMap<usize, StoredResponse>,
}

impl FormerSheet {
    /// `None` if it holds no answer.
    fn migrated(&self, steps: &[StepKey]) -> Option<Sheet> {
        let name = tidy_name(&self.name);
        let replies =
            self.replies.iter().filter_map(|(&at, response)| Some((steps.get(at)?.clone(), response.clone())));
        let sheet =
            Sheet { id: SheetId::new(self.began, &name), name, changed: self.changed, replies: replies.collect() };
        Some(sheet).filter(|sheet| sheet.replies.values().any(|response| response.answer.is_some()))
    }
}

/// The answers to every assignment that this page has opened.
#[derive(Default)]
pub(super) struct Answers {
    sheets: Stores<Sheets>,
    former: Stores<FormerSheet>,
}

impl Answers {
    /// A sheet of version 1 is copied, and stays for any offline file that still reads it.
    pub fn open(&mut self, course: &Course, platform: &dyn Platform) -> Folder {
        let sheets = self.sheets.open(format!("ashlab.sheets.{}", course.identity.id), platform);
        let former = course.identity.formerly.as_ref().map(|formerly| {
            let former = self.former.open(format!("ashlab.answers.{:08x}", formerly.fingerprint.0), platform);
            let migrated = former.borrow().get().migrated(&formerly.steps);
            sheets.borrow_mut().change(platform, |sheets| {
                let is_known =
                    |sheet: &Sheet, known: &Sheet| known.id.began == sheet.id.began || known.is_named(&sheet.name);
                let new = migrated.filter(|sheet| !sheets.0.iter().any(|known| is_known(sheet, known)));
                sheets.0.extend(new);
            });
            former
        });
        Folder { sheets, former }
    }

    pub fn save_again(&self, platform: &dyn Platform) {
        self.sheets.save_again(platform);
        self.former.save_again(platform);
    }

    pub fn report(&self, saving: &mut Saving) {
        self.sheets.report(saving);
        self.former.report(saving);
    }
}

/// The sheets of one assignment.
pub(super) struct Folder {
    sheets: Shared<Sheets>,
    former: Option<Shared<FormerSheet>>,
}

impl Folder {
    pub fn refresh(&self, platform: &dyn Platform) {
        self.sheets.borrow_mut().refresh(platform);
    }

    pub fn named(&self, name: &str) -> Option<Sheet> {
        self.sheets.borrow().get().0.iter().find(|sheet| sheet.is_named(name)).cloned()
    }

    /// A sheet as it is now, which another tab may have changed or cleared.
    pub fn latest(&self, sheet: &Sheet) -> Sheet {
        self.sheets.borrow().get().clone().entry(sheet).clone()
    }

    /// The change goes to what is stored, so that two tabs on one assignment lose nothing.
    pub fn change(&self, sheet: &Sheet, platform: &dyn Platform, change: impl FnOnce(&mut Sheet)) -> Sheet {
        self.sheets.borrow_mut().change(platform, |sheets| {
            let sheet = sheets.entry(sheet);
            change(sheet);
            sheet.changed = platform.now().max(sheet.changed.saturating_add(1));
            sheet.clone()
        })
    }

    pub fn remove(&self, sheet: &Sheet, platform: &dyn Platform) {
        if let Some(former) = &self.former {
            former.borrow_mut().change(platform, |former| {
                if former.began == sheet.id.began || sheet.is_named(&tidy_name(&former.name)) {
                    *former = FormerSheet::default();
                }
            });
        }
        self.sheets.borrow_mut().change(platform, |sheets| sheets.0.retain(|known| !known.is_of_same_student(sheet)));
    }
}
