//! The saved decks as they are stored. Each is a whole spec, so it does not depend on the presets of the day.

use crate::schema::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: i64 = 2;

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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shelf {
    version: i64,
    /// The deck to open next time.
    pub open: Option<DeckId>,
    /// The highest id given so far.
    issued: u32,
    /// The latest first.
    pub decks: Vec<SavedDeck>,
}

/// What stored text turned out to be.
#[derive(Debug, PartialEq)]
pub enum Stored {
    Whole(Shelf),
    /// With the decks that could still be read.
    Damaged(Shelf),
    /// From a later version of ashlab, and so not to be written over.
    Newer,
}

impl Default for Shelf {
    fn default() -> Shelf {
        Shelf { version: VERSION, open: None, issued: 0, decks: Vec::new() }
    }
}

impl Shelf {
    /// Reads version 1 as well as this one.
    pub fn read(text: &str) -> Stored {
        let stored = json::parse(text, "").unwrap_or_default();
        let (version, entries) = (stored["version"].as_i64(), stored["decks"].as_array());
        if version > Some(VERSION) {
            return Stored::Newer;
        }
        let mut shelf = Shelf::default();
        for deck in entries.into_iter().flatten().filter_map(|entry| SavedDeck::deserialize(entry).ok()) {
            if deck.spec.is_object() && shelf.get(deck.id).is_none() {
                shelf.issued = shelf.issued.max(deck.id.0);
                shelf.decks.push(deck);
            }
        }
        shelf.issued = shelf.issued.max(u32::deserialize(&stored["issued"]).unwrap_or(0));
        shelf.open = DeckId::deserialize(&stored["open"]).ok().filter(|&id| shelf.get(id).is_some());
        let is_whole = version.is_some() && entries.is_some_and(|entries| entries.len() == shelf.decks.len());
        if is_whole { Stored::Whole(shelf) } else { Stored::Damaged(shelf) }
    }

    pub fn write(&self) -> String {
        serde_json::json!(self).to_string()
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

    pub fn add(&mut self, name: &str, spec: &Value, now: i64) -> DeckId {
        let id = loop {
            self.issued = self.issued.wrapping_add(1);
            if self.get(DeckId(self.issued)).is_none() {
                break DeckId(self.issued);
            }
        };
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
