//! Battle by battle: sums of the observables at a few settings, and paired differences between them.

use super::GridSweep;
use super::job::Cost;
use super::plane::Endings;
use crate::schema::battle::Outcome;
use crate::schema::game::Game;
use crate::schema::player::{Packed, Player};
use crate::schema::seeds::Seeds;
use crate::schema::uncertainty::Estimate;
use std::ops::Range;

pub const OBSERVABLES: &[&str] = &["dealt", "played", "turn", "playerHp", "winPermille"];
/// A position in [`OBSERVABLES`].
pub type Observable = usize;
pub const TURN: Observable = 2;
pub const PLAYER_HP: Observable = 3;
pub const WIN: Observable = 4;

/// Points and their weights. `[(1, 1), (0, -1)]` is what the second point changes from the first.
pub type Contrast = Vec<(usize, i64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct PointSweep {
    pub points: Vec<(Game, Player)>,
    pub contrasts: Vec<Contrast>,
    pub seeds: Seeds,
}

/// Sums over every seed at one setting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observation {
    pub endings: Endings,
    /// By observable. A win counts 1000, so every sum over the seed count is a mean.
    pub sums: [i64; 5],
    /// Battles in which a turn reached the cap on plays.
    pub capped: u64,
}

/// A point's counters: four endings, four sums, and the capped battles.
const COUNTERS: usize = 9;
/// Browsers optimise a function between calls and not during one, so a long run is many calls.
const BLOCK: usize = 128;

/// A point sweep, and its tally.
#[derive(Clone, Copy)]
pub struct Observed<'a>(&'a PointSweep, &'a [u64]);

impl Observed<'_> {
    pub fn at(self, point: usize) -> Observation {
        let [won, died, turn_limit, out_of_actions, dealt, played, turn, player_hp, capped] =
            self.1.as_chunks().0[point];
        let sums = [dealt as i64, played as i64, turn as i64, player_hp as i64, 1000 * won as i64];
        Observation { endings: Endings { won, died, turn_limit, out_of_actions }, sums, capped }
    }

    pub fn contrast(self, index: usize, observable: Observable) -> Estimate {
        let Observed(sweep, counters) = self;
        let sum = sweep.contrasts[index].iter().map(|&(point, weight)| weight * self.at(point).sums[observable]).sum();
        let squares = counters[sweep.points.len() * COUNTERS + index * OBSERVABLES.len() + observable];
        Estimate::new(sum, squares, sweep.seeds.count() as u64)
    }
}

impl PointSweep {
    /// A sweep of one point, to which others can be added.
    pub fn of(game: Game, player: Player, seeds: Seeds) -> PointSweep {
        PointSweep { points: vec![(game, player)], contrasts: Vec::new(), seeds }
    }

    /// The first point, as the subject of a plan.
    pub fn subject(&self) -> Option<GridSweep> {
        self.points.first().map(|(game, player)| GridSweep::new(game, &[], std::slice::from_ref(player), &self.seeds))
    }

    /// Gives the point's position. One that is already there is not fought twice.
    pub fn add(&mut self, game: Game, player: &Player) -> usize {
        self.points.iter().position(|known| known.0 == game && known.1 == *player).unwrap_or_else(|| {
            self.points.push((game, player.clone()));
            self.points.len() - 1
        })
    }

    /// Gives the contrast's position.
    pub fn compare(&mut self, contrast: &[(usize, i64)]) -> usize {
        self.contrasts.push(contrast.to_vec());
        self.contrasts.len() - 1
    }

    pub fn read<'a>(&'a self, counters: &'a [u64]) -> Observed<'a> {
        Observed(self, counters)
    }

    /// A unit is one seed at every point, so a chunk holds whole pairs.
    pub(super) fn cost(&self) -> Cost {
        let battles: u64 = self.points.iter().map(|(game, player)| player.extent(game).0).sum();
        Cost {
            units: self.seeds.count() as u64,
            work_per_unit: battles + 4 * self.contrasts.len() as u64,
            counters: self.points.len() * COUNTERS + self.contrasts.len() * OBSERVABLES.len(),
        }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        let (totals, squares) = counters.split_at_mut(self.points.len() * COUNTERS);
        let (mut start, mut all) = (units.start as usize, Vec::new());
        while start < units.end as usize {
            let block = start..(start + BLOCK).min(units.end as usize);
            all.clear();
            for ((game, player), totals) in self.points.iter().zip(totals.as_chunks_mut().0) {
                each_block(game, player, &self.seeds, block.clone(), &mut |outcomes| {
                    add_outcomes(outcomes, totals);
                    all.extend_from_slice(outcomes);
                });
            }
            for (contrast, squares) in self.contrasts.iter().zip(squares.as_chunks_mut().0) {
                add_squares(contrast, &all, block.len(), squares);
            }
            start = block.end;
        }
    }
}

fn add_outcomes(outcomes: &[Outcome], totals: &mut [u64; COUNTERS]) {
    for outcome in outcomes {
        totals[outcome.ending as usize] += 1;
        totals[4] += u64::from(outcome.dealt);
        totals[5] += u64::from(outcome.played);
        totals[6] += u64::from(outcome.turn);
        totals[7] += u64::from(outcome.player_hp);
        totals[8] += u64::from(outcome.capped);
    }
}

/// `outcomes` holds `seeds` battles of each point.
fn add_squares(contrast: &Contrast, outcomes: &[Outcome], seeds: usize, squares: &mut [u64; 5]) {
    for seed in 0..seeds {
        let mut differences = [0; 5];
        for &(point, weight) in contrast {
            let Outcome { dealt, played, turn, player_hp, won, .. } = outcomes[point * seeds + seed];
            differences[0] += weight * i64::from(dealt);
            differences[1] += weight * i64::from(played);
            differences[TURN] += weight * i64::from(turn);
            differences[PLAYER_HP] += weight * i64::from(player_hp);
            differences[WIN] += weight * 1000 * i64::from(won);
        }
        for observable in 0..5 {
            squares[observable] += (differences[observable] * differences[observable]) as u64;
        }
    }
}

/// Fights one setting on some of the seeds, and hands over the outcomes a block at a time.
pub(super) fn each_block(
    game: &Game,
    player: &Player,
    seeds: &Seeds,
    mut positions: Range<usize>,
    take: &mut dyn FnMut(&[Outcome]),
) {
    let (packed, mut block) = (player.blind().and_then(|blind| blind.packed(game)), [Outcome::default(); BLOCK]);
    while !positions.is_empty() {
        let outcomes = &mut block[..BLOCK.min(positions.len())];
        match &packed {
            Some(packed) => fight_packed(packed, seeds, positions.start, outcomes),
            None => {
                for (outcome, position) in outcomes.iter_mut().zip(positions.clone()) {
                    *outcome = player.run(game, seeds.get(position));
                }
            }
        }
        positions.start += outcomes.len();
        take(outcomes);
    }
}

#[inline(never)]
fn fight_packed(packed: &Packed, seeds: &Seeds, mut position: usize, outcomes: &mut [Outcome]) {
    for outcome in outcomes {
        let mut actions = packed.script.iter();
        *outcome = packed.battle(seeds.get(position)).fight(|_| actions.next().copied());
        position += 1;
    }
}
