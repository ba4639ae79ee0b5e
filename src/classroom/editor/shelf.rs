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

type Drafts = BTreeMap<DraftId, Draft>;

fn unused_id(shelves: &[&Drafts], platform: &dyn Platform) -> DraftId {
    let last = shelves.iter().filter_map(|drafts| drafts.keys().next_back()).max();
    DraftId(platform.now().max(last.map_or(0, |last| last.0.saturating_add(1))))
}

/// Where storage is refused, drafts last as long as the page.
#[derive(Default)]
pub struct Shelf {
    pub drafts: Drafts,
    pub is_unsaved: bool,
    /// What storage held when this tab last read or wrote it.
    synced: Drafts,
}

impl Shelf {
    /// Takes what another tab may have saved, unless this one has something that it could not save.
    pub fn refresh(&mut self, platform: &dyn Platform) {
        if !self.is_unsaved {
            match storage::load(KEY, platform) {
                Ok(stored) => self.take(stored.unwrap_or_default()),
                Err(Denied) => self.is_unsaved = true,
            }
        }
    }

    fn take(&mut self, stored: Drafts) {
        self.drafts.clone_from(&stored);
        self.synced = stored;
    }

    pub fn add(&mut self, draft: Draft, platform: &dyn Platform) -> DraftId {
        self.save(unused_id(&[&self.drafts], platform), &draft, platform)
    }

    /// A draft that another tab has changed meanwhile is saved as a copy. Gives the id that this one now has.
    pub fn save(&mut self, id: DraftId, draft: &Draft, platform: &dyn Platform) -> DraftId {
        self.drafts.insert(id, draft.clone());
        let owed = self.drafts.iter().filter(|(known, draft)| **known == id || self.synced.get(known) != Some(draft));
        let (mut saved_as, mut written) = (id, Drafts::new());
        let outcome = storage::change(KEY, platform, |stored: &mut Drafts| {
            for (&known, draft) in owed {
                let clashes =
                    stored.get(&known).is_some_and(|theirs| theirs != draft && Some(theirs) != self.synced.get(&known));
                let place = if clashes { unused_id(&[stored, &self.drafts], platform) } else { known };
                stored.insert(place, draft.clone());
                if known == id {
                    saved_as = place;
                }
            }
            written.clone_from(stored);
        });
        self.is_unsaved = outcome.is_err();
        if self.is_unsaved {
            return id;
        }
        self.take(written);
        saved_as
    }

    pub fn remove(&mut self, id: DraftId, platform: &dyn Platform) {
        self.drafts.remove(&id);
        let removed = storage::change(KEY, platform, |stored: &mut Drafts| _ = stored.remove(&id));
        self.is_unsaved |= removed.is_err();
    }
}
