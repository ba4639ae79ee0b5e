//! One battle, recorded so that any shorter battle with the same cards can be read off it.

use crate::model::action::Script;
use crate::model::battle::{Battle, Ending, Piles, take_attack};
use crate::model::hand::Hand;
use crate::model::params::{Param, Params};
use crate::model::seeds::Seed;
use crate::model::spec::Deck;

#[derive(Default)]
pub struct Trace {
    /// For each turn that ended: the damage dealt up to then, and the block held.
    turns: Vec<(u32, u32)>,
    dealt: u32,
    piles: Piles,
}

impl Trace {
    /// `longest` must let the battle last at least as long as any that is replayed.
    #[inline(always)]
    pub fn record<H: Hand>(&mut self, deck: &Deck, longest: &Params, seed: Seed, script: &Script) {
        self.turns.clear();
        let battle = Battle::<H>::start(deck, longest, seed, &mut self.piles);
        self.dealt = battle.fight(script.player(), |dealt, block| self.turns.push((dealt, block))).dealt;
    }

    /// The toughest enemy that the player beats under `params`, and how the battle ends against a tougher one.
    #[inline(always)]
    pub fn replay(&self, params: &Params) -> (u32, Ending) {
        let mut player_hp = params[Param::PlayerHp];
        if player_hp == 0 {
            return (0, Ending::Died);
        }
        let mut turn = 0;
        for &(dealt, block) in &self.turns {
            turn += 1;
            match take_attack(player_hp, block, turn, params) {
                (_, Some(ending)) => return (dealt, ending),
                (left, None) => player_hp = left,
            }
        }
        (self.dealt, Ending::OutOfActions)
    }
}
