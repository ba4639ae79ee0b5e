//! Whether two nudges together do what they do apart: S = Σ(A+B) − Σ(A) − Σ(B) + Σ(base), on the same seeds.

use super::operating_point::{self as point, OperatingPoint};
use super::plan::{Plan, admit};
use ashlab_engine::stats::{Estimate, Sign, Sum};
use ashlab_engine::sweep::Sweep;
use ashlab_engine::system::{Dial, Fight, Observable};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::Knob;
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result, dial, seeds};
use serde::Serialize;

const PLAYER_HP_COLUMN: i64 = 3;
const _: () = assert!(matches!(Fight::OBSERVABLES[PLAYER_HP_COLUMN as usize], Observable::PlayerHp));

/// Its default is `playerHp`. A system that has no such observable defaults to its first.
pub const OBSERVABLE: Knob = Knob::choice("observable", &Fight::OBSERVABLE_NAMES).or(PLAYER_HP_COLUMN);
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &point::POINT_PARAM, &point::POINT_VALUE, &point::STEP, &point::STEP_PERMILLE, &point::ROWS, &OBSERVABLE,
    &point::PROBE_PATTERN, &point::PROBE_TURNS, &point::SEEDS, &seeds::FRESH, &seeds::FRESH_FROM,
];

/// A search tries each knob down, still and up.
const LEVELS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Additive,
    /// S pushes the way that the two effects already go.
    Reinforcing,
    Cancelling,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pair {
    pub a: String,
    pub b: String,
    /// Positions in the config's rows, the earlier first.
    #[serde(skip)]
    pub rows: (usize, usize),
    /// Differences of sums.
    pub effect_a: Sum,
    pub effect_b: Sum,
    pub synergy: Estimate,
    pub kind: Kind,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether it is over every shuffle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) exact: bool,
    #[serde(skip)]
    pub point: OperatingPoint,
    #[serde(skip)]
    pub column: Observable,
    pub observable: String,
    pub seeds: usize,
    pub illustrative: bool,
    /// Less any pair with a knob whose range has no room for a nudge.
    pub pairs: Vec<Pair>,
    /// Knobs that change no observable on any seed: down, up, or along with another.
    pub prunable: Vec<String>,
    pub search_size: u64,
    pub pruned_search_size: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
}

fn kind(synergy: i128, apart: i128) -> Kind {
    match (synergy, synergy.signum() * apart.signum()) {
        (0, _) => Kind::Additive,
        (_, 0..) => Kind::Reinforcing,
        _ => Kind::Cancelling,
    }
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Report>> {
    let config = config.into();
    let point = OperatingPoint::read(&spec.into().system, &config)?;
    let observables = point.system.observables();
    let usual = if observables.contains(&Observable::PlayerHp) { Observable::PlayerHp } else { observables[0] };
    let column = dial::find_observable(&point.system, &OBSERVABLE, &config)?.unwrap_or(usual);
    let mut sweep = point.sweep();
    // The rows that each contrast involves, which are the same row for a single nudge.
    let mut involved = Vec::new();
    // By row: the direction that it is paired in, which is up if it has room, and the point with that nudge alone.
    let mut singles = Vec::<Option<(i64, usize)>>::new();
    for (row, &dial) in point.rows.iter().enumerate() {
        let [up, down] = [1, -1].map(|steps| Some((steps, point.nudge(&mut sweep, &[(dial, steps)])?)));
        for (_, moved) in [up, down].into_iter().flatten() {
            sweep.compare(&[(moved, 1), (0, -1)]);
            involved.push((row, row));
        }
        singles.push(up.or(down));
        for (earlier, &other) in point.rows[..row].iter().enumerate() {
            let Some(((steps_a, a), (steps_b, b))) = singles[earlier].zip(singles[row]) else { continue };
            if let Some(both) = point.nudge(&mut sweep, &[(other, steps_a), (dial, steps_b)]) {
                sweep.compare(&[(both, 1), (a, -1), (b, -1), (0, 1)]);
                involved.push((earlier, row));
            }
        }
    }
    let job = admit([Sweep::Points(sweep.clone())], &point.pool, point::ROWS.path)?;
    let nudged = Plan::new(job, Some(sweep.subject()), move |counters| {
        let seen = sweep.read(counters[0]);
        let name = |row: usize| point.system.name(point.rows[row]);
        let effect =
            |row: usize| seen.at(singles[row].map_or(0, |(_, moved)| moved)).sum(column) - seen.at(0).sum(column);
        let mut pairs = Vec::new();
        let mut idle = vec![None; point.rows.len()];
        for (contrast, &(a, b)) in involved.iter().enumerate() {
            let silent = observables.iter().all(|&any| seen.contrast(contrast, any).sign == Sign::NoneSeen);
            for row in [a, b] {
                idle[row] = Some(silent && idle[row] != Some(false));
            }
            if a != b {
                let synergy = seen.contrast(contrast, column);
                let effect_a = effect(a);
                let effect_b = effect(b);
                let kind = kind(synergy.sum, effect_a + effect_b);
                let [effect_a, effect_b] = [effect_a, effect_b].map(Sum);
                pairs.push(Pair { a: name(a), b: name(b), rows: (a, b), effect_a, effect_b, synergy, kind });
            }
        }
        let prunable: Vec<String> = (0..idle.len()).filter(|&row| idle[row] == Some(true)).map(name).collect();
        Report {
            exact: point.pool.seeds.is_all(),
            column,
            observable: point.system.observable_name(column).to_owned(),
            seeds: point.pool.seeds.count(),
            illustrative: point.is_illustrative(),
            pairs,
            search_size: LEVELS.pow(idle.len() as u32),
            pruned_search_size: LEVELS.pow((idle.len() - prunable.len()) as u32),
            prunable,
            notices: super::level::notices_of_points(&sweep, &seen),
            point,
        }
    });
    Ok(nudged.then(retry_prunable))
}

fn retry_prunable(mut report: Report) -> Plan<Report> {
    let system = &report.point.system;
    let prunable: Vec<Dial> = report.prunable.iter().filter_map(|name| system.find_dial(name)).collect();
    report.point.plan_larger_nudges(&prunable, system.observables()).map(move |active| {
        for dial in active {
            report.prunable.retain(|name| *name != report.point.system.name(dial));
            report.pruned_search_size *= LEVELS;
        }
        report
    })
}

impl Report {
    pub fn dials(&self, pair: &Pair) -> [Dial; 2] {
        [self.point.rows[pair.rows.0], self.point.rows[pair.rows.1]]
    }
}
