//! The enemy's side of a battle, which positions leave out.

use crate::battle::{Ending, EnemyTurn, Game, Param, Params};

/// The enemy's attack on every turn, computed once.
pub(crate) struct EnemyAttacks {
    params: Params,
    by_turn: Vec<u32>,
}

impl EnemyAttacks {
    pub(crate) fn new(game: &Game) -> EnemyAttacks {
        let turns = 1..=game.params[Param::TurnLimit].max(1);
        EnemyAttacks { params: game.params, by_turn: turns.map(|turn| game.attack(turn)).collect() }
    }

    /// Returns the player's health after this turn's attack, and the ending if the battle is over.
    pub(crate) fn resolve(&self, turn: u32, player_hp: u32, block: u32) -> (u32, Option<Ending>) {
        EnemyTurn { turn, attack: self.by_turn[turn as usize - 1], block, player_hp }.resolve(&self.params)
    }
}
