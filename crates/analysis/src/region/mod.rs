//! 15.2: the cells whose win rate lies in a target band, and how much that area depends on the choices made.

pub mod config;
mod report;

pub use report::{Report, Warning};

use super::follow_up::Later;
use super::intervals::Certainty;
use super::level;
use super::plan::{Plan, admit};
use super::skill::{self, Boundaries, Entry};
use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::{GridSweep, Plane, Sweep};
use ashlab_schema::axis::check_count;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Result, limits};
use config::Config;
use std::ops::Range;

/// The planes have a row per grid row, and a column for every value at step 1.
pub struct Measured {
    pub config: Config,
    pub plane: Plane,
    /// Per cell: the highest sub-pool win rate less the lowest. `None` with one pool of seeds, which measures nothing.
    spreads: Option<Vec<i64>>,
    /// The plane on the first n seeds, for each of the config's seed counts.
    prefixes: Vec<Plane>,
}

pub struct Region {
    pub measured: Measured,
    /// The whole pool's sweep, for finding single battles in it.
    pub sweep: GridSweep,
    pub report: Report,
    rivals: Vec<Entry>,
}

impl Region {
    /// A player's boundary is where its level crosses the middle of the band.
    pub fn follow_up(&self) -> Option<Plan<()>> {
        let plane = &self.measured.plane;
        let band = self.measured.config.target.band;
        let middle = (band.band_lo + band.band_hi) / 2;
        self.report.boundaries.as_ref()?.fill(|| Boundaries::plan(&self.sweep, plane, &self.rivals, middle))
    }
}

impl Measured {
    /// `parts` holds a plane for each of the config's segments.
    pub fn new(config: Config, parts: &[Plane]) -> Measured {
        let segments = config.segments();
        let sum = |seeds: Range<usize>| {
            let first = segments.partition_point(|segment| segment.start < seeds.start);
            let end = segments.partition_point(|segment| segment.start < seeds.end);
            let mut total = parts[first].clone();
            parts[first + 1..end].iter().for_each(|part| total.add(part));
            total
        };
        let plane = sum(0..config.pool.seeds.count());
        let mut extremes = vec![(i64::MAX, i64::MIN); plane.cells().len()];
        for pool in config.pools().map(sum) {
            for ((lowest, highest), level) in extremes.iter_mut().zip(pool.levels()) {
                *lowest = level.min(*lowest);
                *highest = level.max(*highest);
            }
        }
        let has_spread = config.sub_pools > 1 || plane.is_exact();
        let spreads = has_spread.then(|| extremes.iter().map(|(low, high)| high - low).collect());
        let prefixes = config.seed_counts.iter().map(|&count| sum(0..count)).collect();
        Measured { config, plane, spreads, prefixes }
    }

    /// The column that holds a value of the column parameter.
    pub fn column(&self, value: i64) -> usize {
        (value - self.config.col.from()) as usize
    }

    pub fn spread(&self, row: usize, col: usize) -> Option<i64> {
        self.spreads.as_ref().map(|spreads| spreads[row * self.config.col.with_step(1).count() + col])
    }

    /// A cell's level on some seeds. One with no level lies beyond every band.
    fn level(&self, plane: &Plane, row: usize, col: usize) -> i64 {
        let is_measured = level::is_measured(&self.config.systems[0], self.config.measure, plane.at(row, col));
        if is_measured { plane.level(row, col) } else { i64::MAX }
    }

    pub fn in_band(&self, row: usize, col: usize) -> bool {
        self.config.target.band.holds(self.level(&self.plane, row, col))
    }

    pub fn certainty(&self, row: usize, col: usize) -> Certainty {
        self.judge(row, col, self.plane.interval(row, col))
    }

    fn judge(&self, row: usize, col: usize, interval: Interval) -> Certainty {
        let is_measured = level::is_measured(&self.config.systems[0], self.config.measure, self.plane.at(row, col));
        if is_measured { self.config.target.band.judge(interval) } else { Certainty::Out }
    }

    pub fn is_stable(&self, row: usize, col: usize) -> bool {
        self.in_band(row, col) && self.spread(row, col).is_some_and(|spread| spread <= self.config.target.spread_max)
    }
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Region>> {
    let SystemSpec { system, script, .. } = spec.into();
    let doc = config.into();
    let config = Config::read(&system, &doc)?;
    let mut rivals = skill::read_rivals(&system, &script, &doc)?;
    for (_, systems) in &mut rivals {
        *systems = config::read_systems(&systems[0], &doc)?;
    }
    let cols = config.col.with_step(1);
    let segments = config.segments();
    let cells = (config.row.count() * cols.count()) as u64 * (segments.len() + config.seed_counts.len()) as u64;
    check_count(cells, limits::TALLIED_CELLS, config::SUB_POOLS.path)?;
    let sides = vec![config.row.side(), cols.side().with_coarse(config.col.values())];
    let sweep = GridSweep::new(config.systems.clone(), sides, config.pool.seeds.clone()).measuring(config.measure);
    let parts: Vec<GridSweep> = segments.into_iter().map(|seeds| sweep.on(config.pool.seeds.slice(seeds))).collect();
    let job = admit(parts.iter().cloned().map(Sweep::Grid), &config.pool, "grid")?;
    let read = move |part: usize, counters: &[u64]| parts[part].read(counters);
    let measured = Plan::sweep_by_sweep(job, Some(sweep.clone()), read, |planes| Measured::new(config, &planes));
    Ok(measured.then(|measured| {
        Plan::later(|| {
            let report = Report {
                boundaries: (!rivals.is_empty()).then(Later::default),
                ..Report::new(sweep.system(), &measured)
            };
            Region { report, measured, sweep, rivals }
        })
    }))
}
