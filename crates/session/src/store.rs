//! The one way that work is kept in the browser: decks, formulas, drafts, answers and grades alike.
//!
//! Every change starts from what is stored now, since another tab may have written. What cannot be saved stays in
//! memory, is reported, and is saved with the first later change that finds room.

use super::platform::{Denied, Platform};
use ashlab_schema::json;
use serde_json::Value;
use std::collections::BTreeMap;

/// How one kind of work is stored: as a JSON object, to which the store adds `version`.
pub trait Format: Clone + Default + PartialEq {
    const VERSION: i64;

    /// Reads this version or an earlier one.
    fn read(stored: &Value) -> Reading<Self>;

    fn write(&self) -> Value;

    /// Adds to what is stored the changes from `base` to `ours`, which this tab could not save at the time.
    fn merge(&mut self, base: &Self, ours: &Self);
}

#[derive(Debug, PartialEq)]
pub enum Reading<T> {
    Whole(T),
    /// With whatever could still be read.
    Damaged(T),
}

/// Why work is not being saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unsaved {
    /// Storage is forbidden or full.
    Denied,
    /// What is stored is from a later version of ashlab, and so not to be written over.
    Newer,
}

impl From<Denied> for Unsaved {
    fn from(_: Denied) -> Unsaved {
        Unsaved::Denied
    }
}

/// Parses stored text of this version or an earlier one.
pub fn read<T: Format>(text: &str) -> Result<Reading<T>, Unsaved> {
    let stored = json::parse(text, "").unwrap_or_default();
    match (stored["version"].as_i64(), T::read(&stored)) {
        (Some(version), _) if version > T::VERSION => Err(Unsaved::Newer),
        (None, Reading::Whole(value)) => Ok(Reading::Damaged(value)),
        (_, reading) => Ok(reading),
    }
}

pub fn write<T: Format>(value: &T) -> String {
    let mut stored = value.write();
    stored["version"] = T::VERSION.into();
    stored.to_string()
}

/// One key of the browser's storage.
#[derive(Clone)]
pub struct Store<T> {
    key: String,
    value: T,
    /// What storage held when this tab last read or wrote it.
    synced: T,
    unsaved: Option<Unsaved>,
    /// The key that damaged text has been moved to, until the reader has been told.
    pub set_aside: Option<String>,
}

impl<T: Format> Store<T> {
    /// It is empty until the first refresh or change.
    pub fn new(key: impl Into<String>) -> Store<T> {
        Store { key: key.into(), value: T::default(), synced: T::default(), unsaved: None, set_aside: None }
    }

    /// As of the last refresh or change, with the work that could not be saved.
    pub fn get(&self) -> &T {
        &self.value
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        self.unsaved
    }

    /// Loads changes that another tab has saved.
    pub fn refresh(&mut self, platform: &dyn Platform) {
        self.change(platform, |_| ());
    }

    pub fn change<R>(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut T) -> R) -> R {
        let loaded = self.load(platform).map(|stored| self.rebase(stored));
        let result = change(&mut self.value);
        self.unsaved = loaded.and_then(|()| self.save(platform)).err();
        result
    }

    fn load(&mut self, platform: &dyn Platform) -> Result<T, Unsaved> {
        let Some(text) = platform.load(&self.key)? else { return Ok(T::default()) };
        match read(&text)? {
            Reading::Whole(value) => Ok(value),
            Reading::Damaged(value) => {
                self.set_aside = Some(set_aside(&self.key, &text, platform)?);
                platform.store(&self.key, &write(&value))?;
                Ok(value)
            }
        }
    }

    /// Puts the unsaved work on top of what is stored now.
    fn rebase(&mut self, stored: T) {
        if stored == self.synced {
            return;
        }
        let mut merged = stored.clone();
        if self.value != self.synced {
            merged.merge(&self.synced, &self.value);
        }
        self.value = merged;
        self.synced = stored;
    }

    fn save(&mut self, platform: &dyn Platform) -> Result<(), Unsaved> {
        if self.value != self.synced {
            platform.store(&self.key, &write(&self.value))?;
            self.synced = self.value.clone();
        }
        Ok(())
    }
}

/// Damaged text is kept under its key and `.damaged`. Later ones get a number after that.
fn set_aside(key: &str, text: &str, platform: &dyn Platform) -> Result<String, Denied> {
    let mut place = format!("{key}.damaged");
    let mut count = 1;
    while platform.load(&place)?.is_some_and(|earlier| earlier != text) {
        count += 1;
        place = format!("{key}.damaged.{count}");
    }
    platform.store(&place, text).map(|()| place)
}

/// [`Format::merge`] for records with ids. A record that both tabs changed stays as it is stored, and our version of
/// it is returned.
pub fn merge_records<K: Clone + Ord, V: Clone + PartialEq>(
    stored: &mut BTreeMap<K, V>,
    base: &BTreeMap<K, V>,
    ours: &BTreeMap<K, V>,
) -> Vec<(K, V)> {
    stored.retain(|id, theirs| ours.contains_key(id) || base.get(id) != Some(theirs));
    let mut clashes = Vec::new();
    for (id, record) in ours.iter().filter(|(id, record)| base.get(id) != Some(record)) {
        if stored.get(id).is_some_and(|theirs| theirs != record && base.get(id) != Some(theirs)) {
            clashes.push((id.clone(), record.clone()));
        } else {
            stored.insert(id.clone(), record.clone());
        }
    }
    clashes
}
