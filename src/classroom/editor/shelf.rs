//! The drafts saved in this browser.

use super::draft::Draft;
use crate::classroom::storage;
use crate::session::platform::{Denied, Platform};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const KEY: &str = "ashlab.drafts";

/// When the draft was begun, so ids sort by age and two tabs do not share one.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct DraftId(pub i64);

/// Where storage is refused, drafts last as long as the page.
#[derive(Default)]
pub struct Shelf {
    pub drafts: BTreeMap<DraftId, Draft>,
    pub is_unsaved: bool,
}

impl Shelf {
    /// Takes what another tab may have saved, unless this one has something that it could not save.
    pub fn refresh(&mut self, platform: &dyn Platform) {
        if !self.is_unsaved {
            match storage::load(KEY, platform) {
                Ok(stored) => self.drafts = stored.unwrap_or_default(),
                Err(Denied) => self.is_unsaved = true,
            }
        }
    }

    pub fn add(&mut self, draft: Draft, platform: &dyn Platform) -> DraftId {
        let after_last = self.drafts.keys().next_back().map_or(0, |last| last.0.saturating_add(1));
        let id = DraftId(platform.now().max(after_last));
        self.save(id, &draft, platform);
        id
    }

    pub fn save(&mut self, id: DraftId, draft: &Draft, platform: &dyn Platform) {
        self.drafts.insert(id, draft.clone());
        let owed = self.drafts.iter().filter(|(known, _)| self.is_unsaved || **known == id);
        let owed = owed.map(|(id, draft)| (*id, draft.clone()));
        self.is_unsaved = storage::change(KEY, platform, |stored: &mut BTreeMap<_, _>| stored.extend(owed)).is_err();
    }

    pub fn remove(&mut self, id: DraftId, platform: &dyn Platform) {
        self.drafts.remove(&id);
        let removed = storage::change(KEY, platform, |stored: &mut BTreeMap<DraftId, Draft>| _ = stored.remove(&id));
        self.is_unsaved |= removed.is_err();
    }
}
