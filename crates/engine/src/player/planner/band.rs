//! Healths that are close enough to share a strategy, so that a map or a campaign needs few.

use crate::battle::{Game, Param};
use crate::limits;

#[derive(Clone, Copy, PartialEq)]
pub struct Band {
    pub top: u32,
    width: u32,
}

impl Band {
    /// The player's, and the enemy's.
    pub fn pair(game: &Game) -> [Band; 2] {
        [Band::of(game.params[Param::PlayerHp], 16, 4), Band::of(game.params[Param::EnemyHp], 32, 8)]
    }

    /// Up to each power of two there are at most `most_bands`.
    fn of(health: u32, least_width: u32, most_bands: u32) -> Band {
        let width = least_width.max(health.next_power_of_two() / most_bands);
        Band { top: health.max(1).next_multiple_of(width).min(limits::NUMBER as u32), width }
    }

    pub fn bottom(self) -> u32 {
        self.top - self.width + 1
    }

    pub fn middle(self) -> u32 {
        self.top - self.width / 2
    }

    /// The healths for any run of numbers from 0 cover the band evenly.
    pub fn spread(self, number: u32) -> u32 {
        self.top - ((u64::from(number.reverse_bits()) * u64::from(self.width)) >> 32) as u32
    }
}
