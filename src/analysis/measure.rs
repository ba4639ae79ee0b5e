//! The plain measurements: sums at one setting, and wins across a plane.

use crate::model::Result;
use crate::model::action::Script;
use crate::model::axis::{Axis, AxisKnobs, axis_knobs, check_cells};
use crate::model::read::Place;
use crate::model::seeds::Seeds;
use crate::model::spec::Spec;
use crate::sweep::{Endings, Job, Plan, PlaneSweep, PointSweep, Side, Sweep};
use serde::Serialize;
use serde_json::Value;
use std::sync::Arc;

static ROW: AxisKnobs = axis_knobs!("row");
static COL: AxisKnobs = axis_knobs!("col");

#[derive(Debug, Serialize)]
pub struct Observed {
    pub games: u64,
    pub wins: u64,
    pub sums: Sums,
    pub endings: Endings,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sums {
    pub dealt: u64,
    pub played: u64,
    pub turn: u64,
    pub player_hp: u64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WinPlane {
    pub row_values: Vec<u32>,
    pub col_values: Vec<u32>,
    pub games: usize,
    pub wins: Vec<Vec<u64>>,
}

fn read_battles(spec: &Spec, options: &Place) -> Result<(Seeds, Script)> {
    let seeds = Seeds::read(&options.get("seeds")?)?;
    let script = options.find("script")?.map_or_else(|| Ok(spec.script.clone()), |script| Script::read(&script))?;
    Ok((seeds, script))
}

pub fn observe(spec: &Spec, options: &Value) -> Result<Plan<Observed>> {
    let (seeds, script) = read_battles(spec, &Place::root(options))?;
    let sweep = PointSweep { deck: spec.deck.clone(), points: vec![spec.params], script, seeds };
    Ok(Plan::new(Job::new(vec![Sweep::Points(sweep)], "seeds")?, |counters| {
        let seen = PointSweep::read(counters)[0];
        let sums = Sums { dealt: seen.dealt, played: seen.played, turn: seen.turn, player_hp: seen.player_hp };
        Observed { games: seen.endings.games(), wins: seen.endings.won, sums, endings: seen.endings }
    }))
}

pub fn win_plane(spec: &Spec, options: &Value) -> Result<Plan<WinPlane>> {
    let options = Place::root(options);
    let (row, col) = Axis::read_pair(&options, &ROW, &COL)?;
    check_cells(row.count(), col.count(), if row.count() >= col.count() { "row" } else { "col" })?;
    let (seeds, script) = read_battles(spec, &options)?;
    let (rows, cols) = (Arc::new(Side::of(row)), Arc::new(Side::of(col)));
    let sweep = PlaneSweep { deck: spec.deck.clone(), base: spec.params, rows, cols, scripts: [script].into(), seeds };
    Ok(Plan::new(Job::new(vec![Sweep::Plane(sweep.clone())], "seeds")?, move |counters| WinPlane {
        row_values: row.values().collect(),
        col_values: col.values().collect(),
        games: sweep.seeds.count(),
        wins: sweep.read(counters).rows().map(|cells| cells.iter().map(|cell| cell.won).collect()).collect(),
    }))
}
