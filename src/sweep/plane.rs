//! How battles end across two parameters, read off traces.
//!
//! A *group* is the cells that play the same cards, and so share a trace. Within it, a *line* is the cells that
//! differ only in `enemyHp`: one replay says how many of them are won, so a line costs one counter per battle.

use super::job::{Cost, groups};
use super::points::observe;
use super::trace::Trace;
use crate::model::action::Script;
use crate::model::axis::Axis;
use crate::model::battle::{self, Ending};
use crate::model::hand::{Hand, ListHand, PackedHand};
use crate::model::params::{Param, Params};
use crate::model::seeds::{Seed, Seeds};
use crate::model::spec::Deck;
use serde::Serialize;
use std::ops::{AddAssign, Range};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Endings {
    pub won: u64,
    pub died: u64,
    pub turn_limit: u64,
    pub out_of_actions: u64,
}

impl Endings {
    pub fn games(self) -> u64 {
        self.won + self.died + self.turn_limit + self.out_of_actions
    }

    pub fn win_permille(self) -> i64 {
        (1000 * self.won / self.games().max(1)) as i64
    }
}

impl AddAssign for Endings {
    fn add_assign(&mut self, other: Endings) {
        self.won += other.won;
        self.died += other.died;
        self.turn_limit += other.turn_limit;
        self.out_of_actions += other.out_of_actions;
    }
}

/// One side of a plane: a parameter and at least one value of it, ascending.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub param: Param,
    values: Vec<u32>,
}

impl Side {
    pub fn of(axis: Axis) -> Side {
        Side { param: axis.param, values: axis.values().collect() }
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

    fn changes_cards(&self) -> bool {
        matches!(self.param, Param::EnergyMax | Param::HandSize)
    }

    /// The value under which a battle lasts longest.
    fn longest(&self) -> u32 {
        if self.param == Param::EnemyAttack { self.values[0] } else { self.values[self.values.len() - 1] }
    }
}

/// Every script plays every seed in every cell. The two sides name different parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaneSweep {
    pub deck: Arc<Deck>,
    pub base: Params,
    pub rows: Arc<Side>,
    pub cols: Arc<Side>,
    pub scripts: Arc<[Script]>,
    pub seeds: Seeds,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    cols: usize,
    cells: Vec<Endings>,
}

impl Plane {
    pub fn new(cols: usize, cells: Vec<Endings>) -> Plane {
        Plane { cols, cells }
    }

    pub fn at(&self, row: usize, col: usize) -> Endings {
        self.cells[row * self.cols + col]
    }

    pub fn cells(&self) -> &[Endings] {
        &self.cells
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Endings]> {
        self.cells.chunks(self.cols)
    }

    pub fn total(&self) -> Endings {
        let mut total = Endings::default();
        self.cells.iter().for_each(|&cell| total += cell);
        total
    }

    pub fn add(&mut self, other: &Plane) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, &more)| *cell += more);
    }
}

/// A cell counts the losses that begin there along its line: died, turn limit, out of actions.
const COUNTERS: usize = 3;

/// The cells of one line: its settings, and its first cell.
type Line = (Params, usize);

impl PlaneSweep {
    pub fn counters(&self) -> usize {
        self.rows.values.len() * self.cols.values.len() * COUNTERS
    }

    /// The same sweep, on some of its seeds.
    #[must_use]
    pub fn on(&self, positions: Range<usize>) -> PlaneSweep {
        let (deck, rows, cols) = (self.deck.clone(), self.rows.clone(), self.cols.clone());
        PlaneSweep {
            deck,
            base: self.base,
            rows,
            cols,
            scripts: self.scripts.clone(),
            seeds: self.seeds.slice(positions),
        }
    }

    pub fn params_at(&self, row: usize, col: usize) -> Params {
        self.base.with(self.rows.param, self.rows.values[row]).with(self.cols.param, self.cols.values[col])
    }

    pub fn read(&self, counters: &[u64]) -> Plane {
        let games = (self.seeds.count() * self.scripts.len()) as u64;
        let (enemy_hps, stride) = self.line_shape();
        let mut cells: Vec<Endings> = Vec::with_capacity(counters.len() / COUNTERS);
        for (index, &[died, turn_limit, out_of_actions]) in counters.as_chunks::<COUNTERS>().0.iter().enumerate() {
            let mut cell = Endings { won: 0, died, turn_limit, out_of_actions };
            if (index / stride) % enemy_hps.len() > 0 {
                cell += Endings { won: 0, ..cells[index - stride] };
            }
            cell.won = games - cell.games();
            cells.push(cell);
        }
        Plane::new(self.cols.values.len(), cells)
    }

