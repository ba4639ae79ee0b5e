//! Division truncates, so a rate written as `15 / 100` would be 0, and `3 / 2 * x` would be `x`.

use crate::formula::functions;
use crate::formula::mistake::{Kind, Located};
use crate::formula::source::Source;
use crate::formula::tree::{Expression, Line, Operator, Statement};
use ashlab_engine::formula::Program;
use std::collections::BTreeMap;

/// A knob divided by one of these is a rate, if it stays within [`LARGEST_RATE`] times as much.
const RATE_UNITS: [i64; 3] = [100, 1000, 10_000];
const LARGEST_RATE: i64 = 10;

type Range = (i64, i64);

/// What the text alone says of a value.
#[derive(Clone, Copy, Default)]
struct Known<'a> {
    /// `None` unless it is made of numbers and knobs.
    range: Option<Range>,
    /// A division in it whose lost fraction would matter in a factor.
    ratio: Option<Ratio<'a>>,
}

#[derive(Clone, Copy)]
struct Ratio<'a> {
    text: &'a str,
    /// `None` unless it is a number.
    divisor: Option<i64>,
}

struct Checker<'a> {
    source: &'a Source,
    names: BTreeMap<&'a str, Known<'a>>,
}

type Checked<'a> = Result<Known<'a>, Located<'a>>;

