//! The neighbourhood of one critical point: how the win rate passes through it, and whether a power law fits.

use super::exponent::{Fit, Point, log2};
use super::plan::{Plan, admit};
use super::region::config::{COL, ROW};
use super::scan::{self, CROSS, SEED_POOL, SEEDS_PER_CELL};
use super::scanner::Slice;
use ashlab_engine::chance::Seed;
use ashlab_engine::stats::Interval;
use ashlab_engine::sweep::{GridSweep, Plane, Sweep};
use ashlab_engine::system::System;
use ashlab_schema::axis::{Axis, AxisKnobs, check_cells};
use ashlab_schema::axis_knobs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{ANY_INTEGER, Knob, NUMBER, PERMILLE, Shape, read_span};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result, dial, seeds};
use serde::Serialize;

const DELTA: (i64, i64) = (1, NUMBER.1);

pub static SLICE: AxisKnobs = axis_knobs!("slice");
pub static SWEEP: AxisKnobs = AxisKnobs { param: SLICE.param, ..axis_knobs!("exponentSweep") };
/// `slice.fixed` may hold any dial. These have a path of their own.
pub static FIXED: [Knob; 6] = [
    Knob::int("slice.fixed.energyMax", NUMBER),
    Knob::int("slice.fixed.handSize", NUMBER),
    Knob::int("slice.fixed.playerHp", NUMBER),
    Knob::int("slice.fixed.enemyHp", NUMBER),
    Knob::int("slice.fixed.enemyAttack", NUMBER),
    Knob::int("slice.fixed.turnLimit", NUMBER),
];
pub const LOG_BASE: Knob = Knob::int("exponent.logBase", (2, 100)).slider(2, 10).or(2);
pub const WINDOW_MIN: Knob = Knob::int("exponent.windowMin", DELTA).slider(1, 12);
pub const WINDOW_MAX: Knob = Knob::int("exponent.windowMax", DELTA).slider(1, 30);
pub const WINDOWS: Knob = Knob { shape: Shape::Spans, ..Knob::ints("exponent.windows", DELTA, (0, 32)) };
pub const OFFSETS: Knob = Knob::ints("robustness.altPoolOffsets", ANY_INTEGER, (0, 8));
pub const CRITICAL_DRIFT: Knob = Knob::int("robustness.criticalDriftWarn", NUMBER).slider(0, 10);
pub const WIN_SPREAD: Knob = Knob::int("robustness.winSpreadWarnPermille", PERMILLE);
pub const EXPONENT_DRIFT: Knob = Knob::int("robustness.exponentDriftWarnPermille", NUMBER).slider(0, 2000);
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &ROW.param, &ROW.from, &ROW.to, &ROW.step, &COL.param, &COL.from, &COL.to, &COL.step, &SLICE.param, &SLICE.from, &SLICE.to, &SLICE.step,
    &FIXED[0], &FIXED[1], &FIXED[2], &FIXED[3], &FIXED[4], &FIXED[5], &SWEEP.from, &SWEEP.to, &SWEEP.step, &LOG_BASE,
    &WINDOW_MIN, &WINDOW_MAX, &WINDOWS, &OFFSETS, &CRITICAL_DRIFT, &WIN_SPREAD, &EXPONENT_DRIFT, &CROSS, &SEED_POOL,
    &SEEDS_PER_CELL, &seeds::FRESH, &seeds::FRESH_FROM,
];

