//! A run and a second one beside it, which is known by its gap from the first. The gap keeps its fractions.
//!
//! Two runs in whole numbers cannot show what a loop does to a small gap, since truncation swallows it. The gap takes
//! only the four basic operations and `libm`, which give the same result on every machine.

use super::draws::Draws;
use super::operation::{Fault, Operation, entry};
use super::program::{Action, Instruction, Register};
use super::real::{Rounding, Term};
use super::{Formula, HeadStart};
use crate::limits::SAFE_INTEGER;

/// A smaller gap is closed. Left to shrink, it would become a subnormal number, and those are slow.
const CLOSED: f64 = 1e-30;

/// What sets the second run apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Difference {
    /// It starts ahead, and loses to each division and rounding just what the first run does.
    HeadStart(HeadStart),
    /// It loses nothing to division or rounding.
    NoTruncation,
}

/// One value in both runs. The gap is not a number where the second run has no value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pair {
    pub plain: i64,
    pub gap: f64,
}

impl Pair {
    pub(crate) fn same(plain: i64) -> Pair {
        Pair { plain, gap: 0.0 }
    }

    /// As in the machine, a fault on a side that is not taken leaves 0.
    fn of(plain: Result<i64, Fault>, second: Result<i64, Fault>) -> Pair {
        let plain = plain.unwrap_or(0);
        Pair { plain, gap: second.map_or(f64::NAN, |second| (second - plain) as f64) }
    }

    pub(crate) fn second(self) -> f64 {
        self.plain as f64 + self.gap
    }

    /// The second run's value, for a test, a remainder or a draw.
    fn whole(self) -> i64 {
        if self.gap == 0.0 {
            return self.plain;
        }
        self.plain.saturating_add(self.gap.round() as i64).clamp(-SAFE_INTEGER, SAFE_INTEGER)
    }

    /// What [`Pair::whole`] leaves out.
    fn fraction(self) -> f64 {
        self.gap - self.gap.round()
    }
}

pub(crate) struct PairedRun<'a> {
    formula: &'a Formula,
    difference: Difference,
    registers: Vec<Pair>,
    /// For each stock, its values as recent turns began, in a ring.
    histories: Vec<Vec<Pair>>,
    draws: Draws,
}

impl<'a> PairedRun<'a> {
    pub(crate) fn new(formula: &'a Formula, difference: Difference) -> Self {
        let program = formula.program();
        let mut registers: Vec<_> = program.registers.iter().copied().map(Pair::same).collect();
        for (knob, &value) in program.knobs.iter().zip(formula.knobs()) {
            registers[knob.register.0] = Pair::same(value);
        }
        let histories = program.stocks.iter().map(|stock| vec![Pair::default(); stock.memory]).collect();
        PairedRun { formula, difference, registers, histories, draws: Draws::default() }
    }

    pub(crate) fn stock(&self, stock: usize) -> Pair {
        self.registers[self.formula.program().stocks[stock].register.0]
    }

    /// It does not look for the first run's end: play no more turns than that run is known to complete.
    pub(crate) fn start(&mut self, seed: u32) {
        let program = self.formula.program();
        self.draws = Draws::new(seed);
        self.registers[Register::TURN.0] = Pair::default();
        self.execute(&program.start_code);
        for stock in &program.stocks {
            self.registers[stock.register.0] = self.registers[stock.start.0];
        }
        if let Difference::HeadStart(HeadStart { stock, amount }) = self.difference {
            self.registers[program.stocks[stock].register.0].gap += amount as f64;
        }
    }

    /// Says whether the second run could complete the turn. If not, the stocks stay as they were.
    pub(crate) fn play_turn(&mut self) -> bool {
        let program = self.formula.program();
        let completed = self.turn() as usize;
        for (stock, ring) in program.stocks.iter().zip(&mut self.histories).filter(|(stock, _)| stock.memory > 0) {
            ring[completed & (stock.memory - 1)] = self.registers[stock.register.0];
        }
        self.registers[Register::TURN.0].plain += 1;
        self.execute(&program.turn_code);

        let changes = || program.stocks.iter().filter_map(|stock| Some((stock.register, stock.next?)));
        let is_bounded = changes().all(|(_, next)| self.registers[next.0].gap.abs() <= SAFE_INTEGER as f64);
        for (stock, next) in changes().filter(|_| is_bounded) {
            let next = self.registers[next.0];
            self.registers[stock.0] = if next.gap.abs() < CLOSED { Pair::same(next.plain) } else { next };
        }
        is_bounded
    }

    /// Whether the turn just played wins or loses the second run.
    pub(crate) fn has_ended(&mut self) -> bool {
        let program = self.formula.program();
        if self.turn() == 0 {
            return false;
        }
        self.execute(&program.end_code);
        [program.win, program.lose].into_iter().flatten().any(|test| self.registers[test.0].whole() != 0)
    }

    fn turn(&self) -> u32 {
        self.registers[Register::TURN.0].plain as u32
    }

