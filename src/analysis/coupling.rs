//! 12.1: nudge one parameter at a time, and see what else moves.

use super::operating_point::{self as point, OperatingPoint};
use crate::schema::cursor::JsonCursor;
use crate::schema::game::Dial;
use crate::schema::knob::Knob;
use crate::schema::recurrence::permille;
use crate::schema::spec::Spec;
use crate::schema::uncertainty::Estimate;
use crate::schema::{Result, seeds};
use crate::sweep::points::{OBSERVABLES as OBSERVABLE_NAMES, Observable};
use crate::sweep::{Job, Observation, Plan, Sweep};
use serde::Serialize;
use serde_json::{Map, Value, json};

pub const OBSERVABLES: Knob = Knob::choices("observables", OBSERVABLE_NAMES);
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &point::POINT_PARAM, &point::POINT_VALUE, &point::STEP, &point::ROWS, &OBSERVABLES, &point::PROBE_PATTERN,
    &point::PROBE_TURNS, &point::SEEDS, &seeds::FRESH, &seeds::FRESH_FROM,
];

/// One figure of an effect, as the report writes it.
type Cell = fn(&Effect) -> Value;

/// What one nudge did to one observable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The book's cell: a difference of floored means.
    pub delta: i64,
    /// The exact difference of sums.
    pub sum_delta: i64,
    /// `delta` as per mille of the base.
    pub permille: Option<i64>,
    pub estimate: Estimate,
}

