//! The weight of each feature, fitted by least-squares temporal difference learning (LSTD).

use super::features::{self, FEATURES, FeatureExtractor, Features, LATER, THIS_TURN, UNIT};
use super::reward::{POINT, Reward};
use std::ops::Range;

/// Keeps a whole round's sums within 64 bits.
const MAX_WEIGHT: i128 = 1 << 34;
/// The discount factor between turns, in per cent. A value below 100 keeps the fit stable.
const DISCOUNT: i32 = 85;

/// The prior counts as this many observations of each feature.
const PRIOR_WEIGHT: i32 = 3;

/// By feature.
#[derive(Clone)]
pub(crate) struct Weights([Reward; FEATURES]);

impl Weights {
    /// The prior, from the damage of an average card. It decides any weight for which there is no data.
    pub(crate) fn prior(extractor: &FeatureExtractor, card: i64) -> Weights {
        let mut weights = [Reward::default(); FEATURES];
        let [damage, block] = extractor.largest();
        weights[features::KEPT].damage = -card / 3;
        weights[features::VULNERABLE].damage = card;
        weights[features::VULNERABLE + 1].damage = card / 2;
        weights[features::DRAWN].damage = card / 4;
        weights[features::DRAWN_DAMAGE].damage = POINT * damage;
        weights[features::DRAWN_BLOCK].health = POINT * block;
        Weights(weights)
    }

    /// The expected reward in later turns from the piles and the enemy's state.
    #[inline(always)]
    pub(crate) fn later(&self, features: &Features) -> Reward {
        self.of(features, LATER)
    }

    /// The expected reward in this turn from the cards being drawn.
    #[inline(always)]
    pub(crate) fn this_turn(&self, features: &Features) -> Reward {
        if features[features::DRAWN] == 0 { Reward::default() } else { self.of(features, THIS_TURN) }
    }

    #[inline(always)]
    fn of(&self, features: &Features, which: Range<usize>) -> Reward {
        let mut sum = Reward::default();
        for at in which {
            sum = sum + self.0[at] * features[at].into();
        }
        sum / UNIT.into()
    }
}

/// One linear equation with two right-hand sides: the weights times `slopes` equal `damage`, or `health`.
#[derive(Clone, Copy)]
struct Equation {
    slopes: [i64; FEATURES],
    damage: i128,
    health: i128,
}

/// The LSTD equations accumulated so far, one per feature.
pub(crate) struct Equations(Vec<Equation>);

impl Default for Equations {
    fn default() -> Equations {
        Equations(vec![Equation { slopes: [0; FEATURES], damage: 0, health: 0 }; FEATURES])
    }
}

impl Equations {
    /// Adds a transition between turns. `before` ended a turn, and `usual` is its mean over all battles. The next
    /// turn's best line earns `reward` and leads to `after`.
    pub(crate) fn add_turn(&mut self, before: &Features, usual: &Features, reward: Reward, after: &Features) {
        let discounted = |at| if LATER.contains(&at) { after[at] * DISCOUNT / 100 } else { after[at] };
        let change = std::array::from_fn(|at| before[at] - discounted(at));
        LATER.for_each(|at| self.0[at].add(before[at] - usual[at], &change, reward));
    }

    /// Adds a transition within a turn: once a line's draws were seen, the best line earned `reward` more.
    pub(crate) fn add_draw(&mut self, before: &Features, reward: Reward, after: &Features) {
        let change = std::array::from_fn(|at| before[at] - after[at]);
        THIS_TURN.for_each(|at| self.0[at].add(before[at], &change, reward));
    }

    /// Down-weights the data so far, which came from weaker play.
    pub(crate) fn decay(&mut self) {
        for equation in &mut self.0 {
            equation.slopes = equation.slopes.map(|slope| slope * 3 / 5);
            equation.damage = equation.damage * 3 / 5;
            equation.health = equation.health * 3 / 5;
        }
    }

    /// Solves the equations, regularised toward the prior.
    pub(crate) fn fit(&self, prior: &Weights) -> Weights {
        let row = |(at, mut equation): (usize, Equation)| {
            let mut alone = [0; FEATURES];
            alone[at] = UNIT;
            equation.add(PRIOR_WEIGHT * UNIT, &alone, prior.0[at]);
            equation.slopes.map(i128::from).into_iter().chain([equation.damage, equation.health]).collect()
        };
        let rows = triangular(self.0.iter().copied().enumerate().map(row).collect());
        let [damage, health] = [FEATURES, FEATURES + 1].map(|column| substitute(&rows, column));
        Weights(std::array::from_fn(|at| Reward { damage: damage[at], health: health[at] }))
    }
}

impl Equation {
    fn add(&mut self, weight: i32, change: &Features, reward: Reward) {
        if weight != 0 {
            let weight = i64::from(weight);
            self.slopes.iter_mut().zip(change).for_each(|(slope, &change)| *slope += weight * i64::from(change));
            self.damage += i128::from(weight * i64::from(UNIT)) * i128::from(reward.damage);
            self.health += i128::from(weight * i64::from(UNIT)) * i128::from(reward.health);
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

/// Back substitution, for one of the two right-hand sides.
fn substitute(rows: &[Vec<i128>], column: usize) -> [i64; FEATURES] {
    let mut weights = [0; FEATURES];
    for (at, row) in rows.iter().enumerate().rev() {
        let known: i128 = (at + 1..FEATURES).map(|later| row[later] * i128::from(weights[later])).sum();
        weights[at] = (row[column] - known).checked_div(row[at]).unwrap_or(0).clamp(-MAX_WEIGHT, MAX_WEIGHT) as i64;
    }
    weights
}
