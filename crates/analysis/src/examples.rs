//! The first win and the first loss among a cell's runs. A rare one can take a million runs to find.

use super::battle_log;
use super::plan::Plan;
use ashlab_engine::chance::Seed;
use ashlab_engine::player::Replay;
use ashlab_engine::sweep::{Endings, GridSweep, Seeds, Sweep};
use std::ops::Range;

/// Each stage of the search cuts its seeds into this many blocks.
const BLOCKS: usize = 16;
/// Where examples of all shuffles are looked for. A rare ending may have none.
const EXAMPLE_SEEDS: Seeds = Seeds::Run { from: 1, count: 4000 };

/// One cell of a measured grid.
#[derive(Clone, PartialEq)]
pub struct Cell {
    /// With no sides: its systems stand at the cell's values.
    pub runs: GridSweep,
    pub endings: Endings,
}

pub struct Example {
    pub seed: Seed,
    /// `None` for a system that is not one battle.
    pub replay: Option<Replay>,
}

pub struct Examples {
    pub cell: Cell,
    pub win: Option<Example>,
    pub loss: Option<Example>,
}

fn holds(endings: Endings, won: bool) -> bool {
    if won { endings.won > 0 } else { endings.won < endings.games() }
}

/// The position of the first of some sweeps that holds a win, or a loss.
fn first_holding(sweeps: Vec<GridSweep>, won: bool) -> Plan<Option<usize>> {
    Plan::new(sweeps.iter().cloned().map(Sweep::Grid).collect(), None, move |counters| {
        sweeps.iter().zip(counters).position(|(sweep, counters)| holds(sweep.read(counters).total(), won))
    })
}

/// Looks among the seeds at `positions`, and failing that among ever more of those that follow.
fn search(runs: GridSweep, won: bool, positions: Range<usize>) -> Plan<Option<Example>> {
    let positions = positions.start..positions.end.min(runs.seeds.count());
    if positions.is_empty() {
        return Plan::ready(None);
    }
    let size = positions.len().div_ceil(BLOCKS);
    let blocks: Vec<_> = positions.clone().step_by(size).map(|start| start..positions.end.min(start + size)).collect();
    let sweeps = blocks.iter().map(|block| runs.on(runs.seeds.slice(block.clone()))).collect();
    first_holding(sweeps, won).then(move |found| match found.map(|at| blocks[at].clone()) {
        Some(block) if block.len() == 1 => on_seed(runs.on(runs.seeds.slice(block)), won),
        Some(block) => search(runs, won, block),
        None => search(runs, won, positions.end..positions.end + BLOCKS * positions.len()),
    })
}

/// The run of the first system that ends so on the sweep's one seed.
fn on_seed(runs: GridSweep, won: bool) -> Plan<Option<Example>> {
    let alone = runs.systems.iter().map(|system| GridSweep { systems: vec![system.clone()], ..runs.clone() });
    first_holding(alone.collect(), won).then(move |found| {
        let seed = runs.seeds.get(0);
        match found.map(|at| runs.systems[at].as_battle()) {
            Some(Some(fight)) => {
                battle_log::plan(fight.clone(), seed).map(move |replay| Some(Example { seed, replay: Some(replay) }))
            }
            Some(None) => Plan::ready(Some(Example { seed, replay: None })),
            None => Plan::ready(None),
        }
    })
}

pub fn plan(cell: Cell) -> Plan<Examples> {
    let find = |cell: &Cell, won| {
        let runs = if cell.runs.seeds.is_all() { cell.runs.on(EXAMPLE_SEEDS) } else { cell.runs.clone() };
        let found = search(runs, won, 0..if holds(cell.endings, won) { BLOCKS } else { 0 });
        Plan::attempt(Ok(found)).map(|found| found.unwrap_or_default())
    };
    find(&cell, true).then(move |win| find(&cell, false).map(|loss| Examples { cell, win, loss }))
}