impl Effect {
    pub fn new(base_sum: i64, estimate: Estimate, seeds: i64) -> Effect {
        let delta = (base_sum + estimate.sum) / seeds - base_sum / seeds;
        Effect { delta, sum_delta: estimate.sum, permille: permille(delta, base_sum / seeds), estimate }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Silence {
    /// Read by the rules, but without effect at this operating point.
    Inactive,
    Unread,
}

#[derive(Debug)]
pub struct Row {
    pub dial: Dial,
    /// One effect per observable, for +step then −step; `None` where the nudge leaves the knob's range.
    pub effects: [Option<Vec<Effect>>; 2],
}

impl Row {
    fn all(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten().flatten()
    }

    pub fn silence(&self) -> Option<Silence> {
        let silent = self.all().next().is_some() && self.all().all(|effect| effect.sum_delta == 0);
        silent.then_some(if self.dial.is_read() { Silence::Inactive } else { Silence::Unread })
    }

    /// Whether the row has an effect, and flooring hides all of it.
    pub fn is_hidden(&self) -> bool {
        self.all().all(|effect| effect.delta == 0) && self.all().any(|effect| effect.sum_delta != 0)
    }
}

#[derive(Debug)]
pub struct Report {
    pub point: OperatingPoint,
    pub seeds: usize,
    pub observables: Vec<Observable>,
    pub base: Observation,
    pub rows: Vec<Row>,
}

impl Report {
    pub fn base_sum(&self, observable: Observable) -> i64 {
        self.base.sums[observable]
    }

    pub fn base(&self, observable: Observable) -> i64 {
        self.base.sums[observable] / self.seeds as i64
    }

    /// The row with the most non-zero cells; among equals, the one that moves its observables furthest.
    pub fn most_sensitive(&self) -> Option<&Row> {
        let weight = |row: &&Row| {
            let cells = row.all().filter(|effect| effect.delta != 0).count();
            let shares = row.all().map(|effect| effect.permille.unwrap_or(1000 * effect.delta.signum()).abs());
            (cells, shares.sum::<i64>(), row.all().map(|effect| effect.sum_delta.abs()).sum::<i64>())
        };
        self.rows.iter().rev().filter(|row| row.all().any(|effect| effect.sum_delta != 0)).max_by_key(weight)
    }

    /// Rows where −step does not mirror +step. The exact means must differ by half a unit, or flooring alone would do.
    pub fn asymmetric_rows(&self) -> Vec<Dial> {
        let uneven = |(up, down): (&Effect, &Effect)| {
            up.delta != -down.delta && 2 * (up.sum_delta + down.sum_delta).abs() >= self.seeds as i64
        };
        let asymmetric = |row: &&Row| matches!(&row.effects, [Some(up), Some(down)] if up.iter().zip(down).any(uneven));
        self.rows.iter().filter(asymmetric).map(|row| row.dial).collect()
    }

    /// Observables that no nudge moves at all.
    pub fn silent_columns(&self) -> Vec<Observable> {
        let measured = || self.rows.iter().flat_map(|row| row.effects.iter().flatten());
        let silent = |column: &usize| measured().next().is_some() && measured().all(|row| row[*column].sum_delta == 0);
        (0..self.observables.len()).filter(silent).map(|column| self.observables[column]).collect()
    }

    fn matrix(&self, direction: usize, cell: Cell) -> Value {
        let mut matrix = Map::new();
        for row in &self.rows {
            let mut cells = Value::Null;
            for (&observable, effect) in self.observables.iter().zip(row.effects[direction].iter().flatten()) {
                cells[OBSERVABLE_NAMES[observable]] = cell(effect);
            }
            matrix.insert(self.point.game.name(row.dial), cells);
        }
        matrix.into()
    }

    /// The book keys its matrix by name, so the wire form differs from the rows above.
    pub fn to_json(&self) -> Value {
        let (point, asymmetric) = (&self.point, self.asymmetric_rows());
        let names = |test: &dyn Fn(&Row) -> bool| {
            self.rows.iter().filter(|row| test(row)).map(|row| point.game.name(row.dial)).collect()
        };
        let mut report = Value::Null;
        for (key, value) in [
            ("step", point.step.into()),
            ("seeds", self.seeds.into()),
            ("illustrative", point.seeds.were_fitted().into()),
            ("strategyLength", point.player.script().map(|script| script.actions().len()).into()),
            ("endings", json!(self.base.endings)),
            ("winInterval", json!(self.base.endings.interval())),
            ("zeroRows", Map::new().into()),
            ("hiddenRows", names(&Row::is_hidden)),
            ("mostSensitive", self.most_sensitive().map(|row| point.game.name(row.dial)).into()),
            ("asymmetricRows", names(&|row| asymmetric.contains(&row.dial))),
            ("silentColumns", self.silent_columns().into_iter().map(|at| OBSERVABLE_NAMES[at]).collect()),
            ("cells", (2 * self.rows.len()).into()),
            ("runs", (2 * self.rows.len() * self.seeds).into()),
        ] {
            report[key] = value;
        }
        report["operatingPoint"][point.game.name(point.dial)] = point.game.get(point.dial).into();
        for (observable, &name) in OBSERVABLE_NAMES.iter().enumerate() {
            report["base"][name] = self.base(observable).into();
            report["baseSums"][name] = self.base_sum(observable).into();
        }
        for (row, silence) in self.rows.iter().filter_map(|row| Some((row, row.silence()?))) {
            report["zeroRows"][point.game.name(row.dial)] = json!(silence);
        }
        let cells: [(_, Cell); 4] = [
            ("matrix", |effect| effect.delta.into()),
            ("sumDelta", |effect| effect.sum_delta.into()),
            ("permille", |effect| effect.permille.into()),
            ("effects", |effect| json!(effect.estimate)),
        ];
        for (key, cell) in cells {
            report[key] = self.matrix(0, cell);
            report[format!("{key}Down")] = self.matrix(1, cell);
        }
        report
    }
}

pub fn plan(spec: &Spec, config: &Value) -> Result<Plan<Report>> {
    let config = JsonCursor::root(config);
    let (point, observables) = (OperatingPoint::read(spec, &config)?, OBSERVABLES.read_choices(&config)?);
    let mut sweep = point.sweep();
    let mut contrast =
        |dial, change| point.nudge(&mut sweep, &[dial], change).map(|moved| sweep.compare(&[(moved, 1), (0, -1)]));
    let contrasts: Vec<_> =
        point.rows.iter().map(|&dial| [contrast(dial, point.step), contrast(dial, -point.step)]).collect();

    Ok(Plan::new(Job::new(vec![Sweep::Points(sweep.clone())], point::SEEDS.path)?, sweep.subject(), move |counters| {
        let (seen, seeds) = (sweep.read(counters[0]), point.seeds.count());
        let base = seen.at(0);
        let effects = |contrast| {
            observables
                .iter()
                .map(|&at| Effect::new(base.sums[at], seen.contrast(contrast, at), seeds as i64))
                .collect()
        };
        let rows = point
            .rows
            .iter()
            .zip(contrasts)
            .map(|(&dial, [up, down])| Row { dial, effects: [up.map(effects), down.map(effects)] });
        Report { rows: rows.collect(), point, seeds, observables, base }
    }))
}
