//! The stores that hold work by assignment. Each lasts as long as the page, and with it whatever it could not save.

use ashlab_session::platform::Platform;
use ashlab_session::store::{Format, Store, Unsaved};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) type Shared<T> = Rc<RefCell<Store<T>>>;

/// Whether any store failed to save, or found damage.
#[derive(Debug, Default, PartialEq)]
pub struct SaveStatus {
    pub unsaved: Option<Unsaved>,
    /// The keys that damaged text has been moved to.
    pub(crate) set_aside: Vec<String>,
}

impl SaveStatus {
    pub(crate) fn add<T: Format>(&mut self, store: &Store<T>) {
        self.unsaved = self.unsaved.or(store.unsaved());
        self.set_aside.extend(store.set_aside.clone());
    }
}

/// By key.
#[derive(Default)]
pub(crate) struct Stores<T>(BTreeMap<String, Shared<T>>);

impl<T: Format> Stores<T> {
    /// Opens the store, and refreshes it.
    pub(crate) fn open(&mut self, key: String, platform: &dyn Platform) -> Shared<T> {
        let store = self.0.entry(key.clone()).or_insert_with(|| Rc::new(RefCell::new(Store::new(key))));
        store.borrow_mut().refresh(platform);
        store.clone()
    }

    /// Retries failed saves, since there may be space now.
    pub(crate) fn save_again(&self, platform: &dyn Platform) {
        for store in self.0.values().filter(|store| store.borrow().unsaved().is_some()) {
            store.borrow_mut().refresh(platform);
        }
    }

    pub(crate) fn report(&self, saving: &mut SaveStatus) {
        self.0.values().for_each(|store| saving.add(&store.borrow()));
    }
}
