//! Two results on the same seeds, and whether their difference exceeds noise.

use super::plan::{Plan, admit};
use ashlab_engine::stats::Estimate;
use ashlab_engine::sweep::{GridSweep, PointSweep, Side, Sweep, VersusSweep};
use ashlab_engine::system::{Dial, Observable, System};
use ashlab_schema::seeds::{FRESH, Pool};
use ashlab_schema::{Result, kind};

#[derive(Debug)]
pub struct Comparison {
    pub seeds: usize,
    pub exact: bool,
    /// Whether the difference is that of a mean over a grid.
    pub over_grid: bool,
    /// The current result less the pinned one. Empty if the pinned system lacks what is measured now.
    pub differences: Vec<(Observable, Estimate)>,
}

fn observable_names(system: &System) -> Vec<&str> {
    system.observables().into_iter().map(|observable| system.observable_name(observable)).collect()
}

/// Both run on the current seeds, and on the current grid where the pinned system has its dials.
pub fn plan(pinned: &GridSweep, current: GridSweep) -> Result<Plan<Comparison>> {
    let mut pinned = pinned.on(current.seeds.clone());
    let seeds = current.seeds.count();
    let exact = current.seeds.is_all();
    let pool = Pool { seeds: current.seeds.clone(), path: FRESH.path };
    if current.sides.is_empty() && observable_names(pinned.system()) == observable_names(current.system()) {
        let mut sweep = PointSweep::of(pinned.system().clone(), pinned.seeds);
        let point = sweep.add(current.system().clone());
        sweep.compare(&[(point, 1), (0, -1)]);
        return Ok(Plan::new(admit([Sweep::Points(sweep.clone())], &pool, "")?, None, move |counters| {
            let compared = kind::of(current.system()).headline_observables().into_iter();
            let differences = compared.map(|observable| (observable, sweep.read(counters[0]).contrast(0, observable)));
            Comparison { seeds, exact, over_grid: false, differences: differences.collect() }
        }));
    }
    let same_side = |side: &Side| {
        if side.dial == Dial::Unused {
            return Some(side.clone());
        }
        let dial = pinned.system().find_dial(&current.system().name(side.dial))?;
        let (min, max) = pinned.system().range(dial);
        side.values().iter().all(|value| (min..=max).contains(value)).then(|| Side::new(dial, side.values().to_vec()))
    };
    if let Some(sides) = current.sides.iter().map(same_side).collect() {
        pinned.sides = sides;
    }
    let over_grid = !current.sides.is_empty();
    let measure = current.measure;
    let name = current.system().observable_name(measure);
    let Some(column) = observable_names(pinned.system()).into_iter().position(|known| known == name) else {
        return Ok(Plan::ready(Comparison { seeds, exact, over_grid, differences: Vec::new() }));
    };
    pinned.measure = pinned.system().observables()[column];
    let sweep = VersusSweep(Box::new([pinned, current]));
    Ok(Plan::new(admit([Sweep::Versus(sweep.clone())], &pool, "")?, None, move |counters| Comparison {
        seeds,
        exact,
        over_grid,
        differences: vec![(measure, sweep.read(counters[0]))],
    }))
}
