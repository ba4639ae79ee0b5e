//! A battle's numbers, and how a card or an attack changes them. [`super::State`] adds the piles.

use super::card::Card;
use super::damage::EnemyTurn;
use super::outcome::Ending;
use super::params::{Param, Params};
use super::rules::Rules;
use crate::limits::TURN_PLAYS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    /// Counted from 1.
    pub turn: u32,
    pub energy: u32,
    pub(crate) block: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    /// For how many more turns the enemy takes extra damage.
    pub(crate) vulnerable: u32,
    /// How many more cards may be played this turn.
    pub(crate) plays_left: u32,
}

impl Standing {
    pub(crate) fn opening(params: &Params) -> Standing {
        Standing {
            turn: 1,
            energy: params[Param::EnergyMax],
            block: 0,
            player_hp: params[Param::PlayerHp],
            enemy_hp: params[Param::EnemyHp],
            vulnerable: 0,
            plays_left: TURN_PLAYS,
        }
    }

    /// The ending that health alone decides.
    pub(crate) fn ending(&self) -> Option<Ending> {
        Ending::by_health(self.player_hp, self.enemy_hp)
    }

    /// Whether the turn has reached the cap on plays. Only set-up cards can make a turn that long.
    pub(crate) fn is_capped(&self, rules: &impl Rules) -> bool {
        rules.has_set_ups() && self.plays_left == 0
    }

    pub(crate) fn can_play(&self, rules: &impl Rules, card: &Card) -> bool {
        (card.cost <= self.energy) & !self.is_capped(rules)
    }

    /// Applies a playable card's numbers, and returns the damage dealt.
    pub(crate) fn play(&mut self, card: &Card) -> u32 {
        // `draw` and `exhaust` move cards, so `State` resolves them.
        let &Card { cost, damage: _, block, draw: _, energy, vulnerable, exhaust: _ } = card;
        let dealt = card.damage_when(self.vulnerable).min(self.enemy_hp);
        self.enemy_hp -= dealt;
        self.energy = self.energy - cost + energy;
        self.block += block;
        self.vulnerable = self.vulnerable.saturating_add(vulnerable);
        self.plays_left -= 1;
        dealt
    }

    /// The enemy attacks and per-turn effects expire. Unless that ends the battle, the next turn begins.
    pub(crate) fn end_turn(&mut self, attack: u32, params: &Params) -> Option<Ending> {
        let enemy_turn = EnemyTurn { turn: self.turn, attack, block: self.block, player_hp: self.player_hp };
        let (player_hp, ending) = enemy_turn.resolve(params);
        self.player_hp = player_hp;
        self.block = 0;
        self.vulnerable = self.vulnerable.saturating_sub(1);
        if ending.is_none() {
            self.turn += 1;
            self.energy = params[Param::EnergyMax];
            self.plays_left = TURN_PLAYS;
        }
        ending
    }
}
