//! The simplified fight: each turn offers one of a few sample menus, whatever was played before.
//!
//! It is solved on a grid of turns and of both healths. A large fight gets a coarser grid, so the work is bounded.

use super::gain::{FINE, Gain, Menu};
use super::training::Horizon;
use crate::battle::{Game, Param};
use crate::chance::Rng;

const MOST_PLAYER_CELLS: u32 = 64;
const MOST_ENEMY_CELLS: u32 = 128;
/// Cards that promise block count as health, so the player may have a little more than at the start.
const SPARE_CELLS: u32 = 4;
/// A sure win with no health left. All the health adds a little, to choose between sure wins.
const WIN: i32 = 1 << 25;
const ALL_HEALTH: i32 = WIN / 128;
/// A loss is worth a little by the damage dealt, so that a fight which looks lost is still played well.
const ALL_DAMAGE: i32 = WIN / 128;

/// The row of the first step with no health stands for every lost fight.
const LOST: usize = 0;

/// How one side's health is laid on the grid.
#[derive(Clone, Copy)]
struct Scale {
    /// A cell holds 2 to this power of health.
    shift: u32,
    cells: usize,
}

impl Scale {
    fn of(health: u32, most_cells: u32) -> Scale {
        let unit = health.div_ceil(most_cells).next_power_of_two();
        Scale { shift: unit.ilog2(), cells: (health.div_ceil(unit) + SPARE_CELLS) as usize }
    }

    /// Rounds up for some samples and down for others, so that even a small amount counts on average.
    fn cells_of(self, fine: i64, dither: u32) -> isize {
        let most = self.cells as i64;
        ((fine >> self.shift) + ((FINE * i64::from(dither)) >> 32)).div_euclid(FINE).clamp(-most, most) as isize
    }

    /// In fine parts of a cell.
    fn position(self, fine: i64, least: i64) -> u64 {
        (fine >> self.shift).clamp(least, FINE * self.cells as i64) as u64
    }
}

/// A menu on the grid.
struct Hand {
    /// The cells that each offer takes from the enemy, and from the player. One that spoils later turns gives some back.
    trades: Vec<(isize, isize)>,
    samples: i32,
}

pub struct Outlook {
    player: Scale,
    enemy: Scale,
    /// The turns in one step.
    stride: u32,
    /// By step.
    hands: Vec<Vec<Hand>>,
    /// By step and the player's health: the value against each enemy health. Empty until it is needed.
    rows: Vec<Vec<i32>>,
    /// What solving has taken since this was last cleared.
    pub work: u64,
}

impl Outlook {
    /// `menus` are by step.
    pub fn new(game: &Game, horizon: Horizon, menus: &[Vec<Menu>]) -> Outlook {
        let player = Scale::of(game.params[Param::PlayerHp], MOST_PLAYER_CELLS);
        let enemy = Scale::of(game.params[Param::EnemyHp], MOST_ENEMY_CELLS);
        let step = |step: usize| match horizon.stride {
            1 => hands(&menus[step], [player, enemy], step),
            _ => hands(&joint_menus(game, horizon, menus, step), [player, enemy], step),
        };
        let hands: Vec<_> = (0..menus.len()).map(step).collect();
        let mut rows = vec![Vec::new(); hands.len() * (player.cells + 1)];
        rows[LOST] = (0..=enemy.cells as i32).rev().map(|dealt| ALL_DAMAGE / enemy.cells as i32 * dealt).collect();
        Outlook { player, enemy, stride: horizon.stride, hands, rows, work: 0 }
    }

    /// How many values it holds once every row is solved.
    pub fn cells(&self) -> usize {
        self.rows.len() * self.enemy.cells
    }

    /// The value of starting a turn with these healths, in fine points. It lies between the nearest cells.
    #[inline]
    pub fn at(&mut self, turn: u32, player: i64, enemy: i64) -> u64 {
        let step = (((turn - 1) / self.stride) as usize).min(self.hands.len() - 1);
        let enemy = self.enemy.position(enemy, 1);
        between(self.player.position(player, FINE), |health| {
            let row = self.row(step, health);
            let row = &self.rows[row];
            between(enemy, |enemy| row[enemy] as u64)
        })
    }

