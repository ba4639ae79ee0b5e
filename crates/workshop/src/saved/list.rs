//! The saved decks or formulas as they are stored. Each is a whole spec, so it does not depend on the current presets.

use ashlab_schema::source::SpecSource;
use ashlab_session::editor::SavedId;
use ashlab_session::store::{Format, Reading, merge_records};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Version 1 had neither a name nor a date.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct SavedItem {
    pub id: SavedId,
    /// Empty until a file or the reader gives it one.
    #[serde(default)]
    pub name: String,
    /// When it was last edited, in milliseconds since 1970.
    #[serde(default)]
    pub saved: Option<i64>,
    pub spec: Value,
    /// A formula's text as it stood in its box, if that had a mistake. The spec has the last text that ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unfinished: Option<String>,
}

impl SavedItem {
    pub(crate) fn source(&self) -> SpecSource {
        self.spec.clone().into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SavedList {
    /// The item to open next time.
    pub open: Option<SavedId>,
    /// The highest id given so far.
    issued: u32,
    /// The latest first.
    #[serde(rename = "decks")]
    pub items: Vec<SavedItem>,
}

impl Format for SavedList {
    const VERSION: i64 = 2;

    fn read(stored: &Value) -> Reading<SavedList> {
        let entries = stored["decks"].as_array();
        let mut list = SavedList::default();
        for item in entries.into_iter().flatten().filter_map(|entry| SavedItem::deserialize(entry).ok()) {
            if item.spec.is_object() && list.get(item.id).is_none() {
                list.issued = list.issued.max(item.id.0);
                list.items.push(item);
            }
        }
        list.issued = list.issued.max(u32::deserialize(&stored["issued"]).unwrap_or(0));
        list.open = SavedId::deserialize(&stored["open"]).ok().filter(|&id| list.get(id).is_some());
        let is_whole = entries.is_some_and(|entries| entries.len() == list.items.len());
        if is_whole { Reading::Whole(list) } else { Reading::Damaged(list) }
    }

    fn write(&self) -> Value {
        serde_json::json!(self)
    }

    /// An item that both tabs changed, or that both gave the same id, is kept twice.
    fn merge(&mut self, base: &SavedList, ours: &SavedList) {
        let mut items = self.by_id();
        let clashes = merge_records(&mut items, &base.by_id(), &ours.by_id());
        self.items = items.into_values().collect();
        self.issued = self.issued.max(ours.issued);
        if ours.open != base.open {
            self.open = ours.open;
        }
        for (old_id, item) in clashes {
            let id = self.issue_id();
            self.items.push(SavedItem { id, ..item });
            if ours.open == Some(old_id) {
                self.open = Some(id);
            }
        }
        self.open = self.open.filter(|&id| self.get(id).is_some());
        self.items.sort_by_key(|item| Reverse((item.saved, item.id)));
    }
}

impl SavedList {
    fn by_id(&self) -> BTreeMap<SavedId, SavedItem> {
        self.items.iter().map(|item| (item.id, item.clone())).collect()
    }

    pub fn get(&self, id: SavedId) -> Option<&SavedItem> {
        self.items.iter().find(|item| item.id == id)
    }

    pub(super) fn remove(&mut self, id: SavedId) {
        self.items.retain(|item| item.id != id);
        self.open.take_if(|open| *open == id);
    }

    pub(super) fn rename(&mut self, id: SavedId, name: &str) {
        if let Some(item) = self.items.iter_mut().find(|item| item.id == id) {
            name.clone_into(&mut item.name);
        }
    }

    pub(super) fn keep_unfinished(&mut self, id: SavedId, text: Option<&str>) {
        if let Some(item) = self.items.iter_mut().find(|item| item.id == id) {
            item.unfinished = text.map(str::to_owned);
        }
    }

    fn issue_id(&mut self) -> SavedId {
        loop {
            self.issued = self.issued.wrapping_add(1);
            if self.get(SavedId(self.issued)).is_none() {
                return SavedId(self.issued);
            }
        }
    }

    pub(super) fn add(&mut self, name: &str, spec: &SpecSource, now: i64) -> SavedId {
        let id = self.issue_id();
        self.items.insert(
            0,
            SavedItem { id, name: name.to_owned(), saved: Some(now), spec: spec.as_json().clone(), unfinished: None },
        );
        id
    }

    /// The item moves to the front.
    pub(super) fn replace(&mut self, id: SavedId, spec: &SpecSource, now: i64) {
        if let Some(at) = self.items.iter().position(|item| item.id == id) {
            let item = SavedItem { saved: Some(now), spec: spec.as_json().clone(), ..self.items.remove(at) };
            self.items.insert(0, item);
        }
    }
}
