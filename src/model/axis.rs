//! A parameter swept over a range. No `Axis` is empty or has a zero step.

use super::error::{Problem, Result};
use super::knob::{Knob, read_span};
use super::limits;
use super::params::Param;
use super::read::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub param: Param,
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
        use $crate::model::knob::{Knob, NUMBER};
        [
            Knob::choice(concat!($path, ".param"), $crate::model::params::NAMES),
            Knob::int(concat!($path, ".from"), NUMBER),
            Knob::int(concat!($path, ".to"), NUMBER),
            Knob::int(concat!($path, ".step"), $crate::model::axis::STEP).slider(1, 10),
        ]
    }};
}
pub(crate) use axis_knobs;

impl Axis {
    pub fn read(doc: &Place, [param, from, to, step]: &AxisKnobs) -> Result<Axis> {
        let param = Param::read(param, doc)?;
        let (from, to) = read_span(doc, &param.bound(from), &param.bound(to))?;
        Ok(Axis { param, from: from as u32, to: to as u32, step: step.read_int(doc)? as u32 })
    }

    /// Reads two axes, which must name different parameters.
    pub fn read_pair(doc: &Place, first: &AxisKnobs, second: &AxisKnobs) -> Result<(Axis, Axis)> {
        let pair = (Axis::read(doc, first)?, Axis::read(doc, second)?);
        if pair.0.param == pair.1.param {
            return Err(Problem::Duplicate { value: pair.0.param.name().to_owned() }.at(second[0].path));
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

    /// The position of a value on the axis, if the step lands on it.
    pub fn index_of(self, value: u32) -> Option<usize> {
        let offset = value.checked_sub(self.from)?;
        (value <= self.to && offset % self.step == 0).then_some((offset / self.step) as usize)
    }
}

/// Refuses a grid past the limit, before anything is allocated for it.
pub fn check_cells(rows: usize, cols: usize, path: &str) -> Result<()> {
    let cells = rows as u64 * cols as u64;
    if cells > limits::CELLS {
        return Err(Problem::TooManyCells { cells, max: limits::CELLS }.at(path));
    }
    Ok(())
}
