//! What the moves that a real battle offered are worth.

use super::GAMES;
use crate::battle::Action;
use serde::{Deserialize, Serialize};

/// How the rest of the battle is judged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// Over all shuffles, with the best play. It fails past this much work.
    Solve { most_work: u64 },
    /// By battles that the planner plays on from each move, on the same shuffles.
    Rollouts { battles: u32 },
}

/// One legal action, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub payoff: Payoff,
    /// How far below the best choice luck alone could have put it. Zero where it is solved.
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
    /// A chance of 99.9% or more is as good as won.
    const SAFE: u64 = GAMES / 1000 * 999;

    pub fn is_safe(self) -> bool {
        self.wins >= Payoff::SAFE
    }

    /// The better payoff wins more. Among safe ones, it keeps more health.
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
