//! The real arithmetic inside `floor`, `ceil` and `round`.
//!
//! Each value carries a bound on its rounding error, and one that lies within that bound of a whole number becomes
//! that number. So `ceil(100 * 1.1)` is 110, while `floor(999999999999 / 1000000000000)` is still 0.
//!
//! IEEE 754 fixes the results of the basic operations, and `libm` computes the rest from those. The results are
//! therefore the same on every machine, which the standard library's functions do not promise.

use super::operation::{Cause, Fault};
use super::program::Register;
use crate::limits::SAFE_INTEGER;
use serde::{Deserialize, Serialize};

/// The error bounds are first-order estimates, and are themselves rounded.
const ERROR_MARGIN: f64 = 2.0;
/// How many whole operations take as long as a real one, a function and a power, in WebAssembly.
const OPERATION_COST: u64 = 12;
const FUNCTION_COST: u64 = 20;
const POWER_COST: u64 = 50;

/// A real expression. Its leaves are whole values that earlier instructions worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Whole(Register),
    Call(RealFunction, Box<Term>),
    /// Worked out from left to right. A list, so that a long sum is not a deep tree.
    Chain(Box<Term>, Vec<(RealOperation, Term)>),
    /// Only the side that the test chooses is worked out.
    Select(Register, Box<[Term; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RealFunction {
    Abs,
    Sqrt,
    Ln,
    Log10,
    Log2,
    Exp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RealOperation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// How a real value becomes a whole one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rounding {
    Floor,
    Ceil,
    /// A half goes away from zero.
    Nearest,
    /// −1, 0 or 1, for tests.
    Sign,
}

#[derive(Clone, Copy)]
pub(super) struct Real {
    pub value: f64,
    /// How far the true value may lie from `value`.
    error: f64,
}

impl Term {
    #[must_use]
    pub fn then(self, operation: RealOperation, right: Term) -> Term {
        match self {
            Term::Chain(first, mut links) => {
                links.push((operation, right));
                Term::Chain(first, links)
            }
            single => Term::Chain(Box::new(single), vec![(operation, right)]),
        }
    }

    /// Calls `visit` on itself and on every term inside it.
    pub(super) fn walk(&self, visit: &mut impl FnMut(&Term)) {
        visit(self);
        match self {
            Term::Whole(_) => {}
            Term::Call(_, argument) => argument.walk(visit),
            Term::Chain(first, links) => {
                first.walk(visit);
                links.iter().for_each(|(_, term)| term.walk(visit));
            }
            Term::Select(_, sides) => sides.iter().for_each(|side| side.walk(visit)),
        }
    }

    pub(super) fn operations(&self) -> usize {
        let mut count = 0;
        self.walk(&mut |term| {
            count += match term {
                Term::Whole(_) => 0,
                Term::Chain(_, links) => links.len(),
                Term::Call(..) | Term::Select(..) => 1,
            }
        });
        count
    }

    /// Of working it out and rounding it.
    pub(super) fn cost(&self) -> u64 {
        let link_cost = |(operation, _): &(RealOperation, Term)| match operation {
            RealOperation::Power | RealOperation::Remainder => POWER_COST,
            _ => OPERATION_COST,
        };
        let mut cost = OPERATION_COST;
        self.walk(&mut |term| {
            cost += match term {
                Term::Whole(_) | Term::Select(..) => 0,
                Term::Chain(_, links) => links.iter().map(link_cost).sum(),
                Term::Call(..) => FUNCTION_COST,
            }
        });
        cost
    }

    pub(super) fn evaluate(&self, read: &dyn Fn(Register) -> f64) -> Result<Real, Fault> {
        match self {
            Term::Whole(register) => Ok(Real { value: read(*register), error: 0.0 }),
            Term::Call(function, argument) => argument.evaluate(read)?.call(*function),
            Term::Chain(first, links) => links.iter().try_fold(first.evaluate(read)?, |left, (operation, right)| {
                left.apply(*operation, right.evaluate(read)?)
            }),
            Term::Select(test, sides) => sides[usize::from(read(*test) == 0.0)].evaluate(read),
        }
    }

    pub(super) fn round(&self, rounding: Rounding, read: impl Fn(Register) -> i64) -> Result<i64, Fault> {
        self.evaluate(&|register| read(register) as f64)?.round(rounding)
    }
}

impl Real {
    fn new(value: f64, error: f64) -> Result<Real, Fault> {
        if !value.is_finite() {
            return Err(Fault::Overflow);
        }
        let real = Real { value, error };
        let whole = value.round();
        Ok(if real.may_be(whole) { Real { value: whole, error } } else { real })
    }

    /// The result of a `libm` function, which is off by less than one unit in the last place.
    fn from_library(value: f64, inherited_error: f64) -> Result<Real, Fault> {
        Real::new(value, inherited_error + f64::EPSILON * value.abs())
    }

    fn may_be(self, other: f64) -> bool {
        (self.value - other).abs() <= ERROR_MARGIN * self.error
    }

    pub(crate) fn round(self, rounding: Rounding) -> Result<i64, Fault> {
        let half = self.value.floor() + 0.5;
        let whole = match rounding {
            Rounding::Floor => self.value.floor(),
            Rounding::Ceil => self.value.ceil(),
            Rounding::Nearest if self.value.fract() != 0.0 && self.may_be(half) => half.round(),
            Rounding::Nearest => self.value.round(),
            Rounding::Sign if self.value == 0.0 => 0.0,
            Rounding::Sign => self.value.signum(),
        };
        if whole.abs() <= SAFE_INTEGER as f64 { Ok(whole as i64) } else { Err(Fault::Overflow) }
    }

    fn call(self, function: RealFunction) -> Result<Real, Fault> {
        let Real { value, error } = self;
        match function {
            RealFunction::Abs => Ok(Real { value: value.abs(), error }),
            RealFunction::Sqrt if value < 0.0 => Err(Fault::Undefined(Cause::Root)),
            RealFunction::Sqrt if value == 0.0 => Real::new(0.0, 0.0),
            RealFunction::Sqrt => {
                let root = value.sqrt();
                Real::new(root, (error + libm::fma(root, root, -value).abs()) / (2.0 * root))
            }
            RealFunction::Ln | RealFunction::Log10 | RealFunction::Log2 if value <= 0.0 => {
                Err(Fault::Undefined(Cause::Logarithm))
            }
            RealFunction::Ln => Real::from_library(libm::log(value), error / value),
            RealFunction::Log10 => Real::from_library(libm::log10(value), error / value * std::f64::consts::LOG10_E),
            RealFunction::Log2 => Real::from_library(libm::log2(value), error / value * std::f64::consts::LOG2_E),
            RealFunction::Exp => {
                let power = libm::exp(value);
                Real::from_library(power, power * error)
            }
        }
    }

    fn apply(self, operation: RealOperation, right: Real) -> Result<Real, Fault> {
        match operation {
            RealOperation::Add => self.add(right),
            RealOperation::Subtract => self.add(Real { value: -right.value, ..right }),
            RealOperation::Multiply => self.multiply(right),
            RealOperation::Divide => self.divide(right),
            RealOperation::Remainder => {
                let times = Real { value: -self.divide(right)?.value.trunc(), error: 0.0 };
                self.add(right.multiply(times)?)
            }
            RealOperation::Power => self.power(right),
            RealOperation::Min => Ok(if right.value < self.value { right } else { self }),
            RealOperation::Max => Ok(if right.value > self.value { right } else { self }),
        }
    }

    fn add(self, right: Real) -> Result<Real, Fault> {
        // Knuth's two-sum, which gives exactly what the addition loses.
        let sum = self.value + right.value;
        let right_part = sum - self.value;
        let lost = (self.value - (sum - right_part)) + (right.value - right_part);
        Real::new(sum, self.error + right.error + lost.abs())
    }

    fn multiply(self, right: Real) -> Result<Real, Fault> {
        let product = self.value * right.value;
        let lost = libm::fma(self.value, right.value, -product);
        Real::new(product, self.value.abs() * right.error + right.value.abs() * self.error + lost.abs())
    }

    fn divide(self, right: Real) -> Result<Real, Fault> {
        if right.value == 0.0 {
            return Err(Fault::Undefined(Cause::Division));
        }
        let quotient = self.value / right.value;
        let lost = libm::fma(quotient, right.value, -self.value);
        Real::new(quotient, (self.error + quotient.abs() * right.error + lost.abs()) / right.value.abs())
    }

    fn power(self, exponent: Real) -> Result<Real, Fault> {
        if self.value < 0.0 && exponent.value.fract() != 0.0 {
            return Err(Fault::Undefined(Cause::Root));
        }
        if self.value == 0.0 && exponent.value < 0.0 {
            return Err(Fault::Undefined(Cause::Division));
        }
        let power = libm::pow(self.value, exponent.value);
        let is_exact = self.error == 0.0 && exponent.error == 0.0 && self.value.fract() == 0.0;
        let is_whole_power = is_exact && exponent.value >= 0.0 && exponent.value.fract() == 0.0;
        if self.value == 0.0 || is_whole_power && power.abs() <= SAFE_INTEGER as f64 {
            return Real::new(power.round(), 0.0);
        }
        let from_base = (exponent.value * self.error / self.value).abs();
        let from_exponent = (libm::log(self.value.abs()) * exponent.error).abs();
        Real::from_library(power, power.abs() * (from_base + from_exponent))
    }
}
