//! Battles in a row, joined by gold. `docs/guides/campaign.md` has the rules in words.

mod run;
mod simulation;
mod terms;

pub use run::{Bout, Finish, Ledger, fight_seed};
pub use terms::{Term, Terms};

use super::{Dial, Fight};
use crate::battle::CardId;
use serde::{Deserialize, Serialize};

/// What a purchase does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    /// To the end of the deck, unless that is full.
    Add(CardId),
    /// Its last copy, if there is one.
    Remove(CardId),
    /// One of the battle's dials, which stays in its range.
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
    /// Bought in this order, over and over.
    pub shop: Vec<Item>,
}

impl Campaign {
    pub fn fights(&self) -> usize {
        self.terms[Term::Fights] as usize
    }

    pub fn start_worth(&self) -> i64 {
        self.terms[Term::StartGold]
    }

    /// What a run's purchase of this number buys, counted from 0.
    pub fn purchase(&self, number: usize) -> Option<Item> {
        Some(self.shop[number.checked_rem(self.shop.len())?]).filter(|_| number < crate::limits::PURCHASES)
    }
}