    /// The first seed and script that win, or that lose, at `params`.
    pub fn find_battle(&self, params: &Params, won: bool) -> Option<(Seed, usize)> {
        (0..self.seeds.count()).map(|position| self.seeds.get(position)).find_map(|seed| {
            let matches = |script| battle::run(&self.deck, params, seed, script).won == won;
            self.scripts.iter().position(matches).map(|script| (seed, script))
        })
    }

    /// The `enemyHp` values along a line, and how far apart its cells lie.
    fn line_shape(&self) -> (&[u32], usize) {
        match (self.rows.param, self.cols.param) {
            (Param::EnemyHp, _) => (&self.rows.values, self.cols.values.len()),
            (_, Param::EnemyHp) => (&self.cols.values, 1),
            _ => (std::slice::from_ref(&self.base[Param::EnemyHp]), 1),
        }
    }

    /// How many groups a side makes, and how many lines within each.
    fn split(side: &Side) -> (usize, usize) {
        match side.param {
            _ if side.changes_cards() => (side.values.len(), 1),
            Param::EnemyHp => (1, 1),
            _ => (1, side.values.len()),
        }
    }

    /// The settings of a group's longest battle, and its lines.
    fn group(&self, group: usize) -> (Params, Vec<Line>) {
        let ((_, row_lines), (col_groups, col_lines)) = (Self::split(&self.rows), Self::split(&self.cols));
        let (first_row, first_col) = (group / col_groups, group % col_groups);
        let mut lines = Vec::with_capacity(row_lines * col_lines);
        for row in first_row..first_row + row_lines {
            for col in first_col..first_col + col_lines {
                lines.push((self.params_at(row, col), row * self.cols.values.len() + col));
            }
        }
        (self.longest(self.params_at(first_row, first_col)), lines)
    }

    fn longest(&self, mut params: Params) -> Params {
        for side in [&self.rows, &self.cols].into_iter().filter(|side| !side.changes_cards()) {
            params[side.param] = side.longest();
        }
        params
    }

    pub(super) fn cost(&self) -> Cost {
        let ((row_groups, row_lines), (col_groups, col_lines)) = (Self::split(&self.rows), Self::split(&self.cols));
        let work = |script: &Script| {
            let (actions, turns) = script.extent(self.longest(self.base)[Param::TurnLimit]);
            actions + self.deck.order().len() as u64 + (row_lines * col_lines) as u64 * turns.max(1)
        };
        Cost {
            units: (row_groups * col_groups) as u64 * self.seeds.count() as u64,
            work_per_unit: self.scripts.iter().map(work).sum(),
            counters: self.counters(),
        }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        for (group, seeds) in groups(units, self.seeds.count()) {
            let (longest, lines) = self.group(group);
            if let ([(params, cell)], [_]) = (&lines[..], self.line_shape().0) {
                self.fight_alone(params, seeds, &mut counters[cell * COUNTERS..][..COUNTERS]);
            } else if PackedHand::fits(&self.deck, longest[Param::HandSize]) {
                self.replay::<PackedHand>(&longest, &lines, seeds, counters);
            } else {
                self.replay::<ListHand>(&longest, &lines, seeds, counters);
            }
        }
    }

    /// A cell that shares its cards with no other gains nothing from a trace.
    fn fight_alone(&self, params: &Params, seeds: Range<usize>, losses: &mut [u64]) {
        let mut sums = Default::default();
        for script in self.scripts.iter() {
            observe(&self.deck, params, script, &self.seeds, seeds.clone(), &mut sums);
        }
        losses.iter_mut().zip(&sums[Ending::Died as usize..]).for_each(|(total, more)| *total += more);
    }

    fn replay<H: Hand>(&self, longest: &Params, lines: &[Line], seeds: Range<usize>, counters: &mut [u64]) {
        let (enemy_hps, stride) = self.line_shape();
        let mut trace = Trace::default();
        for position in seeds {
            for script in self.scripts.iter() {
                trace.record::<H>(&self.deck, longest, self.seeds.get(position), script);
                // Neighbouring lines mostly reach as far, so the search is rarely repeated.
                let (mut last_reach, mut beaten) = (u32::MAX, 0);
                for (params, first_cell) in lines {
                    let (reach, ending) = trace.replay(params);
                    if reach != last_reach {
                        (last_reach, beaten) = (reach, enemy_hps.partition_point(|&hp| hp <= reach));
                    }
                    if beaten < enemy_hps.len() {
                        counters
                            [(first_cell + beaten * stride) * COUNTERS + ending as usize - Ending::Died as usize] += 1;
                    }
                }
            }
        }
    }
}
