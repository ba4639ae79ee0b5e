//! The address of a page of shared labs. It holds all their settings, and each step is an entry of the history.

use crate::input::link::{Link, Pairs};
use crate::input::overrides::addresses_spec;
use crate::lab::{LABS, Lab};
use crate::session::decks::DeckId;
use serde::{Deserialize, Serialize};

/// An entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Without the `#`, and not compressed.
    pub fragment: String,
    /// `None` for an address that came from outside, such as a link or a bookmark.
    pub memo: Option<Memo>,
}

/// What the history keeps beside an address. It stays in the reader's tab, and is no part of a link.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Memo {
    /// The saved deck that was being worked on.
    pub deck: Option<DeckId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Write {
    /// A new step.
    Push,
    /// The same step, in the middle of a gesture. It may wait for the next one.
    Amend,
    /// The same step, as it ended.
    Replace,
}

/// What the address says about labs that have not started yet.
pub(super) struct Address {
    /// As it was last followed.
    pub link: Link,
    /// The lab that the address opens.
    pub chapter: Option<&'static Lab>,
    /// The shared spec, once it is no longer the link's.
    pub spec: Option<Pairs>,
    pub deck: Option<DeckId>,
}

impl Address {
    pub fn of(entry: &Entry) -> Address {
        let link = Link::parse(&entry.fragment, &Lab::ids());
        let chapter = link.lab.as_deref().and_then(Lab::find);
        Address { link, chapter, spec: None, deck: entry.memo.and_then(|memo| memo.deck) }
    }

    /// Whether the link, as it was followed, opens this lab.
    pub fn opens(&self, lab: &Lab) -> bool {
        self.link.lab.as_deref().unwrap_or(LABS[0].id) == lab.id
    }

    /// A lab's part of the link, with the spec as it is now.
    pub fn pairs_for(&self, lab: &Lab) -> Pairs {
        let mut pairs = self.link.changes_for(lab.id, self.opens(lab));
        if let Some(spec) = self.spec.as_ref().filter(|_| !self.link.has_formula_for(lab.id, self.opens(lab))) {
            pairs.retain(|(path, _)| !addresses_spec(path));
            pairs.splice(..0, spec.iter().cloned());
        }
        pairs
    }
}