/// `program` is what `lines` compiled to.
pub(crate) fn check<'a>(source: &'a Source, lines: &[Line<'a>], program: &Program) -> Result<(), Located<'a>> {
    let knobs = lines.iter().filter_map(|line| match line.statement {
        Statement::Knob { name, .. } => Some(name),
        _ => None,
    });
    let ranges = program.knobs().iter().map(|knob| Known { range: Some(knob.range), ratio: None });
    let mut checker = Checker { source, names: knobs.zip(ranges).collect() };
    for line in lines {
        if let Statement::Let { name, value } = &line.statement {
            checker.names.insert(name, checker.value(value)?);
        }
    }
    lines.iter().flat_map(|line| line.statement.expressions()).try_for_each(|value| checker.value(value).map(drop))
}

impl<'a> Checker<'a> {
    fn value(&self, expression: &Expression<'a>) -> Checked<'a> {
        match expression {
            Expression::Number(digits) => Ok(Known { range: digits.parse().ok().map(|n| (n, n)), ratio: None }),
            Expression::Decimal(_) => Ok(Known::default()),
            Expression::Name(name) => Ok(self.names.get(name).copied().unwrap_or_default()),
            Expression::Bracketed { inner, .. } => self.value(inner),
            Expression::Negative(inner) => self
                .value(inner)
                .map(|inner| Known { range: corners(Some((0, 0)), inner.range, i64::checked_sub), ..inner }),
            Expression::Not(inner) | Expression::Index { index: inner, .. } => {
                self.value(inner).map(|_| Known::default())
            }
            Expression::Power(parts) => self.power(&parts[..]),
            Expression::Call { function, arguments, .. } => self.call(function, arguments),
            Expression::Chain(first, links) => self.chain(first, links),
        }
    }

    fn chain(&self, first: &Expression<'a>, links: &[(Operator, Expression<'a>)]) -> Checked<'a> {
        let mut known = self.value(first)?;
        for (operator, right) in links {
            let text = self.source.span(first.first_token(), right.last_token());
            known = join(known, *operator, self.value(right)?, text)?;
        }
        Ok(known)
    }

    fn call(&self, function: &str, arguments: &[Expression<'a>]) -> Checked<'a> {
        if function == "pow" {
            return self.power(arguments);
        }
        if functions::rounding(function).is_some() {
            return arguments.iter().try_for_each(|argument| self.real(argument)).map(|()| Known::default());
        }
        let values: Vec<_> = arguments.iter().map(|value| self.value(value)).collect::<Result<_, _>>()?;
        let results = match function {
            "if" => values.get(1..).unwrap_or_default(),
            "min" | "max" | "abs" | "clamp" => &values,
            _ => &[],
        };
        Ok(Known { range: None, ratio: results.iter().find_map(|value| value.ratio) })
    }

    /// A fraction that a base or an exponent has lost is lost many times over.
    fn power(&self, parts: &[Expression<'a>]) -> Checked<'a> {
        parts.iter().try_for_each(|part| self.factor(part)).map(|()| Known::default())
    }

    fn factor(&self, expression: &Expression<'a>) -> Result<(), Located<'a>> {
        self.value(expression)?.ratio.map_or(Ok(()), |ratio| Err(Kind::LostFraction.at(ratio.text)))
    }

    /// Real division loses nothing, but a `let` that it reads may have lost its fraction already.
    fn real(&self, expression: &Expression<'a>) -> Result<(), Located<'a>> {
        match expression {
            Expression::Bracketed { inner, .. } | Expression::Negative(inner) | Expression::Not(inner) => {
                self.real(inner)
            }
            Expression::Power(parts) => parts.iter().try_for_each(|part| self.real(part)),
            Expression::Call { function, arguments, .. } if functions::passes_reals(function) => {
                arguments.iter().try_for_each(|argument| self.real(argument))
            }
            Expression::Chain(first, links) => {
                self.real(first)?;
                links.iter().try_for_each(|(_, operand)| self.real(operand))
            }
            whole => self.factor(whole),
        }
    }
}

fn join<'a>(left: Known<'a>, operator: Operator, right: Known<'a>, text: &'a str) -> Checked<'a> {
    let sum = |operation| {
        // Beside a stock, a rounded number is an amount, and no rate.
        let is_rate = [left, right].iter().all(|term| term.range.is_some() || term.ratio.is_some());
        Known {
            range: corners(left.range, right.range, operation),
            ratio: left.ratio.or(right.ratio).filter(|_| is_rate),
        }
    };
    match operator {
        Operator::Plus => Ok(sum(i64::checked_add)),
        Operator::Minus => Ok(sum(i64::checked_sub)),
        Operator::Times => product(left, right),
        Operator::Over => quotient(left, right, text),
        _ => Ok(Known::default()),
    }
}

fn product<'a>(left: Known<'a>, right: Known<'a>) -> Checked<'a> {
    // `n / 10 * 10` rounds down on purpose.
    let undoes =
        |ratio: &Ratio, other: Known| ratio.divisor.is_some_and(|divisor| other.range == Some((divisor, divisor)));
    let lost = |factor: Known<'a>, other| factor.ratio.filter(|ratio| !undoes(ratio, other));
    match lost(left, right).or(lost(right, left)) {
        Some(ratio) => Err(Kind::LostFraction.at(ratio.text)),
        None => Ok(Known { range: corners(left.range, right.range, i64::checked_mul), ratio: None }),
    }
}

fn quotient<'a>(left: Known<'a>, right: Known<'a>, text: &'a str) -> Checked<'a> {
    if let Some(ratio) = right.ratio {
        return Err(Kind::LostFraction.at(ratio.text));
    }
    let nonzero = right.range.filter(|&(low, high)| low > 0 || high < 0);
    // `1 / n` is a fraction whatever `n` is.
    let reciprocal =
        (left.range == Some((1, 1)) && right.range.and_then(only).is_none()).then_some(Ratio { text, divisor: None });
    let Some((dividend, divisor)) = left.range.zip(nonzero) else {
        return Ok(Known { range: None, ratio: reciprocal });
    };
    let range = corners(left.range, nonzero, i64::checked_div);
    if range == Some((0, 0)) && dividend != (0, 0) {
        return Err(Kind::LostFraction.at(text));
    }
    let is_ratio = match (only(dividend), only(divisor)) {
        (Some(dividend), Some(divisor)) => dividend.checked_rem(divisor) != Some(0),
        (None, Some(unit)) => RATE_UNITS.contains(&unit) && dividend.1 <= LARGEST_RATE * unit,
        (_, None) => false,
    };
    let ratio = is_ratio.then_some(Ratio { text, divisor: only(divisor) });
    Ok(Known { range, ratio: ratio.or(reciprocal).or(left.ratio) })
}

fn only((low, high): Range) -> Option<i64> {
    (low == high).then_some(low)
}

/// The range of an operation that is at its extremes where its operands are.
fn corners(left: Option<Range>, right: Option<Range>, operation: fn(i64, i64) -> Option<i64>) -> Option<Range> {
    let ((a, b), (c, d)) = left.zip(right)?;
    let values = [operation(a, c)?, operation(a, d)?, operation(b, c)?, operation(b, d)?];
    values.into_iter().min().zip(values.into_iter().max())
}
