//! 12.1: nudge one parameter at a time, and see what else moves.

use crate::model::action::Script;
use crate::model::knob::{Knob, NUMBER, Shape};
use crate::model::params::{self, Param, Params};
use crate::model::read::Place;
use crate::model::recurrence::permille;
use crate::model::seeds::{self, Seeds};
use crate::model::spec::{SCRIPT, Spec};
use crate::model::{Result, limits};
use crate::sweep::{Endings, Job, Observation, Plan, PointSweep, Sweep};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

pub const OBSERVABLE_NAMES: &[&str] = &["dealt", "played", "turn", "playerHp", "winPermille"];

pub const SEEDS: Knob = Knob::new("seeds", Shape::Seeds);
pub const ROWS: Knob = Knob::choices("rows", params::NAMES);
pub const OBSERVABLES: Knob = Knob::choices("observables", OBSERVABLE_NAMES);
pub const STEP: Knob = Knob::int("step", (1, limits::NUMBER)).slider(1, 10);
pub const POINT_PARAM: Knob = Knob::choice("operatingPoint.param", params::NAMES);
pub const POINT_VALUE: Knob = Knob::int("operatingPoint.value", NUMBER);
pub const PROBE_PATTERN: Knob = Knob { path: "probePattern", ..SCRIPT };
pub const PROBE_TURNS: Knob = Knob::int("probeTurns", (0, limits::BATTLE_TURNS)).slider(1, 30);
pub static KNOBS: &[&Knob] =
    &[&POINT_PARAM, &POINT_VALUE, &STEP, &ROWS, &OBSERVABLES, &PROBE_PATTERN, &PROBE_TURNS, &SEEDS, &seeds::FRESH];

/// A position in [`OBSERVABLE_NAMES`].
pub type Observable = usize;
/// A sum over the seeds for each observable. A win counts 1000, so every sum over the seed count is a mean.
type Sums = [i64; 5];

/// What one nudge did to one observable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The book's cell: a difference of floored means.
    pub delta: i64,
    /// The exact difference of sums.
    pub sum_delta: i64,
    /// `delta` as per mille of the base.
    pub permille: Option<i64>,
}

impl Effect {
    pub fn between(base_sum: i64, sum: i64, seeds: i64) -> Effect {
        let delta = sum / seeds - base_sum / seeds;
        Effect { delta, sum_delta: sum - base_sum, permille: permille(delta, base_sum / seeds) }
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
    pub param: Param,
    /// One effect per observable, for +step then −step; `None` where the nudge leaves the knob's range.
    pub effects: [Option<Vec<Effect>>; 2],
}

impl Row {
    fn all(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten().flatten()
    }

    pub fn silence(&self) -> Option<Silence> {
        let silent = self.all().next().is_some() && self.all().all(|effect| effect.sum_delta == 0);
        silent.then_some(if self.param.is_read() { Silence::Inactive } else { Silence::Unread })
    }

    /// Whether the row has an effect, and flooring hides all of it.
    pub fn is_hidden(&self) -> bool {
        self.all().all(|effect| effect.delta == 0) && self.all().any(|effect| effect.sum_delta != 0)
    }
}

#[derive(Debug)]
pub struct Report {
    pub point: (Param, u32),
    pub step: u32,
    pub seeds: usize,
    pub strategy_length: usize,
    pub observables: Vec<Observable>,
    pub endings: Endings,
    base_sums: Sums,
    pub rows: Vec<Row>,
}

impl Report {
    pub fn base_sum(&self, observable: Observable) -> i64 {
        self.base_sums[observable]
    }

