//! The address of a page of shared labs. It holds all their settings, and each step is an entry of the history.

use super::lending::lender;
use crate::editor::SavedId;
use ashlab_input::link::{Link, PARAGRAPH, Pairs};
use ashlab_labs::{LABS, Lab};
use ashlab_schema::card::CARDS;
use ashlab_schema::game::DECK;
use std::collections::{BTreeMap, BTreeSet};

/// Among a lab's changes, this pair says that they apply on top of the deck lab's spec.
const BORROWS: (&str, &str) = ("with", "deck");

/// An entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Without the `#`, and not compressed.
    pub fragment: String,
    /// `None` for an address that came from outside, such as a link or a bookmark.
    pub saved_ids: Option<SavedIds>,
}

/// By lab, the saved deck or formula that was being worked on. It is kept in the history's state, and is not part of a
/// link. A lab that had not started has no entry.
pub(crate) type SavedIds = BTreeMap<String, Option<SavedId>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Write {
    /// A new step.
    Push,
    /// The same step, in the middle of a gesture. It may wait for the next one.
    Amend,
    /// The same step, as it ended.
    Replace,
}

/// What the address says about each lab. Once a lab has started, its own state takes precedence.
pub(super) struct Address {
    /// As it was last followed.
    pub link: Link,
    /// The lab that the address opens.
    pub chapter: Option<&'static Lab>,
    pub saved_ids: SavedIds,
    /// The labs that run on the deck lab's spec.
    pub borrowers: BTreeSet<&'static str>,
    /// The opened setting, kept for each lab that has not started yet.
    pub pending_settings: BTreeMap<&'static str, Pairs>,
    parts: BTreeMap<&'static str, Pairs>,
}

impl Address {
    pub(crate) fn of(entry: &Entry) -> Address {
        let link = Link::parse(&entry.fragment, &Lab::ids());
        let chapter = link.lab.as_deref().and_then(Lab::find);
        // A link shows its lab as the sender saw it, even on the book's deck.
        let saved_ids =
            entry.saved_ids.clone().unwrap_or_else(|| chapter.iter().map(|lab| (lab.id.to_owned(), None)).collect());
        let mut address = Address {
            link,
            chapter,
            saved_ids,
            borrowers: BTreeSet::new(),
            pending_settings: BTreeMap::new(),
            parts: BTreeMap::new(),
        };
        for lab in LABS {
            let mut pairs = address.link.changes_for(lab.id, address.opens(lab));
            let marks =
                pairs.extract_if(.., |(key, value)| lab.borrows_spec() && (&**key, &**value) == BORROWS).count();
            address.borrowers.extend((marks > 0).then_some(lab.id));
            address.parts.insert(lab.id, pairs);
        }
        // Cards that come with a link to a chapter can be read only in the deck lab's table.
        let spec = address.link.battle_spec();
        let has_cards = spec.iter().any(|(path, _)| [CARDS.path, DECK.path].contains(&path.as_str()));
        if let Some(lender) = lender()
            && entry.saved_ids.is_none()
            && has_cards
            && address.pairs_for(lender).is_empty()
        {
            address.parts.insert(lender.id, spec);
        }
        address
    }

    /// Whether the link, as it was followed, opens this lab.
    pub(crate) fn opens(&self, lab: &Lab) -> bool {
        self.link.lab.as_deref().unwrap_or(LABS[0].id) == lab.id
    }

    pub(crate) fn pairs_for(&self, lab: &Lab) -> Pairs {
        self.parts.get(lab.id).cloned().unwrap_or_default()
    }

    /// Whether a lab is to show what the link's sender saw, rather than start from the site's files.
    pub(crate) fn names(&self, lab: &Lab) -> bool {
        self.link.lab.as_deref() == Some(lab.id) || !self.pairs_for(lab).is_empty()
    }

    pub(crate) fn set_pairs(&mut self, lab: &Lab, pairs: Pairs) {
        self.parts.insert(lab.id, pairs);
    }

    /// Whether it says what a lab should show, so that the reader's saved work must not be resumed.
    pub(crate) fn decides(&self, lab: &Lab) -> bool {
        let is_lent = lab.lends_spec() && !self.borrowers.is_empty();
        is_lent || self.saved_ids.contains_key(lab.id) || !self.pairs_for(lab).is_empty()
    }

    /// The lab that the address opens when it is next written.
    pub(crate) fn opened(&self) -> &'static Lab {
        self.chapter.unwrap_or(LABS[0])
    }

    /// `changes` gives those of a lab that has started.
    pub(crate) fn write(&self, paragraph: Option<&str>, changes: impl Fn(&Lab) -> Option<Pairs>) -> String {
        let opened = self.opened();
        let mut link = Link::to(opened.id);
        link.attributes.extend(paragraph.map(|id| (PARAGRAPH.to_owned(), id.to_owned())));
        for lab in [opened].into_iter().chain(LABS.into_iter().filter(|lab| lab.id != opened.id)) {
            let mark = self.borrowers.contains(lab.id).then(|| (BORROWS.0.to_owned(), BORROWS.1.to_owned()));
            link.add(lab.id, mark.into_iter().chain(changes(lab).unwrap_or_else(|| self.pairs_for(lab))).collect());
        }
        link.fragment()
    }
}
