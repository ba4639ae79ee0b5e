//! The value of each legal action in a real battle.

use super::GAMES;
use crate::battle::Action;
use serde::{Deserialize, Serialize};

/// How the rest of the battle is judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// Exactly, with optimal play. Fails past this much work.
    Solve { most_work: u64 },
    /// By the planner playing on from each action, on the same shuffles.
    Rollouts { battles: u32 },
}

/// One legal action, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub payoff: Payoff,
    /// How far below the best action sampling error alone could put this one. Zero if solved exactly.
    pub noise: Payoff,
}

/// What can be expected of the rest of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Payoff {
    /// Out of [`GAMES`].
    pub wins: u64,
    /// The mean health left, in thousandths. A loss counts 0.
    pub health: u64,
}

impl Payoff {
    /// A win probability of 99.9% or more counts as safe.
    const SAFE: u64 = GAMES / 1000 * 999;

    pub fn is_safe(self) -> bool {
        self.wins >= Payoff::SAFE
    }

    /// Orders payoffs by wins, and safe ones by health.
    pub fn rank(self) -> impl Ord {
        (self.wins.min(Payoff::SAFE), self.health)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub before_deal: Payoff,
    /// At each position that was judged: every legal action.
    pub choices: Vec<Vec<Choice>>,
}
