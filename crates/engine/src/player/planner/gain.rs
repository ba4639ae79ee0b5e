//! Damage and health, the two things that the planner trades against each other.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

/// Estimates are in parts of a point.
pub const FINE: i64 = 256;

/// Damage dealt and health kept, in fine points. Health that is lost is negative.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gain {
    pub damage: i64,
    pub health: i64,
}

/// The damage that a point of health is worth, in fine points.
pub type Price = i64;

impl Gain {
    /// Both as damage.
    pub fn at(self, price: Price) -> i64 {
        self.damage.saturating_add(self.health.saturating_mul(price) / FINE)
    }
}

impl Add for Gain {
    type Output = Gain;

    fn add(self, other: Gain) -> Gain {
        Gain { damage: self.damage + other.damage, health: self.health + other.health }
    }
}

impl Sub for Gain {
    type Output = Gain;

    fn sub(self, other: Gain) -> Gain {
        Gain { damage: self.damage - other.damage, health: self.health - other.health }
    }
}

impl Mul<i64> for Gain {
    type Output = Gain;

    fn mul(self, times: i64) -> Gain {
        Gain { damage: self.damage * times, health: self.health * times }
    }
}

impl Div<i64> for Gain {
    type Output = Gain;

    fn div(self, parts: i64) -> Gain {
        Gain { damage: self.damage / parts, health: self.health / parts }
    }
}

impl Sum for Gain {
    fn sum<I: Iterator<Item = Gain>>(gains: I) -> Gain {
        gains.fold(Gain::default(), Add::add)
    }
}

/// The ways to play one hand, none of which is worse than another in both respects. The most damaging is first.
#[derive(Clone)]
pub struct Menu(Vec<Gain>);

impl Menu {
    const MOST_OFFERS: usize = 4;

    pub fn of(mut offers: Vec<Gain>) -> Menu {
        offers.sort_unstable_by(|one, other| other.cmp(one));
        offers.dedup_by(|later, kept| later.health <= kept.health + FINE / 16);
        let count = offers.len();
        if count > Self::MOST_OFFERS {
            offers = (0..Self::MOST_OFFERS).map(|step| offers[step * (count - 1) / (Self::MOST_OFFERS - 1)]).collect();
        }
        Menu(offers)
    }

    pub fn offers(&self) -> &[Gain] {
        &self.0
    }

    pub fn shift(&mut self, by: Gain) {
        self.0.iter_mut().for_each(|offer| *offer = *offer + by);
    }

    pub fn best_at(&self, price: Price) -> Gain {
        self.0.iter().copied().max_by_key(|offer| offer.at(price)).unwrap_or_default()
    }
}
