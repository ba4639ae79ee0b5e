//! Version 1 of the saved decks, as first released. The page uses [`crate::session::decks`], which also reads it.

use crate::schema::json;
use crate::schema::spec::Spec;
use serde_json::Value;

pub const VERSION: i64 = 1;

#[derive(Default, PartialEq)]
pub struct Shelf {
    /// The id of the deck to open next time.
    pub open: Option<i64>,
    /// Ids and specs, the latest first.
    pub decks: Vec<(i64, Value)>,
}

impl Shelf {
    /// `None` for text that is damaged or from a later version, which must then be left alone.
    pub fn read(text: &str) -> Option<Shelf> {
        let stored = json::parse(text, "").ok().filter(|stored| stored["version"] == VERSION)?;
        let mut shelf = Shelf { open: stored["open"].as_i64(), decks: Vec::new() };
        for deck in stored["decks"].as_array()? {
            shelf.decks.push((deck["id"].as_i64()?, deck["spec"].clone()));
        }
        Some(shelf)
    }

    pub fn write(&self) -> String {
        let decks: Vec<String> =
            self.decks.iter().map(|(id, spec)| format!(r#"{{"id":{id},"spec":{spec}}}"#)).collect();
        format!(r#"{{"version":{VERSION},"open":{},"decks":[{}]}}"#, Value::from(self.open), decks.join(","))
    }

    pub fn get(&self, id: i64) -> Option<&Value> {
        self.decks.iter().find(|(known, _)| *known == id).map(|(_, spec)| spec)
    }

    /// Goes by what the specs mean, since opening one can add keys of the presets.
    pub fn find(&self, spec: &Value) -> Option<i64> {
        let meant = Spec::read(spec).ok();
        self.decks
            .iter()
            .find(|(_, known)| known == spec || meant.is_some() && Spec::read(known).ok() == meant)
            .map(|(id, _)| *id)
    }

    pub fn remove(&mut self, id: i64) {
        self.decks.retain(|(known, _)| *known != id);
        self.open = self.open.filter(|&open| open != id);
    }

    /// Saves `spec` over the entry that holds `before`, or as a new one. Going by content keeps two tabs apart.
    pub fn keep(&mut self, before: Option<&Value>, spec: &Value) {
        let reused = self.find(spec).or_else(|| self.find(before?));
        let id = reused.unwrap_or_else(|| self.decks.iter().map(|(id, _)| id.saturating_add(1)).max().unwrap_or(1));
        self.remove(id);
        self.decks.insert(0, (id, spec.clone()));
        self.open = Some(id);
    }
}
