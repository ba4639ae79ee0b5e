//! A quick search for where a system turns from won to lost, to know where to look. The labs then look exactly.

use super::plan::Plan;
use ashlab_engine::sweep::{GridSweep, Seeds, Side, Sweep};
use ashlab_engine::system::{Dial, System};

const SEEDS: Seeds = Seeds::Run { from: 0, count: 32 };
/// Each stage cuts the gap that holds the boundary into this many parts.
const PARTS: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boundary {
    /// The first value on its upper side.
    pub at: i64,
    /// Whether most runs are won below it.
    pub wins_below: bool,
}

/// Where the side that wins most runs first changes, along a dial.
pub fn plan(systems: Vec<System>, dial: Dial) -> Plan<Option<Boundary>> {
    let Some((min, max)) = systems.first().map(|system| system.range(dial)) else { return Plan::ready(None) };
    // A battle with no health or no cards is decided before it starts, which is no boundary.
    let first = if min == 0 { max.min(1) } else { min };
    let wider = |&value: &i64| (value < max).then(|| max.min(first - 1 + 4 * (value - first + 1)));
    narrow(systems, dial, std::iter::successors(Some(first), wider).collect())
}

/// `values` ascend.
fn narrow(systems: Vec<System>, dial: Dial, values: Vec<i64>) -> Plan<Option<Boundary>> {
    let sweep = GridSweep::new(systems, vec![Side::new(dial, values)], SEEDS);
    let job = [Sweep::Grid(sweep.clone())].into_iter().collect();
    Plan::new(job, None, move |counters| (sweep.read(counters[0]), sweep)).then(move |(plane, sweep)| {
        let wins_most: Vec<bool> = plane.cells().iter().map(|cell| 2 * cell.won >= cell.games()).collect();
        let Some(turn) = wins_most.iter().position(|&wins| wins != wins_most[0]) else { return Plan::ready(None) };
        let low = sweep.cols().values()[turn - 1];
        let high = sweep.cols().values()[turn];
        if high - low == 1 {
            return Plan::ready(Some(Boundary { at: high, wins_below: wins_most[0] }));
        }
        narrow(sweep.systems, dial, (0..=PARTS).map(|part| low + (high - low) * part / PARTS).collect())
    })
}
