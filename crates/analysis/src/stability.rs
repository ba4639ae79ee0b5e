//! Which gains and delays pull a loop back in time, and whether that survives an error in the gain.

use super::feedback::{GAINS as REGIME_GAINS, INJECTION, X0, read_injection};
use ashlab_engine::recurrence::{self, LongRun, Loop, TERM};
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, NUMBER};
use ashlab_schema::spec::Spec;
use serde::Serialize;

pub const GAINS: Knob = Knob::ints("stability.gains", TERM, (1, 64));
pub const DELAYS: Knob = Knob::ints("stability.delays", recurrence::DELAY, (1, 32)).slider(0, 10);
pub const TURNS: Knob = Knob::int("stability.turns", recurrence::TURNS).slider(1, 100);
pub const SHRINK_NUM: Knob = Knob::int("stability.shrinkNum", NUMBER).slider(0, 10);
pub const SHRINK_DEN: Knob = Knob::int("stability.shrinkDen", (1, NUMBER.1)).slider(1, 10);
/// By default, the convergent regime's.
pub const GAIN: Knob = Knob::int("perturb.gain", (-NUMBER.1, NUMBER.1)).slider(600, 1100);
pub const SCALES: Knob = Knob::ints("perturb.gainScales", (0, 1000), (1, 32));
pub const SCALED_DELAYS: Knob = Knob { path: "perturb.delays", ..DELAYS };
pub static KNOBS: &[&Knob] =
    &[&GAINS, &DELAYS, &TURNS, &SHRINK_NUM, &SHRINK_DEN, &GAIN, &SCALES, &SCALED_DELAYS, &INJECTION, &X0];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Class {
    Stable,
    TooSlow,
    NotConvergent,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cell {
    pub class: Class,
    /// The turn from which the distance stays shrunk.
    pub settle: Option<i64>,
}

/// A row per delay, and a column per gain.
#[derive(Debug, Serialize)]
pub struct Map {
    pub gains: Vec<i64>,
    pub delays: Vec<i64>,
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub(crate) injection: i64,
    pub(crate) x0: i64,
    pub turns: i64,
    pub map: Map,
    pub stable_cells: usize,
    pub gain: i64,
    pub gain_scales: Vec<i64>,
    pub scaled: Map,
    /// For each delay of `scaled`: whether every scale leaves the chosen gain's class as it is.
    pub robust: Vec<bool>,
}

/// How many steps the undelayed loop takes to stay within `num / den` of its first distance to the band.
fn steps_to_shrink(rule: Loop, x0: i64, (num, den): (i64, i64)) -> Option<i64> {
    if !matches!(rule.long_run(x0), LongRun::Fixed { .. } | LongRun::Cycle { .. }) {
        return None;
    }
    let band = rule.fixed_band();
    let allowed = i128::from(band.distance(x0)?) * i128::from(num);
    let is_far =
        |x: i128| band.distance(x as i64).is_none_or(|distance| i128::from(distance) * i128::from(den) > allowed);
    let mut x = i128::from(x0);
    let mut step = 0;
    let mut settle = 0;
    while rule.next(rule.next(x)) != x {
        step += 1;
        if is_far(x) {
            settle = step;
        }
        x = rule.next(x);
    }
    (!is_far(x) && !is_far(rule.next(x))).then_some(settle)
}

pub fn report<'a>(spec: &Spec, config: impl Into<JsonCursor<'a>>) -> Result<Report> {
    let config = config.into();
    let injection = read_injection(spec, &config)?;
    let x0 = X0.read_int(&config)?;
    let turns = TURNS.read_int(&config)?;
    let den = SHRINK_DEN.read_int(&config)?;
    let shrink = (Knob { range: (0, den), ..SHRINK_NUM }.read_int(&config)?, den);
    let map = |gains: Vec<i64>, delays: Vec<i64>| {
        let mut cells = vec![Vec::new(); delays.len()];
        for &gain in &gains {
            let steps = steps_to_shrink(Loop { gain, injection }, x0, shrink);
            for (row, delay) in cells.iter_mut().zip(&delays) {
                // From a flat start, delay d holds each state of the undelayed loop for d+1 turns.
                let settle = steps.map(|steps| ((steps - 1) * (delay + 1) + 1).max(0));
                let class = settle
                    .map_or(Class::NotConvergent, |turn| if turn <= turns { Class::Stable } else { Class::TooSlow });
                row.push(Cell { class, settle });
            }
        }
        Map { gains, delays, cells }
    };
    let chosen = if config.find(GAIN.path)?.is_some() { GAIN } else { Knob { range: GAIN.range, ..REGIME_GAINS[2] } };
    let gain = chosen.read_int(&config)?;
    let gain_scales = SCALES.read_ints(&config)?;
    let delays = SCALED_DELAYS.read_ints(&config)?;
    let nominal = map(vec![gain], delays.clone());
    let scaled = map(gain_scales.iter().map(|scale| gain * scale / 100).collect(), delays);
    let holds = |(row, own): (&Vec<Cell>, &Vec<Cell>)| row.iter().all(|cell| cell.class == own[0].class);
    let robust = scaled.cells.iter().zip(&nominal.cells).map(holds).collect();
    let map = map(GAINS.read_ints(&config)?, DELAYS.read_ints(&config)?);
    let stable_cells = map.cells.iter().flatten().filter(|cell| cell.class == Class::Stable).count();
    Ok(Report { injection, x0, turns, map, stable_cells, gain, gain_scales, scaled, robust })
}
