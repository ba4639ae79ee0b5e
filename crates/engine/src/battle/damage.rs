//! The damage rules, as pure functions. The battle, the solver, traces and look-aheads all call these.

use super::outcome::Ending;
use super::params::{Param, Params};

/// A card's damage against an enemy with this many turns of vulnerable left.
pub(crate) fn card_damage(base: u32, vulnerable: u32) -> u32 {
    if vulnerable > 0 { base + base / 2 } else { base }
}

/// The part of an attack that gets through the block.
pub(crate) fn unblocked(attack: u32, block: u32) -> u32 {
    attack.saturating_sub(block)
}

/// Every input of the enemy's turn.
///
/// The solver and traces fill this in without a whole battle state. A rule that changes the enemy's turn needs a new
/// field here, so they stop compiling until they supply it.
#[derive(Clone, Copy)]
pub(crate) struct EnemyTurn {
    pub turn: u32,
    pub attack: u32,
    pub block: u32,
    pub player_hp: u32,
}

impl EnemyTurn {
    /// Returns the player's health after the attack, and the ending if the battle is over.
    pub(crate) fn resolve(self, params: &Params) -> (u32, Option<Ending>) {
        let EnemyTurn { turn, attack, block, player_hp } = self;
        let player_hp = player_hp.saturating_sub(unblocked(attack, block));
        if player_hp == 0 {
            (0, Some(Ending::Died))
        } else if turn >= params[Param::TurnLimit] {
            (player_hp, Some(Ending::TurnLimit))
        } else {
            (player_hp, None)
        }
    }
}