/// How far the win rate moves between two neighbouring values, in the slice's direction.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fall {
    pub from: i64,
    pub to: i64,
    pub permille: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exponent {
    /// On the exponent's own sweep.
    pub(crate) critical: Option<i64>,
    pub points: Vec<Point>,
    pub main: Fit,
    pub windows: Vec<Fit>,
    /// One step makes two thirds or more of the rise out to the main window's end, so a slope means nothing.
    pub cliff: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pool {
    pub offset: i64,
    pub slice: Slice,
    pub slope_permille: Option<i64>,
}

/// The figure on which seed pools disagree.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Disagreement {
    CriticalDrift,
    WinSpread,
    ExponentDrift,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Warning {
    pub code: Disagreement,
    /// The highest over the pools less the lowest. `None` if only some pools have the figure at all.
    pub spread: Option<i64>,
    pub limit: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map {
    pub(crate) row_param: String,
    pub(crate) col_param: String,
    pub row_values: Vec<i64>,
    pub col_values: Vec<i64>,
    pub(crate) win_permille: Vec<Vec<i64>>,
    pub(crate) intervals: Vec<Vec<Interval>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) exact: bool,
    pub(crate) seeds: usize,
    pub cross_permille: i64,
    pub map: Map,
    pub slice_param: String,
    pub slice: Slice,
    pub susceptibility: Vec<i64>,
    pub largest_drop: Option<Fall>,
    pub exponent: Exponent,
    /// The slice again, with each offset added to the seeds.
    pub pools: Vec<Pool>,
    pub warnings: Vec<Warning>,
    pub notices: Vec<Notice>,
}

pub struct Critical {
    pub map: GridSweep,
    pub plane: Plane,
    pub slice: GridSweep,
    pub log_base: i64,
    pub report: Report,
}

/// What one sweep's counters come to.
enum Part {
    Map(Plane),
    Slice(Slice),
    Exponent(Exponent),
}

/// The slice's win rates, with the sign that makes them fall.
fn oriented(slice: &Slice) -> Vec<i64> {
    slice.win_permille.iter().map(|&rate| slice.direction.orient(rate)).collect()
}

fn largest_drop(values: &[i64], rates: &[i64]) -> Option<Fall> {
    let falls = (1..values.len()).rev().map(|at| Fall {
        from: values[at - 1],
        to: values[at],
        permille: rates[at - 1] - rates[at],
    });
    falls.max_by_key(|fall| fall.permille).filter(|fall| fall.permille > 0)
}

fn exponent(sweep: &Slice, main: (i64, i64), windows: &[(i64, i64)]) -> Exponent {
    let values = &sweep.values;
    let rates = oriented(sweep);
    let end = values.iter().position(|&value| Some(value) == sweep.critical).unwrap_or(0);
    let reach = windows.iter().fold(main.1, |reach, window| reach.max(window.1));
    let mut logs = Vec::new();
    for at in (0..end).rev().filter(|&at| rates[at] > rates[end] && values[end] - values[at] <= reach) {
        let point = Point { delta: (values[end] - values[at]) as u32, rise: (rates[at] - rates[end]) as u32 };
        logs.push((point, log2(point.delta), log2(point.rise)));
    }
    let near = values.partition_point(|&value| value + main.1 < values[end])..=end;
    let rise = rates[near.clone()].iter().max().map_or(0, |top| top - rates[end]);
    Exponent {
        critical: sweep.critical,
        points: logs.iter().map(|&(point, ..)| point).collect(),
        main: Fit::new(main, &logs),
        windows: windows.iter().map(|&window| Fit::new(window, &logs)).collect(),
        cliff: largest_drop(&values[near.clone()], &rates[near]).is_some_and(|fall| 3 * fall.permille >= 2 * rise),
    }
}

/// The highest less the lowest; `None` if some are missing and some are not.
fn spread(figures: impl Iterator<Item = Option<i64>> + Clone) -> Option<i64> {
    let lowest = figures.clone().min()?;
    let highest = figures.max()?;
    if lowest == highest { Some(0) } else { Some(highest? - lowest?) }
}

/// `pools` begins with the config's own.
fn warnings(pools: &[Pool], limits: [i64; 3]) -> Vec<Warning> {
    let across = |figure: fn(&Pool) -> Option<i64>| spread(pools.iter().map(figure));
    let rates = (0..pools[0].slice.values.len())
        .filter_map(|at| spread(pools.iter().map(|pool| Some(pool.slice.win_permille[at]))));
    let spreads = [
        (Disagreement::CriticalDrift, across(|pool| pool.slice.critical)),
        (Disagreement::WinSpread, rates.max()),
        (Disagreement::ExponentDrift, across(|pool| pool.slope_permille)),
    ];
    let all = spreads.into_iter().zip(limits).map(|((code, spread), limit)| Warning { code, spread, limit });
    all.filter(|warning| warning.spread.is_none_or(|spread| spread > warning.limit)).collect()
}

fn read_fixed(system: &System, config: &JsonCursor) -> Result<System> {
    let mut fixed = system.clone();
    let Some(place) = config.find("slice.fixed")? else { return Ok(fixed) };
    for (name, value) in place.entries()? {
        let dial = dial::read(system, &JsonCursor::named(&name.into(), &value.path))?;
        fixed.set(dial, value.int(system.range(dial))?);
    }
    Ok(fixed)
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Critical>> {
    let config = config.into();
    let system = &spec.into().system;
    let (row, col) = Axis::read_plane(system, &config, &ROW, &COL)?;
    let (pool, notices) = scan::read_seeds(&config)?;
    let along = [Axis::read(system, &config, &SLICE)?, Axis::read(system, &config, &SWEEP)?];
    let fixed = read_fixed(system, &config)?;
    check_cells(&[row, col], "grid")?;
    check_cells(&along[..1], "slice")?;
    check_cells(&along[1..], "exponentSweep")?;
    let cross = CROSS.read_int(&config)?;
    let log_base = LOG_BASE.read_int(&config)?;
    let main = read_span(&config, &WINDOW_MIN, &WINDOW_MAX)?;
    let windows = WINDOWS.read_spans(&config)?;
    let limits = [CRITICAL_DRIFT.read_int(&config)?, WIN_SPREAD.read_int(&config)?, EXPONENT_DRIFT.read_int(&config)?];
    let mut offsets = [vec![0], OFFSETS.read_ints(&config)?].concat();
    // All shuffles leave no other pool to compare with.
    offsets.truncate(if pool.seeds.is_all() { 1 } else { offsets.len() });

    let mut grids = vec![GridSweep::new(vec![system.clone()], vec![row.side(), col.side()], pool.seeds.clone())];
    let slices = along.map(|axis| GridSweep::new(vec![fixed.clone()], vec![axis.side()], pool.seeds.clone()));
    for &offset in &offsets {
        grids.extend(slices.iter().map(|slice| slice.on(pool.seeds.shifted(offset as Seed))));
    }
    let job = admit(grids.iter().cloned().map(Sweep::Grid), &pool, "grid")?;
    let map_sweep = grids[0].clone();
    let slice_sweep = grids[1].clone();
    // The map comes first. Then each pool has its slice, and its exponent's sweep.
    let read = move |at: usize, counters: &[u64]| {
        let plane = grids[at].read(counters);
        let slice = || Slice::new(grids[at].cols().values(), &plane, 0, cross);
        match at {
            0 => Part::Map(plane),
            _ if at % 2 == 1 => Part::Slice(slice()),
            _ => Part::Exponent(exponent(&slice(), main, if at == 2 { &windows } else { &[] })),
        }
    };
    Ok(Plan::sweep_by_sweep(job, Some(slice_sweep.clone()), read, move |parts| {
        let mut planes = Vec::new();
        let mut slices = Vec::new();
        let mut exponents = Vec::new();
        for part in parts {
            match part {
                Part::Map(plane) => planes.push(plane),
                Part::Slice(slice) => slices.push(slice),
                Part::Exponent(exponent) => exponents.push(exponent),
            }
        }
        let pools = offsets.into_iter().zip(slices).zip(&exponents);
        let mut pools: Vec<Pool> = pools
            .map(|((offset, slice), exponent)| Pool { offset, slice, slope_permille: exponent.main.slope_permille })
            .collect();
        let warnings = warnings(&pools, limits);
        let own = pools.remove(0).slice;
        let plane = planes.remove(0);
        let (win_permille, intervals) = plane.rates(1);
        let map = Map {
            row_param: fixed.name(row.dial),
            col_param: fixed.name(col.dial),
            row_values: row.to_vec(),
            col_values: col.to_vec(),
            win_permille,
            intervals,
        };
        let report = Report {
            exact: pool.seeds.is_all(),
            seeds: pool.seeds.count(),
            cross_permille: cross,
            map,
            slice_param: fixed.name(along[0].dial),
            susceptibility: own.win_permille.iter().map(|rate| rate * (1000 - rate) / 1000).collect(),
            largest_drop: largest_drop(&own.values, &oriented(&own)),
            slice: own,
            exponent: exponents.remove(0),
            pools,
            warnings,
            notices: [notices, super::level::notices_of_plane(&fixed, &plane)].concat(),
        };
        Critical { slice: slice_sweep, map: map_sweep, plane, log_base, report }
    }))
}
