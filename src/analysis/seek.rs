//! The nearest settings that meet a target band. Every setting is tried, so nothing is assumed of the win rate's shape.
//!
//! It takes two plans: the search, and then the rerun of what that found on fresh seeds.

use super::intervals::TargetBand;
use super::measure::read_player;
use super::operating_point::SEEDS;
use super::region::config::{BAND_HI, BAND_LO};
use crate::schema::axis::{Axis, AxisKnobs, axis_knobs, check_cells};
use crate::schema::cursor::JsonCursor;
use crate::schema::knob::{ANY_INTEGER, Knob};
use crate::schema::seeds::{self, Seeds};
use crate::schema::spec::Spec;
use crate::schema::uncertainty::Interval;
use crate::schema::{Problem, Result};
use crate::sweep::{Endings, GridSweep, Job, Plan, PointSweep, Sweep};
use serde::Serialize;
use serde_json::{Map, Value};

pub static FREE: [AxisKnobs; 4] =
    [axis_knobs!("free[0]"), axis_knobs!("free[1]"), axis_knobs!("free[2]"), axis_knobs!("free[3]")];
/// The `param` of an entry of `free` that is not in use.
pub const UNUSED: &str = "none";
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &BAND_LO, &BAND_HI, &FREE[0][0], &FREE[0][1], &FREE[0][2], &FREE[0][3], &FREE[1][0], &FREE[1][1], &FREE[1][2],
    &FREE[1][3], &FREE[2][0], &FREE[2][1], &FREE[2][2], &FREE[2][3], &FREE[3][0], &FREE[3][1], &FREE[3][2], &FREE[3][3],
    &SEEDS, &seeds::FRESH, &seeds::FRESH_FROM,
];

const LISTED: usize = 20;
const LEAST_FRESH_SEEDS: usize = 1000;
/// What the search leaves in the config for the rerun: how many cells matched, then the cells to list.
const FOUND: &str = "_found";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    pub params: Map<String, Value>,
    /// In the order of the free dials.
    #[serde(skip)]
    pub values: Vec<u32>,
    pub distance: u32,
    pub win_permille: i64,
    pub interval: Interval,
    pub fresh_win_permille: i64,
    pub fresh_interval: Interval,
    /// Whether it is in the band on the fresh seeds.
    pub holds: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[serde(skip)]
    pub grid: GridSweep,
    pub target: TargetBand,
    pub seeds: usize,
    pub fresh_seeds: usize,
    pub searched: usize,
    pub matches: usize,
    pub solutions: Vec<Solution>,
    /// Where nothing matches: the setting whose win rate is nearest the band.
    pub closest_miss: Option<Solution>,
}

pub enum Stage {
    /// The config to plan next.
    Searched(Value),
    Done(Box<Report>),
}

fn read_axes(spec: &Spec, config: &JsonCursor) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for (item, knobs) in config.get("free")?.items((1, FREE.len()))?.zip(&FREE) {
        if !item.value.is_null() && item.value["param"] != UNUSED {
            let axis = Axis::read(&spec.game, config, knobs)?;
            if axes.iter().any(|known| known.dial == axis.dial) {
                return Err(Problem::Duplicate { value: spec.game.name(axis.dial) }.at(knobs[0].path));
            }
            axes.push(axis);
        }
    }
    if axes.is_empty() {
        return Err(Problem::WrongLength { length: 0, min: 1, max: FREE.len() }.at("free"));
    }
    check_cells(&axes, "free").map(|()| axes)
}

fn distance(grid: &GridSweep, cell: usize) -> u32 {
    (0..grid.sides.len()).map(|side| grid.value_at(cell, side).abs_diff(grid.game.get(grid.sides[side].dial))).sum()
}

/// The number of matches, then the nearest of them; or zero, then the closest miss.
fn shortlist(grid: &GridSweep, cells: &[Endings], band: TargetBand) -> Vec<usize> {
    let gap = |cell: &Endings| (band.band_lo - cell.win_permille()).max(cell.win_permille() - band.band_hi).max(0);
    let least = cells.iter().map(gap).min().unwrap_or(0);
    let (mut nearest, mut matches) = (Vec::<(u32, usize)>::new(), 0);
    for cell in (0..cells.len()).filter(|&cell| gap(&cells[cell]) == least) {
        let entry = (distance(grid, cell), cell);
        nearest.insert(nearest.partition_point(|&known| known < entry), entry);
        nearest.truncate(if least == 0 { LISTED } else { 1 });
        matches += usize::from(least == 0);
    }
    [matches].into_iter().chain(nearest.iter().map(|&(_, cell)| cell)).collect()
}

