//! The report as it is written out. The book keys its matrix by name, where [`Report`] has rows.

use super::{Effect, Report, Row, Silence};
use ashlab_engine::stats::{Estimate, Interval, Sum};
use ashlab_engine::sweep::Endings;
use ashlab_engine::system::Observable;
use ashlab_schema::Notice;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// By dial, then by observable. A row is `None` where its nudge leaves the dial's range.
type Matrix<'a, T> = BTreeMap<String, Option<BTreeMap<&'a str, T>>>;

const UP: usize = 0;
const DOWN: usize = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct KeyedReport<'a> {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    exact: bool,
    operating_point: BTreeMap<String, i64>,
    step: i64,
    steps: BTreeMap<String, Sum>,
    seeds: usize,
    illustrative: bool,
    strategy_length: Option<usize>,
    base: BTreeMap<&'a str, i64>,
    base_sums: BTreeMap<&'a str, Sum>,
    endings: Endings,
    win_interval: Interval,
    zero_rows: BTreeMap<String, Silence>,
    hidden_rows: Vec<String>,
    most_sensitive: Option<String>,
    asymmetric_rows: Vec<String>,
    silent_columns: Vec<&'a str>,
    cells: usize,
    runs: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notices: &'a [Notice],
    matrix: Matrix<'a, Sum>,
    matrix_down: Matrix<'a, Sum>,
    sum_delta: Matrix<'a, Sum>,
    sum_delta_down: Matrix<'a, Sum>,
    permille: Matrix<'a, Option<Sum>>,
    permille_down: Matrix<'a, Option<Sum>>,
    effects: Matrix<'a, Estimate>,
    effects_down: Matrix<'a, Estimate>,
}

impl Report {
    fn by_observable<T>(&self, value: impl Fn(Observable) -> T) -> BTreeMap<&str, T> {
        let system = &self.point.system;
        system.observables().into_iter().map(|one| (system.observable_name(one), value(one))).collect()
    }

    fn matrix<T>(&self, direction: usize, cell: fn(&Effect) -> T) -> Matrix<'_, T> {
        let system = &self.point.system;
        let names = self.observables.iter().map(|&observable| system.observable_name(observable));
        let cells = |effects: &Vec<Effect>| names.clone().zip(effects.iter().map(cell)).collect();
        self.rows.iter().map(|row| (system.name(row.dial), row.effects[direction].as_ref().map(cells))).collect()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let point = &self.point;
        let system = &point.system;
        let name = |row: &Row| system.name(row.dial);
        let script = system.script();
        let delta = |effect: &Effect| Sum(effect.delta.into());
        let keyed = KeyedReport {
            exact: self.base.exact,
            operating_point: BTreeMap::from([(system.name(point.dial), system.get(point.dial))]),
            step: point.step,
            steps: self.rows.iter().map(|row| (name(row), Sum(point.step_of(row.dial).into()))).collect(),
            seeds: self.seeds,
            illustrative: point.is_illustrative(),
            strategy_length: script.map(|script| script.actions().len()),
            base: self.by_observable(|observable| self.base(observable)),
            base_sums: self.by_observable(|observable| Sum(self.base_sum(observable))),
            endings: self.base.endings,
            win_interval: self.base.interval(),
            zero_rows: self.rows.iter().filter_map(|row| Some((name(row), row.silence()?))).collect(),
            hidden_rows: self.rows.iter().filter(|row| row.is_hidden()).map(name).collect(),
            most_sensitive: self.most_sensitive().map(name),
            asymmetric_rows: self.asymmetric_rows().into_iter().map(|dial| system.name(dial)).collect(),
            silent_columns: self.silent_columns().into_iter().map(|column| system.observable_name(column)).collect(),
            cells: 2 * self.rows.len(),
            runs: 2 * self.rows.len() as u64 * self.seeds as u64,
            notices: &self.notices,
            matrix: self.matrix(UP, delta),
            matrix_down: self.matrix(DOWN, delta),
            sum_delta: self.matrix(UP, |effect| Sum(effect.sum_delta)),
            sum_delta_down: self.matrix(DOWN, |effect| Sum(effect.sum_delta)),
            permille: self.matrix(UP, |effect| effect.permille.map(Sum)),
            permille_down: self.matrix(DOWN, |effect| effect.permille.map(Sum)),
            effects: self.matrix(UP, |effect| effect.estimate),
            effects_down: self.matrix(DOWN, |effect| effect.estimate),
        };
        keyed.serialize(serializer)
    }
}
