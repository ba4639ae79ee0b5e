//! Compiles an expression in whole numbers.

use super::functions;
use super::mistake::{Kind, Located};
use super::names::{Meaning, Names, Place};
use super::source::Source;
use super::syntax::last_word;
use super::tree::{Expression, Line, Operator};
use crate::knob::ANY_INTEGER;
use ashlab_engine::formula::{Builder, Operation, Register};

type Compiled<'a> = Result<Register, Located<'a>>;

/// The enclosing [`Scope::value`] fills it in, since it knows what the rounding must go around.
const NOT_YET_REWRITTEN: Kind = Kind::NeedsRounding { rewritten: String::new() };

/// `text` is digits, perhaps after a minus sign and spaces.
pub(crate) fn number(text: &str, (min, max): (i64, i64)) -> Result<i64, Located<'_>> {
    let value = text.replace(' ', "").parse().ok();
    value.filter(|value| (min..=max).contains(value)).ok_or_else(|| Kind::OutOfRange { min, max }.at(text))
}

/// Where an expression stands, and so what it may read.
pub(crate) struct Scope<'s, 'a> {
    pub source: &'a Source,
    pub names: &'s Names<'a>,
    pub line: &'s Line<'a>,
    pub place: Place,
}

impl<'a> Scope<'_, 'a> {
    /// A value that must be whole: a statement's, an index, or an argument of a draw or of `ago`.
    pub(crate) fn value(&self, builder: &mut Builder, expression: &Expression<'a>) -> Compiled<'a> {
        self.part(builder, expression).map_err(|mistake| match mistake.kind {
            kind if kind != NOT_YET_REWRITTEN => kind.at(mistake.at),
            // No rounding helps a decimal that stands alone.
            _ if is_decimal(expression) => Kind::Fraction.at(mistake.at),
            _ => Kind::NeedsRounding { rewritten: self.with_rounding(expression) }.at(mistake.at),
        })
    }

    /// The statement, with `round` around one of its expressions.
    fn with_rounding(&self, expression: &Expression<'a>) -> String {
        let line = self.line.text;
        let before = self.source.between(&line[..0], expression.first_token());
        // The expression's own signs come before its first token.
        let head = before.trim_end_matches([' ', '-']);
        let head = if last_word(head) == "not" { &head[..head.len() - "not".len()] } else { head };
        let inner = self.source.span(&before[head.len()..], expression.last_token());
        let tail = self.source.between(inner, &line[line.len()..]);
        let tail = if tail.trim_start().starts_with('#') { "" } else { tail };
        let gap = if inner.starts_with(' ') { " " } else { "" };
        let rewritten = format!("{head}{gap}round({}){tail}", inner.trim_start());
        rewritten.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn part(&self, builder: &mut Builder, expression: &Expression<'a>) -> Compiled<'a> {
        match expression {
            Expression::Number(digits) => number(digits, ANY_INTEGER).map(|number| builder.constant(number)),
            Expression::Decimal(digits) => Err(NOT_YET_REWRITTEN.at(digits)),
            Expression::Name(name) => self.names.read(name, self.place).map(|meaning| match meaning {
                Meaning::Turn => Register::TURN,
                Meaning::Knob(knob) => builder.knob(knob),
                Meaning::Stock(stock) => builder.stock(stock),
                Meaning::Let(Some(value)) => value,
                Meaning::Let(None) | Meaning::List(_) => Register::ZERO,
            }),
            Expression::Call { function, arguments, site, .. } => match (functions::rounding(function), &arguments[..])
            {
                (Some(rounding), [argument]) => self.term(builder, argument).map(|term| builder.round(rounding, term)),
                (Some(_), _) => Err(functions::misused(function)),
                (None, _) => self.call(builder, function, arguments, *site),
            },
            Expression::Index { list, index, .. } => self.index(builder, list, index),
            Expression::Power(parts) => self.call(builder, "pow", &parts[..], 0),
            Expression::Bracketed { inner, .. } => self.part(builder, inner),
            Expression::Negative(inner) => self.join(builder, Register::ZERO, Operator::Minus, inner),
            Expression::Not(inner) => self.join(builder, Register::ZERO, Operator::Equal, inner),
            Expression::Chain(first, links) => self.chain(builder, first, links),
        }
    }

    fn index(&self, builder: &mut Builder, list: &'a str, index: &Expression<'a>) -> Compiled<'a> {
        let list = self.names.list(list)?;
        let index = self.value(builder, index)?;
        Ok(builder.index(list, index))
    }

    /// `a < b < c` is `a < b and b < c`, with `b` worked out once.
    fn chain(
        &self,
        builder: &mut Builder,
        first: &Expression<'a>,
        links: &[(Operator, Expression<'a>)],
    ) -> Compiled<'a> {
        let mut value = self.part(builder, first)?;
        let mut last_compared = None;
        for (operator, operand) in links {
            if !operator.compares() {
                value = self.join(builder, value, *operator, operand)?;
                last_compared = None;
            } else if let Some(middle) = last_compared {
                let right = builder.only_when(value, true, |builder| self.part(builder, operand))?;
                let test = apply(builder, middle, *operator, right);
                value = builder.apply(Operation::And, value, test);
                last_compared = Some(right);
            } else {
                let right = self.part(builder, operand)?;
                value = apply(builder, value, *operator, right);
                last_compared = Some(right);
            }
        }
        Ok(value)
    }

    fn join(&self, builder: &mut Builder, left: Register, operator: Operator, right: &Expression<'a>) -> Compiled<'a> {
        let right = match operator {
            Operator::And => builder.only_when(left, true, |builder| self.part(builder, right)),
            Operator::Or => builder.only_when(left, false, |builder| self.part(builder, right)),
            _ => self.part(builder, right),
        }?;
        Ok(apply(builder, left, operator, right))
    }

    fn call(&self, builder: &mut Builder, function: &'a str, arguments: &[Expression<'a>], site: u32) -> Compiled<'a> {
        match (function, arguments) {
            ("if", [test, then, otherwise]) => {
                let test = self.part(builder, test)?;
                let then = builder.only_when(test, true, |builder| self.part(builder, then))?;
                let otherwise = builder.only_when(test, false, |builder| self.part(builder, otherwise))?;
                return Ok(builder.select(test, then, otherwise));
            }
            _ if self.place == Place::List && (function == "ago" || functions::is_draw(function)) => {
                return Err(Kind::NotInList.at(function));
            }
            ("ago", _) if self.place == Place::Start => return Err(Kind::NotAtStart.at(function)),
            ("ago", [stock, turns]) => {
                if let Expression::Name(stock) = stock.without_brackets() {
                    let stock = self.names.stock(stock)?;
                    let turns = self.value(builder, turns)?;
                    return Ok(builder.ago(stock, turns));
                }
            }
            ("pick", [Expression::Name(list)]) if self.names.is_list(list) => {
                return Ok(builder.pick(site, self.names.list(list)?));
            }
            // A Chinese input method types `【】` for square brackets, and those read as round ones.
            (list, [index]) if self.names.is_list(list) && functions::usage(list).is_none() => {
                return self.index(builder, list, index);
            }
            (_, [_]) if functions::real(function).is_some() => return Err(NOT_YET_REWRITTEN.at(function)),
            _ => {}
        }
        if functions::usage(function).is_none() {
            return Err(functions::misused(function));
        }
        let compile = if functions::is_draw(function) { Self::value } else { Self::part };
        let values: Vec<_> = arguments.iter().map(|value| compile(self, builder, value)).collect::<Result<_, _>>()?;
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
            ("chance", &[hits, out_of]) => builder.chance_out_of(site, hits, out_of),
            ("pick", [_, _, ..]) => {
                let weights = builder.list(values);
                builder.pick(site, weights)
            }
            ("pow", &[base, exponent]) => builder.apply(Operation::Power, base, exponent),
            _ => return Err(functions::misused(function)),
        })
    }
}

pub(crate) fn apply(builder: &mut Builder, left: Register, operator: Operator, right: Register) -> Register {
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

fn is_decimal(expression: &Expression) -> bool {
    match expression.without_brackets() {
        Expression::Negative(inner) => is_decimal(inner),
        other => matches!(other, Expression::Decimal(_)),
    }
}

/// Whether two bounds are numbers in the wrong order. `clamp(x, 100, 0)` would be 0 whatever `x` is.
#[expect(clippy::float_arithmetic, reason = "a bound may be a decimal")]
pub(crate) fn are_reversed(low: &Expression, high: &Expression) -> bool {
    fn literal(bound: &Expression) -> Option<f64> {
        match bound {
            Expression::Number(digits) | Expression::Decimal(digits) => digits.parse().ok(),
            Expression::Negative(inner) => literal(inner).map(|value| -value),
            _ => None,
        }
    }
    literal(low).zip(literal(high)).is_some_and(|(low, high)| low > high)
}
