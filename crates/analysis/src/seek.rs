//! The nearest settings that meet a target band. Every setting is tried, so nothing is assumed of the win rate's shape.
//!
//! It takes two stages: the search, and then the rerun of what that found on fresh seeds. A third measures the spec's own
//! setting, where that lies outside the search.

use super::intervals::{BAND_HI, BAND_LO, TargetBand};
use super::level;
use super::plan::{Plan, Progress, admit, check_work};
use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::{GridSweep, Job, Plane, Side, Sweep};
use ashlab_engine::system::System;
use ashlab_schema::axis::{Axis, AxisKnobs, check_cells};
use ashlab_schema::axis_knobs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::seeds::{self, Pool, SEEDS};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Problem, Result, limits};
use serde::Serialize;
use std::collections::BTreeMap;

pub static FREE: [AxisKnobs; 4] =
    [axis_knobs!("free[0]"), axis_knobs!("free[1]"), axis_knobs!("free[2]"), axis_knobs!("free[3]")];
/// The `param` of an entry of `free` that is not in use.
pub const UNUSED: &str = "none";
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &BAND_LO, &BAND_HI, &FREE[0].param, &FREE[0].from, &FREE[0].to, &FREE[0].step, &FREE[1].param, &FREE[1].from, &FREE[1].to,
    &FREE[1].step, &FREE[2].param, &FREE[2].from, &FREE[2].to, &FREE[2].step, &FREE[3].param, &FREE[3].from, &FREE[3].to, &FREE[3].step,
    &SEEDS, &seeds::FRESH, &seeds::FRESH_FROM, &level::OBSERVABLE,
];

const LISTED: usize = 20;
const LEAST_FRESH_SEEDS: usize = 1000;
const PATH: &str = "free";

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    pub(crate) params: BTreeMap<String, i64>,
    /// In the order of the free dials.
    #[serde(skip)]
    pub values: Vec<i64>,
    pub distance: u64,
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
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    #[serde(skip)]
    pub grid: GridSweep,
    pub target: TargetBand,
    pub(crate) seeds: usize,
    pub fresh_seeds: usize,
    pub searched: usize,
    /// The level of the spec as it stands. `None` if it could not be measured.
    pub current_win_permille: Option<i64>,
    pub matches: usize,
    pub solutions: Vec<Solution>,
    /// Where nothing matches: the setting whose win rate is nearest the band.
    pub closest_miss: Option<Solution>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

fn read_axes(system: &System, config: &JsonCursor) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for (item, knobs) in config.get(PATH)?.items((1, FREE.len()))?.zip(&FREE) {
        if !item.value.is_null() && item.value["param"] != UNUSED {
            let axis = Axis::read(system, config, knobs)?;
            if axes.iter().any(|known| known.dial == axis.dial) {
                return Err(Problem::Duplicate { value: system.name(axis.dial) }.at(knobs.param.path));
            }
            axes.push(axis);
        }
    }
    if axes.is_empty() {
        return Err(Problem::WrongLength { length: 0, min: 1, max: FREE.len() }.at(PATH));
    }
    check_cells(&axes, PATH).map(|()| axes)
}

fn distance(grid: &GridSweep, cell: usize) -> u64 {
    let sides = grid.sides.iter().enumerate();
    sides.map(|(index, side)| grid.value_at(cell, index).abs_diff(grid.system().get(side.dial))).sum()
}

/// An axis's values, and the spec's own if the step passes over it.
fn side_through(system: &System, axis: Axis) -> Side {
    let own = Some(system.get(axis.dial)).filter(|own| (axis.from()..=axis.to()).contains(own));
    Side::new(axis.dial, axis.values().chain(own))
}

/// The cell of the spec's own setting, if the grid has it.
fn own_cell(grid: &GridSweep) -> Option<usize> {
    let place = |cell, side: &Side| Some(cell * side.values().len() + side.index_of(grid.system().get(side.dial))?);
    grid.sides.iter().try_fold(0, place)
}

fn level_at(grid: &GridSweep, plane: &Plane, cell: usize) -> Option<i64> {
    let is_measured = level::is_measured(grid.system(), grid.measure, plane.cells()[cell]);
    is_measured.then(|| plane.level(cell / plane.cols(), cell % plane.cols()))
}

/// What the search found.
struct Shortlist {
    matches: usize,
    /// The nearest matches; with none, the closest miss.
    cells: Vec<usize>,
}

impl Shortlist {
    fn new(grid: &GridSweep, plane: &Plane, band: TargetBand) -> Shortlist {
        let gap =
            |cell| level_at(grid, plane, cell).map_or(i64::MAX, |at| (band.band_lo - at).max(at - band.band_hi).max(0));
        let gaps: Vec<i64> = (0..grid.cells()).map(gap).collect();
        let least = gaps.iter().copied().min().unwrap_or(0);
        let mut cells: Vec<usize> = (0..gaps.len()).filter(|&cell| gaps[cell] == least).collect();
        let (matches, listed) = if least == 0 { (cells.len(), LISTED) } else { (0, 1) };
        cells.sort_by_cached_key(|&cell| distance(grid, cell));
        cells.truncate(listed);
        Shortlist { matches, cells }
    }
}

/// The sweeps that measure some cells of a grid: one for each cell, or the whole grid where that is less work.
struct Rerun {
    grids: Vec<GridSweep>,
    /// For each of the cells, its grid and its place there.
    places: Vec<(usize, usize)>,
    job: Job,
}

