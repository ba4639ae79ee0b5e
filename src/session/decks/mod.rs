//! The decks that a browser keeps, and which of them the reader is working on.
//!
//! An edit goes to a saved deck only if the reader opened or started that very deck, and no other tab has changed it
//! since. Any other edit starts a new one. What a spec happens to equal never decides it.

mod shelf;

pub use shelf::{DeckId, SavedDeck, Shelf, Stored};

use super::platform::{Denied, Platform};
use super::settings::{Lineage, Settings};
use crate::lab::Lab;
use crate::schema::limits;
use crate::schema::spec::SystemSpec;
use serde_json::Value;
use std::collections::HashMap;

pub const KEY: &str = "ashlab.decks";
/// Formulas have a shelf of their own, in the same format.
pub const FORMULAS_KEY: &str = "ashlab.formulas";

/// Why nothing can be saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unsaved {
    Denied,
    Newer,
}

impl From<Denied> for Unsaved {
    fn from(_: Denied) -> Unsaved {
        Unsaved::Denied
    }
}

/// Whether a deck is as a lab last read or wrote it. Its name is no part of that.
fn is_untouched(shelf: &Shelf, known: &SavedDeck) -> bool {
    shelf.get(known.id).is_some_and(|deck| deck.spec == known.spec && deck.unfinished == known.unfinished)
}

#[derive(Default)]
pub struct SavedDecks {
    /// Where the shelf is stored.
    key: &'static str,
    /// As it was last read or written.
    pub shelf: Shelf,
    pub unsaved: Option<Unsaved>,
    /// The key that damaged text has just been moved to.
    pub set_aside: Option<String>,
    /// The deck whose deletion waits to be confirmed.
    pub to_forget: Option<DeckId>,
    /// Each as this lab last read or wrote it.
    worked_on: HashMap<Lineage, SavedDeck>,
}

/// Opening a spec can add keys of the presets, so this goes by what the two mean.
fn means_same(one: &Value, other: &Value) -> bool {
    one == other || SystemSpec::read(one).is_ok_and(|one| SystemSpec::read(other).is_ok_and(|other| one == other))
}

/// Damaged text is kept under the shelf's key and `.damaged`. Later ones get a number after that.
fn set_aside(shelf_key: &str, text: &str, platform: &dyn Platform) -> Result<String, Denied> {
    let (mut key, mut count) = (format!("{shelf_key}.damaged"), 1);
    while platform.load(&key)?.is_some_and(|earlier| earlier != text) {
        count += 1;
        key = format!("{shelf_key}.damaged.{count}");
    }
    platform.store(&key, text).map(|()| key)
}

impl SavedDecks {
    pub fn of(lab: &Lab) -> SavedDecks {
        SavedDecks { key: if lab.edits_formula() { FORMULAS_KEY } else { KEY }, ..SavedDecks::default() }
    }

    /// The deck that was last worked on.
    pub fn last_open(&self, platform: &dyn Platform) -> Option<SavedDeck> {
        let stored = Shelf::read(&platform.load(self.key).ok()??);
        let (Stored::Whole(shelf) | Stored::Damaged(shelf)) = stored else { return None };
        shelf.get(shelf.open?).cloned()
    }

    fn load(&mut self, platform: &dyn Platform) -> Result<Shelf, Unsaved> {
        let Some(text) = platform.load(self.key)? else { return Ok(Shelf::default()) };
        match Shelf::read(&text) {
            Stored::Whole(shelf) => Ok(shelf),
            Stored::Newer => Err(Unsaved::Newer),
            Stored::Damaged(shelf) => {
                self.set_aside = Some(set_aside(self.key, &text, platform)?);
                platform.store(self.key, &shelf.write())?;
                Ok(shelf)
            }
        }
    }

