//! A map of the cells that an author's engine has answered so far, to show while it runs the rest.

use crate::shared::measure::Measure;
use crate::subject;
use crate::view::Context;
use ashlab_charts::markup::Node;
use ashlab_charts::{Canvas, Key, Plot, Scale, Swatch};
use ashlab_engine::sweep::{GridSweep, Job};
use ashlab_engine::system::Observable;
use ashlab_text::engine as text;

const STRENGTH: f64 = 0.5;
/// A larger plane takes too long to draw again and again.
const MAX_CELLS: usize = 10_000;

/// For each value, the position of the nearest coarse one at or below it.
fn coarse_positions(grid: &GridSweep, side: usize) -> Vec<usize> {
    let side = &grid.sides[side];
    let coarse = side.coarse_values();
    let position =
        |value: &i64| side.index_of(coarse[coarse.partition_point(|known| known <= value).saturating_sub(1)]);
    side.values().iter().map(|value| position(value).unwrap_or(0)).collect()
}

/// `None` unless the job has a plane, and some cell of it is whole. A coarse cell stands in for its finer neighbours.
pub fn draw(job: &Job, cx: &Context, canvas: &Canvas) -> Option<Node> {
    let mut grids = job.external_grids();
    grids.retain(|grid| grid.sides.len() == 2 && grid.cells() <= MAX_CELLS);
    let grid = grids.first()?;
    // A region is one plane on several pools of seeds.
    let pools: Vec<&GridSweep> = grids.iter().filter(|pool| pool.sides == grid.sides).collect();
    let level = |cell| {
        let mut sums = pools.iter().map(|pool| pool.answered_sum(cell));
        let (sum, runs) = sums.try_fold((0, 0), |total, part| part.map(|part| (total.0 + part.0, total.1 + part.1)))?;
        Some((sum / runs) as i64)
    };
    let levels: Vec<Option<i64>> = (0..grid.cells()).map(level).collect();
    let known = || levels.iter().flatten().copied();
    let span = (known().min()?, known().max()?);

    let palette = canvas.palette;
    let color = |level: i64| match grid.measure {
        Observable::Win => palette.rate(level, if level >= 500 { palette.blue } else { palette.ember }, STRENGTH),
        _ => palette.tint(palette.blue, STRENGTH * (level - span.0 + 1) as f64 / (span.1 - span.0 + 1) as f64),
    };
    let label = |side: usize| subject::of(grid.system()).dial_label(cx.lang, grid.sides[side].dial);
    let x = Scale::cells(format!("{} →", label(1)), grid.cols().values().to_vec());
    let y = Scale::cells(format!("↑ {}", label(0)), grid.rows().values().to_vec());
    let ramp = (0..=4).map(|step| color(span.0 + (span.1 - span.0) / 4 * step)).collect();
    let measure = Measure::of(grid);
    let keys = [
        Key(Swatch::Fill(ramp), cx.pair(&measure.title(cx.lang), &measure.band(cx.lang, span.0, span.1))),
        Key(Swatch::Hatch, cx.say(text::NOT_RUN_YET)),
    ];

    let width = grid.cols().values().len();
    let coarse_cols = coarse_positions(grid, 1);
    let shown = |(col, row): (usize, usize)| levels[row * width + col].or(levels[row * width + coarse_cols[col]]);
    let mut plot = Plot::new(canvas, &cx.say(text::SKETCH), x, y, &keys);
    plot.cells(|spot| shown(spot).map_or(palette.paper, color));
    plot.hatch(|(col, row)| levels[row * width + col].is_none());
    Some(plot.with_cells().svg)
}