impl Rerun {
    fn new(grid: &GridSweep, cells: &[usize]) -> Rerun {
        let alone = |&cell: &usize| {
            let side = |(index, side): (usize, &Side)| Side::new(side.dial, [grid.value_at(cell, index)]);
            GridSweep { sides: grid.sides.iter().enumerate().map(side).collect(), ..grid.clone() }
        };
        let of = |grids: Vec<GridSweep>, places| Rerun {
            job: grids.iter().cloned().map(Sweep::Grid).collect(),
            grids,
            places,
        };
        let apart = of(cells.iter().map(alone).collect(), (0..cells.len()).map(|index| (index, 0)).collect());
        let whole = of(vec![grid.clone()], cells.iter().map(|&cell| (0, cell)).collect());
        if whole.job.work() < apart.job.work() { whole } else { apart }
    }

    fn read(&self, counters: &[&[u64]]) -> Vec<(i64, Interval)> {
        let planes: Vec<Plane> = self.grids.iter().zip(counters).map(|(grid, counters)| grid.read(counters)).collect();
        self.places.iter().map(|&(grid, cell)| measured(&planes[grid], cell)).collect()
    }
}

/// A cell's level, and the interval of that.
fn measured(plane: &Plane, cell: usize) -> (i64, Interval) {
    let row = cell / plane.cols();
    let col = cell % plane.cols();
    (plane.level(row, col), plane.interval(row, col))
}

fn second_stage(grid: GridSweep, plane: Plane, target: TargetBand) -> Plan<Report> {
    let Shortlist { matches, cells } = Shortlist::new(&grid, &plane, target);
    let seeds = grid.seeds.count();
    let fresh_seeds = grid.seeds.count().max(LEAST_FRESH_SEEDS);
    // No seeds can add to what all shuffles have said.
    let rerun = (!plane.is_exact()).then(|| Rerun::new(&grid.on(grid.seeds.others(fresh_seeds)), &cells));
    Plan::new(rerun.as_ref().map(|rerun| rerun.job.clone()).unwrap_or_default(), None, move |counters| {
        let solution = |(&cell, (fresh_win_permille, fresh_interval))| {
            let (win_permille, interval) = measured(&plane, cell);
            let values: Vec<i64> = (0..grid.sides.len()).map(|side| grid.value_at(cell, side)).collect();
            let params = grid.sides.iter().zip(&values).map(|(side, &value)| (grid.system().name(side.dial), value));
            Solution {
                params: params.collect(),
                values,
                distance: distance(&grid, cell),
                win_permille,
                interval,
                fresh_win_permille,
                fresh_interval,
                holds: target.holds(fresh_win_permille) && level_at(&grid, &plane, cell).is_some(),
            }
        };
        let as_found = || cells.iter().map(|&cell| measured(&plane, cell)).collect();
        let fresh = rerun.map_or_else(as_found, |rerun| rerun.read(counters));
        let mut solutions: Vec<Solution> = cells.iter().zip(fresh).map(solution).collect();
        let closest_miss = if matches == 0 { solutions.pop() } else { None };
        let exact = plane.is_exact();
        let searched = grid.cells();
        let notices = level::notices_of_plane(grid.system(), &plane);
        let current_win_permille = own_cell(&grid).and_then(|cell| level_at(&grid, &plane, cell));
        Report {
            current_win_permille,
            exact,
            notices,
            searched,
            grid,
            target,
            seeds,
            fresh_seeds,
            matches,
            solutions,
            closest_miss,
        }
    })
}

fn measure_own_setting(report: Report, pool: &Pool) -> Plan<Report> {
    let own = GridSweep { sides: Vec::new(), ..report.grid.clone() };
    let job = admit([Sweep::Grid(own.clone())], pool, PATH);
    let plan = job.map(|job| Plan::new(job, None, move |counters| level_at(&own, &own.read(counters[0]), 0)));
    Plan::attempt(plan).map(move |level| Report { current_win_permille: level.ok().flatten(), ..report })
}

/// Refuses the rerun's work now, and not after the search.
fn check_both_stages(grid: &GridSweep, search: &Job, pool: &Pool) -> Result<()> {
    let seeds = pool.seeds.count() as u64;
    let listed = LISTED.min(grid.cells());
    let typical: Vec<usize> = (0..listed).map(|index| index * grid.cells() / listed).collect();
    let [per_search, per_rerun] =
        [search.work(), Rerun::new(grid, &typical).job.work()].map(|work| (work / seeds).max(1));
    let least_rerun = per_rerun.saturating_mul(LEAST_FRESH_SEEDS as u64);
    let most_seeds = if least_rerun > limits::WORK { 0 } else { limits::WORK / per_search };
    check_work(pool, most_seeds, per_search.max(least_rerun), PATH)
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, options: impl Into<JsonCursor<'a>>) -> Result<Plan<Report>> {
    let spec: SystemSpec = spec.into();
    let config = options.into();
    let axes = read_axes(&spec.system, &config)?;
    let measure = level::read_measure(&spec.system, &config)?;
    let target = TargetBand::read(measure, &config)?;
    let system = spec.with_script_of(&config)?.system;
    let pool = Pool::read(&SEEDS, &config)?;
    let sides = axes.into_iter().map(|axis| side_through(&system, axis)).collect();
    let grid = GridSweep::new(vec![system], sides, pool.seeds.clone()).measuring(measure);
    let mut search = Job::from_iter([Sweep::Grid(grid.clone())]);
    if search.searches() {
        // Its rerun solves only a few fights, and stops by itself if that is too much.
        search = admit([Sweep::Grid(grid.clone())], &pool, PATH)?;
    } else {
        check_both_stages(&grid, &search, &pool)?;
    }
    let holds_own = own_cell(&grid).is_some();
    let found = Plan::staged(search, Some(grid.clone()), move |counters| {
        let plane = grid.read(counters[0]);
        Progress::Next(Box::new(second_stage(grid, plane, target)))
    });
    Ok(if holds_own { found } else { found.then(move |report| measure_own_setting(report, &pool)) })
}
