//! The result of a grid sweep. Each row runs along the grid's last side.

use crate::limits::OBSERVED;
use crate::stats::{self, Interval, Moments};
use serde::Serialize;
use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Endings {
    pub won: u64,
    pub died: u64,
    pub turn_limit: u64,
    pub out_of_actions: u64,
}

impl Endings {
    /// One for each [`crate::battle::Ending`], in its order.
    pub(super) const COUNTERS: usize = 4;

    pub(super) fn read(counters: &[u64]) -> Endings {
        Endings { won: counters[0], died: counters[1], turn_limit: counters[2], out_of_actions: counters[3] }
    }

    pub fn games(self) -> u64 {
        self.won + self.died + self.turn_limit + self.out_of_actions
    }

    pub fn win_permille(self) -> i64 {
        (1000 * self.won / self.games().max(1)) as i64
    }

    /// The interval of the win rate, for runs on independent seeds.
    pub fn interval(self) -> Interval {
        stats::wilson(self.won, self.games())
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

/// Each cell has a *level*: its win rate in per mille, or the mean of the observable that the sweep measured instead.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    cols: usize,
    /// How many players shared each seed.
    players: u64,
    cells: Vec<Endings>,
    /// With several players: the sum, over seeds, of the squared number of losses.
    squares: Vec<u64>,
    /// The moments of the measured observable. Empty if that is the win rate.
    moments: Vec<Moments>,
    /// Whether it is over every shuffle.
    exact: bool,
}

impl Plane {
    pub fn new(cols: usize, players: u64, cells: Vec<Endings>, squares: Vec<u64>) -> Plane {
        Plane { cols, players, cells, squares, moments: Vec::new(), exact: false }
    }

    pub(super) fn exact(self, exact: bool) -> Plane {
        Plane { exact, ..self }
    }

    pub fn is_exact(&self) -> bool {
        self.exact
    }

    pub(super) fn measuring(self, moments: Vec<Moments>) -> Plane {
        Plane { moments, ..self }
    }

    pub fn at(&self, row: usize, col: usize) -> Endings {
        self.cells[row * self.cols + col]
    }

    /// A mean is rounded down.
    pub fn level(&self, row: usize, col: usize) -> i64 {
        self.level_of(row * self.cols + col)
    }

    fn level_of(&self, cell: usize) -> i64 {
        let endings = self.cells[cell];
        self.moments
            .get(cell)
            .map_or(endings.win_permille(), |moments| moments.sum.div_euclid(endings.games().into()) as i64)
    }

    /// Every cell's level, row by row.
    pub fn levels(&self) -> impl Iterator<Item = i64> {
        (0..self.cells.len()).map(|cell| self.level_of(cell))
    }

    /// The 95% interval of a cell's level. A mean with no measurable spread gets zero width.
    pub fn interval(&self, row: usize, col: usize) -> Interval {
        let cell = row * self.cols + col;
        let games = self.at(row, col).games();
        match self.moments.get(cell) {
            _ if self.exact => (self.level_of(cell), self.level_of(cell)),
            Some(moments) => {
                let (low, high) = moments
                    .estimate(games)
                    .interval
                    .unwrap_or((1000 * self.level_of(cell), 1000 * self.level_of(cell)));
                (low.div_euclid(1000).max(-OBSERVED), (-(-high).div_euclid(1000)).min(OBSERVED))
            }
            None => stats::shared_seeds(self.cells[cell].won, self.squares[cell], games / self.players, self.players),
        }
    }

    /// The levels and their intervals, in every `step`-th column.
    pub fn rates(&self, step: usize) -> (Vec<Vec<i64>>, Vec<Vec<Interval>>) {
        (0..self.cells.len() / self.cols).map(|row| self.row_rates(row, step)).unzip()
    }

    pub fn row_rates(&self, row: usize, step: usize) -> (Vec<i64>, Vec<Interval>) {
        let counts = |cell: usize| (self.cells[cell], self.squares[cell], self.moments.get(cell));
        // An interval costs a square root, and most neighbours in a long row have the same counts.
        let mut last = None;
        let rate = |col: usize| match last {
            Some((cell, rate)) if counts(cell) == counts(row * self.cols + col) => rate,
            _ => last.insert((row * self.cols + col, (self.level(row, col), self.interval(row, col)))).1,
        };
        (0..self.cols).step_by(step).map(rate).unzip()
    }

    /// The measure's sum over every run of every cell. A win counts for 1000.
    pub(crate) fn sum(&self) -> i128 {
        if self.moments.is_empty() {
            1000 * i128::from(self.total().won)
        } else {
            self.moments.iter().map(|moments| moments.sum).sum()
        }
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn cells(&self) -> &[Endings] {
        &self.cells
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, Endings> {
        self.cells.chunks(self.cols)
    }

    pub fn total(&self) -> Endings {
        let mut total = Endings::default();
        self.cells.iter().for_each(|&cell| total += cell);
        total
    }

    /// Adds the same grid's plane on other seeds.
    pub fn add(&mut self, other: &Plane) {
        fn add_each<T: AddAssign + Copy>(totals: &mut [T], parts: &[T]) {
            totals.iter_mut().zip(parts).for_each(|(total, &part)| *total += part);
        }
        add_each(&mut self.cells, &other.cells);
        add_each(&mut self.squares, &other.squares);
        add_each(&mut self.moments, &other.moments);
    }
}
