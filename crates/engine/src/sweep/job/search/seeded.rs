//! The sweeps on seeds, where a player solves the fight first. Each game takes all of a unit's seeds in turn.

use super::{column, thinks};
use crate::battle::Param;
use crate::player::{Memory, Player};
use crate::solve::{Goal, Optimal, Unsolvable};
use crate::sweep::cost::TRIALS;
use crate::sweep::grid::GridSweep;
use crate::sweep::job::Sweep;
use crate::sweep::plane::Endings;
use crate::sweep::seeds::Seeds;
use crate::sweep::versus::VersusSweep;
use crate::system::{Fight, Observable, Runs, System};
use std::ops::Range;

/// A unit solves its games afresh, which this many seeds repay.
const MAX_SEEDS: usize = 1 << 16;
/// Paired runs are kept until every point has had them.
const MAX_KEPT_RUNS: usize = 1 << 20;
/// About how much is run between two chances to pause.
const BATCH_WORK: u64 = 100_000;

/// How many seeds a unit takes, how many the sweep has, and how many games are solved for each.
fn shape(sweep: &Sweep) -> (usize, usize, usize) {
    let (seeds, systems) = sweep.parts();
    let count = seeds.map_or(1, Seeds::count);
    let lines = |grid: &GridSweep| grid.line_starts().len();
    match sweep {
        Sweep::Grid(grid) => (MAX_SEEDS, count, lines(grid)),
        Sweep::GainMap(map) => (MAX_SEEDS, count, map.cells()),
        Sweep::Versus(sweep) => (MAX_SEEDS, count, sweep.0.iter().map(lines).sum()),
        _ => {
            let per_unit = MAX_SEEDS.min(MAX_KEPT_RUNS / systems.len());
            (per_unit, count, systems.iter().filter(|system| thinks(system)).count())
        }
    }
}

pub(crate) fn units_and_solves(sweep: &Sweep) -> (usize, usize) {
    let (per_unit, seeds, games) = shape(sweep);
    let blocks = seeds.div_ceil(per_unit);
    (if let Sweep::Grid(_) | Sweep::GainMap(_) = sweep { blocks * games } else { blocks }, blocks * games)
}

/// Adds a system's runs on some seeds.
async fn run(system: &System, seeds: &Seeds, positions: Range<usize>, runs: &mut Runs) -> Result<(), Unsolvable> {
    let memory = runs.memory.clone();
    let work = system.work(if positions.len() > 256 { TRIALS } else { 1 });
    let may_pause = system.fight().is_some_and(|fight| fight.player == Player::Optimal);
    let size = if may_pause { 1 } else { (BATCH_WORK / work.max(1)).max(1) as usize };
    let mut batch = Runs { memory: memory.clone(), ..Runs::default() };
    for start in positions.clone().step_by(size) {
        let seeds: Vec<_> = (start..positions.end.min(start + size)).map(|at| seeds.get(at)).collect();
        let battles = || {
            batch.clear();
            system.run(&seeds, &mut batch);
        };
        memory.persist(battles).await?;
        // The planner counts its own steps, since its battles last longer than the trial's.
        memory.meter().charge(if thinks(system) && !may_pause { 0 } else { work * seeds.len() as u64 });
        runs.append(&mut batch);
    }
    Ok(())
}

/// Every system's runs in one cell, a system after another.
async fn run_cell(
    grid: &GridSweep,
    cell: usize,
    positions: &Range<usize>,
    memory: &Memory,
) -> Result<Runs, Unsolvable> {
    let mut runs = Runs { memory: memory.clone(), ..Runs::default() };
    for system in grid.systems_at(cell) {
        run(&system, &grid.seeds, positions.clone(), &mut runs).await?;
    }
    memory.meter().finish_step();
    Ok(runs)
}