    pub fn base(&self, observable: Observable) -> i64 {
        self.base_sums[observable] / self.seeds as i64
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
    pub fn asymmetric_rows(&self) -> Vec<Param> {
        let uneven = |(up, down): (&Effect, &Effect)| {
            up.delta != -down.delta && 2 * (up.sum_delta + down.sum_delta).abs() >= self.seeds as i64
        };
        let asymmetric = |row: &&Row| matches!(&row.effects, [Some(up), Some(down)] if up.iter().zip(down).any(uneven));
        self.rows.iter().filter(asymmetric).map(|row| row.param).collect()
    }

    /// Observables that no nudge moves at all.
    pub fn silent_columns(&self) -> Vec<Observable> {
        let measured = || self.rows.iter().flat_map(|row| row.effects.iter().flatten());
        let silent = |column: &usize| measured().next().is_some() && measured().all(|row| row[*column].sum_delta == 0);
        (0..self.observables.len()).filter(silent).map(|column| self.observables[column]).collect()
    }

    fn matrix(&self, direction: usize, cell: fn(&Effect) -> Option<i64>) -> Value {
        let cells = |effects: &Vec<Effect>| {
            let names = self.observables.iter().map(|&observable| OBSERVABLE_NAMES[observable]);
            object(names.zip(effects).map(|(name, effect)| (name, cell(effect).into())))
        };
        object(self.rows.iter().map(|row| (row.param.name(), row.effects[direction].as_ref().map(cells).into())))
    }
}

fn object(entries: impl Iterator<Item = (&'static str, Value)>) -> Value {
    let mut object = Map::new();
    for (key, value) in entries {
        object.insert(key.to_owned(), value);
    }
    object.into()
}

/// The book keys its matrix by name, so the wire form differs from the rows above.
impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let per_observable = |value: fn(&Report, Observable) -> i64| {
            object(OBSERVABLE_NAMES.iter().enumerate().map(|(index, &name)| (name, value(self, index).into())))
        };
        let names = |observables: &[Observable]| observables.iter().map(|&at| OBSERVABLE_NAMES[at]).collect::<Vec<_>>();
        let zero_rows = self.rows.iter().filter_map(|row| Some((row.param.name(), json!(row.silence()?))));
        let hidden_rows: Vec<Param> = self.rows.iter().filter(|row| row.is_hidden()).map(|row| row.param).collect();
        let entries = [
            ("operatingPoint", object([(self.point.0.name(), self.point.1.into())].into_iter())),
            ("step", self.step.into()),
            ("seeds", self.seeds.into()),
            ("strategyLength", self.strategy_length.into()),
            ("base", per_observable(Report::base)),
            ("baseSums", per_observable(Report::base_sum)),
            ("endings", json!(self.endings)),
            ("matrix", self.matrix(0, |effect| Some(effect.delta))),
            ("matrixDown", self.matrix(1, |effect| Some(effect.delta))),
            ("sumDelta", self.matrix(0, |effect| Some(effect.sum_delta))),
            ("sumDeltaDown", self.matrix(1, |effect| Some(effect.sum_delta))),
            ("permille", self.matrix(0, |effect| effect.permille)),
            ("permilleDown", self.matrix(1, |effect| effect.permille)),
            ("zeroRows", object(zero_rows)),
            ("hiddenRows", json!(hidden_rows)),
            ("mostSensitive", json!(self.most_sensitive().map(|row| row.param))),
            ("asymmetricRows", json!(self.asymmetric_rows())),
            ("silentColumns", json!(names(&self.silent_columns()))),
            ("cells", (2 * self.rows.len()).into()),
            ("runs", (2 * self.rows.len() * self.seeds).into()),
        ];
        serializer.collect_map(entries)
    }
}

fn sums(seen: &Observation) -> Sums {
    [seen.dealt, seen.played, seen.turn, seen.player_hp, 1000 * seen.endings.won].map(|sum| sum as i64)
}

/// The settings one step up and one step down, where they stay in the knob's range.
fn nudges(base: Params, param: Param, step: i64) -> [Option<Params>; 2] {
    let (min, max) = param.knob().range;
    [step, -step].map(|change| {
        let value = i64::from(base[param]) + change;
        (min..=max).contains(&value).then(|| base.with(param, value as u32))
    })
}

pub fn plan(spec: &Spec, config: &Value) -> Result<Plan<Report>> {
    let config = Place::root(config);
    let param = Param::read(&POINT_PARAM, &config)?;
    let point = (param, param.bound(&POINT_VALUE).read_int(&config)? as u32);
    let (step, observables) = (STEP.read_int(&config)?, OBSERVABLES.read_choices(&config)?);
    let pattern = Script::read(&config.get(PROBE_PATTERN.path)?)?;
    let script = Script::repeat(pattern.actions(), PROBE_TURNS.read_int(&config)? as usize, PROBE_TURNS.path)?;
    let seeds = Seeds::read_pool(&SEEDS, &config)?;
    let (seed_count, strategy_length) = (seeds.count(), script.actions().len());

    let base = spec.params.with(point.0, point.1);
    let rows = ROWS.read_choices(&config)?.into_iter().map(|index| Param::ALL[index]);
    let rows: Vec<_> = rows.map(|param| (param, nudges(base, param, step))).collect();
    // Nudging a parameter that nothing reads needs no battles.
    let fought = rows.iter().filter(|(param, _)| param.is_read()).flat_map(|(_, nudged)| nudged.iter().flatten());
    let points: Vec<Params> = [base].into_iter().chain(fought.copied()).collect();
    let sweep = PointSweep { deck: spec.deck.clone(), points: points.clone(), script, seeds };

    Ok(Plan::new(Job::new(vec![Sweep::Points(sweep)], SEEDS.path)?, move |counters| {
        let seen = PointSweep::read(counters);
        let base_sums = sums(&seen[0]);
        let effects = |nudged: Params| {
            let moved = sums(&seen[points.iter().position(|point| *point == nudged).unwrap_or(0)]);
            observables.iter().map(|&at| Effect::between(base_sums[at], moved[at], seed_count as i64)).collect()
        };
        let rows = rows.iter().map(|&(param, nudged)| Row { param, effects: nudged.map(|one| one.map(effects)) });
        let (rows, endings) = (rows.collect(), seen[0].endings);
        Report { point, step: step as u32, seeds: seed_count, strategy_length, observables, endings, base_sums, rows }
    }))
}
