//! How drafts, answer sheets and hand-ins are read from and written to the store, in every version.

use crate::answer_sheet::{AnswerSheets, LegacySheet};
use crate::editor::{Draft, DraftId, DraftStep, Drafts};
use crate::grading::HandIns;
use crate::identity::{Identity, Question};
use ashlab_input::link::Pairs;
use ashlab_schema::card::CARDS;
use ashlab_schema::formula::{PARAMS, TEXT};
use ashlab_session::store::{Format, Reading};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Keeps every item that can be read.
fn read_list<Item: DeserializeOwned, T>(stored: &Value, wrap: fn(Vec<Item>) -> T) -> Reading<T> {
    let Some(items) = stored["value"].as_array() else { return Reading::Damaged(wrap(Vec::new())) };
    let read: Vec<Item> = items.iter().filter_map(|item| Item::deserialize(item).ok()).collect();
    if read.len() == items.len() { Reading::Whole(wrap(read)) } else { Reading::Damaged(wrap(read)) }
}

impl Format for HandIns {
    const VERSION: i64 = 1;

    fn read(stored: &Value) -> Reading<HandIns> {
        read_list(stored, HandIns)
    }

    fn write(&self) -> Value {
        json!({ "value": self.0 })
    }

    fn merge(&mut self, base: &HandIns, ours: &HandIns) {
        self.add_changes(base, ours);
    }
}

impl Format for AnswerSheets {
    const VERSION: i64 = 2;

    fn read(stored: &Value) -> Reading<AnswerSheets> {
        read_list(stored, AnswerSheets)
    }

    fn write(&self) -> Value {
        json!({ "value": self.0 })
    }

    fn merge(&mut self, base: &AnswerSheets, ours: &AnswerSheets) {
        self.add_changes(base, ours);
    }
}

impl Format for LegacySheet {
    const VERSION: i64 = 1;

    fn read(stored: &Value) -> Reading<LegacySheet> {
        LegacySheet::deserialize(&stored["value"]).map_or(Reading::Damaged(LegacySheet::default()), Reading::Whole)
    }

    fn write(&self) -> Value {
        json!({ "value": self })
    }

    /// The only change ever made to it is to clear it.
    fn merge(&mut self, base: &LegacySheet, ours: &LegacySheet) {
        if self == base {
            self.clone_from(ours);
        }
    }
}

impl Format for Drafts {
    const VERSION: i64 = 2;

    fn read(stored: &Value) -> Reading<Drafts> {
        let Some(entries) = stored["value"].as_object() else { return Reading::Damaged(Drafts::default()) };
        let read = |(id, draft): (&String, &Value)| {
            let draft =
                if stored["version"] == 1 { draft_from_version_1(draft) } else { Draft::deserialize(draft).ok() };
            Some((DraftId(id.parse().ok()?), draft?))
        };
        let drafts = Drafts(entries.iter().filter_map(read).collect());
        if drafts.0.len() == entries.len() { Reading::Whole(drafts) } else { Reading::Damaged(drafts) }
    }

    fn write(&self) -> Value {
        json!({ "value": self.0 })
    }

    fn merge(&mut self, base: &Drafts, ours: &Drafts) {
        self.add_changes(base, ours);
    }
}

/// Version 1 had no identity, and kept entered settings apart from the start. `None` if the draft is damaged.
fn draft_from_version_1(stored: &Value) -> Option<Draft> {
    let mut draft = Draft::deserialize(stored).ok()?;
    for (step, number) in draft.steps.iter_mut().zip(1..) {
        step.id.get_or_insert_with(|| number.to_string());
    }
    // The identity is that of the lessons as they were handed out, so it comes before any change to a start.
    let questions: Vec<Question> = draft.steps.iter().map(DraftStep::question).collect();
    draft.identity = Identity::derived(&draft.title, &questions);
    for (step, stored) in draft.steps.iter_mut().zip(stored["sketches"].as_array()?) {
        move_entered_into_start(step, stored);
    }
    Some(draft)
}

fn move_entered_into_start(step: &mut DraftStep, stored: &Value) {
    let entered = Pairs::deserialize(&stored["untaken"]).unwrap_or_default();
    let has = |wanted: &str| entered.iter().any(|(path, _)| path == wanted);
    // A formula brings its own knobs, and a list of cards its own numbers.
    let is_replaced = |path: &str| {
        has(path) || has(TEXT.path) && path.starts_with(PARAMS) || has(CARDS.path) && path.starts_with(CARDS.path)
    };
    step.start.retain(|(path, _)| !is_replaced(path));
    step.start.extend(entered);
    for (other, stored) in step.other_labs.iter_mut().zip(stored["other_labs"].as_array().into_iter().flatten()) {
        move_entered_into_start(other, stored);
    }
}
