//! Runs a program on many seeds at once. Each register holds one value for each of `N` lanes, and each lane plays
//! one seed, then takes the next. All memory is set aside when the machine is made.

use super::draws::Draws;
use super::operation::{Cause, Fault, Operation, entry};
use super::program::{Action, Instruction, Program, Register};
use super::{Ending, Formula};

/// The stocks of one run, by their position in the program.
pub trait Stocks: Copy {
    fn get(self, stock: usize) -> i64;
}

pub trait Watcher {
    /// Called before a run starts. It may give knobs, by their position, other values within their ranges. Any knob
    /// that it sets for one run it must set for all.
    fn prepare(&mut self, _run: usize, _set_knob: impl FnMut(usize, i64)) {}

    /// Called at a run's start, and after each turn that it completes.
    fn turn(&mut self, _run: usize, _stocks: impl Stocks) {}

    /// `turn` is the last one completed. The stocks are all 0 if their starts could not be worked out.
    fn end(&mut self, run: usize, turn: u32, ending: Ending, stocks: impl Stocks);
}

pub struct Machine<'a, const N: usize> {
    formula: &'a Formula,
    program: &'a Program,
    registers: Vec<[i64; N]>,
    /// For each stock, its values as recent turns began, in a ring.
    histories: Vec<Vec<[i64; N]>>,
    draws: [Draws; N],
    /// The run that each lane is playing. A lane with none computes on, and is ignored.
    runs: [Option<usize>; N],
    /// Each lane's first fault in the code last executed.
    faults: [Option<Ending>; N],
    any_fault: bool,
}

#[derive(Clone, Copy)]
struct Lane<'a, const N: usize>(&'a Machine<'a, N>, usize);

