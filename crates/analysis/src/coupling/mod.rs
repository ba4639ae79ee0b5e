//! 12.1: nudge one parameter at a time, and see what else moves.

mod keyed;

use super::operating_point::{self as point, OperatingPoint};
use super::plan::{Plan, admit};
use ashlab_engine::stats::Estimate;
use ashlab_engine::sweep::{Observation, Sweep};
use ashlab_engine::system::{Dial, Observable};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::spec::SystemSpec;
use ashlab_schema::{Notice, Result, dial, seeds};
use serde::Serialize;

pub const OBSERVABLES: Knob = Knob { length: (1, 128), ..Knob::new("observables", Shape::Names) };
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &point::POINT_PARAM, &point::POINT_VALUE, &point::STEP, &point::STEP_PERMILLE, &point::ROWS, &OBSERVABLES,
    &point::PROBE_PATTERN, &point::PROBE_TURNS, &point::SEEDS, &seeds::FRESH, &seeds::FRESH_FROM,
];

/// What one nudge did to one observable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The book's cell: a difference of floored means.
    pub delta: i64,
    /// The exact difference of sums.
    pub sum_delta: i128,
    /// `delta` as per mille of the base.
    pub permille: Option<i128>,
    pub estimate: Estimate,
}

impl Effect {
    pub fn new(base_sum: i128, estimate: Estimate, seeds: i64) -> Effect {
        let base = base_sum.div_euclid(seeds.into());
        let delta = (base_sum + estimate.sum).div_euclid(seeds.into()) - base;
        let permille = (1000 * delta).checked_div(base.abs());
        Effect { delta: delta as i64, sum_delta: estimate.sum, permille, estimate }
    }

    /// Its size in per mille of the base. Any change from nothing counts as the whole.
    pub fn share(&self) -> i128 {
        self.permille.unwrap_or(1000 * i128::from(self.delta.signum())).abs()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Silence {
    /// Read by the rules, but without effect at this operating point.
    Inactive,
    Unread,
    /// The nudge has no effect, but a somewhat larger one has.
    StepTooSmall,
}

#[derive(Debug)]
pub struct Row {
    pub dial: Dial,
    /// What it would mean if no nudge had an effect.
    if_silent: Silence,
    /// One effect per observable, for +step then −step; `None` where the nudge leaves the knob's range.
    pub effects: [Option<Vec<Effect>>; 2],
}

impl Row {
    fn all(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().flatten().flatten()
    }

    pub fn silence(&self) -> Option<Silence> {
        let silent = self.all().next().is_some() && self.all().all(|effect| effect.sum_delta == 0);
        silent.then_some(self.if_silent)
    }

    /// The cells that it moves, then how far. A row that can be nudged only one way counts that way twice.
    fn weight(&self) -> [i128; 3] {
        let times = if self.effects.iter().all(Option::is_some) { 1 } else { 2 };
        let cells = self.all().filter(|effect| effect.delta != 0).count() as i128;
        let shares = self.all().map(Effect::share).sum();
        let sums = self.all().map(|effect| effect.sum_delta.abs()).sum();
        [cells, shares, sums].map(|total| times * total)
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
    pub notices: Vec<Notice>,
}

impl Report {
    fn inactive_dials(&self) -> Vec<Dial> {
        self.rows.iter().filter(|row| row.silence() == Some(Silence::Inactive)).map(|row| row.dial).collect()
    }

    fn explaining(mut self, dials: &[Dial], silence: Silence) -> Report {
        self.rows.iter_mut().filter(|row| dials.contains(&row.dial)).for_each(|row| row.if_silent = silence);
        self
    }

    pub fn base_sum(&self, observable: Observable) -> i128 {
        self.base.sum(observable)
    }

    pub fn base(&self, observable: Observable) -> i64 {
        self.base_sum(observable).div_euclid(self.seeds as i128) as i64
    }

    /// The row with the most non-zero cells; among equals, the one that moves its observables furthest.
    pub fn most_sensitive(&self) -> Option<&Row> {
        self.rows
            .iter()
            .rev()
            .filter(|row| row.all().any(|effect| effect.sum_delta != 0))
            .max_by_key(|row| row.weight())
    }

    /// Whether another row moves as many cells as this one.
    pub fn is_tied(&self, row: &Row) -> bool {
        self.rows.iter().any(|other| other.dial != row.dial && other.weight()[0] == row.weight()[0])
    }

    /// Rows where −step does not mirror +step. The exact means must differ by half a unit, or flooring alone would do.
    pub fn asymmetric_rows(&self) -> Vec<Dial> {
        let uneven = |(up, down): (&Effect, &Effect)| {
            up.delta != -down.delta && 2 * (up.sum_delta + down.sum_delta).abs() >= self.seeds as i128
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
}

pub fn plan<'a>(spec: impl Into<SystemSpec>, config: impl Into<JsonCursor<'a>>) -> Result<Plan<Report>> {
    let config = config.into();
    let point = OperatingPoint::read(&spec.into().system, &config)?;
    let observables = dial::read_observables(&point.system, &OBSERVABLES, &config)?;
    let mut sweep = point.sweep();
    let mut contrast =
        |dial, steps| point.nudge(&mut sweep, &[(dial, steps)]).map(|moved| sweep.compare(&[(moved, 1), (0, -1)]));
    let contrasts: Vec<_> = point.rows.iter().map(|&dial| [contrast(dial, 1), contrast(dial, -1)]).collect();

    let job = admit([Sweep::Points(sweep.clone())], &point.pool, point::ROWS.path)?;
    let nudged = Plan::new(job, Some(sweep.subject()), move |counters| {
        let seen = sweep.read(counters[0]);
        let seeds = sweep.seeds.count();
        let base = seen.at(0);
        let effects = |contrast| {
            observables.iter().map(|&at| Effect::new(base.sum(at), seen.contrast(contrast, at), seeds as i64)).collect()
        };
        let row = |(&dial, contrasts): (&Dial, [Option<usize>; 2])| Row {
            dial,
            if_silent: if point.system.reads(dial) { Silence::Inactive } else { Silence::Unread },
            effects: contrasts.map(|contrast| contrast.map(effects)),
        };
        let notices = super::level::notices_of_points(&sweep, &seen);
        Report { notices, rows: point.rows.iter().zip(contrasts).map(row).collect(), point, seeds, observables, base }
    });
    Ok(nudged.then(retry_inactive_rows).then(find_unread_rows))
}

fn retry_inactive_rows(report: Report) -> Plan<Report> {
    let active = report.point.plan_larger_nudges(&report.inactive_dials(), report.observables.clone());
    active.map(move |active| report.explaining(&active, Silence::StepTooSmall))
}

fn find_unread_rows(report: Report) -> Plan<Report> {
    report.point.plan_unread(report.inactive_dials()).map(move |unread| report.explaining(&unread, Silence::Unread))
}
