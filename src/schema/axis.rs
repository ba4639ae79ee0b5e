//! A dial swept over a range. No `Axis` is empty or has a zero step.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::game::{Dial, Game};
use super::knob::{Knob, read_span};
use super::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub dial: Dial,
    from: u32,
    to: u32,
    step: u32,
}

/// The knobs that describe one axis: param, from, to and step.
pub type AxisKnobs = [Knob; 4];

pub const STEP: (i64, i64) = (1, limits::NUMBER);

/// Declares the knobs of the `{ param, from, to, step }` object at a path.
macro_rules! axis_knobs {
    ($path:literal) => {{
        use $crate::schema::knob::{Knob, NUMBER, Shape};
        [
            Knob::new(concat!($path, ".param"), Shape::Name),
            Knob::int(concat!($path, ".from"), NUMBER),
            Knob::int(concat!($path, ".to"), NUMBER),
            Knob::int(concat!($path, ".step"), $crate::schema::axis::STEP).slider(1, 10).or(1),
        ]
    }};
}
pub(crate) use axis_knobs;

impl Axis {
    pub fn read(game: &Game, doc: &JsonCursor, [name, from, to, step]: &AxisKnobs) -> Result<Axis> {
        let dial = game.read_dial(&doc.get(name.path)?)?;
        let (from, to) = read_span(doc, &dial.bound(from), &dial.bound(to))?;
        Ok(Axis { dial, from: from as u32, to: to as u32, step: step.read_int(doc)? as u32 })
    }

    /// Reads two axes, which must name different dials.
    pub fn read_pair(game: &Game, doc: &JsonCursor, first: &AxisKnobs, second: &AxisKnobs) -> Result<(Axis, Axis)> {
        let pair = (Axis::read(game, doc, first)?, Axis::read(game, doc, second)?);
        if pair.0.dial == pair.1.dial {
            return Err(Problem::Duplicate { value: game.name(pair.0.dial) }.at(second[0].path));
        }
        Ok(pair)
    }

    pub fn from(self) -> u32 {
        self.from
    }

    pub fn to(self) -> u32 {
        self.to
    }

    pub fn step(self) -> u32 {
        self.step
    }

    /// The last value that the step lands on, which can fall short of `to`.
    pub fn last(self) -> u32 {
        self.to - (self.to - self.from) % self.step
    }

    pub fn count(self) -> usize {
        ((self.to - self.from) / self.step) as usize + 1
    }

    #[must_use]
    pub fn with_step(self, step: u32) -> Axis {
        Axis { step: step.max(1), ..self }
    }

    pub fn values(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.count() as u32).map(move |index| self.from + index * self.step)
    }

    pub fn to_vec(self) -> Vec<u32> {
        self.values().collect()
    }

    /// The position of a value on the axis, if the step lands on it.
    pub fn index_of(self, value: u32) -> Option<usize> {
        let offset = value.checked_sub(self.from)?;
        (value <= self.to && offset % self.step == 0).then_some((offset / self.step) as usize)
    }
}

/// Refuses a grid past the limit, counted at step 1, before anything is allocated for it.
pub fn check_cells(axes: &[Axis], path: &str) -> Result<()> {
    let cells = axes.iter().fold(1_u64, |cells, axis| cells.saturating_mul(axis.with_step(1).count() as u64));
    check_count(cells, limits::CELLS, path)
}

pub fn check_count(cells: u64, max: u64, path: &str) -> Result<()> {
    if cells > max {
        Err(Problem::TooManyCells { cells: cells.min(limits::SAFE_INTEGER as u64), max }.at(path))
    } else {
        Ok(())
    }
}
