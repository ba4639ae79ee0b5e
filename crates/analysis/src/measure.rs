//! The plain measurements: sums at one setting, and wins across a plane.

use super::plan::{Plan, admit};
use ashlab_engine::stats::{Interval, Sum};
use ashlab_engine::sweep::{Endings, GridSweep, PointSweep, Sweep};
use ashlab_engine::system::Observable;
use ashlab_schema::axis::{Axis, AxisKnobs, check_cells};
use ashlab_schema::axis_knobs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::player::PLAYER;
use ashlab_schema::seeds::{Pool, SEEDS};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result};
use serde::Serialize;
use std::collections::BTreeMap;

/// Asked for, since writing them out takes longer than a small plane's battles.
const INTERVALS: Knob = Knob::flag("intervals");
static ROW: AxisKnobs = axis_knobs!("row");
static COL: AxisKnobs = axis_knobs!("col");

pub static OBSERVE_KNOBS: &[&Knob] = &[&SEEDS];
pub static PLANE_KNOBS: &[&Knob] =
    &[&SEEDS, &INTERVALS, &ROW.param, &ROW.from, &ROW.to, &ROW.step, &COL.param, &COL.from, &COL.to, &COL.step];

/// By the name of each observable, but for the wins.
pub(crate) type Sums = BTreeMap<String, Sum>;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) exact: bool,
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) sums: Sums,
    pub(crate) endings: Endings,
    pub(crate) win_permille: i64,
    pub(crate) interval: Interval,
    pub(crate) notices: Vec<Notice>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WinPlane {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) exact: bool,
    pub(crate) row_values: Vec<i64>,
    pub(crate) col_values: Vec<i64>,
    pub(crate) games: usize,
    pub(crate) wins: Vec<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) intervals: Option<Vec<Vec<Interval>>>,
}

pub fn observe<'a>(spec: impl Into<SystemSpec>, options: impl Into<JsonCursor<'a>>) -> Result<Plan<Observed>> {
    let options = options.into();
    let system = spec.into().with_script_of(&options)?.system;
    let pool = Pool::read_own(&SEEDS, &options)?;
    let sweep = PointSweep::of(system.clone(), pool.seeds.clone());
    Ok(Plan::new(admit([Sweep::Points(sweep.clone())], &pool, PLAYER.path)?, None, move |counters| {
        let seen = sweep.read(counters[0]).at(0);
        let summed = system.observables().into_iter().filter(|&observable| observable != Observable::Win);
        Observed {
            exact: seen.exact,
            games: seen.endings.games(),
            wins: seen.endings.won,
            sums: summed.map(|one| (system.observable_name(one).to_owned(), Sum(seen.sum(one)))).collect(),
            endings: seen.endings,
            win_permille: seen.endings.win_permille(),
            interval: seen.interval(),
            notices: match system.fight() {
                Some(_) if seen.capped > 0 => vec![Notice::TURN_CAPPED],
                _ => super::level::notices(&system, seen.endings.out_of_actions),
            },
        }
    }))
}

pub fn win_plane<'a>(spec: impl Into<SystemSpec>, options: impl Into<JsonCursor<'a>>) -> Result<Plan<WinPlane>> {
    let spec: SystemSpec = spec.into();
    let options = options.into();
    let (row, col) = Axis::read_pair(&spec.system, &options, &ROW, &COL)?;
    let longer = if row.to() - row.from() >= col.to() - col.from() { "row" } else { "col" };
    check_cells(&[row, col], longer)?;
    let pool = Pool::read_own(&SEEDS, &options)?;
    let with_intervals = INTERVALS.read_flag(&options)?;
    let system = spec.with_script_of(&options)?.system;
    let sweep = GridSweep::new(vec![system], vec![row.side(), col.side()], pool.seeds.clone());
    Ok(Plan::new(admit([Sweep::Grid(sweep.clone())], &pool, longer)?, None, move |counters| {
        let plane = sweep.read(counters[0]);
        WinPlane {
            exact: plane.is_exact(),
            row_values: row.to_vec(),
            col_values: col.to_vec(),
            games: sweep.seeds.count(),
            wins: plane.rows().map(|cells| cells.iter().map(|cell| cell.won).collect()).collect(),
            intervals: with_intervals.then(|| plane.rates(1).1),
        }
    }))
}
