//! The careful player. It blocks the coming attack first, and then deals what damage it can.

use super::turn::{Candidate, Evaluator};
use crate::battle::{Standing, unblocked};
use std::cmp::Reverse;

/// The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// Block past the coming attack is worth nothing.
    blocked: u32,
    enemy_hp: Reverse<u32>,
    drawn: u32,
    vulnerable: u32,
    plays_left: Reverse<u32>,
    energy: u32,
}

pub struct Careful;

impl Evaluator for Careful {
    type Score = Score;

    fn score(&mut self, Candidate { standing, attack, drawn, .. }: Candidate) -> Score {
        let &Standing { turn: _, energy, block, player_hp: _, enemy_hp, vulnerable, plays_left } = standing;
        Score {
            blocked: attack - unblocked(attack, block),
            enemy_hp: Reverse(enemy_hp),
            drawn,
            vulnerable,
            plays_left: Reverse(plays_left),
            energy,
        }
    }
}
