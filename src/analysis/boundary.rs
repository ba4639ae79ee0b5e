//! A quick search for where a system turns from won to lost, to know where to look. The labs then look exactly.

use super::scanner::bisect;
use ashlab_engine::system::{Dial, System};

const SEEDS: u32 = 32;

/// The first value of a dial at which the side that wins most runs changes. The systems take the seeds in turn.
pub fn find(systems: &[System], dial: Dial) -> Option<i64> {
    let wins_most = |value: i64| {
        let systems: Vec<System> = systems.iter().map(|system| system.with(dial, value)).collect();
        let won = (0..SEEDS).zip(systems.iter().cycle()).filter(|(seed, system)| system.wins(*seed));
        2 * won.count() >= SEEDS as usize
    };
    // A battle with no health or no cards is decided before it starts, which is no boundary.
    let (min, max) = systems.first()?.range(dial);
    let first = if min == 0 { max.min(1) } else { min };
    let (at_first, mut low) = (wins_most(first), first);
    while low < max {
        let high = max.min(first - 1 + 4 * (low - first + 1));
        if wins_most(high) != at_first {
            return Some(bisect((low, high), usize::MAX, &|value| wins_most(value) == at_first).0.1);
        }
        low = high;
    }
    None
}
