//! What the analyses of 12.1 start from: an operating point, a probe, and the dials to nudge.

use super::plan::Plan;
use ashlab_engine::sweep::{PointSweep, Sweep};
use ashlab_engine::system::{Dial, Observable, System};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, NUMBER, PERMILLE, Shape};
use ashlab_schema::script::{self, SCRIPT};
use ashlab_schema::seeds::Pool;
use ashlab_schema::{Result, dial, kind, limits};

pub use ashlab_schema::seeds::SEEDS;
pub const ROWS: Knob = Knob { length: (1, 32), ..Knob::new("rows", Shape::Names) };
pub const STEP: Knob = Knob::int("step", (1, limits::NUMBER)).slider(1, 10);
/// A share of each dial's own range. Where that is more than the step, it is the dial's nudge.
pub const STEP_PERMILLE: Knob = Knob::int("stepPermille", PERMILLE).slider(0, 200).or(0);
pub const POINT_PARAM: Knob = Knob::new("operatingPoint.param", Shape::Name);
pub const POINT_VALUE: Knob = Knob::int("operatingPoint.value", NUMBER);
pub const PROBE_PATTERN: Knob = Knob { path: "probePattern", ..SCRIPT };
pub const PROBE_TURNS: Knob = Knob::int("probeTurns", (0, limits::BATTLE_TURNS)).slider(1, 30);

#[derive(Debug)]
pub struct OperatingPoint {
    /// With `dial` at the point's value. A system that follows a script follows the probe instead.
    pub system: System,
    pub dial: Dial,
    pub(crate) step: i64,
    step_permille: i64,
    pub rows: Vec<Dial>,
    pub(crate) pool: Pool,
}

impl OperatingPoint {
    pub(crate) fn read(system: &System, config: &JsonCursor) -> Result<OperatingPoint> {
        let dial = dial::read(system, &config.get(POINT_PARAM.path)?)?;
        let mut system = system.with(dial, dial::bound(system, dial, &POINT_VALUE).read_int(config)?);
        if script::is_played(&system, &PROBE_PATTERN, config)? {
            let pattern = script::read(&config.get(PROBE_PATTERN.path)?)?;
            let probe = script::repeat(pattern.actions(), PROBE_TURNS.read_int(config)? as usize, PROBE_TURNS.path)?;
            system.set_script(probe);
        }
        Ok(OperatingPoint {
            dial,
            step: STEP.read_int(config)?,
            step_permille: STEP_PERMILLE.read_int(config)?,
            rows: dial::read_list(&system, &ROWS, config)?,
            pool: Pool::read(&SEEDS, config)?,
            system,
        })
    }

    /// A sweep whose point 0 is the operating point.
    pub(crate) fn sweep(&self) -> PointSweep {
        PointSweep::of(self.system.clone(), self.pool.seeds.clone())
    }

    pub fn is_illustrative(&self) -> bool {
        kind::of(&self.system).was_fitted_on(&self.pool.seeds)
    }

    /// Finds the `silent` dials that no run at the point reads, where only its runs can tell.
    pub(crate) fn plan_unread(&self, silent: Vec<Dial>) -> Plan<Vec<Dial>> {
        let Some(watching) = self.system.watching(&silent).filter(|_| !silent.is_empty()) else {
            return Plan::ready(Vec::new());
        };
        let sweep = PointSweep::of(watching, self.pool.seeds.clone());
        let watched = Plan::new([Sweep::Points(sweep.clone())].into_iter().collect(), None, move |counters| {
            let seen = sweep.read(counters[0]).at(0);
            let dials = silent.into_iter().zip(sweep.points[0].observables());
            dials.filter(|&(_, reads)| seen.sum(reads) == 0).map(|(dial, _)| dial).collect()
        });
        // An engine that minds being watched still gets its matrix.
        Plan::attempt(Ok(watched)).map(Result::unwrap_or_default)
    }

    /// How far one nudge moves a dial.
    pub fn step_of(&self, dial: Dial) -> i64 {
        let (min, max) = self.system.range(dial);
        let share = i128::from(max - min) * i128::from(self.step_permille) / 1000;
        self.step.max(share as i64)
    }

    /// Finds the `silent` dials that a tenth of their range does move, since whole numbers can swallow a small nudge.
    /// Dials with no declared range, such as a battle's, keep the book's definition.
    pub(crate) fn plan_larger_nudges(&self, silent: &[Dial], observables: Vec<Observable>) -> Plan<Vec<Dial>> {
        let system = &self.system;
        let mut sweep = self.sweep();
        let mut tried = Vec::new();
        for &dial in silent.iter().filter(|&&dial| kind::of(system).has_declared_ranges() && system.reads(dial)) {
            let (min, max) = system.range(dial);
            let reach = (max - min) / 10;
            if reach > self.step_of(dial) {
                let values = [reach, -reach].map(|change| (system.get(dial) + change).clamp(min, max));
                tried.push((dial, values.map(|value| sweep.add(system.with(dial, value)))));
            }
        }
        if tried.is_empty() {
            return Plan::ready(Vec::new());
        }
        Plan::new([Sweep::Points(sweep.clone())].into_iter().collect(), None, move |counters| {
            let seen = sweep.read(counters[0]);
            let differs = |&point: &usize| observables.iter().any(|&at| seen.at(point).sum(at) != seen.at(0).sum(at));
            tried.into_iter().filter(|(_, points)| points.iter().any(differs)).map(|(dial, _)| dial).collect()
        })
    }

    /// Adds the point with each dial moved by its number of nudges, unless that takes one out of its range.
    pub(crate) fn nudge(&self, sweep: &mut PointSweep, moves: &[(Dial, i64)]) -> Option<usize> {
        let mut system = self.system.clone();
        for &(dial, steps) in moves {
            let moved = system.nudged(dial, steps * self.step_of(dial))?;
            // Nudging a dial that nothing reads needs no runs.
            if system.reads(dial) {
                system = moved;
            }
        }
        Some(sweep.add(system))
    }
}
