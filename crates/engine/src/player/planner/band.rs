//! Ranges of health that share a strategy, so that a map or a campaign needs only a few.

use crate::battle::{Game, Param};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HealthBand {
    pub top: u32,
    width: u32,
}

impl HealthBand {
    /// The player's, and the enemy's.
    pub(crate) fn pair(game: &Game) -> [HealthBand; 2] {
        [HealthBand::of(game.params[Param::PlayerHp], 16, 4), HealthBand::of(game.params[Param::EnemyHp], 32, 8)]
    }

    /// There are at most `max_bands` bands up to each power of two.
    fn of(health: u32, min_width: u32, max_bands: u32) -> HealthBand {
        let width = min_width.max(health.next_power_of_two() / max_bands);
        HealthBand { top: health.max(1).next_multiple_of(width).min(limits::NUMBER as u32), width }
    }

    pub(crate) fn bottom(self) -> u32 {
        self.top - self.width + 1
    }

    pub(crate) fn middle(self) -> u32 {
        self.top - self.width / 2
    }

    /// A low-discrepancy sequence: the healths for numbers 0 to n cover the band evenly, for any n.
    pub(crate) fn spread(self, number: u32) -> u32 {
        self.top - ((u64::from(number.reverse_bits()) * u64::from(self.width)) >> 32) as u32
    }
}
