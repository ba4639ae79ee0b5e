//! One setting in detail: how long its battles last, how much health they leave, and which cards get played.

use super::cost::{Cost, TRIALS};
use super::seeds::Seeds;
use crate::battle::{Event, Param};
use crate::player::Memory;
use crate::solve::{Mass, Odds};
use crate::system::{Fight, Simulation};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Health goes into at most this many bins, besides the one for zero.
const HEALTH_BINS: u32 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProfileSweep {
    pub fight: Fight,
    pub seeds: Seeds,
}

/// The battles whose value lies from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    pub from: u32,
    pub to: u32,
    pub won: u64,
    pub lost: u64,
}

pub struct Profile {
    /// Up to the longest battle.
    pub turns: Vec<Bin>,
    pub health: Vec<Bin>,
    /// By card id.
    pub plays: Vec<u64>,
}

impl ProfileSweep {
    fn bin_width(&self) -> u32 {
        self.fight.game.params[Param::PlayerHp].div_ceil(HEALTH_BINS).max(1)
    }

    /// The offsets of the health bins and of the plays. Each bin has two counters: losses, then wins.
    fn layout(&self) -> (usize, usize) {
        let turns = self.fight.game.params[Param::TurnLimit].max(1) as usize;
        (2 * turns, 2 * (turns + HEALTH_BINS as usize + 1))
    }

    pub fn read(&self, counters: &[u64]) -> Profile {
        let (health_at, plays_at) = self.layout();
        let width = self.bin_width();
        let full = self.fight.game.params[Param::PlayerHp];
        let bin = |from, to, at: usize| Bin { from, to, lost: counters[at], won: counters[at + 1] };
        let mut turns: Vec<Bin> =
            (1..=health_at as u32 / 2).map(|turn| bin(turn, turn, 2 * turn as usize - 2)).collect();
        turns.truncate(turns.iter().rposition(|bin| bin.won + bin.lost > 0).unwrap_or(0) + 1);
        let health_bin = |index: u32| {
            bin((index * width + 1).saturating_sub(width), full.min(index * width), health_at + 2 * index as usize)
        };
        let health = (0..=full.div_ceil(width)).map(health_bin).collect();
        Profile { turns, health, plays: counters[plays_at..][..=self.fight.game.kinds()].to_vec() }
    }

    pub(super) fn cost(&self) -> Cost {
        Cost { units: self.seeds.count() as u64, work_per_unit: self.fight.work(TRIALS), counters: self.counters() }
    }

    pub(super) fn counters(&self) -> usize {
        self.layout().1 + self.fight.game.kinds() + 1
    }

    fn turn_counter(turn: u32, won: bool) -> usize {
        2 * (turn as usize - 1) + usize::from(won)
    }

    fn health_counter(&self, health: u32, won: bool) -> usize {
        self.layout().0 + 2 * health.div_ceil(self.bin_width()) as usize + usize::from(won)
    }

    pub(super) fn record_exact(&self, odds: &Odds, counters: &mut [u64]) {
        // Apportion wins first, as the endings do, so that both round to the same number of wins.
        for (&(won, turn), games) in odds.turns.keys().rev().zip(Mass::apportion(odds.turns.values().rev().copied())) {
            counters[Self::turn_counter(turn, won)] += games;
        }
        for (&(won, hp), games) in odds.health.keys().rev().zip(Mass::apportion(odds.health.values().rev().copied())) {
            counters[self.health_counter(hp, won)] += games;
        }
        counters[self.layout().1..].iter_mut().zip(&odds.plays).for_each(|(counter, plays)| *counter = plays.scaled(1));
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64], memory: &Memory) {
        let plays_at = self.layout().1;
        let mut table = self.fight.table().with_memory(memory);
        for seed in units.map(|unit| self.seeds.get(unit as usize)) {
            let outcome = table.fight_watched(seed, |event, _| {
                if let Event::Played { card, .. } = event {
                    counters[plays_at + usize::from(card)] += 1;
                }
            });
            counters[Self::turn_counter(outcome.turn, outcome.won)] += 1;
            counters[self.health_counter(outcome.player_hp, outcome.won)] += 1;
        }
    }
}
