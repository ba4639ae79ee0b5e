//! 6.3: the phase boundary along a few slices, what finding it costs, and how the coarse step changes that.

use super::follow_up::Later;
use super::level;
use super::plan::{Plan, admit};
use super::scanner::{self, FullPoint, Miss, ScanPoint, Slice};
use super::skill::{self, Boundaries, Entry};
use ashlab_engine::sweep::{Endings, GridSweep, Plane, Side, Sweep};
use ashlab_engine::system::{Observable, System};
use ashlab_schema::axis::{self, Axis, AxisKnobs, check_cells, check_count};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, NUMBER, PERMILLE, Shape};
use ashlab_schema::seeds::{self, Pool};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result, dial, limits};
use serde::Serialize;

pub use ashlab_schema::seeds::{SEED_POOL, SEEDS_PER_CELL};

const COUNT: (i64, i64) = (0, limits::SAFE_INTEGER);

pub static SWEPT: AxisKnobs = AxisKnobs {
    param: Knob::new("boundary.swept", Shape::Name),
    from: Knob::int("boundary.from", NUMBER),
    to: Knob::int("boundary.to", NUMBER),
    step: Knob::int("boundary.coarseStep", axis::STEP).slider(1, 40),
};
/// The other side of the plane. The book has no key for its step, which is always 1.
pub static FIXED: AxisKnobs = AxisKnobs {
    param: Knob::new("boundary.fixedParam", Shape::Name),
    from: Knob::int("boundary.full2dColFrom", NUMBER),
    to: Knob::int("boundary.full2dColTo", NUMBER),
    step: Knob::int("boundary.full2dColStep", (1, 1)).or(1),
};
pub const FIXED_VALUES: Knob = Knob::ints("boundary.fixedValues", NUMBER, (1, 256));
pub const CROSS: Knob = Knob::int("bisect.crossPermille", PERMILLE);
pub const MAX_ROUNDS: Knob = Knob::int("bisect.maxRounds", NUMBER).slider(0, 10);
pub const MAX_CELLS: Knob = Knob::int("budget.maxCells", COUNT).slider(0, 400);
pub const MAX_RUNS: Knob = Knob::int("budget.maxRuns", COUNT).slider(0, 100_000);
pub const STEP_CANDIDATES: Knob = Knob::ints("robustness.coarseStepCandidates", axis::STEP, (0, 64));
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &SWEPT.param, &SWEPT.from, &SWEPT.to, &SWEPT.step, &FIXED.param, &FIXED_VALUES, &FIXED.from, &FIXED.to, &SEED_POOL,
    &SEEDS_PER_CELL, &seeds::FRESH, &seeds::FRESH_FROM, &CROSS, &MAX_ROUNDS, &MAX_CELLS, &MAX_RUNS, &STEP_CANDIDATES,
    &level::OBSERVABLE, &skill::PLAYERS,
];

