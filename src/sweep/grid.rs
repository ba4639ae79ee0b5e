//! How battles end across a grid of up to four dials, read off traces where the player allows it.
//!
//! A *group* is the cells that play the same cards, and so share a trace. Within it, a *line* is the cells that
//! differ only in `enemyHp`: one replay says how many of them are won, so a line costs one counter per battle.

use super::job::{Cost, groups};
use super::plane::{Endings, Plane};
use super::points::each_block;
use super::trace::Trace;
use crate::schema::axis::Axis;
use crate::schema::battle::Ending;
use crate::schema::game::{Dial, Game};
use crate::schema::params::{Param, Params};
use crate::schema::player::{Blind, Player};
use crate::schema::seeds::{Seed, Seeds};
use std::ops::Range;

/// One side of a grid: a dial and at least one value of it, ascending.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub dial: Dial,
    values: Vec<u32>,
}

impl Side {
    pub fn of(axis: Axis) -> Side {
        Side { dial: axis.dial, values: axis.to_vec() }
    }

    pub fn include(&mut self, value: u32) {
        if let Err(position) = self.values.binary_search(&value) {
            self.values.insert(position, value);
        }
    }

    pub fn values(&self) -> &[u32] {
        &self.values
    }

    pub fn index_of(&self, value: u32) -> Option<usize> {
        self.values.binary_search(&value).ok()
    }
}

/// What a side's values tell apart.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Groups,
    Lines,
    Cells,
}

/// Every player plays every seed in every cell. The sides name different dials, and the last varies fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct GridSweep {
    pub game: Game,
    pub sides: Vec<Side>,
    pub players: Vec<Player>,
    pub seeds: Seeds,
}

/// A cell counts what begins there along its line: losses by each ending, at the ending's own position, and at
/// position 0 the squares of each seed's number of losses.
const COUNTERS: usize = 4;
const SQUARES: usize = Ending::Won as usize;

impl GridSweep {
    pub fn new(game: &Game, axes: &[Axis], players: &[Player], seeds: &Seeds) -> GridSweep {
        let sides = axes.iter().copied().map(Side::of).collect();
        GridSweep { game: game.clone(), sides, players: players.to_vec(), seeds: seeds.clone() }
    }

    pub fn rows(&self) -> &Side {
        &self.sides[0]
    }

    pub fn cols(&self) -> &Side {
        &self.sides[self.sides.len() - 1]
    }

    /// How far apart two neighbouring values of a side lie.
    fn stride(&self, side: usize) -> usize {
        self.sides[side + 1..].iter().map(|side| side.values.len()).product()
    }

    pub fn cells(&self) -> usize {
        self.sides.iter().map(|side| side.values.len()).product()
    }

    pub fn counters(&self) -> usize {
        self.cells() * COUNTERS
    }

    #[must_use]
    pub fn on(&self, seeds: Seeds) -> GridSweep {
        GridSweep { game: self.game.clone(), sides: self.sides.clone(), players: self.players.clone(), seeds }
    }

    /// A side's value in a cell.
    pub fn value_at(&self, cell: usize, side: usize) -> u32 {
        let values = &self.sides[side].values;
        values[cell / self.stride(side) % values.len()]
    }

    pub fn game_at(&self, cell: usize) -> Game {
        let mut game = self.game.clone();
        self.sides.iter().enumerate().for_each(|(index, side)| game.set(side.dial, self.value_at(cell, index)));
        game
    }

    pub fn read(&self, counters: &[u64]) -> Plane {
        let (players, (enemy_hps, stride)) = (self.players.len() as u64, self.line_shape());
        let (mut totals, mut cells, mut squares) =
            (counters.to_vec(), Vec::with_capacity(self.cells()), Vec::with_capacity(self.cells()));
        let totals = totals.as_chunks_mut::<COUNTERS>().0;
        for index in 0..totals.len() {
            if (index / stride) % enemy_hps.len() > 0 {
                let before = totals[index - stride];
                (0..COUNTERS).for_each(|counter| totals[index][counter] += before[counter]);
            }
            let [squared, died, turn_limit, out_of_actions] = totals[index];
            let won = self.seeds.count() as u64 * players - died - turn_limit - out_of_actions;
            cells.push(Endings { won, died, turn_limit, out_of_actions });
            squares.push(squared);
        }
        Plane::new(self.sides.last().map_or(1, |side| side.values.len()), players, cells, squares)
    }

    /// The first seed, and the position of the first player, that win or that lose in a cell.
    pub fn find_battle(&self, cell: usize, won: bool) -> Option<(Seed, usize)> {
        let game = self.game_at(cell);
        (0..self.seeds.count()).map(|position| self.seeds.get(position)).find_map(|seed| {
            self.players.iter().position(|player| player.run(&game, seed).won == won).map(|player| (seed, player))
        })
    }

