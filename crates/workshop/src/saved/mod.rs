//! The decks or formulas that a browser keeps, and which of them the reader is working on.
//!
//! An edit goes to a saved item only if the reader opened or started that item, and no other tab has changed it since.
//! Any other edit starts a new one, even if its spec happens to equal a saved one.

mod list;

pub use list::{SavedItem, SavedList};

use ashlab_schema::formula::TEXT;
use ashlab_schema::limits;
use ashlab_schema::source::SpecSource;
use ashlab_session::editor::SavedId;
use ashlab_session::platform::Platform;
use ashlab_session::settings::{DocumentId, Settings};
use ashlab_session::store::{Store, Unsaved};
use ashlab_text::examples::Example;
use std::collections::HashMap;

pub struct SavedWork {
    store: Store<SavedList>,
    /// False for a lab that neither shows saved items nor adds to them.
    uses_storage: bool,
    /// The item whose deletion waits to be confirmed.
    to_forget: Option<SavedId>,
    /// The item of each document, as this lab last read or wrote it.
    worked_on: HashMap<DocumentId, SavedItem>,
    /// The saved formula that was last cut out of the box, or written over.
    detached: Option<SavedItem>,
    before: Option<WorkBefore>,
}

/// The reader's work before a command.
struct WorkBefore {
    document: DocumentId,
    saved_as: Option<SavedId>,
    spec: SpecSource,
    unfinished: Option<String>,
}

/// Whether an item is stored as this lab last read or wrote it, apart from its name.
fn is_untouched(list: &SavedList, known: &SavedItem) -> bool {
    list.get(known.id).is_some_and(|item| item.spec == known.spec && item.unfinished == known.unfinished)
}

/// Opening a spec can add keys from the presets, so the two are compared after parsing.
fn is_shown(item: &SavedItem, settings: &Settings) -> bool {
    item.source().means_same(&settings.inputs().spec())
}

/// Whether the formula is the reader's work, and not the author's or an example.
fn has_own_formula(settings: &Settings) -> bool {
    settings.is_changed(TEXT.path) && settings.definition().is_some_and(|text| Example::find(text).is_none())
}

fn tidy_name(name: &str) -> String {
    name.trim().chars().take(limits::NAME).collect()
}

impl SavedWork {
    pub(crate) fn new(key: &str, uses_storage: bool) -> SavedWork {
        SavedWork {
            store: Store::new(key),
            uses_storage,
            to_forget: None,
            worked_on: HashMap::new(),
            detached: None,
            before: None,
        }
    }

    /// As it was last read or written, with the work that could not be saved.
    pub fn list(&self) -> &SavedList {
        self.store.get()
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        self.store.unsaved()
    }

    /// The key that damaged text has just been moved to.
    pub fn set_aside(&self) -> Option<&str> {
        self.store.set_aside.as_deref()
    }

    pub(crate) fn dismiss(&mut self) {
        self.store.set_aside = None;
    }

    fn change<T>(&mut self, platform: &dyn Platform, change: impl FnOnce(&mut SavedList) -> T) -> T {
        self.to_forget = None;
        if self.uses_storage { self.store.change(platform, change) } else { change(&mut SavedList::default()) }
    }

    /// Reads the storage again, and gives the item with this id.
    pub(crate) fn load(&mut self, id: Option<SavedId>, platform: &dyn Platform) -> Option<SavedItem> {
        self.change(platform, |list| list.get(id?).cloned())
    }

    /// Reads the storage again, and gives the item that was last worked on.
    pub(crate) fn load_last(&mut self, platform: &dyn Platform) -> Option<SavedItem> {
        self.change(platform, |list| list.get(list.open?).cloned())
    }

    /// The item that edits go to.
    pub(crate) fn current(&self, settings: &Settings) -> Option<SavedId> {
        self.worked_on.get(&settings.document()).map(|item| item.id)
    }

    pub(crate) fn current_item(&self, settings: &Settings) -> Option<&SavedItem> {
        self.list().get(self.current(settings)?)
    }

    /// Makes edits go to an item, if the settings show it as it is stored.
    pub(crate) fn work_on(&mut self, id: SavedId, settings: &Settings) {
        let item = self.list().get(id).filter(|item| is_shown(item, settings)).cloned();
        self.worked_on.extend(item.map(|item| (settings.document(), item)));
    }

    /// Leaves the current item as it is, so that the next edit starts another.
    pub(crate) fn detach(&mut self, settings: &Settings) {
        self.detached = self.worked_on.remove(&settings.document()).or(self.detached.take());
    }

