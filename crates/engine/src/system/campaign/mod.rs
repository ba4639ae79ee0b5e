//! A campaign: a series of battles linked by gold. `docs/guides/campaign.md` has the rules in words.

mod run;
mod simulation;
mod terms;

pub(crate) use run::RunRecord;
pub use run::{Encounter, Finish};
pub use terms::{Term, Terms};

use super::{Dial, Fight};
use crate::battle::CardId;
use serde::{Deserialize, Serialize};

/// What a purchase does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    /// Adds a card to the end of the deck, unless the deck is full.
    Add(CardId),
    /// Removes the card's last copy, if there is one.
    Remove(CardId),
    /// Raises one of the battle's dials, clamped to its range.
    Raise { dial: Dial, by: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub ware: Ware,
    /// In [`Item::PRICE`].
    pub price: i64,
}

impl Item {
    pub const PRICE: (i64, i64) = (1, crate::limits::NUMBER);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// The first fight, before anything is bought.
    pub fight: Fight,
    pub terms: Terms,
    /// Items are bought in this order, cyclically.
    pub shop: Vec<Item>,
}

impl Campaign {
    pub fn fights(&self) -> usize {
        self.terms[Term::Fights] as usize
    }

    pub fn start_worth(&self) -> i64 {
        self.terms[Term::StartGold]
    }

    /// The item of a run's `number`-th purchase, counted from 0.
    pub fn purchase(&self, number: usize) -> Option<Item> {
        Some(self.shop[number.checked_rem(self.shop.len())?]).filter(|_| number < crate::limits::PURCHASES)
    }
}
