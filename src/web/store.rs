//! The shelf of decks, in the browser's storage.

use super::browser::window;
use crate::schema::Result;
use crate::schema::spec::Spec;
use crate::session::settings::Settings;
use crate::session::shelf::Shelf;
use serde_json::Value;

const KEY: &str = "ashlab.decks";

#[derive(Default)]
pub struct Store {
    /// As it was last read or written.
    pub shelf: Shelf,
    /// Storage is denied or full, or holds something that must not be overwritten.
    pub unavailable: bool,
    /// The entry whose deletion waits for a second click.
    pub doomed: Option<usize>,
    /// The shelved spec that is being worked on.
    held: Option<Value>,
}

fn read() -> Option<Shelf> {
    window()
        .local_storage()
        .ok()??
        .get_item(KEY)
        .ok()?
        .map_or_else(|| Some(Shelf::default()), |text| Shelf::read(&text))
}

/// Opens the deck that was last worked on, and says whether there is one.
pub fn restore(settings: &mut Settings) -> bool {
    read().and_then(|shelf| settings.replace_spec(shelf.get(shelf.open?)?).ok()).is_some()
}

impl Store {
    /// Another tab may have written since, so every change starts from what is stored now.
    fn change(&mut self, change: &dyn Fn(&mut Shelf)) {
        let written = read().and_then(|mut shelf| {
            change(&mut shelf);
            window().local_storage().ok()??.set_item(KEY, &shelf.write()).ok().map(|()| shelf)
        });
        (self.unavailable, self.doomed) = (written.is_none(), None);
        written.into_iter().for_each(|shelf| self.shelf = shelf);
    }

    /// Call when the spec came from elsewhere. Work on it goes to its own entry, or to a new one.
    pub fn look_up(&mut self, settings: &Settings) {
        let shelf = read();
        (self.unavailable, self.shelf) = (shelf.is_none(), shelf.unwrap_or_default());
        self.held = self.shelf.find(&settings.docs().spec).map(|_| settings.docs().spec.clone());
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Call after the reader changes the spec. A change made in another lab starts no new entry.
    pub fn save(&mut self, settings: &Settings, in_editor: bool) {
        let (spec, held) = (&settings.docs().spec, self.held.take());
        if *spec == settings.start().spec {
            if held.is_some() {
                self.change(&|shelf| shelf.open = None);
            }
        } else if held.as_ref() == Some(spec) || Spec::read(spec).is_err() {
            self.held = held;
        } else if in_editor || held.is_some() {
            self.change(&|shelf| {
                // Trying the book's cards on another enemy must not displace the reader's own deck.
                let own = shelf.open.filter(|_| !settings.has_own_deck());
                shelf.keep(held.as_ref(), spec);
                shelf.open = own.or(shelf.open);
            });
            self.held = Some(spec.clone());
        }
    }

    pub fn open(&mut self, index: usize, settings: &mut Settings) -> Result<()> {
        self.let_go();
        self.shelf.decks.get(index).map_or(Ok(()), |(_, spec)| settings.replace_spec(spec))
    }

    pub fn forget(&mut self, index: usize) {
        match self.shelf.decks.get(index) {
            Some(&(id, _)) if self.doomed == Some(index) => self.change(&|shelf| shelf.remove(id)),
            _ => self.doomed = Some(index),
        }
    }
}
