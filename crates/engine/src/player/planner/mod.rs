//! The planner. It solves a simplified fight once, and then plays each turn for the best outlook in that.
//!
//! Its sample hands come from shuffles of its own, so it knows what the deck holds and nothing of the real order.

mod outlook;
mod sample;

pub use outlook::Outlook;

use super::turn::{Judge, Prospect};
use crate::battle::{Game, Standing};

/// The fields are in order of importance.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Merit {
    outlook: u64,
    /// Damage and health together, which decides a fight that the outlook has given up.
    gain: i64,
    /// A card that leaves the hand makes room for a new one.
    plays: usize,
}

pub struct Planner<'a> {
    pub game: &'a Game,
    pub outlook: &'a mut Outlook,
}

impl Judge for Planner<'_> {
    type Merit = Merit;

    fn merit(&mut self, prospect: Prospect) -> Merit {
        let mut after = *prospect.standing;
        let is_over = after.end_turn(prospect.attack, &self.game.params).is_some();
        let Standing { turn, player_hp, enemy_hp, .. } = after;
        let enemy = (i64::from(enemy_hp) * sample::FINE - self.outlook.promise(self.game, &prospect)).max(1);
        let outlook = if is_over { 0 } else { 1 + self.outlook.at(turn, player_hp, enemy as u64) };
        Merit { outlook, gain: i64::from(player_hp) * sample::FINE / 2 - enemy, plays: prospect.cards.len() }
    }
}
