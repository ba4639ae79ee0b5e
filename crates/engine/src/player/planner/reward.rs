//! The planner's reward, which trades damage dealt against health kept.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

/// One point of damage or health, in the planner's fixed point.
pub(crate) const POINT: i64 = 256;

/// Damage dealt and the change in health, in fixed point.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reward {
    pub damage: i64,
    pub health: i64,
}

/// The damage that one point of health is worth, in fixed point.
pub(crate) type Price = i64;

impl Reward {
    /// The total as damage, at this price of health.
    pub(crate) fn at(self, price: Price) -> i64 {
        self.damage.saturating_add(self.health.saturating_mul(price) / POINT)
    }
}

impl Add for Reward {
    type Output = Reward;

    fn add(self, other: Reward) -> Reward {
        Reward { damage: self.damage + other.damage, health: self.health + other.health }
    }
}

impl Sub for Reward {
    type Output = Reward;

    fn sub(self, other: Reward) -> Reward {
        Reward { damage: self.damage - other.damage, health: self.health - other.health }
    }
}

impl Mul<i64> for Reward {
    type Output = Reward;

    fn mul(self, times: i64) -> Reward {
        Reward { damage: self.damage * times, health: self.health * times }
    }
}

impl Div<i64> for Reward {
    type Output = Reward;

    fn div(self, parts: i64) -> Reward {
        Reward { damage: self.damage / parts, health: self.health / parts }
    }
}

impl Sum for Reward {
    fn sum<I: Iterator<Item = Reward>>(rewards: I) -> Reward {
        rewards.fold(Reward::default(), Add::add)
    }
}

/// The rewards of the undominated ways to play one hand, the most damaging first.
#[derive(Clone)]
pub(crate) struct ParetoFront(Vec<Reward>);

impl ParetoFront {
    const MAX_OPTIONS: usize = 4;

    pub(crate) fn of(mut options: Vec<Reward>) -> ParetoFront {
        options.sort_unstable_by(|one, other| other.cmp(one));
        options.dedup_by(|later, kept| later.health <= kept.health + POINT / 16);
        let count = options.len();
        if count > Self::MAX_OPTIONS {
            options =
                (0..Self::MAX_OPTIONS).map(|step| options[step * (count - 1) / (Self::MAX_OPTIONS - 1)]).collect();
        }
        ParetoFront(options)
    }

    pub(crate) fn options(&self) -> &[Reward] {
        &self.0
    }

    pub(crate) fn shift(&mut self, by: Reward) {
        self.0.iter_mut().for_each(|option| *option = *option + by);
    }

    pub(crate) fn best_at(&self, price: Price) -> Reward {
        self.0.iter().copied().max_by_key(|option| option.at(price)).unwrap_or_default()
    }
}
