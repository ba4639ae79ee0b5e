//! What the analyses of 12.1 start from: an operating point, a probe, and the dials to nudge.

use crate::schema::cursor::JsonCursor;
use crate::schema::knob::{Knob, NUMBER, Shape};
use crate::schema::script::{self, SCRIPT};
use crate::schema::seeds::Pool;
use crate::schema::{Result, dial, limits};
use ashlab_engine::player::Player;
use ashlab_engine::sweep::PointSweep;
use ashlab_engine::system::{Dial, System};

pub use crate::schema::seeds::SEEDS;
pub const ROWS: Knob = Knob { length: (1, 32), ..Knob::new("rows", Shape::Names) };
pub const STEP: Knob = Knob::int("step", (1, limits::NUMBER)).slider(1, 10);
pub const POINT_PARAM: Knob = Knob::new("operatingPoint.param", Shape::Name);
pub const POINT_VALUE: Knob = Knob::int("operatingPoint.value", NUMBER);
pub const PROBE_PATTERN: Knob = Knob { path: "probePattern", ..SCRIPT };
pub const PROBE_TURNS: Knob = Knob::int("probeTurns", (0, limits::BATTLE_TURNS)).slider(1, 30);

#[derive(Debug)]
pub struct OperatingPoint {
    /// With `dial` at the point's value. A lone battle that follows a script follows the probe instead.
    pub system: System,
    pub dial: Dial,
    pub step: i64,
    pub rows: Vec<Dial>,
    pub pool: Pool,
}

impl OperatingPoint {
    pub fn read(system: &System, config: &JsonCursor) -> Result<OperatingPoint> {
        let dial = dial::read(system, &config.get(POINT_PARAM.path)?)?;
        let mut system = system.with(dial, dial::bound(system, dial, &POINT_VALUE).read_int(config)?);
        if let Some(fight) = system.as_battle_mut() {
            let pattern = script::read(&config.get(PROBE_PATTERN.path)?)?;
            let probe = script::repeat(pattern.actions(), PROBE_TURNS.read_int(config)? as usize, PROBE_TURNS.path)?;
            if fight.player.script().is_some() {
                fight.player = Player::scripted(probe);
            }
        }
        Ok(OperatingPoint {
            dial,
            step: STEP.read_int(config)?,
            rows: dial::read_list(&system, &ROWS, config)?,
            pool: Pool::read(&SEEDS, config)?,
            system,
        })
    }

    /// A sweep whose point 0 is the operating point.
    pub fn sweep(&self) -> PointSweep {
        PointSweep::of(self.system.clone(), self.pool.seeds.clone())
    }

    /// Adds the point with some dials moved by `change`, unless that takes one out of its range.
    pub fn nudge(&self, sweep: &mut PointSweep, dials: &[Dial], change: i64) -> Option<usize> {
        let mut system = self.system.clone();
        for &dial in dials {
            let moved = system.nudged(dial, change)?;
            // Nudging a dial that nothing reads needs no runs.
            if system.reads(dial) {
                system = moved;
            }
        }
        Some(sweep.add(system))
    }
}
