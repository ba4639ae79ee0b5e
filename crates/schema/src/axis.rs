//! A dial swept over a range. No `Axis` is empty or has a zero step.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::knob::{Knob, read_span};
use super::{dial, limits};
use ashlab_engine::sweep::Side;
use ashlab_engine::system::{Dial, System};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub dial: Dial,
    from: i64,
    to: i64,
    step: i64,
}

/// The knobs that describe one axis.
pub struct AxisKnobs {
    pub param: Knob,
    pub from: Knob,
    pub to: Knob,
    pub step: Knob,
}

pub const STEP: (i64, i64) = (1, limits::NUMBER);

/// Declares the knobs of the `{ param, from, to, step }` object at a path.
#[macro_export]
macro_rules! axis_knobs {
    ($path:literal) => {{
        use $crate::knob::{Knob, NUMBER, Shape};
        $crate::axis::AxisKnobs {
            param: Knob::new(concat!($path, ".param"), Shape::Name),
            from: Knob::int(concat!($path, ".from"), NUMBER),
            to: Knob::int(concat!($path, ".to"), NUMBER),
            step: Knob::int(concat!($path, ".step"), $crate::axis::STEP).slider(1, 10).or(1),
        }
    }};
}

impl Axis {
    pub fn read(system: &System, doc: &JsonCursor, knobs: &AxisKnobs) -> Result<Axis> {
        let dial = dial::read(system, &doc.get(knobs.param.path)?)?;
        let (from, to) =
            read_span(doc, &dial::bound(system, dial, &knobs.from), &dial::bound(system, dial, &knobs.to))?;
        Ok(Axis { dial, from, to, step: knobs.step.read_int(doc)? })
    }

    /// Reads two axes, which must name different dials.
    pub fn read_pair(system: &System, doc: &JsonCursor, first: &AxisKnobs, second: &AxisKnobs) -> Result<(Axis, Axis)> {
        let pair = (Axis::read(system, doc, first)?, Axis::read(system, doc, second)?);
        if pair.0.dial == pair.1.dial {
            return Err(Problem::Duplicate { value: system.name(pair.0.dial) }.at(second.param.path));
        }
        Ok(pair)
    }

    /// Reads a plane's axes, as `(across, along)`. A system with one dial has a plane of one row, whatever `across` says.
    pub fn read_plane(
        system: &System,
        doc: &JsonCursor,
        across: &AxisKnobs,
        along: &AxisKnobs,
    ) -> Result<(Axis, Axis)> {
        if has_one_dial(system) {
            return Ok((Axis { dial: Dial::Unused, from: 0, to: 0, step: 1 }, Axis::read(system, doc, along)?));
        }
        Axis::read_pair(system, doc, across, along)
    }

    pub fn from(self) -> i64 {
        self.from
    }

    pub fn to(self) -> i64 {
        self.to
    }

    pub fn step(self) -> i64 {
        self.step
    }

    /// The last value that the step lands on, which can fall short of `to`.
    pub fn last(self) -> i64 {
        self.to - (self.to - self.from) % self.step
    }

    /// For an axis that has passed [`check_cells`].
    pub fn count(self) -> usize {
        ((self.to - self.from) / self.step) as usize + 1
    }

    #[must_use]
    pub fn with_step(self, step: i64) -> Axis {
        Axis { step: step.max(1), ..self }
    }

    pub fn values(self) -> impl Iterator<Item = i64> + Clone {
        (self.from..=self.to).step_by(self.step as usize)
    }

    pub fn to_vec(self) -> Vec<i64> {
        self.values().collect()
    }

    pub fn side(self) -> Side {
        Side::new(self.dial, self.values())
    }

    /// The position of a value on the axis, if the step lands on it.
    pub fn index_of(self, value: i64) -> Option<usize> {
        let offset = value - self.from;
        ((self.from..=self.to).contains(&value) && offset % self.step == 0).then_some((offset / self.step) as usize)
    }
}

pub fn has_one_dial(system: &System) -> bool {
    system.dials().len() == 1
}

/// Refuses a grid past the limit, counted at step 1, before anything is allocated for it.
pub fn check_cells(axes: &[Axis], path: &str) -> Result<()> {
    let cells = axes.iter().map(|axis| axis.to.abs_diff(axis.from) + 1).fold(1, u64::saturating_mul);
    check_count(cells, limits::CELLS, path)
}

pub fn check_count(cells: u64, max: u64, path: &str) -> Result<()> {
    if cells > max {
        Err(Problem::TooManyCells { cells: cells.min(limits::SAFE_INTEGER as u64), max }.at(path))
    } else {
        Ok(())
    }
}