    /// Goes back to the detached formula, if the box holds exactly its text again.
    pub(crate) fn undo_detach_if_same(&mut self, settings: &Settings, platform: &dyn Platform) {
        let is_back = |old: &mut SavedItem| {
            old.source().definition() == settings.definition()
                && old.unfinished.as_deref() == settings.unfinished_definition()
        };
        let Some(old) = self.detached.take_if(is_back) else { return };
        self.change(platform, |list| list.open = list.get(old.id).map(|item| item.id).or(list.open));
        self.worked_on.insert(settings.document(), old);
    }

    pub(crate) fn before_change(&mut self, settings: &Settings) {
        self.before = Some(WorkBefore {
            document: settings.document(),
            saved_as: self.current(settings),
            spec: settings.inputs().spec(),
            unfinished: settings.unfinished_definition().map(str::to_owned),
        });
    }

    pub(crate) fn after_change(&mut self, settings: &Settings, platform: &dyn Platform) {
        let Some(before) = self.before.take() else { return };
        let is_edited =
            settings.inputs().spec() != before.spec || settings.unfinished_definition() != before.unfinished.as_deref();
        if settings.document() != before.document {
            self.note_switch(before.saved_as, settings, platform);
        } else if is_edited {
            self.save(settings, "", platform);
        }
    }

    /// The reader has turned from the item `left` to another document, which changes neither.
    fn note_switch(&mut self, left: Option<SavedId>, settings: &Settings, platform: &dyn Platform) {
        let current = self.current(settings);
        self.detached = None;
        self.change(platform, |list| {
            let is_off_screen = |id| list.get(id).is_none_or(|item| !is_shown(item, settings));
            let closes = list.open.is_some_and(|open| Some(open) == left && is_off_screen(open));
            let current = current.filter(|&id| list.get(id).is_some());
            list.open = current.or(list.open.filter(|_| !closes));
        });
    }

    /// `name` is for the new item, if the edit starts one.
    fn save(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let spec = &settings.inputs().spec();
        let worked_on = self.worked_on.remove(&settings.document());
        let unfinished = settings.unfinished_definition();
        let has_own_text = has_own_formula(settings) || unfinished.is_some();
        // Dragging the sliders of an example is not work to keep.
        let is_start = !has_own_text && (*spec == settings.start().spec() || settings.definition().is_some());
        let saved = self.change(platform, |list| {
            let id = match worked_on.as_ref().filter(|own| is_untouched(list, own)) {
                _ if spec.read().is_err() => return None,
                Some(own) => {
                    list.replace(own.id, spec, platform.now());
                    own.id
                }
                None if is_start || unfinished.is_some_and(|text| text.trim().is_empty()) => return None,
                None => list.add(&tidy_name(name), spec, platform.now()),
            };
            list.keep_unfinished(id, unfinished);
            // Trying the book's cards on another enemy must not displace the reader's own deck.
            if is_start {
                list.open.take_if(|open| *open == id);
            } else if settings.has_own_deck() || has_own_text || list.open.is_none() {
                list.open = Some(id);
            }
            list.get(id).cloned()
        });
        self.worked_on.extend(saved.or(worked_on).map(|item| (settings.document(), item)));
    }

    /// An import that is already saved is not saved twice, and editing it leaves the saved item alone.
    pub(crate) fn save_import(&mut self, settings: &Settings, name: &str, platform: &dyn Platform) {
        let known = self.change(platform, |list| {
            let known = list.items.iter().find(|item| is_shown(item, settings))?.id;
            list.open = Some(known);
            Some(known)
        });
        if known.is_none() {
            self.save(settings, name, platform);
        }
    }

    /// Removes a deck that was misread, unless it has been renamed or edited since, here or in another tab.
    pub(crate) fn withdraw(&mut self, item: &SavedItem, platform: &dyn Platform) {
        let removed = self.change(platform, |list| (list.get(item.id) == Some(item)).then(|| list.remove(item.id)));
        if removed.is_some() {
            self.worked_on.retain(|_, own| own.id != item.id);
        }
    }

    pub(crate) fn rename(&mut self, id: SavedId, name: &str, platform: &dyn Platform) {
        self.change(platform, |list| list.rename(id, &tidy_name(name)));
    }

    pub(crate) fn ask_to_forget(&mut self, id: SavedId) {
        self.to_forget = Some(id);
    }

    pub(crate) fn is_asked_to_forget(&self, id: SavedId) -> bool {
        self.to_forget == Some(id)
    }

    pub(crate) fn forget(&mut self, id: SavedId, platform: &dyn Platform) {
        if self.is_asked_to_forget(id) {
            self.change(platform, |list| list.remove(id));
            self.worked_on.retain(|_, item| item.id != id);
        }
    }
}
