//! Each student's answers to an assignment, as a browser keeps them. Several students may share one browser.

use super::answer::{Answer, choice_checksum};
use super::course::Course;
use super::hand_in::{SheetId, tidy_name};
use super::identity::StepKey;
use super::stores::{Saving, Shared, Stores};
use ashlab_input::link::Pairs;
use ashlab_session::lesson::Lesson;
use ashlab_session::platform::Platform;
use ashlab_session::store::{Format, Reading, merge_records};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Where one lesson stands.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Reply {
    pub answer: Option<Answer>,
    /// After which the answer stands.
    pub revealed: bool,
    /// The lab's changes from the lesson's start.
    pub(super) changes: Pairs,
    /// See [`choice_checksum`].
    pub(super) chosen: Option<u32>,
}

impl Reply {
    pub fn has_moved(&self) -> bool {
        !self.changes.is_empty()
    }

    pub(super) fn give(&mut self, answer: Option<Answer>) {
        if !self.revealed {
            self.answer = answer;
        }
    }
}

/// One student's answers.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Sheet {
    pub id: SheetId,
    /// Empty if it was begun when the name came last, and never got one.
    pub name: String,
    pub changed: i64,
    replies: BTreeMap<StepKey, Reply>,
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

    pub(super) fn reply(&self, key: &StepKey, lesson: &Lesson) -> Reply {
        let reply = self.replies.get(key).cloned().unwrap_or_default();
        Reply { answer: reply.answer.map(|answer| answer.following(reply.chosen, lesson)), ..reply }
    }

    pub(super) fn set_reply(&mut self, key: &StepKey, lesson: &Lesson, reply: Reply) {
        let chosen = reply.answer.as_ref().and_then(|answer| choice_checksum(answer, lesson));
        self.replies.insert(key.clone(), Reply { chosen, ..reply });
    }

    /// An answer that was checked meanwhile stands.
    fn merge(&mut self, base: &Sheet, ours: &Sheet) {
        for (key, reply) in merge_records(&mut self.replies, &base.replies, &ours.replies) {
            if !self.replies[&key].revealed {
                self.replies.insert(key, reply);
            }
        }
        if ours.name != base.name {
            self.name.clone_from(&ours.name);
        }
        self.changed = self.changed.max(ours.changed);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheets(Vec<Sheet>);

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
}

impl Format for Sheets {
    const VERSION: i64 = 2;

    fn read(stored: &Value) -> Reading<Sheets> {
        let Some(items) = stored["value"].as_array() else { return Reading::Damaged(Sheets::default()) };
        let sheets: Vec<Sheet> = items.iter().filter_map(|item| Sheet::deserialize(item).ok()).collect();
        if sheets.len() == items.len() { Reading::Whole(Sheets(sheets)) } else { Reading::Damaged(Sheets(sheets)) }
    }

    fn write(&self) -> Value {
        json!({ "value": self.0 })
    }

    fn merge(&mut self, base: &Sheets, ours: &Sheets) {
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
struct FormerSheet {
    name: String,
    began: i64,
    changed: i64,
    /// By the lesson's position.
    replies: BTreeMap<usize, Reply>,
}

impl FormerSheet {
    /// `None` if it holds no answer.
    fn migrated(&self, steps: &[StepKey]) -> Option<Sheet> {
        let name = tidy_name(&self.name);
        let replies = self.replies.iter().filter_map(|(&at, reply)| Some((steps.get(at)?.clone(), reply.clone())));
        let sheet =
            Sheet { id: SheetId::new(self.began, &name), name, changed: self.changed, replies: replies.collect() };
        Some(sheet).filter(|sheet| sheet.replies.values().any(|reply| reply.answer.is_some()))
    }
}

impl Format for FormerSheet {
    const VERSION: i64 = 1;

    fn read(stored: &Value) -> Reading<FormerSheet> {
        FormerSheet::deserialize(&stored["value"]).map_or(Reading::Damaged(FormerSheet::default()), Reading::Whole)
    }

    fn write(&self) -> Value {
        json!({ "value": self })
    }

    /// It is only ever cleared.
    fn merge(&mut self, base: &FormerSheet, ours: &FormerSheet) {
        if self == base {
            self.clone_from(ours);
        }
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