    /// The players, if none of them reads health or attack.
    fn blind(&self) -> Option<Vec<&Blind>> {
        self.players.iter().map(Player::blind).collect()
    }

    fn role(&self, side: &Side) -> Role {
        match side.dial {
            _ if self.players.iter().any(|player| player.blind().is_none()) => Role::Groups,
            Dial::Card(..) | Dial::Param(Param::EnergyMax | Param::HandSize) => Role::Groups,
            Dial::ENEMY_HP => Role::Cells,
            Dial::Param(_) => Role::Lines,
        }
    }

    fn count(&self, role: Role) -> usize {
        self.sides.iter().filter(|side| self.role(side) == role).map(|side| side.values.len()).product()
    }

    /// Sets the dials of one role to their `index`-th combination, and gives how far that moves the cell.
    fn choose(&self, role: Role, mut index: usize, game: &mut Game) -> usize {
        let mut offset = 0;
        for (position, side) in self.sides.iter().enumerate().filter(|(_, side)| self.role(side) == role) {
            game.set(side.dial, side.values[index % side.values.len()]);
            offset += index % side.values.len() * self.stride(position);
            index /= side.values.len();
        }
        offset
    }

    /// The `enemyHp` values along a line, and how far apart its cells lie.
    fn line_shape(&self) -> (&[u32], usize) {
        match self.sides.iter().position(|side| self.role(side) == Role::Cells) {
            Some(side) => (&self.sides[side].values, self.stride(side)),
            None => (std::slice::from_ref(&self.game.params[Param::EnemyHp]), 1),
        }
    }

    /// The game under which a battle lasts longest and a hand is largest.
    fn longest(&self) -> Game {
        let mut game = self.game_at(self.cells() - 1);
        let attacks = self.sides.iter().filter(|side| side.dial == Dial::Param(Param::EnemyAttack));
        attacks.for_each(|side| game.set(side.dial, side.values[0]));
        game
    }

    pub(super) fn cost(&self) -> Cost {
        let (longest, lines) = (self.longest(), self.count(Role::Lines) as u64);
        let work = |player: &Player| {
            let (work, turns) = player.extent(&longest);
            work + lines * turns.max(1)
        };
        Cost {
            units: self.count(Role::Groups) as u64 * self.seeds.count() as u64,
            work_per_unit: self.players.iter().map(work).sum(),
            counters: self.counters(),
        }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        let (mut longest, counters) = (self.longest(), counters.as_chunks_mut::<COUNTERS>().0);
        // A cell that shares its cards with no other gains nothing from a trace.
        let traced = self.blind().filter(|players| players.len() > 1 || self.count(Role::Groups) < self.cells());
        for (group, seeds) in groups(units, self.seeds.count()) {
            let first_cell = self.choose(Role::Groups, group, &mut longest);
            let Some(players) = &traced else {
                each_block(&longest, &self.players[0], &self.seeds, seeds, &mut |outcomes| {
                    for outcome in outcomes {
                        counters[first_cell][outcome.ending as usize] += u64::from(!outcome.won);
                    }
                });
                continue;
            };
            let (mut game, mut lines) = (longest.clone(), Vec::new());
            for line in 0..self.count(Role::Lines) {
                let cell = first_cell + self.choose(Role::Lines, line, &mut game);
                lines.push((game.params, cell));
            }
            self.replay(&longest, players, &lines, seeds, counters);
        }
    }

    fn replay(
        &self,
        longest: &Game,
        players: &[&Blind],
        lines: &[(Params, usize)],
        seeds: Range<usize>,
        counters: &mut [[u64; COUNTERS]],
    ) {
        let (enemy_hps, stride) = self.line_shape();
        let mut traces: Vec<Trace> = players.iter().map(|player| Trace::new(longest, player)).collect();
        // For each player and line, the first cell that is lost.
        let mut losses = vec![0; players.len() * lines.len()];
        for position in seeds {
            for (trace, losses) in traces.iter_mut().zip(losses.chunks_mut(lines.len())) {
                trace.record(self.seeds.get(position));
                trace.tally(lines, (enemy_hps, stride), losses, counters);
            }
            if players.len() > 1 {
                add_squares(&losses, lines, (enemy_hps.len(), stride), counters);
            }
        }
    }
}

/// A number of losses squared is the number of ordered pairs of players who both lose, from the later one's cell on.
fn add_squares(
    losses: &[usize],
    lines: &[(Params, usize)],
    (length, stride): (usize, usize),
    counters: &mut [[u64; COUNTERS]],
) {
    for (line, (_, first_cell)) in lines.iter().enumerate() {
        let mut one = line;
        while one < losses.len() {
            let mut other = line;
            while other <= one {
                let later = if losses[one] > losses[other] { losses[one] } else { losses[other] };
                if later < length {
                    counters[first_cell + later * stride][SQUARES] += if other == one { 1 } else { 2 };
                }
                other += lines.len();
            }
            one += lines.len();
        }
    }
}
