//! The value function of a simplified fight, in which each turn offers one of a few sampled Pareto fronts, whatever was
//! played before.
//!
//! It is solved by dynamic programming on a grid of turns and both healths. A large fight gets a coarser grid, which
//! bounds the work.

use super::reward::{POINT, ParetoFront, Reward};
use super::training::Horizon;
use crate::battle::{Game, Param};
use crate::chance::Rng;

const MAX_PLAYER_CELLS: u32 = 64;
const MAX_ENEMY_CELLS: u32 = 128;
/// Expected future block counts as health, so the player may have slightly more than at the start.
const SPARE_CELLS: u32 = 4;
/// The value of a certain win with no health left. Health adds a little, to break ties between certain wins.
const WIN: i32 = 1 << 25;
const ALL_HEALTH: i32 = WIN / 128;
/// A loss has a small value for the damage dealt, so that a fight that looks lost is still played well.
const ALL_DAMAGE: i32 = WIN / 128;

/// The row of the first step with no health stands for every lost fight.
const LOST: usize = 0;

/// Maps one side's health to grid cells.
#[derive(Clone, Copy)]
struct HealthScale {
    /// A cell holds 2 to this power of health.
    shift: u32,
    cells: usize,
}

impl HealthScale {
    fn of(health: u32, max_cells: u32) -> HealthScale {
        let unit = health.div_ceil(max_cells).next_power_of_two();
        HealthScale { shift: unit.ilog2(), cells: (health.div_ceil(unit) + SPARE_CELLS) as usize }
    }

    /// Dithered rounding, so that even an amount smaller than a cell counts on average.
    fn cells_of(self, fixed: i64, dither: u32) -> isize {
        let max = self.cells as i64;
        ((fixed >> self.shift) + ((POINT * i64::from(dither)) >> 32)).div_euclid(POINT).clamp(-max, max) as isize
    }

    /// A position on the grid, in fixed point.
    fn position(self, fixed: i64, min: i64) -> u64 {
        (fixed >> self.shift).clamp(min, POINT * self.cells as i64) as u64
    }
}

/// A Pareto front in grid cells, and the number of samples that gave it.
struct GridFront {
    /// The cells that each option takes from the enemy and from the player. They are negative if it harms later turns.
    trades: Vec<(isize, isize)>,
    samples: i32,
}

pub(crate) struct ValueTable {
    player: HealthScale,
    enemy: HealthScale,
    /// The turns in one step.
    stride: u32,
    /// By step.
    grid_fronts: Vec<Vec<GridFront>>,
    /// By step and the player's health: the value against each enemy health. Empty until it is needed.
    rows: Vec<Vec<i32>>,
    /// The work of solving since this was last reset.
    pub work: u64,
}

impl ValueTable {
    /// `fronts` has the samples of each step.
    pub(crate) fn new(game: &Game, horizon: Horizon, fronts: &[Vec<ParetoFront>]) -> ValueTable {
        let player = HealthScale::of(game.params[Param::PlayerHp], MAX_PLAYER_CELLS);
        let enemy = HealthScale::of(game.params[Param::EnemyHp], MAX_ENEMY_CELLS);
        let step = |step: usize| match horizon.stride {
            1 => grid_fronts(&fronts[step], [player, enemy], step),
            _ => grid_fronts(&joint_fronts(game, horizon, fronts, step), [player, enemy], step),
        };
        let grid_fronts: Vec<_> = (0..fronts.len()).map(step).collect();
        let mut rows = vec![Vec::new(); grid_fronts.len() * (player.cells + 1)];
        rows[LOST] = (0..=enemy.cells as i32).rev().map(|dealt| ALL_DAMAGE / enemy.cells as i32 * dealt).collect();
        ValueTable { player, enemy, stride: horizon.stride, grid_fronts, rows, work: 0 }
    }

    /// How many values it holds once every row is solved.
    pub(crate) fn cells(&self) -> usize {
        self.rows.len() * self.enemy.cells
    }

    /// The value of starting a turn with these fixed-point healths, interpolated between cells.
    #[inline]
    pub(crate) fn at(&mut self, turn: u32, player: i64, enemy: i64) -> u64 {
        let step = (((turn - 1) / self.stride) as usize).min(self.grid_fronts.len() - 1);
        let enemy = self.enemy.position(enemy, 1);
        interpolate(self.player.position(player, POINT), |health| {
            let row = self.row(step, health);
            let row = &self.rows[row];
            interpolate(enemy, |enemy| row[enemy] as u64)
        })
    }