impl<const N: usize> Stocks for Lane<'_, N> {
    fn get(self, stock: usize) -> i64 {
        let Lane(machine, lane) = self;
        machine.registers[machine.program.stocks[stock].register.0][lane]
    }
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(formula: &'a Formula) -> Self {
        let program = formula.program();
        let mut registers: Vec<_> = program.registers.iter().map(|&value| [value; N]).collect();
        for (knob, &value) in program.knobs.iter().zip(formula.knobs()) {
            registers[knob.register.0] = [value; N];
        }
        let histories = program.stocks.iter().map(|stock| vec![[0; N]; stock.memory]).collect();
        let draws = [Draws::default(); N];
        let runs = [None; N];
        let faults = [None; N];
        Machine { formula, program, registers, histories, draws, runs, faults, any_fault: false }
    }

    /// Allocates nothing.
    pub fn run(&mut self, seeds: impl Iterator<Item = u32>, watcher: &mut impl Watcher) {
        let mut waiting = seeds.enumerate().peekable();
        while waiting.peek().is_some() {
            self.start(&mut waiting, watcher);
            while !self.runs.contains(&None) {
                self.play_turn(watcher);
            }
        }
        while self.runs != [None; N] {
            self.play_turn(watcher);
        }
    }

    /// Gives each idle lane a waiting seed.
    fn start(&mut self, waiting: &mut impl Iterator<Item = (usize, u32)>, watcher: &mut impl Watcher) {
        let idle = self.runs.map(|run| run.is_none());
        let mut fresh = [false; N];
        for (lane, (run, seed)) in (0..N).filter(|&lane| idle[lane]).zip(waiting) {
            self.runs[lane] = Some(run);
            self.draws[lane] = Draws::new(seed);
            fresh[lane] = true;
            self.registers[Register::TURN.0][lane] = 0;
            watcher.prepare(run, |knob, value| self.registers[self.program.knobs[knob].register.0][lane] = value);
        }
        self.execute(&self.program.start_code);
        for lane in (0..N).filter(|&lane| fresh[lane]) {
            let fault = self.faults[lane];
            for stock in &self.program.stocks {
                let start = if fault.is_some() { Register::ZERO } else { stock.start };
                self.registers[stock.register.0][lane] = self.registers[start.0][lane];
            }
            match fault {
                Some(fault) => self.finish(lane, 0, fault, watcher),
                None => {
                    self.show(lane, watcher);
                    if self.formula.turns == 0 {
                        self.finish(lane, 0, Ending::TurnLimit, watcher);
                    }
                }
            }
        }
    }

    fn play_turn(&mut self, watcher: &mut impl Watcher) {
        let program = self.program;
        let completed = self.registers[Register::TURN.0];
        for (stock, ring) in program.stocks.iter().zip(&mut self.histories).filter(|(stock, _)| stock.memory > 0) {
            let values = &self.registers[stock.register.0];
            for lane in 0..N {
                ring[completed[lane] as usize & (stock.memory - 1)][lane] = values[lane];
            }
        }
        self.registers[Register::TURN.0] = completed.map(|turn| turn + 1);

        self.execute(&program.turn_code);
        self.finish_faulted(&completed, watcher);
        for stock in &program.stocks {
            if let Some(next) = stock.next {
                self.registers[stock.register.0] = self.registers[next.0];
            }
        }
        (0..N).for_each(|lane| self.show(lane, watcher));

        self.execute(&program.end_code);
        let turns = self.registers[Register::TURN.0];
        self.finish_faulted(&turns, watcher);
        let [won, lost] = [program.win, program.lose].map(|test| self.registers[test.unwrap_or(Register::ZERO).0]);
        for lane in 0..N {
            if won[lane] != 0 {
                self.finish(lane, turns[lane], Ending::Won, watcher);
            } else if lost[lane] != 0 {
                self.finish(lane, turns[lane], Ending::Lost, watcher);
            } else if turns[lane] == i64::from(self.formula.turns) {
                self.finish(lane, turns[lane], Ending::TurnLimit, watcher);
            }
        }
    }

    fn show(&self, lane: usize, watcher: &mut impl Watcher) {
        if let Some(run) = self.runs[lane] {
            watcher.turn(run, Lane(self, lane));
        }
    }

    fn finish(&mut self, lane: usize, turn: i64, ending: Ending, watcher: &mut impl Watcher) {
        if let Some(run) = self.runs[lane].take() {
            watcher.end(run, turn as u32, ending, Lane(self, lane));
        }
    }

    fn finish_faulted(&mut self, completed: &[i64; N], watcher: &mut impl Watcher) {
        if self.any_fault {
            for (lane, &turn) in completed.iter().enumerate() {
                if let Some(fault) = self.faults[lane] {
                    self.finish(lane, turn, fault, watcher);
                }
            }
        }
    }

    fn execute(&mut self, code: &[Instruction]) {
        if std::mem::take(&mut self.any_fault) {
            self.faults = [None; N];
        }
        for instruction in code {
            let (known, rest) = self.registers.split_at_mut(instruction.result.0);
            let known = &*known;
            let draws = &self.draws;
            let faults = &mut self.faults;
            let any_fault = &mut self.any_fault;
            let mut lanes = Lanes {
                results: &mut rest[0],
                on_fault: |lane: usize, fault: Fault| {
                    if faults[lane].is_none() && is_reached(self.program, instruction, known, lane) {
                        faults[lane] = Some(fault.on_line(instruction.line));
                        *any_fault = true;
                    }
                },
            };
            match instruction.action {
                Action::Apply(operation, left, right) => lanes.apply(operation, &known[left.0], &known[right.0]),
                Action::Select { test, then, otherwise } => {
                    let test = &known[test.0];
                    let then = &known[then.0];
                    let otherwise = &known[otherwise.0];
                    lanes
                        .fill(|lane| Ok(std::hint::select_unpredictable(test[lane] != 0, then[lane], otherwise[lane])));
                }
                Action::Ago { stock, turns } => {
                    let ring = &self.histories[stock];
                    let turn = &known[Register::TURN.0];
                    let back = &known[turns.0];
                    lanes.fill(|lane| match back[lane] {
                        ..0 => Err(Fault::Undefined(Cause::Ago)),
                        back => Ok(ring[(turn[lane] - 1 - back).max(0) as usize & (ring.len() - 1)][lane]),
                    });
                }
                Action::Roll { site, low, high } => {
                    let turn = &known[Register::TURN.0];
                    let low = &known[low.0];
                    let high = &known[high.0];
                    lanes.fill(|lane| draws[lane].roll(turn[lane] as u32, site, low[lane], high[lane]));
                }
                Action::Chance { site, permille } => {
                    let turn = &known[Register::TURN.0];
                    let permille = &known[permille.0];
                    lanes.fill(|lane| Ok(draws[lane].chance(turn[lane] as u32, site, permille[lane])));
                }
                Action::ChanceOutOf { site, hits, out_of } => {
                    let turn = &known[Register::TURN.0];
                    let hits = &known[hits.0];
                    let out_of = &known[out_of.0];
                    lanes.fill(|lane| draws[lane].chance_out_of(turn[lane] as u32, site, hits[lane], out_of[lane]));
                }
                Action::Pick { site, weights } => lanes.fill(|lane| {
                    let weights = self.program.lists[weights.0].iter().map(|weight| known[weight.0][lane]);
                    draws[lane].pick(known[Register::TURN.0][lane] as u32, site, weights)
                }),
                Action::Index { list, index } => lanes.fill(|lane| {
                    entry(&self.program.lists[list.0], known[index.0][lane]).map(|entry| known[entry.0][lane])
                }),
                Action::Round { rounding, term } => {
                    lanes.fill(|lane| self.program.terms[term].round(rounding, |register| known[register.0][lane]));
                }
            }
        }
    }
}

/// One instruction's results, and where its faults go.
struct Lanes<'a, const N: usize, F> {
    results: &'a mut [i64; N],
    on_fault: F,
}

impl<const N: usize, F: FnMut(usize, Fault)> Lanes<'_, N, F> {
    fn fill(&mut self, value: impl Fn(usize) -> Result<i64, Fault>) {
        for (lane, result) in self.results.iter_mut().enumerate() {
            *result = value(lane).unwrap_or_else(|fault| {
                (self.on_fault)(lane, fault);
                0
            });
        }
    }

    fn apply(&mut self, operation: Operation, left: &[i64; N], right: &[i64; N]) {
        // Each arm names its operation, so that the loop over the lanes has no choice left to make.
        macro_rules! each {
            ($($name:ident),*) => {
                match operation {
                    $(Operation::$name => self.fill(|lane| Operation::$name.on(left[lane], right[lane])),)*
                }
            };
        }
        each!(Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Less, AtMost, Equal, Unequal, And, Or);
    }
}

/// Whether a lane took every branch that holds the instruction.
#[cold]
fn is_reached<const N: usize>(program: &Program, instruction: &Instruction, known: &[[i64; N]], lane: usize) -> bool {
    program.branches_around(instruction).all(|branch| (known[branch.test.0][lane] != 0) == branch.taken_when)
}
