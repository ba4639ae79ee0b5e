//! The registers of one state while it is worked on.

use super::stage::Step;
use crate::formula::operation::{Cause, Fault, Operation, entry, total_weight};
use crate::formula::program::{Action, Instruction, Program, Register};
use crate::formula::real::Term;
use crate::formula::{Ending, Formula};

/// It has the program's registers, and more for the stocks' histories and for a fault.
pub(crate) struct Frame<'a> {
    program: &'a Program,
    values: Vec<i64>,
    /// By register, whether it is the same in every state on every turn.
    is_constant: Vec<bool>,
    /// By stock, its value as this turn began, as the turn before began, and so on, as far back as `ago` can look.
    pub histories: Vec<Vec<Register>>,
    /// Holds 0, or the state's earliest fault as a position in `faults`, from 1.
    pub fault: Register,
    /// Each with the order of its step.
    faults: Vec<(usize, Ending)>,
}

/// What a draw can give.
pub(crate) enum Outcomes {
    /// Equally likely values, from the first to the second.
    Range(i64, i64),
    /// Values from 0, each with its weight, and the sum of those.
    Weighted(i64),
}

impl<'a> Frame<'a> {
    pub(crate) fn new(formula: &'a Formula) -> Frame<'a> {
        let program = formula.program();
        let mut frame = Frame {
            program,
            values: program.registers.clone(),
            is_constant: vec![true; program.registers.len()],
            histories: vec![Vec::new(); program.stocks.len()],
            fault: Register::ZERO,
            faults: Vec::new(),
        };
        frame.fault = frame.add_register();
        for (knob, &value) in program.knobs.iter().zip(formula.knobs()) {
            frame.set(knob.register, value);
        }
        for register in program.stocks.iter().map(|stock| stock.register).chain([Register::TURN]) {
            frame.is_constant[register.0] = false;
        }
        frame.fold_constants();
        frame.add_histories(formula.turns);
        frame
    }

    fn add_register(&mut self) -> Register {
        self.values.push(0);
        self.is_constant.push(false);
        Register(self.values.len() - 1)
    }

    /// Works out once whatever depends on numbers and knobs alone.
    fn fold_constants(&mut self) {
        for instruction in self.program.instructions() {
            let varies = instruction.action.is_draw()
                || matches!(instruction.action, Action::Ago { .. })
                || !self.operands(instruction).into_iter().all(|operand| self.is_constant(operand));
            let value = match (!varies).then(|| self.evaluate(instruction.action)) {
                Some(Ok(value)) => Some(value),
                Some(Err(_)) if !self.is_reached(instruction) => Some(0),
                _ => None,
            };
            self.is_constant[instruction.result.0] = value.is_some();
            self.set(instruction.result, value.unwrap_or(0));
        }
    }

    /// A history is part of the state, so it is kept no longer than `ago` is known to need.
    fn add_histories(&mut self, turns: u32) {
        let mut bounds: Vec<i64> = self.values.clone();
        for (bound, _) in bounds.iter_mut().zip(&self.is_constant).filter(|(_, is_constant)| !**is_constant) {
            *bound = i64::MAX;
        }
        for instruction in self.program.instructions() {
            let bound = |register: Register| bounds[register.0];
            if let Action::Ago { stock, turns: back } = instruction.action {
                while self.histories[stock].len() as i64 <= bound(back).clamp(0, turns.into()) {
                    let register = self.add_register();
                    self.histories[stock].push(register);
                }
            }
            bounds[instruction.result.0] = bound(instruction.result).min(self.upper_bound(instruction.action, bound));
        }
    }

    fn upper_bound(&self, action: Action, bound: impl Fn(Register) -> i64) -> i64 {
        match action {
            Action::Apply(Operation::Min, left, right) => bound(left).min(bound(right)),
            Action::Apply(Operation::Max, then, otherwise) | Action::Select { then, otherwise, .. } => {
                bound(then).max(bound(otherwise))
            }
            Action::Apply(Operation::Remainder, _, right) if self.is_constant(right) => self.get(right).abs(),
            Action::Roll { high, .. } => bound(high),
            Action::Chance { .. } | Action::ChanceOutOf { .. } => 1,
            Action::Pick { weights, .. } => self.program.lists[weights.0].len() as i64 - 1,
            Action::Index { list, .. } => {
                self.program.lists[list.0].iter().map(|&entry| bound(entry)).max().unwrap_or(0)
            }
            _ => i64::MAX,
        }
    }

    pub(crate) fn program(&self) -> &'a Program {
        self.program
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn is_constant(&self, register: Register) -> bool {
        self.is_constant[register.0]
    }

    #[inline]
    pub(crate) fn get(&self, register: Register) -> i64 {
        self.values[register.0]
    }

    #[inline]
    pub(crate) fn set(&mut self, register: Register, value: i64) {
        self.values[register.0] = value;
    }

    /// Every register that an instruction reads, with the tests of the branches that hold it.
    pub(crate) fn operands(&self, instruction: &Instruction) -> Vec<Register> {
        let mut operands = match instruction.action {
            Action::Apply(_, first, second)
            | Action::Roll { low: first, high: second, .. }
            | Action::ChanceOutOf { hits: first, out_of: second, .. } => vec![first, second],
            Action::Select { test, then, otherwise } => vec![test, then, otherwise],
            Action::Ago { stock, turns } => [&self.histories[stock][..], &[turns]].concat(),
            Action::Chance { permille, .. } => vec![permille],
            Action::Pick { weights, .. } => self.program.lists[weights.0].clone(),
            Action::Index { list, index } => [&self.program.lists[list.0][..], &[index]].concat(),
            Action::Round { term, .. } => {
                let mut leaves = Vec::new();
                self.program.terms[term].walk(&mut |term| {
                    if let Term::Whole(register) | Term::Select(register, _) = term {
                        leaves.push(*register);
                    }
                });
                leaves
            }
        };
        operands.extend(self.program.branches_around(instruction).map(|branch| branch.test));
        operands
    }

    fn is_reached(&self, instruction: &Instruction) -> bool {
        self.program.branches_around(instruction).all(|branch| (self.get(branch.test) != 0) == branch.taken_when)
    }

    /// A draw's value is set from its [`Frame::outcomes`] instead.
    #[inline]
    fn evaluate(&self, action: Action) -> Result<i64, Fault> {
        let read = |register| self.get(register);
        match action {
            Action::Apply(operation, left, right) => operation.on(read(left), read(right)),
            Action::Select { test, then, otherwise } => Ok(read(if read(test) != 0 { then } else { otherwise })),
            Action::Ago { stock, turns } => match (&self.histories[stock], read(turns)) {
                (_, ..0) => Err(Fault::Undefined(Cause::Ago)),
                (history, back) => Ok(read(history[back.min(history.len() as i64 - 1) as usize])),
            },
            Action::Index { list, index } => entry(&self.program.lists[list.0], read(index)).map(read),
            Action::Round { rounding, term } => self.program.terms[term].round(rounding, read),
            Action::Roll { .. } | Action::Chance { .. } | Action::ChanceOutOf { .. } | Action::Pick { .. } => Ok(0),
        }
    }

    #[inline]
    pub(crate) fn execute(&mut self, steps: &[Step]) {
        for step in steps {
            let value = self.evaluate(step.instruction.action).unwrap_or_else(|fault| {
                self.note_fault(step, fault);
                0
            });
            self.set(step.instruction.result, value);
        }
    }

    /// A draw that is not reached, that comes after a fault, or that is one, has the one outcome 0.
    pub(crate) fn outcomes(&mut self, draw: &Step, weights: &mut Vec<i64>) -> Outcomes {
        if !self.is_reached(&draw.instruction) || self.has_fault_before(draw) {
            return Outcomes::Range(0, 0);
        }
        weights.clear();
        let mut chance = |hits: i64, out_of: i64| {
            if out_of < 1 {
                return Err(Fault::Undefined(Cause::Odds));
            }
            let hits = hits.clamp(0, out_of);
            weights.extend([out_of - hits, hits]);
            Ok(Outcomes::Weighted(out_of))
        };
        let outcomes = match draw.instruction.action {
            Action::Roll { low, high, .. } if self.get(low) > self.get(high) => Err(Fault::Undefined(Cause::Roll)),
            Action::Roll { low, high, .. } => Ok(Outcomes::Range(self.get(low), self.get(high))),
            Action::Chance { permille, .. } => chance(self.get(permille), 1000),
            Action::ChanceOutOf { hits, out_of, .. } => chance(self.get(hits), self.get(out_of)),
            Action::Pick { weights: list, .. } => {
                weights.extend(self.program.lists[list.0].iter().map(|&weight| self.get(weight)));
                total_weight(weights.iter().copied()).map(Outcomes::Weighted)
            }
            _ => Ok(Outcomes::Range(0, 0)),
        };
        outcomes.unwrap_or_else(|fault| {
            self.note_fault(draw, fault);
            Outcomes::Range(0, 0)
        })
    }

    /// Steps are not taken in the text's order, so one that comes earlier there may yet replace this fault.
    #[cold]
    fn note_fault(&mut self, step: &Step, fault: Fault) {
        if !self.has_fault_before(step) && self.is_reached(&step.instruction) {
            let fault = (step.order, fault.on_line(step.instruction.line));
            let position = self.faults.iter().position(|known| *known == fault).unwrap_or_else(|| {
                self.faults.push(fault);
                self.faults.len() - 1
            });
            self.set(self.fault, position as i64 + 1);
        }
    }

    fn has_fault_before(&self, step: &Step) -> bool {
        self.fault_named(self.get(self.fault)).is_some_and(|(order, _)| order <= step.order)
    }

    fn fault_named(&self, code: i64) -> Option<(usize, Ending)> {
        (code as usize).checked_sub(1).map(|position| self.faults[position])
    }

    /// `code` is a value of the fault register.
    pub(crate) fn ending(&self, code: i64) -> Option<Ending> {
        self.fault_named(code).map(|(_, ending)| ending)
    }
}
