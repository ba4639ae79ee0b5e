//! A loop that a reader wrote, compiled. `docs/reference/formulas.md` describes the language, and `ashlab-schema` parses it.
//!
//! A [`Builder`] makes a [`Program`]. A [`Formula`] is a program with its knobs set, and runs on seeds.

mod behaviour;
mod builder;
mod draws;
#[expect(clippy::float_arithmetic, reason = "a rare state is less likely than fixed point can hold")]
mod exact;
#[expect(clippy::float_arithmetic, reason = "sums the gaps of paired runs")]
mod head_start;
mod machine;
#[expect(clippy::float_arithmetic, reason = "probabilities and means are real")]
mod odds;
mod operation;
#[expect(clippy::float_arithmetic, reason = "a gap spans more powers of ten than fixed point holds")]
mod paired;
mod program;
#[expect(clippy::float_arithmetic, reason = "the arithmetic inside roundings is real")]
mod real;
mod summary;
#[expect(clippy::float_arithmetic, reason = "compares the gaps of paired runs")]
mod truncation;

pub use behaviour::Behaviour;
pub use builder::{Builder, Phase};
pub use exact::MAX_STATES;
pub(crate) use exact::Means;
pub use head_start::LeadHistory;
pub use machine::{Machine, Stocks, Watcher};
pub(crate) use odds::MAX_BINS;
pub use odds::{Distribution, EndingOdds, Odds, Series};
pub use operation::{Cause, Operation};
pub(crate) use program::Knob;
pub use program::{List, Program, Register};
pub use real::{RealFunction, RealOperation, Rounding, Term};
pub use summary::{Summary, Trend};

use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Runs that share one pass over the instructions, and so the cost of reading them.
const LANES: usize = 16;
/// Past this many remembered values a run, the memory for a full set of lanes costs more than it saves.
const LONGEST_SHARED_HISTORY: usize = 1 << 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    program: Arc<Program>,
    knobs: Vec<i64>,
    turns: u32,
}

/// An amount added to one stock's start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadStart {
    pub stock: usize,
    pub amount: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ending {
    Won,
    Lost,
    TurnLimit,
    /// A value on this line passed ±[`crate::limits::SAFE_INTEGER`].
    Overflow {
        line: u32,
    },
    /// This line has no value.
    Undefined {
        line: u32,
        cause: Cause,
    },
}

/// One whole run.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Each stock at the start and after every turn. They are empty if a start could not be worked out.
    pub stocks: Vec<Vec<i64>>,
    /// The last turn completed.
    pub turn: u32,
    pub ending: Ending,
}

impl Formula {
    /// With every knob where the text put it.
    pub fn new(program: Program) -> Formula {
        let knobs = program.knobs.iter().map(|knob| knob.default).collect();
        Formula { turns: program.turns, program: Arc::new(program), knobs }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The knobs' values, in the order of [`Program::knobs`].
    pub fn knobs(&self) -> &[i64] {
        &self.knobs
    }

    /// Keeps the value inside the knob's range.
    pub fn set_knob(&mut self, knob: usize, value: i64) {
        let (low, high) = self.program.knobs[knob].range;
        self.knobs[knob] = value.clamp(low, high);
    }

    /// The same, with runs that stop after `turns` at the latest.
    #[must_use]
    pub(crate) fn cut_to(&self, turns: u32) -> Formula {
        Formula { turns: self.turns.min(turns), ..self.clone() }
    }

    /// Runs every seed. The watcher knows a run by the position of its seed, and hears of runs in no set order.
    pub(crate) fn watch(&self, seeds: impl ExactSizeIterator<Item = u32>, watcher: &mut impl Watcher) {
        if seeds.len() >= LANES / 2 && self.program.history_length() <= LONGEST_SHARED_HISTORY {
            Machine::<LANES>::new(self).run(seeds, watcher);
        } else {
            Machine::<1>::new(self).run(seeds, watcher);
        }
    }

    pub fn runs(&self, seeds: impl ExactSizeIterator<Item = u32>) -> Vec<Run> {
        // Most formulas are short, and growing each series step by step would cost more than running it.
        let room = (self.turns as usize + 1).min(256);
        let series = || self.program.stocks.iter().map(|_| Vec::with_capacity(room)).collect();
        let blank = |_| Run { stocks: series(), turn: 0, ending: Ending::TurnLimit };
        let mut runs: Vec<Run> = (0..seeds.len()).map(blank).collect();
        self.watch(seeds, &mut runs);
        runs
    }

    pub fn run(&self, seed: u32) -> Run {
        self.runs([seed].into_iter()).remove(0)
    }
}

impl Ending {
    pub fn is_fault(self) -> bool {
        matches!(self, Ending::Overflow { .. } | Ending::Undefined { .. })
    }
}

impl Run {
    fn has_started(&self) -> bool {
        self.stocks.iter().all(|series| !series.is_empty())
    }
}

impl Watcher for Vec<Run> {
    fn turn(&mut self, run: usize, stocks: impl Stocks) {
        self[run].stocks.iter_mut().enumerate().for_each(|(stock, series)| series.push(stocks.get(stock)));
    }

    fn end(&mut self, run: usize, turn: u32, ending: Ending, _: impl Stocks) {
        self[run].turn = turn;
        self[run].ending = ending;
    }
}
