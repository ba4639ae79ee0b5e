//! Two results on the same seeds, and whether their difference exceeds noise.

use crate::schema::Result;
use crate::schema::seeds::FRESH;
use crate::schema::uncertainty::Estimate;
use crate::sweep::points::{Observable, PLAYER_HP, TURN, WIN};
use crate::sweep::{GridSweep, Job, Plan, PointSweep, Side, Sweep, VersusSweep};

#[derive(Debug)]
pub struct Comparison {
    pub seeds: usize,
    /// Whether the win rate is a mean over a grid.
    pub over_grid: bool,
    /// The current result less the pinned one.
    pub differences: Vec<(Observable, Estimate)>,
}

/// Both run on the current seeds, and on the current grid where the pinned game has its dials.
pub fn plan(pinned: &GridSweep, current: GridSweep) -> Result<Plan<Comparison>> {
    let (mut pinned, seeds) = (pinned.on(current.seeds.clone()), current.seeds.count());
    if current.sides.is_empty() {
        let mut sweep = PointSweep::of(pinned.game, pinned.players.remove(0), pinned.seeds);
        let point = sweep.add(current.game, &current.players[0]);
        sweep.compare(&[(point, 1), (0, -1)]);
        return Ok(Plan::new(Job::new(vec![Sweep::Points(sweep.clone())], FRESH.path)?, None, move |counters| {
            let differences =
                [WIN, PLAYER_HP, TURN].map(|observable| (observable, sweep.read(counters[0]).contrast(0, observable)));
            Comparison { seeds, over_grid: false, differences: differences.into() }
        }));
    }
    let mut sides: Vec<Side> = current.sides.clone();
    if sides
        .iter_mut()
        .all(|side| pinned.game.find_dial(&current.game.name(side.dial)).map(|dial| side.dial = dial).is_some())
    {
        pinned.sides = sides;
    }
    let sweep = VersusSweep(Box::new([pinned, current]));
    Ok(Plan::new(Job::new(vec![Sweep::Versus(sweep.clone())], FRESH.path)?, None, move |counters| Comparison {
        seeds,
        over_grid: true,
        differences: vec![(WIN, sweep.read(counters[0]))],
    }))
}
