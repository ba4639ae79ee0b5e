//! What each feature is worth, fitted by least-squares temporal differences.

use super::features::{self, Deck, FEATURES, Features, LATER, THIS_TURN, UNIT};
use super::gain::{FINE, Gain};
use std::ops::Range;

/// It keeps the sums of a whole round within 64 bits.
const MOST_WORTH: i128 = 1 << 34;
/// In per cent, how much of one turn's promise counts for the turn before it. Less than all keeps the fit steady.
const CARRIED: i32 = 85;

/// The guess counts as this many observations of each feature.
const GUESS_WEIGHT: i32 = 3;

/// By feature.
#[derive(Clone)]
pub struct Worths([Gain; FEATURES]);

impl Worths {
    /// A first guess, from the damage of an average card. It stands wherever practice shows nothing.
    pub fn guess(deck: &Deck, card: i64) -> Worths {
        let (mut worths, [damage, block]) = ([Gain::default(); FEATURES], deck.largest());
        worths[features::KEPT].damage = -card / 3;
        worths[features::VULNERABLE].damage = card;
        worths[features::VULNERABLE + 1].damage = card / 2;
        worths[features::DRAWN].damage = card / 4;
        worths[features::DRAWN_DAMAGE].damage = FINE * damage;
        worths[features::DRAWN_BLOCK].health = FINE * block;
        Worths(worths)
    }

    /// What the cards and the enemy's state will add in later turns.
    #[inline(always)]
    pub fn later(&self, features: &Features) -> Gain {
        self.of(features, LATER)
    }

    /// What the cards being drawn will add in this turn.
    #[inline(always)]
    pub fn this_turn(&self, features: &Features) -> Gain {
        if features[features::DRAWN] == 0 { Gain::default() } else { self.of(features, THIS_TURN) }
    }

    #[inline(always)]
    fn of(&self, features: &Features, which: Range<usize>) -> Gain {
        let mut sum = Gain::default();
        for at in which {
            sum = sum + self.0[at] * features[at].into();
        }
        sum / UNIT.into()
    }
}

/// The worths times `slopes` should come to `damage`, or to `health`.
#[derive(Clone, Copy)]
struct Equation {
    slopes: [i64; FEATURES],
    damage: i128,
    health: i128,
}

/// What practice has shown so far: one equation for each feature.
pub struct Evidence(Vec<Equation>);

impl Default for Evidence {
    fn default() -> Evidence {
        Evidence(vec![Equation { slopes: [0; FEATURES], damage: 0, health: 0 }; FEATURES])
    }
}

impl Evidence {
    /// A turn ended with `before`, where other battles ended it with `usual`. The next turn's best line gains `gain`.
    pub fn add_turn(&mut self, before: &Features, usual: &Features, gain: Gain, after: &Features) {
        let carried = |at| if LATER.contains(&at) { after[at] * CARRIED / 100 } else { after[at] };
        let change = std::array::from_fn(|at| before[at] - carried(at));
        LATER.for_each(|at| self.0[at].add(before[at] - usual[at], &change, gain));
    }

    /// A line drew cards. Once they were seen, the best line gained `gain` more than it.
    pub fn add_draw(&mut self, before: &Features, gain: Gain, after: &Features) {
        let change = std::array::from_fn(|at| before[at] - after[at]);
        THIS_TURN.for_each(|at| self.0[at].add(before[at], &change, gain));
    }

    /// Makes what is known count for less, since it was seen under weaker play than what comes next.
    pub fn fade(&mut self) {
        for equation in &mut self.0 {
            equation.slopes = equation.slopes.map(|slope| slope * 3 / 5);
            (equation.damage, equation.health) = (equation.damage * 3 / 5, equation.health * 3 / 5);
        }
    }

    /// The worths that fit best.
    pub fn fit(&self, guess: &Worths) -> Worths {
        let row = |(at, mut equation): (usize, Equation)| {
            let mut alone = [0; FEATURES];
            alone[at] = UNIT;
            equation.add(GUESS_WEIGHT * UNIT, &alone, guess.0[at]);
            equation.slopes.map(i128::from).into_iter().chain([equation.damage, equation.health]).collect()
        };
        let rows = triangular(self.0.iter().copied().enumerate().map(row).collect());
        let [damage, health] = [FEATURES, FEATURES + 1].map(|column| substitute(&rows, column));
        Worths(std::array::from_fn(|at| Gain { damage: damage[at], health: health[at] }))
    }
}

impl Equation {
    fn add(&mut self, weight: i32, change: &Features, gain: Gain) {
        if weight != 0 {
            let weight = i64::from(weight);
            self.slopes.iter_mut().zip(change).for_each(|(slope, &change)| *slope += weight * i64::from(change));
            self.damage += i128::from(weight * i64::from(UNIT)) * i128::from(gain.damage);
            self.health += i128::from(weight * i64::from(UNIT)) * i128::from(gain.health);
        }
    }
}

/// Gaussian elimination with partial pivoting, in fixed point.
fn triangular(mut rows: Vec<Vec<i128>>) -> Vec<Vec<i128>> {
    const BITS: u32 = 20;
    for at in 0..FEATURES {
        let largest = (at..FEATURES).max_by_key(|&row| rows[row][at].abs()).unwrap_or(at);
        rows.swap(at, largest);
        let (done, rest) = rows.split_at_mut(at + 1);
        for row in rest.iter_mut().filter(|row| row[at] != 0) {
            let times = (row[at] << BITS) / done[at][at];
            row[at..].iter_mut().zip(&done[at][at..]).for_each(|(entry, pivot)| *entry -= (times * pivot) >> BITS);
        }
    }
    rows
}

/// Solves triangular rows for one of their last two columns.
fn substitute(rows: &[Vec<i128>], column: usize) -> [i64; FEATURES] {
    let mut worths = [0; FEATURES];
    for (at, row) in rows.iter().enumerate().rev() {
        let known: i128 = (at + 1..FEATURES).map(|later| row[later] * i128::from(worths[later])).sum();
        worths[at] = (row[column] - known).checked_div(row[at]).unwrap_or(0).clamp(-MOST_WORTH, MOST_WORTH) as i64;
    }
    worths
}