    fn execute(&mut self, code: &[Instruction]) {
        for instruction in code {
            self.registers[instruction.result.0] = self.result(instruction.action);
        }
    }

    fn result(&self, action: Action) -> Pair {
        let program = self.formula.program();
        let at = |register: Register| self.registers[register.0];
        match action {
            Action::Apply(operation, left, right) => self.apply(operation, at(left), at(right)),
            Action::Select { test, then, otherwise } => {
                let side = |test: i64| at(if test != 0 { then } else { otherwise });
                mix(side(at(test).plain), side(at(test).whole()))
            }
            Action::Ago { stock, turns } => {
                let ring = &self.histories[stock];
                let earlier = |back: i64| match back {
                    ..0 => Pair { plain: 0, gap: f64::NAN },
                    back => ring[(i64::from(self.turn()) - 1 - back).max(0) as usize & (ring.len() - 1)],
                };
                mix(earlier(at(turns).plain), earlier(at(turns).whole()))
            }
            Action::Roll { site, low, high } => {
                let low = at(low);
                let high = at(high);
                let roll = |low, high| self.draws.roll(self.turn(), site, low, high);
                let drawn = Pair::of(roll(low.plain, high.plain), roll(low.whole(), high.whole()));
                // A die has whole ends. What they lose to rounding would move its mean, so it is given back.
                Pair { gap: drawn.gap + (low.fraction() + high.fraction()) / 2.0, ..drawn }
            }
            Action::Chance { site, permille } => {
                let chance = |permille| Ok(self.draws.chance(self.turn(), site, permille));
                Pair::of(chance(at(permille).plain), chance(at(permille).whole()))
            }
            Action::ChanceOutOf { site, hits, out_of } => {
                let chance = |hits, out_of| self.draws.chance_out_of(self.turn(), site, hits, out_of);
                Pair::of(chance(at(hits).plain, at(out_of).plain), chance(at(hits).whole(), at(out_of).whole()))
            }
            Action::Pick { site, weights } => {
                let weights = || program.lists[weights.0].iter().copied().map(at);
                let first = self.draws.pick(self.turn(), site, weights().map(|weight| weight.plain));
                Pair::of(first, self.draws.pick(self.turn(), site, weights().map(Pair::whole)))
            }
            Action::Index { list, index } => {
                let entry = |index| entry(&program.lists[list.0], index).map_or(Pair { plain: 0, gap: f64::NAN }, at);
                mix(entry(at(index).plain), entry(at(index).whole()))
            }
            Action::Round { rounding, term } => self.round(rounding, &program.terms[term]),
        }
    }

    fn round(&self, rounding: Rounding, term: &Term) -> Pair {
        let first = term.evaluate(&|register| self.registers[register.0].plain as f64);
        let second = term.evaluate(&|register| self.registers[register.0].second());
        let plain = first.and_then(|first| first.round(rounding));
        match (first, second, plain) {
            (Ok(first), Ok(second), Ok(plain)) if rounding != Rounding::Sign => {
                let from = if self.difference == Difference::NoTruncation { plain as f64 } else { first.value };
                Pair { plain, gap: second.value - from }
            }
            _ => Pair::of(plain, second.and_then(|second| second.round(rounding))),
        }
    }

    fn apply(&self, operation: Operation, left: Pair, right: Pair) -> Pair {
        let result = operation.on(left.plain, right.plain);
        let plain = result.unwrap_or(0);
        // Most values are the same in both runs, and only a division can part those.
        if left.gap == 0.0 && right.gap == 0.0 && result.is_ok() && !matches!(operation, Operation::Divide) {
            return Pair::same(plain);
        }
        let a = left.plain as f64;
        let b = right.plain as f64;
        let from_result = |side: Pair| (side.plain - plain) as f64 + side.gap;
        let gap = match (operation, result) {
            (Operation::Add, Ok(_)) => left.gap + right.gap,
            (Operation::Subtract, Ok(_)) => left.gap - right.gap,
            (Operation::Multiply, Ok(_)) => left.gap * right.second() + a * right.gap,
            (Operation::Divide, Ok(_)) => {
                let keeps_fraction = self.difference == Difference::NoTruncation;
                let fraction = if keeps_fraction { (left.plain - plain * right.plain) as f64 / b } else { 0.0 };
                (left.gap - a / b * right.gap) / right.second() + fraction
            }
            (Operation::Power, Ok(_)) => libm::pow(left.second(), right.second()) - libm::pow(a, b),
            (Operation::Min, _) => from_result(left).min(from_result(right)),
            (Operation::Max, _) => from_result(left).max(from_result(right)),
            _ => return Pair::of(result, operation.on(left.whole(), right.whole())),
        };
        Pair { plain, gap }
    }
}

/// The first run's value of one pair, with the second run's of another.
fn mix(first: Pair, second: Pair) -> Pair {
    Pair { plain: first.plain, gap: (second.plain - first.plain) as f64 + second.gap }
}
