//! 6.3: the phase boundary along a few slices, what finding it costs, and how the coarse step changes that.

use super::scanner::{self, FullPoint, Miss, ScanPoint, Slice};
use crate::schema::axis::{self, Axis, AxisKnobs, check_cells, check_count};
use crate::schema::cursor::JsonCursor;
use crate::schema::game::Game;
use crate::schema::knob::{Knob, NUMBER, PERMILLE, Shape};
use crate::schema::seeds::{self, Seeds};
use crate::schema::spec::Spec;
use crate::schema::{Notice, Result, limits};
use crate::sweep::{Endings, GridSweep, Job, Plan, Plane, Sweep};
use serde::Serialize;
use serde_json::Value;

const COUNT: (i64, i64) = (0, limits::SAFE_INTEGER);

pub static SWEPT: AxisKnobs = [
    Knob::new("boundary.swept", Shape::Name),
    Knob::int("boundary.from", NUMBER),
    Knob::int("boundary.to", NUMBER),
    Knob::int("boundary.coarseStep", axis::STEP).slider(1, 40),
];
/// The other side of the plane. The book has no key for its step, which is always 1.
pub static FIXED: AxisKnobs = [
    Knob::new("boundary.fixedParam", Shape::Name),
    Knob::int("boundary.full2dColFrom", NUMBER),
    Knob::int("boundary.full2dColTo", NUMBER),
    Knob::int("boundary.full2dColStep", (1, 1)).or(1),
];
pub const FIXED_VALUES: Knob = Knob::ints("boundary.fixedValues", NUMBER, (1, 256));
pub const SEED_POOL: Knob = Knob::new("seedPool", Shape::Seeds);
pub const SEEDS_PER_CELL: Knob = Knob::int("cellsPerScan", (1, limits::SEEDS as i64)).slider(1, 64);
pub const CROSS: Knob = Knob::int("bisect.crossPermille", PERMILLE);
pub const MAX_ROUNDS: Knob = Knob::int("bisect.maxRounds", NUMBER).slider(0, 10);
pub const MAX_CELLS: Knob = Knob::int("budget.maxCells", COUNT).slider(0, 400);
pub const MAX_RUNS: Knob = Knob::int("budget.maxRuns", COUNT).slider(0, 100_000);
pub const STEP_CANDIDATES: Knob = Knob::ints("robustness.coarseStepCandidates", axis::STEP, (0, 64));
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &SWEPT[0], &SWEPT[1], &SWEPT[2], &SWEPT[3], &FIXED[0], &FIXED_VALUES, &FIXED[1], &FIXED[2], &SEED_POOL,
    &SEEDS_PER_CELL, &seeds::FRESH, &seeds::FRESH_FROM, &CROSS, &MAX_ROUNDS, &MAX_CELLS, &MAX_RUNS, &STEP_CANDIDATES,
];

