//! The decks that a browser keeps, and which of them the reader is working on.
//!
//! An edit goes to a saved deck only if the reader opened or started that very deck, and no other tab has changed it
//! since. Any other edit starts a new one. What a spec happens to equal never decides it.

mod shelf;

pub use shelf::{DeckId, SavedDeck, Shelf};

use super::platform::Platform;
use super::settings::{Lineage, Settings};
use super::store::{Store, Unsaved};
use ashlab_labs::Lab;
use ashlab_schema::formula::TEXT;
use ashlab_schema::limits;
use ashlab_schema::spec::SystemSpec;
use serde_json::Value;
use std::collections::HashMap;

pub const KEY: &str = "ashlab.decks";
/// Formulas have a shelf of their own, in the same format.
pub const FORMULAS_KEY: &str = "ashlab.formulas";

/// Whether a deck is as a lab last read or wrote it. Its name is no part of that.
fn is_untouched(shelf: &Shelf, known: &SavedDeck) -> bool {
    shelf.get(known.id).is_some_and(|deck| deck.spec == known.spec && deck.unfinished == known.unfinished)
}

pub struct SavedDecks {
    store: Store<Shelf>,
    /// `false` for a lab that neither shows saved decks nor adds to them.
    pub is_in_use: bool,
    /// The deck whose deletion waits to be confirmed.
    pub to_forget: Option<DeckId>,
    /// Each as this lab last read or wrote it.
    worked_on: HashMap<Lineage, SavedDeck>,
    /// The saved formula that was last cut out of the box, or written over.
    written_over: Option<SavedDeck>,
}

/// Opening a spec can add keys of the presets, so this goes by what the two mean.
fn means_same(one: &Value, other: &Value) -> bool {
    one == other || SystemSpec::read(one).is_ok_and(|one| SystemSpec::read(other).is_ok_and(|other| one == other))
}

impl SavedDecks {
    pub fn of(lab: &Lab) -> SavedDecks {
        let store = Store::new(if lab.edits_formula() { FORMULAS_KEY } else { KEY });
        SavedDecks { store, is_in_use: true, to_forget: None, worked_on: HashMap::new(), written_over: None }
    }

    /// As it was last read or written, with the work that could not be saved.
    pub fn shelf(&self) -> &Shelf {
        self.store.get()
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        self.store.unsaved()
    }

    /// The key that damaged text has just been moved to.
    pub fn set_aside(&self) -> Option<&str> {
        self.store.set_aside.as_deref()
    }

    pub fn dismiss(&mut self) {
        self.store.set_aside = None;
    }

    fn change<T>(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut Shelf) -> T) -> T {
        self.to_forget = None;
        if self.is_in_use { self.store.change(platform, change) } else { change(&mut Shelf::default()) }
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
        let deck = self.shelf().get(id).filter(|deck| means_same(&deck.spec, &settings.inputs().spec)).cloned();
        self.worked_on.extend(deck.map(|deck| (settings.lineage(), deck)));
    }

    /// Leaves the saved formula as it is, so that the next edit starts another.
    pub fn let_go(&mut self, settings: &Settings) {
        self.written_over = self.worked_on.remove(&settings.lineage()).or(self.written_over.take());
    }

    /// Goes back to the formula that was let go, if the box holds its very text again.
    pub fn take_back(&mut self, settings: &Settings, platform: &dyn Platform) {
        let is_back = |old: &mut SavedDeck| {
            old.spec[TEXT.path].as_str() == settings.formula()
                && old.unfinished.as_deref() == settings.unfinished_formula()
        };
        let Some(old) = self.written_over.take_if(is_back) else { return };
        self.change(platform, |shelf| shelf.open = shelf.get(old.id).map(|deck| deck.id).or(shelf.open));
        self.worked_on.insert(settings.lineage(), old);
    }

    /// Call when the reader turns from one deck to another, which changes neither.
    pub fn note_switch(&mut self, left: Option<DeckId>, settings: &Settings, platform: &dyn Platform) {
        let current = self.current(settings);
        self.written_over = None;
        self.change(platform, |shelf| {
            let is_off_screen = |id| shelf.get(id).is_none_or(|deck| !means_same(&deck.spec, &settings.inputs().spec));
            let closes = shelf.open.is_some_and(|open| Some(open) == left && is_off_screen(open));
            let current = current.filter(|&id| shelf.get(id).is_some());
            shelf.open = current.or(shelf.open.filter(|_| !closes));
        });
    }

    /// Call after an edit of the spec. `name` is for the new deck, if it starts one.
    pub fn save(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let (spec, worked_on) = (&settings.inputs().spec, self.worked_on.remove(&settings.lineage()));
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
                None if is_start || unfinished.is_some_and(|text| text.trim().is_empty()) => return None,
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
        self.worked_on.extend(saved.or(worked_on).map(|deck| (settings.lineage(), deck)));
    }

    /// Call after an import. A deck that is saved already is not saved twice, and editing the import leaves it alone.
    pub fn save_import(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let known = self.change(platform, |shelf| {
            let known = shelf.decks.iter().find(|deck| means_same(&deck.spec, &settings.inputs().spec))?.id;
            shelf.open.replace(known);
            Some(known)
        });
        if known.is_none() {
            self.save(settings, name, platform);
        }
    }

    /// Takes back a deck that was misread, unless it has been renamed or edited since, here or in another tab.
    pub fn withdraw(&mut self, deck: &SavedDeck, platform: &dyn Platform) {
        let is_gone = self.change(platform, |shelf| (shelf.get(deck.id) == Some(deck)).then(|| shelf.remove(deck.id)));
        if is_gone.is_some() {
            self.worked_on.retain(|_, own| own.id != deck.id);
        }
    }

    pub fn rename(&mut self, id: DeckId, name: &str, platform: &dyn Platform) {
        self.change(platform, |shelf| shelf.rename(id, &tidy(name)));
    }

    pub fn forget(&mut self, id: DeckId, platform: &dyn Platform) {
        if self.to_forget == Some(id) {
            self.change(platform, |shelf| shelf.remove(id));
            self.worked_on.retain(|_, deck| deck.id != id);
        }
    }
}

fn tidy(name: &str) -> String {
    name.trim().chars().take(limits::NAME).collect()
}
