//! A deck whose effects were not all read has no result until its owner says to play without them.

use crate::Session;
use ashlab_input::link::Pairs;
use ashlab_input::unread::ignoring_unread;
use ashlab_schema::card::CARDS;
use ashlab_schema::{Error, Problem};
use ashlab_text::{Text, deck};

fn is_unread(error: &Error) -> bool {
    matches!(error.problem, Problem::UnreadEffects { .. })
}

impl Session {
    /// Whether it shows no result at all, since the previous deck's would be mistaken for this one's.
    pub(crate) fn has_unread_deck(&self) -> bool {
        self.conflict.as_ref().is_some_and(is_unread)
    }

    /// Each way out of a conflict or a refused edit, and the knobs that it sets.
    pub fn remedies(&self) -> Vec<(Text, Pairs)> {
        let mut refusals = self.settings.refused().filter_map(|draft| draft.error.as_ref());
        if !self.has_unread_deck() && !refusals.any(is_unread) {
            return Vec::new();
        }
        let cards = ignoring_unread(&self.settings.inputs().value(&CARDS).to_json());
        vec![(deck::PLAY_WITHOUT, vec![(CARDS.path.to_owned(), cards.to_string())])]
    }
}