    /// Another tab may have written since, so every change starts from what is stored now.
    fn change<T>(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut Shelf) -> T) -> Option<T> {
        let outcome = self.load(platform).and_then(|stored| {
            self.shelf = stored.clone();
            let mut changed = stored;
            let result = change(&mut changed);
            if changed != self.shelf {
                platform.store(self.key, &changed.write())?;
                self.shelf = changed;
            }
            Ok(result)
        });
        (self.unsaved, self.to_forget) = (outcome.as_ref().err().copied(), None);
        outcome.ok()
    }

    pub fn refresh(&mut self, platform: &dyn Platform) {
        self.change(platform, |_| ());
    }

    /// The saved deck that edits go to.
    pub fn current(&self, settings: &Settings) -> Option<DeckId> {
        self.worked_on.get(&settings.lineage()).map(|deck| deck.id)
    }

    /// Makes edits go to a saved deck, if the settings show it as it is stored.
    pub fn work_on(&mut self, id: DeckId, settings: &Settings) {
        if let Some(deck) = self.shelf.get(id).filter(|deck| means_same(&deck.spec, &settings.docs().spec)) {
            self.worked_on.insert(settings.lineage(), deck.clone());
        }
    }

    /// Leaves the saved deck as it is, so that the next edit starts another.
    pub fn let_go(&mut self, settings: &Settings) {
        self.worked_on.remove(&settings.lineage());
    }

    /// Call when the reader turns from one deck to another, which changes neither.
    pub fn note_switch(&mut self, left: Option<DeckId>, settings: &Settings, platform: &dyn Platform) {
        let current = self.current(settings);
        self.change(platform, |shelf| {
            let current = current.filter(|&id| shelf.get(id).is_some());
            shelf.open = current.or(shelf.open.filter(|&open| Some(open) != left));
        });
    }

    /// Call after an edit of the spec. `name` is for the new deck, if it starts one.
    pub fn save(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let (spec, worked_on) = (&settings.docs().spec, self.worked_on.remove(&settings.lineage()));
        let unfinished = settings.unfinished_formula();
        let has_own_text = settings.has_own_formula() || unfinished.is_some();
        // Dragging the sliders of an example is no work to keep.
        let is_start = !has_own_text && (*spec == settings.start().spec || settings.formula().is_some());
        let saved = self.change(platform, |shelf| {
            let own = worked_on.as_ref().filter(|own| is_untouched(shelf, own));
            let id = match own {
                _ if SystemSpec::read(spec).is_err() => return None,
                Some(own) => {
                    shelf.replace(own.id, spec, platform.now());
                    own.id
                }
                None if is_start => return None,
                None => shelf.add(&tidy(name), spec, platform.now()),
            };
            shelf.keep_unfinished(id, unfinished);
            // Trying the book's cards on another enemy must not displace the reader's own deck.
            if is_start {
                shelf.open.take_if(|open| *open == id);
            } else if settings.has_own_deck() || has_own_text || shelf.open.is_none() {
                shelf.open = Some(id);
            }
            shelf.get(id).cloned()
        });
        self.worked_on.extend(saved.flatten().or(worked_on).map(|deck| (settings.lineage(), deck)));
    }

    /// Call after an import. A deck that is saved already is not saved twice, and editing the import leaves it alone.
    pub fn save_import(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let known = self.change(platform, |shelf| {
            let known = shelf.decks.iter().find(|deck| means_same(&deck.spec, &settings.docs().spec))?.id;
            shelf.open.replace(known);
            Some(known)
        });
        if known.flatten().is_none() {
            self.save(settings, name, platform);
        }
    }

    /// Takes back a deck that was misread, unless it has been renamed or edited since, here or in another tab.
    pub fn withdraw(&mut self, deck: &SavedDeck, platform: &dyn Platform) {
        let is_gone = self.change(platform, |shelf| (shelf.get(deck.id) == Some(deck)).then(|| shelf.remove(deck.id)));
        if is_gone.flatten().is_some() {
            self.worked_on.retain(|_, own| own.id != deck.id);
        }
    }

    pub fn rename(&mut self, id: DeckId, name: &str, platform: &dyn Platform) {
        self.change(platform, |shelf| shelf.rename(id, &tidy(name)));
    }

    pub fn forget(&mut self, id: DeckId, platform: &dyn Platform) {
        if self.to_forget == Some(id) && self.change(platform, |shelf| shelf.remove(id)).is_some() {
            self.worked_on.retain(|_, deck| deck.id != id);
        }
    }
}

fn tidy(name: &str) -> String {
    name.trim().chars().take(limits::NAME).collect()
}
