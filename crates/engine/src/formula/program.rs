//! A compiled formula: straight lines of instructions over numbered registers.
//!
//! Nothing jumps. Both sides of an `if` are worked out, which is safe because an instruction only writes its own
//! register and a draw uses up nothing. An instruction on the side not taken is merely not allowed to end the run.

use super::operation::Operation;
use super::real::{Rounding, Term};
use serde::{Deserialize, Serialize};

const WHOLE_POWER_COST: u64 = 16;

/// Where a value is kept. An instruction's operands always come before its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Register(pub(super) usize);

impl Register {
    pub const ZERO: Register = Register(0);
    /// The turn being played, from 1. It is 0 while the stocks' starts are worked out.
    pub const TURN: Register = Register(1);
}

/// A `list`, or the weights of a `pick`, as a position in [`Program::lists`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct List(pub(super) usize);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    pub name: String,
    pub label: Option<String>,
    pub default: i64,
    pub range: (i64, i64),
    /// Whether any expression names it.
    pub is_read: bool,
    pub(super) register: Register,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub name: String,
    pub label: Option<String>,
    pub(super) register: Register,
    pub(super) start: Register,
    pub(super) next: Option<Register>,
    /// How many of its values `ago` may need: a power of two, or 0 if none.
    pub(super) memory: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Action {
    Apply(Operation, Register, Register),
    Select {
        test: Register,
        then: Register,
        otherwise: Register,
    },
    Ago {
        stock: usize,
        turns: Register,
    },
    Roll {
        site: u32,
        low: Register,
        high: Register,
    },
    Chance {
        site: u32,
        permille: Register,
    },
    ChanceOutOf {
        site: u32,
        hits: Register,
        out_of: Register,
    },
    Pick {
        site: u32,
        weights: List,
    },
    Index {
        list: List,
        index: Register,
    },
    /// `term` is a position in [`Program::terms`].
    Round {
        rounding: Rounding,
        term: usize,
    },
}

impl Action {
    pub(crate) fn is_draw(self) -> bool {
        matches!(self, Self::Roll { .. } | Self::Chance { .. } | Self::ChanceOutOf { .. } | Self::Pick { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Instruction {
    pub action: Action,
    pub result: Register,
    pub line: u32,
    /// The innermost branch that holds it, as a position in [`Program::branches`].
    pub branch: Option<usize>,
}

/// One side of an `if`, or the right of an `and` or an `or`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Branch {
    pub test: Register,
    pub taken_when: bool,
    pub within: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub(super) turns: u32,
    /// What the author calls its turns, such as "pulls".
    pub(super) turn_label: Option<String>,
    pub(super) knobs: Vec<Knob>,
    pub(super) stocks: Vec<Stock>,
    /// What each register holds before anything runs. Only the constants matter.
    pub(super) registers: Vec<i64>,
    pub(super) lists: Vec<Vec<Register>>,
    pub(super) terms: Vec<Term>,
    pub(super) branches: Vec<Branch>,
    pub(super) start_code: Vec<Instruction>,
    pub(super) turn_code: Vec<Instruction>,
    /// Run after the stocks have changed.
    pub(super) end_code: Vec<Instruction>,
    pub(super) win: Option<Register>,
    pub(super) lose: Option<Register>,
}

impl Program {
    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn turn_label(&self) -> Option<&str> {
        self.turn_label.as_deref()
    }

    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    pub fn stocks(&self) -> &[Stock] {
        &self.stocks
    }

    pub fn can_win(&self) -> bool {
        self.win.is_some()
    }

    pub fn can_lose(&self) -> bool {
        self.lose.is_some()
    }

    /// If not, every seed gives the same run.
    pub fn has_chance(&self) -> bool {
        self.instructions().any(|instruction| instruction.action.is_draw())
    }

    pub fn operations(&self) -> usize {
        self.instructions().map(|instruction| self.size(instruction.action)).sum()
    }

    fn size(&self, action: Action) -> usize {
        match action {
            Action::Pick { weights, .. } => self.lists[weights.0].len(),
            Action::Round { term, .. } => 1 + self.terms[term].operations(),
            _ => 1,
        }
    }

    /// How many simple whole operations take as long.
    pub(super) fn cost(&self, action: Action) -> u64 {
        match action {
            Action::Apply(Operation::Power, ..) => WHOLE_POWER_COST,
            Action::Round { term, .. } => self.terms[term].cost(),
            _ => self.size(action) as u64,
        }
    }

    /// The cost of one turn, counting one for each stock and one for the turn itself.
    pub fn turn_cost(&self) -> u64 {
        let code: u64 = self.instructions().map(|instruction| self.cost(instruction.action)).sum();
        code + self.stocks.len() as u64 + 1
    }

    /// Whether it has a `floor`, a `ceil` or a `round`.
    pub fn rounds(&self) -> bool {
        !self.terms.is_empty()
    }

    pub(super) fn drops_fractions(&self) -> bool {
        let divides = |instruction: &Instruction| matches!(instruction.action, Action::Apply(Operation::Divide, ..));
        self.rounds() || self.instructions().any(divides)
    }

    pub(super) fn history_length(&self) -> usize {
        self.stocks.iter().map(|stock| stock.memory).sum()
    }

    /// The branches that hold an instruction, from the innermost outward.
    pub(super) fn branches_around(&self, instruction: &Instruction) -> impl Iterator<Item = Branch> {
        let branch = |position: Option<usize>| position.map(|position| self.branches[position]);
        std::iter::successors(branch(instruction.branch), move |inner| branch(inner.within))
    }

    pub(super) fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.start_code.iter().chain(&self.turn_code).chain(&self.end_code)
    }
}