    /// Gives the row's place in `rows`.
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
        let (player, enemy) = (self.player.cells, self.enemy.cells);
        let won = WIN + ALL_HEALTH / player as i32 * health as i32;
        let (hands, mut sums, mut best) =
            (std::mem::take(&mut self.hands[step]), vec![0; enemy + 1], vec![0; enemy + 1]);
        for hand in &hands {
            best.fill(0);
            for &(dealt, lost) in &hand.trades {
                let left = health.saturating_add_signed(-lost).min(player);
                let next = if left > 0 && step + 1 < self.hands.len() { self.row(step + 1, left) } else { LOST };
                let (killed, alive) = best.split_at_mut(dealt.max(0) as usize + 1);
                killed.fill(won);
                let next = &self.rows[next][1 + (-dealt).max(0) as usize..];
                let (within, beyond) = alive.split_at_mut(next.len().min(alive.len()));
                within.iter_mut().zip(next).for_each(|(best, &value)| *best = value.max(*best));
                beyond.iter_mut().for_each(|best| *best = next.last().map_or(*best, |&last| last.max(*best)));
            }
            sums.iter_mut().zip(&best).for_each(|(sum, best)| *sum += hand.samples * best);
            self.work += ((1 + hand.trades.len()) * (16 + enemy / 2)) as u64;
        }
        let samples: i32 = hands.iter().map(|hand| hand.samples).sum();
        self.hands[step] = hands;
        sums.iter().map(|sum| sum / samples).collect()
    }
}

/// Interpolates at a position in fine parts of a cell.
#[inline(always)]
fn between(position: u64, mut value: impl FnMut(usize) -> u64) -> u64 {
    let (cell, past) = ((position / FINE as u64) as usize, position % FINE as u64);
    (FINE as u64 - past) * value(cell) + if past > 0 { past * value(cell + 1) } else { 0 }
}

/// The menus of a step of several turns, each with a hand of its own. There is an offer for each price put on health.
fn joint_menus(game: &Game, horizon: Horizon, menus: &[Vec<Menu>], step: usize) -> Vec<Menu> {
    // In eighths of the rate at which all of one side's health is worth all of the other's.
    const EIGHTHS: [i64; 9] = [0, 1, 2, 3, 4, 6, 8, 16, 256];
    let [player, enemy] = [Param::PlayerHp, Param::EnemyHp].map(|param| i64::from(game.params[param]));
    let (turns, mut luck) = (horizon.stride.min(horizon.turns - step as u32 * horizon.stride), Rng::new(step as u32));
    let joint = |_| {
        // The steps that follow were practised against the rest of the enemy's pattern.
        let pick = |turn| {
            let menus = &menus[(step + (turn % horizon.period) as usize).min(menus.len() - 1)];
            &menus[luck.below(menus.len() as u32) as usize]
        };
        let picked: Vec<_> = (0..turns).map(pick).collect();
        let offer =
            |eighths| picked.iter().map(|menu| menu.best_at(FINE * enemy * eighths / (8 * player))).sum::<Gain>();
        Menu::of(EIGHTHS.map(offer).into())
    };
    menus[step].iter().map(joint).collect()
}

/// One step's menus on the grid. Those that come to the same are counted together.
fn hands(menus: &[Menu], [player, enemy]: [Scale; 2], step: usize) -> Vec<Hand> {
    let mut hands = Vec::<Hand>::new();
    for (sample, menu) in ((step * menus.len()) as u32..).zip(menus) {
        // Multiples of two irrational numbers cover the square evenly.
        let dithers = [0x9E37_79B9, 0x6A09_E667].map(|step| sample.wrapping_mul(step));
        let on_grid =
            |offer: &Gain| (enemy.cells_of(offer.damage, dithers[0]), player.cells_of(-offer.health, dithers[1]));
        let mut trades: Vec<_> = menu.offers().iter().map(on_grid).collect();
        trades.dedup_by_key(|&mut (_, lost)| lost);
        match hands.iter_mut().find(|hand| hand.trades == trades) {
            Some(hand) => hand.samples += 1,
            None => hands.push(Hand { trades, samples: 1 }),
        }
    }
    hands
}
