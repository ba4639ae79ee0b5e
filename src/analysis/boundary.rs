//! A quick search for where a game turns from won to lost, to know where to look. The labs then look exactly.

use super::scanner::bisect;
use crate::schema::game::{Dial, Game};
use crate::schema::player::Player;

const SEEDS: u32 = 32;

/// The first value of a dial at which the side that wins most battles changes.
pub fn find(game: &Game, players: &[Player], dial: Dial) -> Option<u32> {
    let wins_most = |value: u32| {
        let game = game.with(dial, value);
        let won = (0..SEEDS).filter(|&seed| players[seed as usize % players.len()].run(&game, seed).won);
        2 * won.count() >= SEEDS as usize
    };
    let (at_first, max, mut low) = (wins_most(1), dial.knob().range.1 as u32, 1);
    while low < max {
        let high = max.min(4 * low);
        if wins_most(high) != at_first {
            return Some(bisect((low, high), usize::MAX, &|value| wins_most(value) == at_first).0.1);
        }
        low = high;
    }
    None
}
