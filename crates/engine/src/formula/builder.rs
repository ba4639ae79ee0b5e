//! Puts a [`Program`] together, one value at a time, in the order that the values are to be worked out.

use super::operation::Operation;
use super::program::{Action, Branch, Instruction, Knob, List, Program, Register, Stock};
use super::real::{Rounding, Term};

/// Which part of a run an instruction belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Start,
    Turn,
    End,
}

pub struct Builder {
    program: Program,
    phase: Phase,
    line: u32,
    branch: Option<usize>,
    constants: Vec<Register>,
}

impl Builder {
    pub fn new(turns: u32) -> Builder {
        let program = Program { turns, registers: vec![0; Register::TURN.0 + 1], ..Program::default() };
        Builder { program, phase: Phase::Start, line: 0, branch: None, constants: vec![Register::ZERO] }
    }

    /// The program so far.
    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn finish(self) -> Program {
        self.program
    }

    /// Says where the values that follow belong.
    pub fn begin(&mut self, phase: Phase, line: u32) {
        self.phase = phase;
        self.line = line;
    }

    pub fn set_turn_label(&mut self, label: Option<String>) {
        self.program.turn_label = label;
    }

    pub fn declare_knob(&mut self, name: String, label: Option<String>, default: i64, range: (i64, i64)) -> usize {
        let register = self.register(0);
        self.program.knobs.push(Knob { name, label, default, range, is_read: false, register });
        self.program.knobs.len() - 1
    }

    pub fn declare_stock(&mut self, name: String, label: Option<String>) -> usize {
        let register = self.register(0);
        self.program.stocks.push(Stock { name, label, register, start: Register::ZERO, next: None, memory: 0 });
        self.program.stocks.len() - 1
    }

    pub fn set_start(&mut self, stock: usize, value: Register) {
        self.program.stocks[stock].start = value;
    }

    pub fn set_next(&mut self, stock: usize, value: Register) {
        self.program.stocks[stock].next = Some(self.keep(value));
    }

    pub fn set_win(&mut self, test: Register) {
        self.program.win = Some(test);
    }

    /// Set the win first: a run that has been won does not try its loss.
    pub fn set_lose<E>(&mut self, test: impl FnOnce(&mut Builder) -> Result<Register, E>) -> Result<(), E> {
        self.program.lose = Some(self.only_when(self.program.win.unwrap_or(Register::ZERO), false, test)?);
        Ok(())
    }

    /// The same value, in a register that stays as it is when the stocks change.
    pub fn keep(&mut self, value: Register) -> Register {
        let is_stock = self.program.stocks.iter().any(|stock| stock.register == value);
        if is_stock { self.apply(Operation::Add, value, Register::ZERO) } else { value }
    }

    pub fn constant(&mut self, value: i64) -> Register {
        let known = self.constants.iter().find(|register| self.program.registers[register.0] == value);
        known.copied().unwrap_or_else(|| {
            let register = self.register(value);
            self.constants.push(register);
            register
        })
    }

    pub fn knob(&mut self, knob: usize) -> Register {
        self.program.knobs[knob].is_read = true;
        self.program.knobs[knob].register
    }

    pub fn stock(&self, stock: usize) -> Register {
        self.program.stocks[stock].register
    }

    pub fn apply(&mut self, operation: Operation, left: Register, right: Register) -> Register {
        self.emit(Action::Apply(operation, left, right))
    }

    pub fn select(&mut self, test: Register, then: Register, otherwise: Register) -> Register {
        self.emit(Action::Select { test, then, otherwise })
    }

    pub fn ago(&mut self, stock: usize, turns: Register) -> Register {
        let knob = self.program.knobs.iter().find(|knob| knob.register == turns).map(|knob| knob.range.1);
        let constant = self.constants.contains(&turns).then(|| self.program.registers[turns.0]);
        let furthest = knob.or(constant).unwrap_or(i64::MAX).clamp(0, self.program.turns.into()) as usize;
        let memory = &mut self.program.stocks[stock].memory;
        *memory = (furthest + 1).next_power_of_two().max(*memory);
        self.emit(Action::Ago { stock, turns })
    }

    /// `site` is the call's place among the text's draws, from 0.
    pub fn roll(&mut self, site: u32, low: Register, high: Register) -> Register {
        self.emit(Action::Roll { site, low, high })
    }

    pub fn chance(&mut self, site: u32, permille: Register) -> Register {
        self.emit(Action::Chance { site, permille })
    }

    pub fn chance_out_of(&mut self, site: u32, hits: Register, out_of: Register) -> Register {
        self.emit(Action::ChanceOutOf { site, hits, out_of })
    }

    pub fn list(&mut self, entries: Vec<Register>) -> List {
        self.program.lists.push(entries);
        List(self.program.lists.len() - 1)
    }

    pub fn pick(&mut self, site: u32, weights: List) -> Register {
        self.emit(Action::Pick { site, weights })
    }

    pub fn index(&mut self, list: List, index: Register) -> Register {
        self.emit(Action::Index { list, index })
    }

    pub fn round(&mut self, rounding: Rounding, term: Term) -> Register {
        self.program.terms.push(term);
        self.emit(Action::Round { rounding, term: self.program.terms.len() - 1 })
    }

    /// Builds a value that cannot end the run unless the truth of `test` is `taken_when`.
    pub fn only_when<T>(&mut self, test: Register, taken_when: bool, build: impl FnOnce(&mut Builder) -> T) -> T {
        let within = self.branch.replace(self.program.branches.len());
        self.program.branches.push(Branch { test, taken_when, within });
        let built = build(self);
        self.branch = within;
        built
    }

    fn register(&mut self, value: i64) -> Register {
        self.program.registers.push(value);
        Register(self.program.registers.len() - 1)
    }

    fn emit(&mut self, action: Action) -> Register {
        let instruction = Instruction { action, result: self.register(0), line: self.line, branch: self.branch };
        match self.phase {
            Phase::Start => self.program.start_code.push(instruction),
            Phase::Turn => self.program.turn_code.push(instruction),
            Phase::End => self.program.end_code.push(instruction),
        }
        instruction.result
    }
}
