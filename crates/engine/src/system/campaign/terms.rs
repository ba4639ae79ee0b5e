//! A campaign's parameters.

use crate::limits;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// Rates are in per mille.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    /// Gold per point of health left after a win.
    Loot,
    /// Interest on unspent gold, paid after a win.
    Interest,
    /// Enemy health added per unit of the player's delayed worth.
    CatchUp,
    /// Gold deducted from a win's reward per unit of the player's delayed worth.
    Tax,
    /// By how many fights that worth is delayed.
    Delay,
    /// Enemy health added per fight already fought.
    EnemyGrowth,
    StartGold,
    Fights,
}

impl Term {
    pub const ALL: [Term; 8] = [
        Term::Loot,
        Term::Interest,
        Term::CatchUp,
        Term::Tax,
        Term::Delay,
        Term::EnemyGrowth,
        Term::StartGold,
        Term::Fights,
    ];

    /// Its path in a spec.
    pub const fn path(self) -> &'static str {
        match self {
            Term::Loot => "campaign.loot",
            Term::Interest => "campaign.interest",
            Term::CatchUp => "campaign.catchUp",
            Term::Tax => "campaign.tax",
            Term::Delay => "campaign.delay",
            Term::EnemyGrowth => "campaign.enemyGrowth",
            Term::StartGold => "campaign.startGold",
            Term::Fights => "campaign.fights",
        }
    }

    pub const fn name(self) -> &'static str {
        self.path().split_at("campaign.".len()).1
    }

    pub const fn range(self) -> (i64, i64) {
        match self {
            Term::Loot | Term::Interest | Term::CatchUp | Term::Tax | Term::EnemyGrowth => (0, limits::NUMBER),
            Term::Delay => (0, limits::DELAY),
            Term::StartGold => (0, limits::WORTH),
            Term::Fights => (1, limits::FIGHTS),
        }
    }
}

/// Each lies in its term's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms([i64; Term::ALL.len()]);

/// Every term at its minimum.
impl Default for Terms {
    fn default() -> Terms {
        Terms(Term::ALL.map(|term| term.range().0))
    }
}

impl Index<Term> for Terms {
    type Output = i64;

    fn index(&self, term: Term) -> &i64 {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Terms {
    fn index_mut(&mut self, term: Term) -> &mut i64 {
        &mut self.0[term as usize]
    }
}
