//! The drafts saved in this browser.

use super::draft::Draft;
use crate::stores::SaveStatus;
use ashlab_session::platform::Platform;
use ashlab_session::store::{Store, merge_records};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const KEY: &str = "ashlab.drafts";

/// When the draft was begun, so ids sort by age and two tabs do not share one.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct DraftId(pub i64);

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Drafts(pub BTreeMap<DraftId, Draft>);

impl Drafts {
    fn add(&mut self, draft: Draft, now: i64) -> DraftId {
        let id = DraftId(now.max(self.0.keys().next_back().map_or(0, |last| last.0.saturating_add(1))));
        self.0.insert(id, draft);
        id
    }

    /// A draft that both tabs changed is kept twice.
    pub(crate) fn add_changes(&mut self, base: &Drafts, ours: &Drafts) {
        for (id, draft) in merge_records(&mut self.0, &base.0, &ours.0) {
            self.add(draft, id.0);
        }
    }
}

/// Another copy of an assignment in this browser, with a different answer key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherKey {
    Later(DraftId),
    /// Nothing says which of the two came first.
    Undated,
}

pub struct DraftStore(Store<Drafts>);

impl Default for DraftStore {
    fn default() -> DraftStore {
        DraftStore(Store::new(KEY))
    }
}

impl DraftStore {
    pub fn drafts(&self) -> &BTreeMap<DraftId, Draft> {
        &self.0.get().0
    }

    pub(crate) fn report(&self, saving: &mut SaveStatus) {
        saving.add(&self.0);
    }

    pub(crate) fn refresh(&mut self, platform: &dyn Platform) {
        self.0.refresh(platform);
    }

    /// A draft that is already here is not added again.
    pub(crate) fn add(&mut self, draft: Draft, platform: &dyn Platform) -> DraftId {
        self.0.change(platform, |drafts| {
            let known = drafts.0.iter().find(|(_, known)| known.is_copy_of(&draft)).map(|(id, _)| *id);
            known.unwrap_or_else(|| drafts.add(draft, platform.now()))
        })
    }

    /// Replaces `before`, or saves a copy if another tab has changed it. Returns the id that it was saved under.
    pub(crate) fn save(&mut self, id: DraftId, before: &Draft, draft: &Draft, platform: &dyn Platform) -> DraftId {
        self.0.change(platform, |drafts| {
            let place = match drafts.0.get(&id) {
                // Work that could not be saved at the time may have become a copy already.
                Some(stored) if stored != before => {
                    drafts.0.iter().find(|(_, known)| *known == before).map(|(id, _)| *id)
                }
                _ => Some(id),
            };
            match place {
                Some(place) => {
                    drafts.0.insert(place, draft.clone());
                    place
                }
                None => drafts.add(draft.clone(), platform.now()),
            }
        })
    }

    pub(crate) fn remove(&mut self, id: DraftId, platform: &dyn Platform) {
        self.0.change(platform, |drafts| drafts.0.remove(&id));
    }

    /// `None` if `copy` has the latest key, or the only one.
    pub fn other_key(&self, copy: &Draft) -> Option<OtherKey> {
        let differs = |other: &Draft| other.identity.id == copy.identity.id && other.key_mark() != copy.key_mark();
        let (id, other) =
            self.drafts().iter().filter(|(_, other)| differs(other)).max_by_key(|(_, other)| other.revised)?;
        match other.revised.cmp(&copy.revised) {
            std::cmp::Ordering::Greater => Some(OtherKey::Later(*id)),
            std::cmp::Ordering::Equal => Some(OtherKey::Undated),
            std::cmp::Ordering::Less => None,
        }
    }
}
