//! The mean of every observable along one knob.

use super::{Analysis, Runs};
use crate::plan::Plan;
use ashlab_engine::formula::{Formula, Odds};
use ashlab_engine::sweep::{Job, Observed, PointSweep, Seeds, Sweep};
use ashlab_engine::system::{Observable, Simulation, System};

/// The most steps from one end of the knob's range to the other.
const MAX_STEPS: i64 = 25;

#[derive(Debug)]
pub struct Curve {
    /// The knob's values, in rising order. The reader's own is among them.
    pub values: Vec<i64>,
    pub exact: bool,
    /// For each observable, its level at each value.
    pub levels: Vec<(Observable, Vec<Level>)>,
    /// Whether some runs stop on an error, at each value.
    pub stops: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub mean: f64,
    /// At 95%. It has no width where the mean is exact.
    pub interval: (f64, f64),
}

/// Round values across the knob's range, with its ends and its own value.
fn values(formula: &Formula, knob: usize) -> Vec<i64> {
    let (low, high) = formula.program().knobs()[knob].range;
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let step = steps.find(|&step| (high - low) / step <= MAX_STEPS).unwrap_or(i64::MAX);
    let round = (low.div_euclid(step) + 1..=high.div_euclid(step)).map(|multiple| multiple * step);
    let mut values: Vec<i64> = round.chain([low, high, formula.knobs()[knob]]).collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn at(formula: &Formula, knob: usize, value: i64) -> Formula {
    let mut moved = formula.clone();
    moved.set_knob(knob, value);
    moved
}

/// It is exact where the analysis is, unless some value of the knob is too much for that.
pub(crate) fn plan(analysis: &Analysis, knob: usize) -> Plan<Curve> {
    let formula = analysis.formula.clone();
    let seeds = Seeds::Run { from: analysis.seeds[0], count: analysis.seeds.len() };
    if analysis.odds().sample.is_some() {
        return sweep(&formula, knob, seeds);
    }
    let insists = analysis.runs == Runs::All;
    Plan::ready(()).then(move |()| {
        let (low, high) = formula.program().knobs()[knob].range;
        let is_quick = |value| Odds::exact_if_quick(&at(&formula, knob, value)).is_some();
        if !insists && ![low, high].into_iter().all(is_quick) {
            return sweep(&formula, knob, seeds);
        }
        let exact = Plan::attempt(Ok(sweep(&formula, knob, Seeds::All)));
        exact.then(move |exact| exact.map_or_else(|_| sweep(&formula, knob, seeds), Plan::ready))
    })
}

fn sweep(formula: &Formula, knob: usize, seeds: Seeds) -> Plan<Curve> {
    let values = values(formula, knob);
    let exact = seeds.is_all() || !formula.program().has_chance();
    let observables = formula.observables();
    let sweep = PointSweep {
        points: values.iter().map(|&value| System::from(at(formula, knob, value))).collect(),
        // A contrast of one point is its own mean, with an interval.
        contrasts: (0..values.len()).map(|point| vec![(point, 1)]).collect(),
        seeds,
    };
    Plan::new(Job::from_iter([Sweep::Points(sweep.clone())]), None, move |counters| {
        let observed = sweep.read(counters[0]);
        let along = |observable| (0..values.len()).map(|point| level(&observed, point, observable, exact)).collect();
        let levels = observables.into_iter().map(|observable| (observable, along(observable))).collect();
        let stops = (0..values.len()).map(|point| observed.at(point).endings.out_of_actions > 0).collect();
        Curve { values, exact, levels, stops }
    })
}

fn level(observed: &Observed, point: usize, observable: Observable, exact: bool) -> Level {
    let observation = observed.at(point);
    let mean = observation.sum(observable) as f64 / observation.endings.games() as f64;
    let interval = match observable {
        _ if exact => None,
        Observable::Win => Some(observation.interval()).map(|(low, high)| (low as f64, high as f64)),
        _ => {
            observed.contrast(point, observable).interval.map(|(low, high)| (low as f64 / 1000.0, high as f64 / 1000.0))
        }
    };
    Level { mean, interval: interval.unwrap_or((mean, mean)) }
}