pub struct Config {
    /// Its step is the coarse step.
    pub swept: Axis,
    pub(crate) fixed: Axis,
    pub fixed_values: Vec<i64>,
    pub(crate) measure: Observable,
    pub cross: i64,
    max_rounds: usize,
    seeds_per_cell: u64,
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
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) exact: bool,
    pub swept: String,
    pub fixed_param: String,
    pub(crate) seeds: u64,
    /// What the scanner found on each slice.
    pub(crate) critical: Vec<Option<i64>>,
    pub scan_points: Vec<ScanPoint>,
    pub full_points: Vec<FullPoint>,
    /// The win rates along each of `full_points`.
    pub slices: Vec<Slice>,
    pub agree: bool,
    pub scan_cells: u64,
    pub scan_runs: u64,
    pub full_cells: u64,
    pub full_runs: u64,
    pub(crate) run_ratio_permille: u64,
    /// Negative where the scanner costs more than the full slices.
    pub(crate) saved_permille: i64,
    pub full2d_cells: u64,
    pub full2d_runs: u64,
    pub budget: Budget,
    pub need_sampling: bool,
    pub over_budget: bool,
    pub(crate) endings: Endings,
    pub robustness: StepReport,
    pub notices: Vec<Notice>,
    /// With other `players`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boundaries: Option<Later<Boundaries>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepReport {
    pub rows: Vec<StepRow>,
    pub(crate) max_cells: u64,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepRow {
    pub coarse_step: i64,
    pub cells: u64,
    pub found: usize,
    pub critical: Vec<Option<i64>>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Warning {
    StepTooFine {
        coarse_step: i64,
        cells: u64,
        max_cells: u64,
    },
    /// The step skips crossings that the full grid finds.
    StepTooCoarse {
        coarse_step: i64,
        missed: usize,
        slices: usize,
    },
    RoundsTooFew {
        coarse_step: i64,
        missed: usize,
        max_rounds: usize,
    },
    /// No step could help: these slices never cross the level within the range.
    NoCrossingInRange {
        count: usize,
        fixed_values: Vec<i64>,
    },
}

/// The report, with the plane that it was read from: a row per fixed value, a column per swept value.
pub struct Scan {
    pub config: Config,
    pub sweep: GridSweep,
    pub plane: Plane,
    pub report: Report,
    rivals: Vec<Entry>,
}

impl Scan {
    pub fn follow_up(&self) -> Option<Plan<()>> {
        self.report
            .boundaries
            .as_ref()?
            .fill(|| Boundaries::plan(&self.sweep, &self.plane, &self.rivals, self.config.cross))
    }
}

impl Config {
    fn read(system: &System, config: &JsonCursor) -> Result<Config> {
        let (swept, fixed, fixed_values) = if axis::has_one_dial(system) {
            let (fixed, swept) = Axis::read_plane(system, config, &FIXED, &SWEPT)?;
            (swept, fixed, fixed.to_vec())
        } else {
            let (swept, fixed) = Axis::read_pair(system, config, &SWEPT, &FIXED)?;
            (swept, fixed, dial::bound(system, fixed.dial, &FIXED_VALUES).read_ints(config)?)
        };
        let measure = level::read_measure(system, config)?;
        Ok(Config {
            swept,
            fixed,
            fixed_values,
            measure,
            cross: level::bound(measure, &CROSS).read_int(config)?,
            max_rounds: MAX_ROUNDS.read_int(config)? as usize,
            seeds_per_cell: SEEDS_PER_CELL.read_int(config)? as u64,
            budget: Budget {
                max_cells: MAX_CELLS.read_int(config)? as u64,
                max_runs: MAX_RUNS.read_int(config)? as u64,
            },
            step_candidates: STEP_CANDIDATES.read_optional_ints(config)?,
        })
    }

    fn scan_all(&self, truths: &[FullPoint], axis: Axis, above: &dyn Fn(i64, i64) -> bool) -> Vec<ScanPoint> {
        truths.iter().map(|truth| scanner::scan(truth, axis, self.max_rounds, &|at| above(truth.fixed, at))).collect()
    }

    fn step_report(&self, truths: &[FullPoint], above: &dyn Fn(i64, i64) -> bool) -> StepReport {
        let mut rows = Vec::new();
        let mut warnings = Vec::new();
        let max_cells = self.budget.max_cells;
        let flat: Vec<i64> = truths.iter().filter(|truth| truth.critical.is_none()).map(|truth| truth.fixed).collect();
        if !flat.is_empty() {
            warnings.push(Warning::NoCrossingInRange { count: flat.len(), fixed_values: flat });
        }
        for coarse_step in self.step_candidates.iter().copied() {
            let points = self.scan_all(truths, self.swept.with_step(coarse_step), above);
            let misses = |kind| points.iter().filter(|point| point.miss == Some(kind)).count();
            let skipped = misses(Miss::Tail) + misses(Miss::SteppedOver);
            let unfinished = misses(Miss::RoundsOut);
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
        let above = |fixed, swept: i64| {
            let row = sweep.rows().index_of(fixed).unwrap_or(0);
            let col = (swept - self.swept.from()) as usize;
            plane.level(row, col) >= self.cross
        };
        let slice = |&fixed: &i64| {
            Slice::new(sweep.cols().values(), plane, sweep.rows().index_of(fixed).unwrap_or(0), self.cross)
        };
        let exact = |&fixed: &i64| scanner::full_grid(fixed, self.swept, &|at| above(fixed, at)).with_trend();
        let full_points: Vec<FullPoint> = self.fixed_values.iter().map(exact).collect();
        let scan_points = self.scan_all(&full_points, self.swept, &above);
        // The book's method samples, so its cost is counted on the seeds that it would use.
        let seeds = if plane.is_exact() { self.seeds_per_cell } else { sweep.seeds.count() as u64 };
        let length = sweep.cols().values().len() as u64;
        // The book's cache runs a repeated slice only once.
        let distinct =
            scan_points.iter().enumerate().filter(|(at, point)| !self.fixed_values[..*at].contains(&point.fixed));
        let scan_runs = total_cells(distinct.map(|(_, point)| point)) * seeds;
        let scan_cells = total_cells(scan_points.iter());
        let full_cells = length * full_points.len() as u64;
        let full2d_cells = length * self.fixed.count() as u64;
        Report {
            swept: sweep.system().name(self.swept.dial),
            fixed_param: sweep.system().name(self.fixed.dial),
            exact: plane.is_exact(),
            seeds: sweep.seeds.count() as u64,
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
            boundaries: None,
            scan_points,
            full_points,
            notices: [notices, level::notices_of_plane(sweep.system(), plane)].concat(),
        }
    }
}

fn total_cells<'a>(points: impl Iterator<Item = &'a ScanPoint>) -> u64 {
    points.map(|point| point.cells() as u64).sum()
}

/// The first `cellsPerScan` seeds of the pool, unless the config asks for fresh ones.
pub(crate) fn read_seeds(config: &JsonCursor) -> Result<(Pool, Vec<Notice>)> {
    let pool = Pool::read_own(&SEED_POOL, config)?;
    let asked = SEEDS_PER_CELL.read_int(config)? as usize;
    Ok(match (Pool::read_fresh(config)?, pool.seeds.count()) {
        (Some(fresh), _) => (fresh, Vec::new()),
        (None, _) if pool.seeds.is_all() => (pool, Vec::new()),
        (None, used) if used < asked => (pool, vec![Notice::SeedsCapped { asked, used }]),
        (None, _) => (Pool { seeds: pool.seeds.slice(0..asked), path: SEEDS_PER_CELL.path }, Vec::new()),
    })
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Scan>> {
    const PATH: &str = "boundary";
    let SystemSpec { system, script, .. } = spec.into();
    let doc = config.into();
    let rivals = skill::read_rivals(&system, &script, &doc)?;
    let config = Config::read(&system, &doc)?;
    let (pool, notices) = read_seeds(&doc)?;
    let swept = config.swept.with_step(1);
    check_cells(&[config.fixed, swept], PATH)?;
    let rows = Side::new(config.fixed.dial, config.fixed.values().chain(config.fixed_values.iter().copied()));
    check_count(rows.values().len().max(config.fixed_values.len()) as u64 * swept.count() as u64, limits::CELLS, PATH)?;
    let sides = vec![rows.with_coarse(config.fixed_values.clone()), swept.side().with_coarse(config.swept.values())];
    let sweep = GridSweep::new(vec![system], sides, pool.seeds.clone()).measuring(config.measure);
    Ok(Plan::new(admit([Sweep::Grid(sweep.clone())], &pool, PATH)?, Some(sweep.clone()), move |counters| {
        let plane = sweep.read(counters[0]);
        let report =
            Report { boundaries: (!rivals.is_empty()).then(Later::default), ..config.report(&sweep, &plane, notices) };
        Scan { report, config, sweep, plane, rivals }
    }))
}
