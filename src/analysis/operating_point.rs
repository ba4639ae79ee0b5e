//! What the analyses of 12.1 start from: an operating point, a probe, and the dials to nudge.

use crate::schema::action::Script;
use crate::schema::cursor::JsonCursor;
use crate::schema::game::{Dial, Game};
use crate::schema::knob::{Knob, NUMBER, Shape};
use crate::schema::player::Player;
use crate::schema::seeds::Seeds;
use crate::schema::spec::{SCRIPT, Spec};
use crate::schema::{Result, limits};
use crate::sweep::PointSweep;

pub const SEEDS: Knob = Knob::new("seeds", Shape::Seeds);
pub const ROWS: Knob = Knob { length: (1, 32), ..Knob::new("rows", Shape::Names) };
pub const STEP: Knob = Knob::int("step", (1, limits::NUMBER)).slider(1, 10);
pub const POINT_PARAM: Knob = Knob::new("operatingPoint.param", Shape::Name);
pub const POINT_VALUE: Knob = Knob::int("operatingPoint.value", NUMBER);
pub const PROBE_PATTERN: Knob = Knob { path: "probePattern", ..SCRIPT };
pub const PROBE_TURNS: Knob = Knob::int("probeTurns", (0, limits::BATTLE_TURNS)).slider(1, 30);

#[derive(Debug)]
pub struct OperatingPoint {
    /// The spec's game, with `dial` at the point's value.
    pub game: Game,
    pub dial: Dial,
    pub step: i64,
    pub rows: Vec<Dial>,
    pub player: Player,
    pub seeds: Seeds,
}

impl OperatingPoint {
    pub fn read(spec: &Spec, config: &JsonCursor) -> Result<OperatingPoint> {
        let dial = spec.game.read_dial(&config.get(POINT_PARAM.path)?)?;
        let game = spec.game.with(dial, dial.bound(&POINT_VALUE).read_int(config)? as u32);
        let pattern = Script::read(&config.get(PROBE_PATTERN.path)?)?;
        let probe = Script::repeat(pattern.actions(), PROBE_TURNS.read_int(config)? as usize, PROBE_TURNS.path)?;
        Ok(OperatingPoint {
            dial,
            step: STEP.read_int(config)?,
            rows: game.read_dials(&ROWS, config)?,
            player: spec.player_or(probe),
            seeds: Seeds::read_pool(&SEEDS, config)?,
            game,
        })
    }

    /// A sweep whose point 0 is the operating point.
    pub fn sweep(&self) -> PointSweep {
        PointSweep::of(self.game.clone(), self.player.clone(), self.seeds.clone())
    }

    /// Adds the point with some dials moved by `change`, unless that takes one out of its range.
    pub fn nudge(&self, sweep: &mut PointSweep, dials: &[Dial], change: i64) -> Option<usize> {
        let mut game = self.game.clone();
        for &dial in dials {
            let moved = game.nudged(dial, change)?;
            // Nudging a dial that nothing reads needs no battles.
            if dial.is_read() {
                game = moved;
            }
        }
        Some(sweep.add(game, &self.player))
    }
}