    /// Solves the row if needed, and returns its index in `rows`.
    #[inline(always)]
    fn row(&mut self, step: usize, health: usize) -> usize {
        let place = step * (self.player.cells + 1) + health;
        if self.rows[place].is_empty() {
            self.rows[place] = self.solve(step, health);
        }
        place
    }

    #[cold]
    fn solve(&mut self, step: usize, health: usize) -> Vec<i32> {
        let player = self.player.cells;
        let enemy = self.enemy.cells;
        let won = WIN + ALL_HEALTH / player as i32 * health as i32;
        let grid_fronts = std::mem::take(&mut self.grid_fronts[step]);
        let mut sums = vec![0; enemy + 1];
        let mut best = vec![0; enemy + 1];
        for grid_front in &grid_fronts {
            best.fill(0);
            for &(dealt, lost) in &grid_front.trades {
                let left = health.saturating_add_signed(-lost).min(player);
                let next = if left > 0 && step + 1 < self.grid_fronts.len() { self.row(step + 1, left) } else { LOST };
                let (killed, alive) = best.split_at_mut(dealt.max(0) as usize + 1);
                killed.fill(won);
                let next = &self.rows[next][1 + (-dealt).max(0) as usize..];
                let (within, beyond) = alive.split_at_mut(next.len().min(alive.len()));
                within.iter_mut().zip(next).for_each(|(best, &value)| *best = value.max(*best));
                beyond.iter_mut().for_each(|best| *best = next.last().map_or(*best, |&last| last.max(*best)));
            }
            sums.iter_mut().zip(&best).for_each(|(sum, best)| *sum += grid_front.samples * best);
            self.work += ((1 + grid_front.trades.len()) * (16 + enemy / 2)) as u64;
        }
        let samples: i32 = grid_fronts.iter().map(|grid_front| grid_front.samples).sum();
        self.grid_fronts[step] = grid_fronts;
        sums.iter().map(|sum| sum / samples).collect()
    }
}

/// Interpolates linearly at a fixed-point position.
#[inline(always)]
fn interpolate(position: u64, mut value: impl FnMut(usize) -> u64) -> u64 {
    let cell = (position / POINT as u64) as usize;
    let past = position % POINT as u64;
    (POINT as u64 - past) * value(cell) + if past > 0 { past * value(cell + 1) } else { 0 }
}

/// The fronts of a step of several turns, each turn with its own sampled hand. There is one option per price of health.
fn joint_fronts(game: &Game, horizon: Horizon, fronts: &[Vec<ParetoFront>], step: usize) -> Vec<ParetoFront> {
    // In eighths of the rate at which all of one side's health is worth all of the other's.
    const EIGHTHS: [i64; 9] = [0, 1, 2, 3, 4, 6, 8, 16, 256];
    let [player, enemy] = [Param::PlayerHp, Param::EnemyHp].map(|param| i64::from(game.params[param]));
    let turns = horizon.stride.min(horizon.turns - step as u32 * horizon.stride);
    let mut rng = Rng::new(step as u32);
    let joint = |_| {
        // The following steps were sampled against the rest of the enemy's pattern.
        let pick = |turn| {
            let fronts = &fronts[(step + (turn % horizon.period) as usize).min(fronts.len() - 1)];
            &fronts[rng.below(fronts.len() as u32) as usize]
        };
        let picked: Vec<_> = (0..turns).map(pick).collect();
        let option =
            |eighths| picked.iter().map(|front| front.best_at(POINT * enemy * eighths / (8 * player))).sum::<Reward>();
        ParetoFront::of(EIGHTHS.map(option).into())
    };
    fronts[step].iter().map(joint).collect()
}

/// One step's fronts in grid cells, with equal ones merged.
fn grid_fronts(fronts: &[ParetoFront], [player, enemy]: [HealthScale; 2], step: usize) -> Vec<GridFront> {
    let mut grid_fronts = Vec::<GridFront>::new();
    for (sample, front) in ((step * fronts.len()) as u32..).zip(fronts) {
        // Multiples of two irrational numbers cover the square evenly.
        let dithers = [0x9E37_79B9, 0x6A09_E667].map(|step| sample.wrapping_mul(step));
        let on_grid =
            |option: &Reward| (enemy.cells_of(option.damage, dithers[0]), player.cells_of(-option.health, dithers[1]));
        let mut trades: Vec<_> = front.options().iter().map(on_grid).collect();
        trades.dedup_by_key(|&mut (_, lost)| lost);
        match grid_fronts.iter_mut().find(|grid_front| grid_front.trades == trades) {
            Some(grid_front) => grid_front.samples += 1,
            None => grid_fronts.push(GridFront { trades, samples: 1 }),
        }
    }
    grid_fronts
}
