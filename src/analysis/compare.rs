//! Two results on the same seeds, and whether their difference exceeds noise.

use super::plan::{Plan, admit};
use crate::schema::Result;
use crate::schema::seeds::{FRESH, Pool};
use ashlab_engine::stats::Estimate;
use ashlab_engine::sweep::{GridSweep, PointSweep, Side, Sweep, VersusSweep};
use ashlab_engine::system::Observable;

#[derive(Debug)]
pub struct Comparison {
    pub seeds: usize,
    pub exact: bool,
    /// Whether the win rate is a mean over a grid.
    pub over_grid: bool,
    /// The current result less the pinned one.
    pub differences: Vec<(Observable, Estimate)>,
}

/// Both run on the current seeds, and on the current grid where the pinned system has its dials.
pub fn plan(pinned: &GridSweep, current: GridSweep) -> Result<Plan<Comparison>> {
    let (mut pinned, seeds) = (pinned.on(current.seeds.clone()), current.seeds.count());
    let exact = current.seeds.is_all();
    let (pool, observables) = (Pool { seeds: current.seeds.clone(), path: FRESH.path }, current.system().observables());
    if current.sides.is_empty() && pinned.system().observables() == observables {
        let mut sweep = PointSweep::of(pinned.system().clone(), pinned.seeds);
        let point = sweep.add(current.system().clone());
        sweep.compare(&[(point, 1), (0, -1)]);
        return Ok(Plan::new(admit([Sweep::Points(sweep.clone())], &pool, "")?, None, move |counters| {
            let compared = [Observable::Win, Observable::PlayerHp, Observable::Turn];
            let compared = compared.into_iter().filter(|observable| observables.contains(observable));
            let differences = compared.map(|observable| (observable, sweep.read(counters[0]).contrast(0, observable)));
            Comparison { seeds, exact, over_grid: false, differences: differences.collect() }
        }));
    }
    let same_side = |side: &Side| {
        let dial = pinned.system().find_dial(&current.system().name(side.dial))?;
        let (min, max) = pinned.system().range(dial);
        side.values().iter().all(|value| (min..=max).contains(value)).then(|| Side::new(dial, side.values().to_vec()))
    };
    if let Some(sides) = current.sides.iter().map(same_side).collect() {
        pinned.sides = sides;
    }
    let over_grid = !current.sides.is_empty();
    let sweep = VersusSweep(Box::new([pinned, current]));
    Ok(Plan::new(admit([Sweep::Versus(sweep.clone())], &pool, "")?, None, move |counters| Comparison {
        seeds,
        exact,
        over_grid,
        differences: vec![(Observable::Win, sweep.read(counters[0]))],
    }))
}
