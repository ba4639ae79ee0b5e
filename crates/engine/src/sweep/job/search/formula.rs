//! The sweeps, over every outcome of a formula. They fill the counters that seeds would, scaled to [`GAMES`].

use super::column;
use crate::formula::{Formula, Means};
use crate::solve::{GAMES, Meter, Unsolvable};
use crate::stats::{Moments, Sum};
use crate::sweep::grid::GridSweep;
use crate::sweep::plane::Endings;
use crate::sweep::points::PointSweep;

/// The cells in one unit of a grid. Most formulas are solved in less time than a unit takes to hand out.
pub(crate) const CELLS_PER_UNIT: usize = 8;

/// Says how many solves of the formula the meter's task will make.
pub(crate) fn expect_solves(formula: &Formula, solves: usize, meter: &Meter) {
    meter.expect_steps(solves * (formula.program().turns() as usize + 1));
}

pub(crate) async fn search_point(
    sweep: &PointSweep,
    point: usize,
    meter: &Meter,
    counters: &mut [u64],
) -> Result<(), Unsolvable> {
    let formula = sweep.points[point].as_formula().ok_or(Unsolvable::NoBattle)?;
    expect_solves(formula, 1, meter);
    let means = Means::of(formula, meter).await?;
    sweep.record_exact(point, means.endings(GAMES).into_iter(), |parts| means.sums(GAMES * parts), counters);
    Ok(())
}

/// Solves a unit's cells, from `first` on. `formula` is the grid's.
pub(crate) async fn search_cells(
    grid: &GridSweep,
    formula: &Formula,
    first: usize,
    meter: &Meter,
    counters: &mut [u64],
) -> Result<(), Unsolvable> {
    let (losses, moments) = counters.split_at_mut(grid.cells() * Endings::COUNTERS);
    let cells = first..grid.cells().min(first + CELLS_PER_UNIT);
    expect_solves(formula, cells.len(), meter);
    for cell in cells {
        let system = grid.systems_at(cell).swap_remove(0);
        let means = Means::of(system.as_formula().ok_or(Unsolvable::NoBattle)?, meter).await?;
        // A cell's wins follow from its losses.
        let [_, lost, turn_limit, stopped] = means.endings(GAMES);
        losses.as_chunks_mut::<{ Endings::COUNTERS }>().0[cell] = [0, lost, turn_limit, stopped];
        if let Some(sum) = moments.get_mut(cell * Moments::COUNTERS..).and_then(<[u64]>::first_chunk_mut) {
            Sum(means.sums(GAMES)[column(&system, grid.measure)]).tally(sum);
        }
    }
    Ok(())
}