fn rerun(grid: GridSweep, target: TargetBand, matches: usize, cells: Vec<usize>) -> Result<Plan<Stage>> {
    let points: Vec<_> = cells.iter().map(|&cell| (grid.game_at(cell), grid.players[0].clone())).collect();
    let pools = [grid.seeds.clone(), grid.seeds.others(grid.seeds.count().max(LEAST_FRESH_SEEDS))];
    let sweeps = pools.clone().map(|seeds| PointSweep { points: points.clone(), contrasts: Vec::new(), seeds });
    let grids = pools.map(|seeds| grid.on(seeds));
    let mut job = Job::new(sweeps.iter().cloned().map(Sweep::Points).collect(), SEEDS.path)?;
    // Where cells share their battles, the whole grid can be less work than a few of its cells.
    let whole = Job::new(grids.iter().cloned().map(Sweep::Grid).collect(), SEEDS.path).ok();
    let on_grid = whole.filter(|whole| whole.work() < job.work()).map(|whole| job = whole).is_some();
    Ok(Plan::new(job, None, move |counters| {
        let [given, fresh]: [Vec<Endings>; 2] = [0, 1].map(|pool| {
            let plane = on_grid.then(|| grids[pool].read(counters[pool]));
            let alone = |point| sweeps[pool].read(counters[pool]).at(point).endings;
            (0..cells.len())
                .map(|point| plane.as_ref().map_or_else(|| alone(point), |plane| plane.cells()[cells[point]]))
                .collect()
        });
        let mut solutions = Vec::new();
        for (point, &cell) in cells.iter().enumerate() {
            let (given, fresh) = (given[point], fresh[point]);
            let (mut params, mut values) = (Map::new(), Vec::new());
            for (index, side) in grid.sides.iter().enumerate() {
                values.push(grid.value_at(cell, index));
                params.insert(grid.game.name(side.dial), values[index].into());
            }
            solutions.push(Solution {
                params,
                values,
                distance: distance(&grid, cell),
                win_permille: given.win_permille(),
                interval: given.interval(),
                fresh_win_permille: fresh.win_permille(),
                fresh_interval: fresh.interval(),
                holds: target.holds(fresh.win_permille()),
            });
        }
        let (seeds, fresh_seeds, searched) = (grid.seeds.count(), sweeps[1].seeds.count(), grid.cells());
        let closest_miss = if matches == 0 { solutions.pop() } else { None };
        Stage::Done(Box::new(Report { grid, target, seeds, fresh_seeds, searched, matches, solutions, closest_miss }))
    }))
}

pub fn plan(spec: &Spec, options: &Value) -> Result<Plan<Stage>> {
    let config = JsonCursor::root(options);
    let (axes, target) = (read_axes(spec, &config)?, TargetBand::read(&config)?);
    let grid = GridSweep::new(&spec.game, &axes, &[read_player(spec, &config)?], &Seeds::read_pool(&SEEDS, &config)?);
    if let Some(found) = config.find(FOUND)? {
        let found = found.ints((0, ANY_INTEGER.1), (2, LISTED + 1))?;
        let cells = found[1..].iter().map(|&cell| cell as usize % grid.cells()).collect();
        return rerun(grid, target, found[0] as usize, cells);
    }
    // The rerun's work is refused now, and not after the search.
    rerun(grid.clone(), target, 0, vec![grid.cells() - 1; LISTED.min(grid.cells())])?;
    let mut next = options.clone();
    Ok(Plan::new(Job::new(vec![Sweep::Grid(grid.clone())], SEEDS.path)?, Some(grid.clone()), move |counters| {
        next[FOUND] = shortlist(&grid, grid.read(counters[0]).cells(), target).into();
        Stage::Searched(next)
    }))
}
