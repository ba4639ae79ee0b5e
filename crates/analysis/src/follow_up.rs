//! The slow part of a result, which follows once the rest of it can be shown.

use super::plan::Plan;
use serde::{Serialize, Serializer};
use std::cell::OnceCell;
use std::rc::Rc;

/// In a report it is `null` until it is filled.
#[derive(Debug)]
pub struct Later<T>(Rc<OnceCell<T>>);

impl<T> Default for Later<T> {
    fn default() -> Self {
        Later(Rc::default())
    }
}

impl<T: 'static> Later<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// The plan that fills it, unless it is filled.
    pub fn fill(&self, plan: impl FnOnce() -> Plan<T>) -> Option<Plan<()>> {
        let cell = self.0.clone();
        self.0.get().is_none().then(|| plan().map(move |value| _ = cell.set(value)))
    }
}

impl<T: Serialize> Serialize for Later<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.get().serialize(serializer)
    }
}

impl<T: 'static> Plan<T> {
    /// Goes on through the result's follow-up, for a caller that wants it whole.
    pub fn with_follow_up(self, follow_up: fn(&T) -> Option<Plan<()>>) -> Plan<T> {
        self.then(move |result| follow_up(&result).unwrap_or_else(|| Plan::ready(())).map(|()| result))
    }
}
