//! The saved decks as they are stored. Each is a whole spec, so it does not depend on the presets of the day.

use crate::store::{Format, Reading, merge_records};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A saved deck's identity, which stays through every edit and is never used again.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct DeckId(pub u32);

/// Version 1 had neither a name nor a date.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct SavedDeck {
    pub id: DeckId,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Shelf {
    /// The deck to open next time.
    pub open: Option<DeckId>,
    /// The highest id given so far.
    issued: u32,
    /// The latest first.
    pub decks: Vec<SavedDeck>,
}

impl Format for Shelf {
    const VERSION: i64 = 2;

    fn read(stored: &Value) -> Reading<Shelf> {
        let entries = stored["decks"].as_array();
        let mut shelf = Shelf::default();
        for deck in entries.into_iter().flatten().filter_map(|entry| SavedDeck::deserialize(entry).ok()) {
            if deck.spec.is_object() && shelf.get(deck.id).is_none() {
                shelf.issued = shelf.issued.max(deck.id.0);
                shelf.decks.push(deck);
            }
        }
        shelf.issued = shelf.issued.max(u32::deserialize(&stored["issued"]).unwrap_or(0));
        shelf.open = DeckId::deserialize(&stored["open"]).ok().filter(|&id| shelf.get(id).is_some());
        let is_whole = entries.is_some_and(|entries| entries.len() == shelf.decks.len());
        if is_whole { Reading::Whole(shelf) } else { Reading::Damaged(shelf) }
    }

    fn write(&self) -> Value {
        serde_json::json!(self)
    }

    /// A deck that both tabs changed, or that both gave the same id, is kept twice.
    fn merge(&mut self, base: &Shelf, ours: &Shelf) {
        let mut decks = self.by_id();
        let clashes = merge_records(&mut decks, &base.by_id(), &ours.by_id());
        self.decks = decks.into_values().collect();
        self.issued = self.issued.max(ours.issued);
        if ours.open != base.open {
            self.open = ours.open;
        }
        for (old_id, deck) in clashes {
            let id = self.issue_id();
            self.decks.push(SavedDeck { id, ..deck });
            if ours.open == Some(old_id) {
                self.open = Some(id);
            }
        }
        self.open = self.open.filter(|&id| self.get(id).is_some());
        self.decks.sort_by_key(|deck| Reverse((deck.saved, deck.id)));
    }
}

impl Shelf {
    fn by_id(&self) -> BTreeMap<DeckId, SavedDeck> {
        self.decks.iter().map(|deck| (deck.id, deck.clone())).collect()
    }

    pub fn get(&self, id: DeckId) -> Option<&SavedDeck> {
        self.decks.iter().find(|deck| deck.id == id)
    }

    pub fn remove(&mut self, id: DeckId) {
        self.decks.retain(|deck| deck.id != id);
        self.open.take_if(|open| *open == id);
    }

    pub fn rename(&mut self, id: DeckId, name: &str) {
        if let Some(deck) = self.decks.iter_mut().find(|deck| deck.id == id) {
            name.clone_into(&mut deck.name);
        }
    }

    pub fn keep_unfinished(&mut self, id: DeckId, text: Option<&str>) {
        if let Some(deck) = self.decks.iter_mut().find(|deck| deck.id == id) {
            deck.unfinished = text.map(str::to_owned);
        }
    }

    fn issue_id(&mut self) -> DeckId {
        loop {
            self.issued = self.issued.wrapping_add(1);
            if self.get(DeckId(self.issued)).is_none() {
                return DeckId(self.issued);
            }
        }
    }

    pub fn add(&mut self, name: &str, spec: &Value, now: i64) -> DeckId {
        let id = self.issue_id();
        self.decks
            .insert(0, SavedDeck { id, name: name.to_owned(), saved: Some(now), spec: spec.clone(), unfinished: None });
        id
    }

    /// The deck moves to the front.
    pub fn replace(&mut self, id: DeckId, spec: &Value, now: i64) {
        if let Some(at) = self.decks.iter().position(|deck| deck.id == id) {
            let deck = SavedDeck { saved: Some(now), spec: spec.clone(), ..self.decks.remove(at) };
            self.decks.insert(0, deck);
        }
    }
}