/// A line's cells, less those where only wins are counted and the optimal player wins every shuffle.
/// An easy fight is the dearest to play well, since there are so many ways to save a little health in it.
async fn contested(grid: &GridSweep, start: usize, memory: &Memory) -> Result<Vec<usize>, Unsolvable> {
    let mut cells = grid.line(start);
    let game_at = |cell| match &grid.systems_at(cell)[..] {
        [System::Battle(Fight { game, player: Player::Optimal })] if grid.measure == Observable::Win => {
            Some(game.clone())
        }
        _ => None,
    };
    let Some(game) = game_at(start) else { return Ok(cells) };
    let mut solver = Optimal::new(&game, Goal::Wins, memory.meter())?;
    for position in (0..cells.len()).rev() {
        let params = game_at(cells[position]).map_or(game.params, |game| game.params);
        let player_hp = params[Param::PlayerHp];
        let enemy_hp = params[Param::EnemyHp];
        if memory.meter().persist(|| solver.always_wins(player_hp, enemy_hp)).await? {
            return Ok(cells.split_off(position + 1));
        }
    }
    Ok(cells)
}

pub(crate) async fn search(
    sweep: &Sweep,
    unit: usize,
    memory: &Memory,
    counters: &mut [u64],
) -> Result<(), Unsolvable> {
    let (per_unit, seeds, _) = shape(sweep);
    let block = unit % seeds.div_ceil(per_unit);
    let line = unit / seeds.div_ceil(per_unit);
    let positions = block * per_unit..seeds.min((block + 1) * per_unit);
    match sweep {
        Sweep::Grid(grid) => {
            let (losses, moments) = counters.split_at_mut(grid.cells() * Endings::COUNTERS);
            let losses = losses.as_chunks_mut().0;
            let moments = moments.as_chunks_mut().0;
            let cells = contested(grid, grid.line_starts()[line], memory).await?;
            memory.meter().expect_steps(cells.len());
            for cell in cells {
                let runs = run_cell(grid, cell, &positions, memory).await?;
                grid.tally(&runs, column(grid.system(), grid.measure), &mut losses[cell], moments.get_mut(cell));
            }
        }
        Sweep::Points(sweep) => {
            let mut results = Vec::new();
            memory.meter().expect_steps(sweep.points.len());
            for system in &sweep.points {
                let mut runs = Runs { memory: memory.clone(), ..Runs::default() };
                run(system, &sweep.seeds, positions.clone(), &mut runs).await?;
                results.push(runs);
                memory.forget_solutions();
                memory.meter().finish_step();
            }
            sweep.tally(&results, counters);
        }
        Sweep::Versus(sweep) => versus(sweep, positions, memory, counters).await?,
        _ => {
            // Any other sweep runs a seed at a time, into counters that a pause can throw away.
            let mut scratch = counters.to_vec();
            memory.meter().expect_steps(positions.len());
            for position in positions.map(|position| line as u64 * seeds as u64 + position as u64) {
                let battles = || {
                    scratch.copy_from_slice(counters);
                    sweep.run(position..position + 1, &mut scratch, memory);
                };
                memory.persist(battles).await?;
                counters.copy_from_slice(&scratch);
                memory.meter().charge(100 + counters.len() as u64 / 4);
                memory.meter().finish_step();
            }
        }
    }
    Ok(())
}

async fn versus(
    sweep: &VersusSweep,
    positions: Range<usize>,
    memory: &Memory,
    counters: &mut [u64],
) -> Result<(), Unsolvable> {
    let mut sums = vec![[0; 2]; positions.len()];
    memory.meter().expect_steps(sweep.0.iter().map(GridSweep::cells).sum());
    for (side, grid) in sweep.0.iter().enumerate() {
        let column = column(grid.system(), grid.measure);
        let width = grid.system().observables().len();
        for start in grid.line_starts() {
            let cells = contested(grid, start, memory).await?;
            let sure_wins = (grid.line(start).len() - cells.len()) as i128;
            sums.iter_mut().for_each(|sums| sums[side] += sure_wins * i128::from(Observable::WON));
            for cell in cells {
                let runs = run_cell(grid, cell, &positions, memory).await?;
                for (at, values) in (0..positions.len()).cycle().zip(runs.values.chunks(width)) {
                    sums[at][side] += i128::from(values[column]);
                }
            }
            memory.forget_solutions();
        }
    }
    sums.into_iter().for_each(|sums| sweep.tally(sums, counters));
    Ok(())
}
