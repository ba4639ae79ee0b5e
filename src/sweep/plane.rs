//! What a grid sweep found, as rows of its last side.

use crate::schema::uncertainty::{self, Interval};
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
    pub fn games(self) -> u64 {
        self.won + self.died + self.turn_limit + self.out_of_actions
    }

    pub fn win_permille(self) -> i64 {
        (1000 * self.won / self.games().max(1)) as i64
    }

    /// For battles that each had a seed of their own.
    pub fn interval(self) -> Interval {
        uncertainty::wilson(self.won, self.games())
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

#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    cols: usize,
    /// How many players shared each seed.
    players: u64,
    cells: Vec<Endings>,
    /// With several players: the sum, over seeds, of the squared number of losses.
    squares: Vec<u64>,
}

impl Plane {
    pub fn new(cols: usize, players: u64, cells: Vec<Endings>, squares: Vec<u64>) -> Plane {
        Plane { cols, players, cells, squares }
    }

    pub fn at(&self, row: usize, col: usize) -> Endings {
        self.cells[row * self.cols + col]
    }

    /// The 95% interval of a cell's win rate.
    pub fn interval(&self, row: usize, col: usize) -> Interval {
        let cell = self.at(row, col);
        uncertainty::shared_seeds(
            cell.won,
            self.squares[row * self.cols + col],
            cell.games() / self.players,
            self.players,
        )
    }

    /// The win rates and their intervals, in every `step`-th column.
    pub fn rates(&self, step: usize) -> (Vec<Vec<i64>>, Vec<Vec<Interval>>) {
        (0..self.cells.len() / self.cols).map(|row| self.row_rates(row, step)).unzip()
    }

    pub fn row_rates(&self, row: usize, step: usize) -> (Vec<i64>, Vec<Interval>) {
        let (mut rates, mut intervals) = (Vec::new(), Vec::new());
        for col in (0..self.cols.div_ceil(step)).map(|col| col * step) {
            rates.push(self.at(row, col).win_permille());
            intervals.push(self.interval(row, col));
        }
        (rates, intervals)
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

    pub fn add(&mut self, other: &Plane) {
        for index in 0..self.cells.len() {
            self.cells[index] += other.cells[index];
            self.squares[index] += other.squares[index];
        }
    }
}
