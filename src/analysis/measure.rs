//! The plain measurements: sums at one setting, and wins across a plane.

use super::operating_point::SEEDS;
use crate::schema::action::Script;
use crate::schema::axis::{Axis, AxisKnobs, axis_knobs, check_cells};
use crate::schema::cursor::JsonCursor;
use crate::schema::knob::Knob;
use crate::schema::player::Player;
use crate::schema::seeds::Seeds;
use crate::schema::spec::{SCRIPT, Spec};
use crate::schema::uncertainty::Interval;
use crate::schema::{Notice, Result};
use crate::sweep::{Endings, GridSweep, Job, Plan, PointSweep, Sweep};
use serde::Serialize;
use serde_json::Value;

/// Asked for, since writing them out takes longer than a small plane's battles.
const INTERVALS: Knob = Knob::flag("intervals");
static ROW: AxisKnobs = axis_knobs!("row");
static COL: AxisKnobs = axis_knobs!("col");

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    pub games: u64,
    pub wins: u64,
    pub sums: Sums,
    pub endings: Endings,
    pub win_permille: i64,
    pub interval: Interval,
    pub notices: Vec<Notice>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sums {
    pub dealt: i64,
    pub played: i64,
    pub turn: i64,
    pub player_hp: i64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WinPlane {
    pub row_values: Vec<u32>,
    pub col_values: Vec<u32>,
    pub games: usize,
    pub wins: Vec<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intervals: Option<Vec<Vec<Interval>>>,
}

/// The player that a call's options name, or a script that they give, or else the spec's player.
pub fn read_player(spec: &Spec, options: &JsonCursor) -> Result<Player> {
    let script = options.find(SCRIPT.path)?.map(|script| Script::read(&script)).transpose()?;
    let named = Player::read(options, script.as_ref().unwrap_or(&spec.script))?;
    Ok(named.or(script.map(Player::scripted)).unwrap_or_else(|| spec.player.clone()))
}

pub fn observe(spec: &Spec, options: &Value) -> Result<Plan<Observed>> {
    let options = JsonCursor::root(options);
    let sweep =
        PointSweep::of(spec.game.clone(), read_player(spec, &options)?, Seeds::read(&options.get(SEEDS.path)?)?);
    Ok(Plan::new(Job::new(vec![Sweep::Points(sweep.clone())], SEEDS.path)?, None, move |counters| {
        let seen = sweep.read(counters[0]).at(0);
        let (endings, [dealt, played, turn, player_hp, _]) = (seen.endings, seen.sums);
        Observed {
            games: endings.games(),
            wins: endings.won,
            sums: Sums { dealt, played, turn, player_hp },
            endings,
            win_permille: endings.win_permille(),
            interval: endings.interval(),
            notices: if seen.capped > 0 { vec![Notice::TURN_CAPPED] } else { Vec::new() },
        }
    }))
}

pub fn win_plane(spec: &Spec, options: &Value) -> Result<Plan<WinPlane>> {
    let options = JsonCursor::root(options);
    let (row, col) = Axis::read_pair(&spec.game, &options, &ROW, &COL)?;
    check_cells(&[row, col], if row.to() - row.from() >= col.to() - col.from() { "row" } else { "col" })?;
    let (seeds, with_intervals) = (Seeds::read(&options.get(SEEDS.path)?)?, INTERVALS.read_int(&options)? == 1);
    let sweep = GridSweep::new(&spec.game, &[row, col], &[read_player(spec, &options)?], &seeds);
    Ok(Plan::new(Job::new(vec![Sweep::Grid(sweep.clone())], SEEDS.path)?, None, move |counters| {
        let plane = sweep.read(counters[0]);
        WinPlane {
            row_values: row.to_vec(),
            col_values: col.to_vec(),
            games: seeds.count(),
            wins: plane.rows().map(|cells| cells.iter().map(|cell| cell.won).collect()).collect(),
            intervals: with_intervals.then(|| plane.rates(1).1),
        }
    }))
}
