//! How large a formula may be and still be solved.

use crate::formula::Program;
use crate::solve::{Meter, Unsolvable};

/// The states that a solve may hold at one point of a turn, and the last values that it may tell apart.
pub const MAX_STATES: usize = 1_000_000;
/// The numbers in those states, so that wide states are fewer. It holds each of a solve's sets of states to 32 MB.
const MAX_VALUES: usize = 4_000_000;
/// A few seconds. A formula whose states grow slowly would otherwise take minutes to reach [`MAX_STATES`].
const MAX_WORK: u64 = 1_200_000_000;
/// A quick solve may take as long as this many seeds, and anything from part of a frame to a few frames.
const QUICK_SEEDS: u64 = 1_000;
const LEAST_QUICK_WORK: u64 = 4_000_000;
const MAX_QUICK_WORK: u64 = 25_000_000;
/// A quick solve gives up once this many more turns like the last would be too much.
const TURNS_FORESEEN: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// For an answer that is wanted only if it comes at once.
    Quick,
    Full,
}

pub(crate) struct Budget<'a> {
    meter: &'a Meter,
    effort: Effort,
    limit: u64,
    spent: u64,
    spent_before_turn: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(meter: &'a Meter, effort: Effort, program: &Program) -> Self {
        let run = (u64::from(program.turns()) + 1) * program.turn_cost();
        let limit = match effort {
            Effort::Quick => (QUICK_SEEDS * run).clamp(LEAST_QUICK_WORK, MAX_QUICK_WORK),
            Effort::Full => MAX_WORK,
        };
        Budget { meter, effort, limit, spent: 0, spent_before_turn: 0 }
    }

    pub(crate) fn most_states(width: usize) -> usize {
        MAX_STATES.min(MAX_VALUES / width.max(1))
    }

    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// The solve may pause here.
    pub(crate) async fn spend(&mut self, work: u64) -> Result<(), Unsolvable> {
        if work > self.left() {
            return Err(Unsolvable::TooManyStates);
        }
        self.spent += work;
        self.meter.charge(work);
        self.meter.persist(|| Ok(())).await
    }

    pub(crate) fn finish_turn(&mut self, turns_left: u32) -> Result<(), Unsolvable> {
        let foreseen = (self.spent - self.spent_before_turn) * u64::from(turns_left.min(TURNS_FORESEEN));
        self.spent_before_turn = self.spent;
        self.meter.finish_step();
        if self.effort == Effort::Quick && foreseen > self.left() { Err(Unsolvable::TooManyStates) } else { Ok(()) }
    }
}
