//! One battle, recorded so that any shorter battle with the same cards can be read off it.

use crate::schema::action::Action;
use crate::schema::battle::{Battle, Ending, take_attack};
use crate::schema::game::Game;
use crate::schema::params::{Param, Params};
use crate::schema::piles::Piles;
use crate::schema::player::{Blind, Packed};
use crate::schema::seeds::Seed;

pub struct Trace<'a> {
    longest: &'a Game,
    player: &'a Blind,
    packed: Option<Packed<'a>>,
    /// For each turn that ended: the damage dealt up to then, and the block held.
    turns: Vec<(u32, u32)>,
    ended: usize,
    dealt: u32,
}

#[inline(always)]
fn note(turns: &mut [(u32, u32)], ended: &mut usize, battle: &Battle<impl Piles>, action: Action) {
    if matches!(action, Action::EndTurn) {
        turns[*ended] = (battle.dealt(), battle.block);
        *ended += 1;
    }
}

impl<'a> Trace<'a> {
    /// `longest` must let a battle last at least as long as any that is replayed.
    pub fn new(longest: &'a Game, player: &'a Blind) -> Self {
        let turns = vec![(0, 0); longest.params[Param::TurnLimit] as usize + 1];
        Trace { longest, player, packed: player.packed(longest), turns, ended: 0, dealt: 0 }
    }

    #[inline(never)]
    pub fn record(&mut self, seed: Seed) {
        let (turns, mut ended) = (&mut self.turns[..], 0);
        let outcome = match self.packed {
            Some(ref packed @ Packed { script: mut actions, .. }) => packed.battle(seed).fight(
                #[inline(always)]
                |battle| {
                    let &[action, ref rest @ ..] = actions else { return None };
                    actions = rest;
                    note(turns, &mut ended, battle, action);
                    Some(action)
                },
            ),
            None => {
                let mut battle = Battle::new(self.longest, seed);
                self.player.fight(&mut battle, seed, &mut |battle, action| note(turns, &mut ended, battle, action))
            }
        };
        (self.ended, self.dealt) = (ended, outcome.dealt);
    }

    /// Counts the first loss along each line, and leaves its position in `losses`.
    #[inline(never)]
    pub fn tally(
        &self,
        lines: &[(Params, usize)],
        line_shape: (&[u32], usize),
        losses: &mut [usize],
        counters: &mut [[u64; 4]],
    ) {
        if self.longest.has_steady_attack() {
            self.tally_under(None, lines, line_shape, losses, counters);
        } else {
            self.tally_under(Some(self.longest), lines, line_shape, losses, counters);
        }
    }

    #[inline(always)]
    fn tally_under(
        &self,
        rhythm: Option<&Game>,
        lines: &[(Params, usize)],
        (enemy_hps, stride): (&[u32], usize),
        losses: &mut [usize],
        counters: &mut [[u64; 4]],
    ) {
        let turns = &self.turns[..self.ended];
        // Neighbouring lines mostly reach as far, so the search is rarely repeated.
        let (mut last_reach, mut beaten, mut line) = (u32::MAX, 0, 0);
        while line < lines.len() {
            let (params, first_cell) = &lines[line];
            let (reach, ending) = self.replay(turns, params, rhythm);
            if reach != last_reach {
                (last_reach, beaten) = (reach, enemy_hps.partition_point(|&hp| hp <= reach));
            }
            if beaten < enemy_hps.len() {
                counters[first_cell + beaten * stride][ending as usize] += 1;
            }
            losses[line] = beaten;
            line += 1;
        }
    }

    /// The toughest enemy that the player beats under `params`, and how the battle ends against a tougher one.
    #[inline(always)]
    fn replay(&self, turns: &[(u32, u32)], params: &Params, rhythm: Option<&Game>) -> (u32, Ending) {
        let mut player_hp = params[Param::PlayerHp];
        if player_hp == 0 {
            return (0, Ending::Died);
        }
        let mut turn = 0;
        for &(dealt, block) in turns {
            turn += 1;
            match take_attack(player_hp, block, turn, params, rhythm) {
                (_, Some(ending)) => return (dealt, ending),
                (left, None) => player_hp = left,
            }
        }
        (self.dealt, Ending::OutOfActions)
    }
}