pub struct Config {
    /// Its step is the coarse step.
    pub swept: Axis,
    pub fixed: Axis,
    pub fixed_values: Vec<u32>,
    pub cross: i64,
    max_rounds: usize,
    budget: Budget,
    step_candidates: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Budget {
    pub max_cells: u64,
    pub max_runs: u64,
}

/// The counters are what the book's method would cost, not what was executed here.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub swept: String,
    pub fixed_param: String,
    pub seeds: u64,
    /// What the scanner found on each slice.
    pub critical: Vec<Option<u32>>,
    pub scan_points: Vec<ScanPoint>,
    pub full_points: Vec<FullPoint>,
    /// The win rates along each of `full_points`.
    pub slices: Vec<Slice>,
    pub agree: bool,
    pub scan_cells: u64,
    pub scan_runs: u64,
    pub full_cells: u64,
    pub full_runs: u64,
    pub run_ratio_permille: u64,
    /// Negative where the scanner costs more than the full slices.
    pub saved_permille: i64,
    pub full2d_cells: u64,
    pub full2d_runs: u64,
    pub budget: Budget,
    pub need_sampling: bool,
    pub over_budget: bool,
    pub endings: Endings,
    pub robustness: StepReport,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    pub rows: Vec<StepRow>,
    pub max_cells: u64,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepRow {
    pub coarse_step: u32,
    pub cells: u64,
    pub found: usize,
    pub critical: Vec<Option<u32>>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Warning {
    StepTooFine {
        coarse_step: u32,
        cells: u64,
        max_cells: u64,
    },
    /// The step skips crossings that the full grid finds.
    StepTooCoarse {
        coarse_step: u32,
        missed: usize,
        slices: usize,
    },
    RoundsTooFew {
        coarse_step: u32,
        missed: usize,
        max_rounds: usize,
    },
    /// No step could help: these slices never fall through the level within the range.
    NoCrossingInRange {
        count: usize,
        fixed_values: Vec<u32>,
    },
}

/// The report, with the plane that it was read from: a row per fixed value, a column per swept value.
pub struct Scan {
    pub config: Config,
    pub sweep: GridSweep,
    pub plane: Plane,
    pub report: Report,
}

impl Config {
    fn read(game: &Game, config: &JsonCursor) -> Result<Config> {
        let (swept, fixed) = Axis::read_pair(game, config, &SWEPT, &FIXED)?;
        let fixed_values = fixed.dial.bound(&FIXED_VALUES).read_ints(config)?;
        Ok(Config {
            swept,
            fixed,
            fixed_values: fixed_values.into_iter().map(|value| value as u32).collect(),
            cross: CROSS.read_int(config)?,
            max_rounds: MAX_ROUNDS.read_int(config)? as usize,
            budget: Budget {
                max_cells: MAX_CELLS.read_int(config)? as u64,
                max_runs: MAX_RUNS.read_int(config)? as u64,
            },
            step_candidates: STEP_CANDIDATES.read_optional_ints(config)?,
        })
    }

    fn scan_all(&self, truths: &[FullPoint], axis: Axis, above: &dyn Fn(u32, u32) -> bool) -> Vec<ScanPoint> {
        truths.iter().map(|truth| scanner::scan(truth, axis, self.max_rounds, &|at| above(truth.fixed, at))).collect()
    }

    fn step_report(&self, truths: &[FullPoint], above: &dyn Fn(u32, u32) -> bool) -> StepReport {
        let (mut rows, mut warnings, max_cells) = (Vec::new(), Vec::new(), self.budget.max_cells);
        let flat: Vec<u32> = truths.iter().filter(|truth| truth.critical.is_none()).map(|truth| truth.fixed).collect();
        if !flat.is_empty() {
            warnings.push(Warning::NoCrossingInRange { count: flat.len(), fixed_values: flat });
        }
        for coarse_step in self.step_candidates.iter().map(|&step| step as u32) {
            let points = self.scan_all(truths, self.swept.with_step(coarse_step), above);
            let misses = |kind| points.iter().filter(|point| point.miss == Some(kind)).count();
            let (skipped, unfinished) = (misses(Miss::Tail) + misses(Miss::SteppedOver), misses(Miss::RoundsOut));
            let cells = total_cells(points.iter());
            if skipped > 0 {
                warnings.push(Warning::StepTooCoarse { coarse_step, missed: skipped, slices: points.len() });
            }
            if unfinished > 0 {
                warnings.push(Warning::RoundsTooFew { coarse_step, missed: unfinished, max_rounds: self.max_rounds });
            }
            if cells > max_cells {
                warnings.push(Warning::StepTooFine { coarse_step, cells, max_cells });
            }
            let critical: Vec<_> = points.iter().map(|point| point.critical).collect();
            rows.push(StepRow { coarse_step, cells, found: critical.iter().flatten().count(), critical });
        }
        StepReport { rows, max_cells, warnings }
    }

    fn report(&self, sweep: &GridSweep, plane: &Plane, notices: Vec<Notice>) -> Report {
        let above = |fixed, swept: u32| {
            let (row, col) = (sweep.rows().index_of(fixed).unwrap_or(0), (swept - self.swept.from()) as usize);
            plane.at(row, col).win_permille() >= self.cross
        };
        let slice = |&fixed: &u32| {
            Slice::new(sweep.cols().values(), plane, sweep.rows().index_of(fixed).unwrap_or(0), self.cross)
        };
        let exact = |&fixed: &u32| scanner::full_grid(fixed, self.swept, &|at| above(fixed, at));
        let full_points: Vec<FullPoint> = self.fixed_values.iter().map(exact).collect();
        let scan_points = self.scan_all(&full_points, self.swept, &above);
        let (seeds, length) = (sweep.seeds.count() as u64, sweep.cols().values().len() as u64);
        // The book's cache runs a repeated slice only once.
        let distinct =
            scan_points.iter().enumerate().filter(|(at, point)| !self.fixed_values[..*at].contains(&point.fixed));
        let scan_runs = total_cells(distinct.map(|(_, point)| point)) * seeds;
        let scan_cells = total_cells(scan_points.iter());
        let (full_cells, full2d_cells) = (length * full_points.len() as u64, length * self.fixed.count() as u64);
        Report {
            swept: sweep.game.name(self.swept.dial),
            fixed_param: sweep.game.name(self.fixed.dial),
            seeds,
            slices: self.fixed_values.iter().map(slice).collect(),
            agree: scan_points.iter().all(|point| point.miss.is_none()),
            scan_cells,
            scan_runs,
            full_cells,
            full_runs: full_cells * seeds,
            run_ratio_permille: 1000 * scan_runs / (full_cells * seeds),
            saved_permille: 1000 - (1000 * scan_runs / (full_cells * seeds)) as i64,
            full2d_cells,
            full2d_runs: full2d_cells * seeds,
            budget: self.budget,
            need_sampling: full2d_cells * seeds > self.budget.max_runs,
            over_budget: scan_cells > self.budget.max_cells || scan_runs > self.budget.max_runs,
            endings: plane.total(),
            robustness: self.step_report(&full_points, &above),
            critical: scan_points.iter().map(|point| point.critical).collect(),
            scan_points,
            full_points,
            notices,
        }
    }
}

fn total_cells<'a>(points: impl Iterator<Item = &'a ScanPoint>) -> u64 {
    points.map(|point| point.cells() as u64).sum()
}

pub fn read_seeds(config: &JsonCursor) -> Result<(Seeds, Vec<Notice>)> {
    let (pool, asked) = (Seeds::read(&config.get(SEED_POOL.path)?)?, SEEDS_PER_CELL.read_int(config)? as usize);
    if let Some(fresh) = Seeds::read_fresh(config)? {
        return Ok((fresh, Vec::new()));
    }
    let used = asked.min(pool.count());
    Ok((pool.slice(0..used), (used < asked).then_some(Notice::SeedsCapped { asked, used }).into_iter().collect()))
}

pub fn plan(spec: &Spec, config: &Value) -> Result<Plan<Scan>> {
    let doc = JsonCursor::root(config);
    let (config, (seeds, notices)) = (Config::read(&spec.game, &doc)?, read_seeds(&doc)?);
    let swept = config.swept.with_step(1);
    check_cells(&[config.fixed, swept], "boundary")?;
    let mut sweep = GridSweep::new(&spec.game, &[config.fixed, swept], std::slice::from_ref(&spec.player), &seeds);
    config.fixed_values.iter().for_each(|&value| sweep.sides[0].include(value));
    let rows = sweep.rows().values().len().max(config.fixed_values.len());
    check_count((rows * swept.count()) as u64, limits::CELLS, "boundary")?;
    Ok(Plan::new(
        Job::new(vec![Sweep::Grid(sweep.clone())], SEEDS_PER_CELL.path)?,
        Some(sweep.clone()),
        move |counters| {
            let plane = sweep.read(counters[0]);
            Scan { report: config.report(&sweep, &plane, notices), config, sweep, plane }
        },
    ))
}
