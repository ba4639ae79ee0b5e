//! The simplified fight: each turn offers one of a few sample menus, whatever was played before.
//!
//! It is solved on a grid of turns and of both healths. A large fight gets a coarser grid, so the work is bounded.

use super::sample::{self, FINE, Menu, Offer, Worths};
use crate::battle::{Game, Param};
use crate::chance::Rng;
use crate::player::turn::Prospect;

const MOST_STEPS: u32 = 32;
/// Healths are rounded up to a multiple of these, so that neighbouring fights share an outlook.
const PLAYER_CELLS: (u32, u32) = (32, 128);
const ENEMY_CELLS: (u32, u32) = (32, 256);
/// A sure win with no health left. All the health adds a little, to choose between sure wins.
const WIN: u32 = 1 << 25;
const ALL_HEALTH: u32 = WIN / 128;
/// A loss is worth a little by the damage dealt, so that a fight which looks lost is still played well.
const ALL_DAMAGE: u32 = WIN / 128;

/// The row of the first step with no health stands for every lost fight.
const LOST: usize = 0;

/// How one side's health is laid on the grid.
#[derive(Clone, Copy, PartialEq)]
struct Scale {
    /// The health of one cell.
    unit: u32,
    cells: u32,
}

impl Scale {
    fn of(health: u32, (multiple, most): (u32, u32)) -> Scale {
        let unit = health.div_ceil(most).next_power_of_two();
        Scale { unit, cells: health.div_ceil(unit).max(1).next_multiple_of(multiple) }
    }

    fn pair(game: &Game) -> [Scale; 2] {
        [Scale::of(game.params[Param::PlayerHp], PLAYER_CELLS), Scale::of(game.params[Param::EnemyHp], ENEMY_CELLS)]
    }

    /// Rounds up for some samples and down for others, so that even a small amount counts on average.
    fn cells_of(self, amount: u64, sample: usize) -> usize {
        let dither = (u64::from((sample as u32).wrapping_mul(0x9E37_79B9)) * u64::from(self.unit)) >> 32;
        ((amount + dither) / u64::from(self.unit)).min(u64::from(self.cells) + 1) as usize
    }
}

/// A menu on the grid.
struct Hand {
    /// The cells that each offer takes from the enemy, and from the player.
    trades: Vec<(usize, usize)>,
    samples: u32,
}

pub struct Outlook {
    game: Game,
    worths: Worths,
    scales: [Scale; 2],
    /// The turns in one step.
    stride: u32,
    /// By step.
    hands: Vec<Vec<Hand>>,
    /// By step and the player's health: the value against each enemy health. Empty until it is needed.
    rows: Vec<Vec<u32>>,
    /// What solving has taken since this was last cleared.
    pub work: u64,
}

impl Outlook {
    pub fn new(game: &Game) -> Outlook {
        let (worths, scales @ [player, enemy]) = (Worths::new(game), Scale::pair(game));
        let all_out = FINE * i64::from(enemy.unit * enemy.cells) / worths.turn_damage().max(1);
        let turns = i64::from(game.params[Param::TurnLimit]).clamp(1, 4 * all_out + 16) as u32;
        let stride = turns.div_ceil(MOST_STEPS);
        let (menus, work) = sample::menus(game, &worths, turns.div_ceil(stride) as usize);
        let step = |(step, menus): (u32, &Vec<Menu>)| {
            let attacks: Vec<u32> =
                (step * stride + 1..=turns.min((step + 1) * stride)).map(|turn| game.attack(turn)).collect();
            hands(menus, &attacks, scales, step as usize)
        };
        let hands: Vec<_> = (0..).zip(&menus).map(step).collect();
        let mut rows = vec![Vec::new(); hands.len() * (player.cells as usize + 1)];
        rows[LOST] = (0..=enemy.cells).rev().map(|dealt| ALL_DAMAGE / enemy.cells * dealt).collect();
        Outlook { game: game.clone(), worths, scales, stride, hands, rows, work }
    }

    pub fn covers(&self, game: &Game) -> bool {
        self.scales == Scale::pair(game) && self.game.differs_only_in_health(game)
    }

    /// How many values it holds once every row is solved.
    pub fn cells(&self) -> usize {
        self.rows.len() * self.scales[1].cells as usize
    }

    pub fn promise(&self, game: &Game, prospect: &Prospect) -> i64 {
        self.worths.promise(game, prospect)
    }

