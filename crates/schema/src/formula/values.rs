//! Compiles one expression.

use super::mistake::{Kind, Slip};
use super::names::{Meaning, Names};
use super::spelling::nearest;
use super::tree::{Expression, Operator};
use crate::knob::ANY_INTEGER;
use ashlab_engine::formula::{Builder, Operation, Phase, Register};

/// Each function, and how it is called.
const FUNCTIONS: [(&str, &str); 8] = [
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("clamp", "clamp(x, lo, hi)"),
    ("if", "if(test, a, b)"),
    ("ago", "ago(stock, n)"),
    ("roll", "roll(lo, hi)"),
    ("chance", "chance(p)"),
];

type Compiled<'a> = Result<Register, Slip<'a>>;

/// `text` is digits, perhaps after a minus sign and spaces.
pub fn number(text: &str, (min, max): (i64, i64)) -> Result<i64, Slip<'_>> {
    let value = text.replace(' ', "").parse().ok();
    value.filter(|value| (min..=max).contains(value)).ok_or_else(|| Kind::OutOfRange { min, max }.at(text))
}

/// `None` if there is no such function.
pub fn fewest_arguments(function: &str) -> Option<usize> {
    FUNCTIONS.iter().find(|(name, _)| *name == function).map(|(_, usage)| usage.split(',').count())
}

/// What an expression may read.
pub struct Scope<'s, 'a> {
    pub names: &'s Names<'a>,
    pub phase: Phase,
}

impl<'a> Scope<'_, 'a> {
    pub fn value(&self, builder: &mut Builder, expression: &Expression<'a>) -> Compiled<'a> {
        Ok(match expression {
            Expression::Number(digits) => builder.constant(number(digits, ANY_INTEGER)?),
            Expression::Name(name) => match self.names.read(name, self.phase)? {
                Meaning::Turn => Register::TURN,
                Meaning::Knob(knob) => builder.knob(knob),
                Meaning::Stock(stock) => builder.stock(stock),
                Meaning::Let(value) => value.unwrap_or(Register::ZERO),
            },
            Expression::Call { function, arguments, site, .. } => self.call(builder, function, arguments, *site)?,
            Expression::Bracketed { inner, .. } => self.value(builder, inner)?,
            Expression::Negative(inner) => self.join(builder, Register::ZERO, Operator::Minus, inner)?,
            Expression::Not(inner) => self.join(builder, Register::ZERO, Operator::Equal, inner)?,
            Expression::Chain(first, links) => self.chain(builder, first, links)?,
        })
    }

    /// `a < b < c` is `a < b and b < c`, with `b` worked out once.
    fn chain(
        &self,
        builder: &mut Builder,
        first: &Expression<'a>,
        links: &[(Operator, Expression<'a>)],
    ) -> Compiled<'a> {
        let mut value = self.value(builder, first)?;
        let mut last_compared = None;
        for (operator, operand) in links {
            if !operator.compares() {
                value = self.join(builder, value, *operator, operand)?;
                last_compared = None;
            } else if let Some(middle) = last_compared {
                let right = builder.only_when(value, true, |builder| self.value(builder, operand))?;
                let test = apply(builder, middle, *operator, right);
                value = builder.apply(Operation::And, value, test);
                last_compared = Some(right);
            } else {
                let right = self.value(builder, operand)?;
                value = apply(builder, value, *operator, right);
                last_compared = Some(right);
            }
        }
        Ok(value)
    }

    fn join(&self, builder: &mut Builder, left: Register, operator: Operator, right: &Expression<'a>) -> Compiled<'a> {
        let right = match operator {
            Operator::And => builder.only_when(left, true, |builder| self.value(builder, right)),
            Operator::Or => builder.only_when(left, false, |builder| self.value(builder, right)),
            _ => self.value(builder, right),
        }?;
        Ok(apply(builder, left, operator, right))
    }

    fn call(&self, builder: &mut Builder, function: &'a str, arguments: &[Expression<'a>], site: u32) -> Compiled<'a> {
        match (function, arguments) {
            ("if", [test, then, otherwise]) => {
                let test = self.value(builder, test)?;
                let then = builder.only_when(test, true, |builder| self.value(builder, then))?;
                let otherwise = builder.only_when(test, false, |builder| self.value(builder, otherwise))?;
                return Ok(builder.select(test, then, otherwise));
            }
            ("ago", _) if self.phase == Phase::Start => return Err(Kind::NotAtStart.at(function)),
            ("ago", [stock, turns]) => {
                if let Expression::Name(stock) = stock.without_brackets() {
                    let (stock, turns) = (self.names.stock(stock)?, self.value(builder, turns)?);
                    return Ok(builder.ago(stock, turns));
                }
            }
            _ => {}
        }
        let Some((_, usage)) = FUNCTIONS.iter().find(|(name, _)| *name == function) else {
            let allowed = FUNCTIONS.map(|(name, _)| name.to_owned()).to_vec();
            return Err(Kind::UnknownFunction { nearest: nearest(function, &allowed), allowed }.at(function));
        };
        let values: Vec<_> =
            arguments.iter().map(|argument| self.value(builder, argument)).collect::<Result<_, _>>()?;
        Ok(match (function, values.as_slice()) {
            ("min" | "max", &[first, _, ..]) => {
                let operation = if function == "min" { Operation::Min } else { Operation::Max };
                values[1..].iter().fold(first, |best, &other| builder.apply(operation, best, other))
            }
            ("abs", &[value]) => {
                let negative = builder.apply(Operation::Subtract, Register::ZERO, value);
                builder.apply(Operation::Max, value, negative)
            }
            ("clamp", &[value, low, high]) if !are_reversed(&arguments[1], &arguments[2]) => {
                let raised = builder.apply(Operation::Max, value, low);
                builder.apply(Operation::Min, raised, high)
            }
            ("roll", &[low, high]) => builder.roll(site, low, high),
            ("chance", &[permille]) => builder.chance(site, permille),
            _ => return Err(Kind::WrongArguments { usage }.at(function)),
        })
    }
}

fn apply(builder: &mut Builder, left: Register, operator: Operator, right: Register) -> Register {
    match operator {
        Operator::Times => builder.apply(Operation::Multiply, left, right),
        Operator::Over => builder.apply(Operation::Divide, left, right),
        Operator::Remainder => builder.apply(Operation::Remainder, left, right),
        Operator::Plus => builder.apply(Operation::Add, left, right),
        Operator::Minus => builder.apply(Operation::Subtract, left, right),
        Operator::Less => builder.apply(Operation::Less, left, right),
        Operator::AtMost => builder.apply(Operation::AtMost, left, right),
        Operator::Greater => builder.apply(Operation::Less, right, left),
        Operator::AtLeast => builder.apply(Operation::AtMost, right, left),
        Operator::Equal => builder.apply(Operation::Equal, left, right),
        Operator::Unequal => builder.apply(Operation::Unequal, left, right),
        Operator::And => builder.apply(Operation::And, left, right),
        Operator::Or => builder.apply(Operation::Or, left, right),
    }
}

/// Whether two bounds are numbers in the wrong order. `clamp(x, 100, 0)` would be 0 whatever `x` is.
fn are_reversed(low: &Expression, high: &Expression) -> bool {
    fn literal(bound: &Expression) -> Option<i64> {
        match bound {
            Expression::Number(digits) => digits.parse().ok(),
            Expression::Negative(inner) => literal(inner).map(|value| -value),
            _ => None,
        }
    }
    literal(low).zip(literal(high)).is_some_and(|(low, high)| low > high)
}