    /// The value of starting a turn with this health, against this many fine points. It lies between the nearest cells.
    pub fn at(&mut self, turn: u32, player_hp: u32, enemy: u64) -> u64 {
        let [player_scale, enemy_scale] = self.scales;
        let step = (((turn - 1) / self.stride) as usize).min(self.hands.len() - 1);
        let enemy = (enemy >> enemy_scale.unit.ilog2()).min(FINE as u64 * u64::from(enemy_scale.cells));
        let player = (FINE as u64 * u64::from(player_hp)) >> player_scale.unit.ilog2();
        between(player.max(FINE as u64), |health| {
            let row = self.row(step, health);
            between(enemy, |enemy| self.rows[row][enemy].into())
        })
    }

    /// Gives the row's place in `rows`.
    fn row(&mut self, step: usize, health: usize) -> usize {
        let place = step * (self.scales[0].cells as usize + 1) + health;
        if self.rows[place].is_empty() {
            self.rows[place] = self.solve(step, health);
        }
        place
    }

    fn solve(&mut self, step: usize, health: usize) -> Vec<u32> {
        let [player, enemy] = self.scales.map(|scale| scale.cells as usize);
        let won = WIN + ALL_HEALTH / player as u32 * health as u32;
        let (hands, mut sums, mut best) =
            (std::mem::take(&mut self.hands[step]), vec![0; enemy + 1], vec![0; enemy + 1]);
        for hand in &hands {
            best.fill(0);
            for &(dealt, lost) in &hand.trades {
                let (killed, alive) = best.split_at_mut(dealt.min(enemy) + 1);
                killed.fill(won);
                let next =
                    if lost < health && step + 1 < self.hands.len() { self.row(step + 1, health - lost) } else { LOST };
                alive.iter_mut().zip(&self.rows[next][1..]).for_each(|(best, &value)| *best = value.max(*best));
            }
            sums.iter_mut().zip(&best).for_each(|(sum, best)| *sum += hand.samples * best);
            self.work += ((1 + hand.trades.len()) * (16 + enemy / 2)) as u64;
        }
        let samples: u32 = hands.iter().map(|hand| hand.samples).sum();
        self.hands[step] = hands;
        sums.iter().map(|sum| sum / samples).collect()
    }
}

/// Interpolates at a position in fine parts of a cell.
fn between(position: u64, mut value: impl FnMut(usize) -> u64) -> u64 {
    let (cell, past) = ((position / FINE as u64) as usize, position % FINE as u64);
    (FINE as u64 - past) * value(cell) + if past > 0 { past * value(cell + 1) } else { 0 }
}

/// What a turn's offer deals, and what it lets through.
fn trade(offer: &Offer, attack: u32) -> (u64, u64) {
    (offer.damage.into(), attack.saturating_sub(offer.block).into())
}

/// The trades of a step of several turns, each with a menu of its own. There is one for each price put on health.
fn joint_trades(menus: &[Menu], attacks: &[u32], [player, enemy]: [Scale; 2], luck: &mut Rng) -> Vec<(u64, u64)> {
    // In eighths of the rate at which all of one side's health is worth all of the other's.
    const PRICES: [u64; 9] = [0, 1, 2, 3, 4, 6, 8, 16, 256];
    let [player, enemy] = [player, enemy].map(|scale| u64::from(scale.unit * scale.cells));
    let turns: Vec<_> =
        attacks.iter().map(|&attack| (&menus[luck.below(menus.len() as u32) as usize], attack)).collect();
    let at_price = |price: u64| {
        let profit =
            |&(dealt, lost): &(u64, u64)| i128::from(dealt * 8 * player) - i128::from(lost) * i128::from(price * enemy);
        let best =
            turns.iter().filter_map(|&(menu, attack)| menu.iter().map(|offer| trade(offer, attack)).max_by_key(profit));
        best.fold((0, 0), |total, (dealt, lost)| (total.0 + dealt, total.1 + lost))
    };
    PRICES.map(at_price).into()
}

/// One step's menus, against the attacks of its turns. Those that come to the same are counted together.
fn hands(menus: &[Menu], attacks: &[u32], scales @ [player, enemy]: [Scale; 2], step: usize) -> Vec<Hand> {
    let (mut hands, mut luck) = (Vec::<Hand>::new(), Rng::new(step as u32));
    for (sample, menu) in (step * menus.len()..).zip(menus) {
        let trades = match *attacks {
            [attack] => menu.iter().map(|offer| trade(offer, attack)).collect(),
            _ => joint_trades(menus, attacks, scales, &mut luck),
        };
        let on_grid = |&(dealt, lost): &(u64, u64)| (enemy.cells_of(dealt, sample), player.cells_of(lost, sample));
        let mut trades: Vec<_> = trades.iter().map(on_grid).collect();
        trades.dedup_by_key(|&mut (_, lost)| lost);
        match hands.iter_mut().find(|hand| hand.trades == trades) {
            Some(hand) => hand.samples += 1,
            None => hands.push(Hand { trades, samples: 1 }),
        }
    }
    hands
}
