//! Compiles an expression inside `floor`, `ceil` or `round`.
//!
//! Names, draws and tests are whole. They become instructions as anywhere else, and the real term reads their results.

use super::mistake::{Kind, Located};
use super::tree::{Expression, Operator};
use super::values::{Scope, apply, are_reversed, number};
use super::{functions, limits};
use crate::knob::ANY_INTEGER;
use ashlab_engine::formula::{Builder, RealFunction, RealOperation, Register, Rounding, Term};

type Compiled<'a> = Result<Term, Located<'a>>;

impl<'a> Scope<'_, 'a> {
    pub(crate) fn term(&self, builder: &mut Builder, expression: &Expression<'a>) -> Compiled<'a> {
        match expression {
            Expression::Decimal(text) => decimal(builder, text),
            Expression::Bracketed { inner, .. } => self.term(builder, inner),
            Expression::Power(parts) => self.real_call(builder, "pow", &parts[..]),
            Expression::Call { function, arguments, .. } if functions::passes_reals(function) => {
                self.real_call(builder, function, arguments)
            }
            Expression::Negative(inner) => {
                self.term(builder, inner).map(|inner| Term::Whole(Register::ZERO).then(RealOperation::Subtract, inner))
            }
            Expression::Not(inner) => {
                self.test(builder, inner).map(|test| Term::Whole(apply(builder, Register::ZERO, Operator::Equal, test)))
            }
            Expression::Chain(first, links) => self.real_chain(builder, first, links),
            Expression::Number(_) | Expression::Name(_) | Expression::Call { .. } | Expression::Index { .. } => {
                self.value(builder, expression).map(Term::Whole)
            }
        }
    }

    /// A register that is 0 exactly where the expression is.
    fn test(&self, builder: &mut Builder, expression: &Expression<'a>) -> Result<Register, Located<'a>> {
        self.term(builder, expression).map(|term| truth(builder, term))
    }

    fn real_chain(
        &self,
        builder: &mut Builder,
        first: &Expression<'a>,
        links: &[(Operator, Expression<'a>)],
    ) -> Compiled<'a> {
        let mut value = self.term(builder, first)?;
        let mut last_compared = None;
        for (operator, operand) in links {
            let middle = last_compared.take();
            value = match (arithmetic(*operator), operator.compares()) {
                (Some(operation), _) => self.calculate(builder, value, operation, operand),
                (None, false) => self.connect(builder, value, *operator, operand),
                (None, true) => self.continue_row(builder, value, middle, *operator, operand).map(|(row, right)| {
                    last_compared = Some(right);
                    row
                }),
            }?;
        }
        Ok(value)
    }

    fn calculate(
        &self,
        builder: &mut Builder,
        left: Term,
        operation: RealOperation,
        right: &Expression<'a>,
    ) -> Compiled<'a> {
        let is_draw = matches!(right, Expression::Call { function, .. } if functions::is_draw(function));
        self.term(builder, right).map(|right| match (left, operation, right) {
            // Dice are added as whole numbers, so that exact odds can merge the sums without keeping every die.
            (Term::Whole(left), RealOperation::Add, Term::Whole(right)) if is_draw => {
                Term::Whole(apply(builder, left, Operator::Plus, right))
            }
            (left, _, right) => left.then(operation, right),
        })
    }

    /// An `and` or an `or`.
    fn connect(&self, builder: &mut Builder, left: Term, operator: Operator, right: &Expression<'a>) -> Compiled<'a> {
        let left = truth(builder, left);
        let right = builder.only_when(left, operator == Operator::And, |builder| self.test(builder, right));
        right.map(|right| Term::Whole(apply(builder, left, operator, right)))
    }

    /// One comparison of a row such as `a < b < c`. With a `middle`, `left` is the truth of the row so far. Gives the
    /// row's truth and the right operand.
    fn continue_row(
        &self,
        builder: &mut Builder,
        left: Term,
        middle: Option<Term>,
        operator: Operator,
        right: &Expression<'a>,
    ) -> Result<(Term, Term), Located<'a>> {
        let compare_with = |builder: &mut Builder, left: Term| {
            self.term(builder, right).map(|right| (compare(builder, left, operator, right.clone()), right))
        };
        let Some(middle) = middle else {
            return compare_with(builder, left).map(|(test, right)| (Term::Whole(test), right));
        };
        let so_far = truth(builder, left);
        let compared = builder.only_when(so_far, true, |builder| compare_with(builder, middle));
        compared.map(|(test, right)| (Term::Whole(apply(builder, so_far, Operator::And, test)), right))
    }

    fn real_call(&self, builder: &mut Builder, function: &'a str, arguments: &[Expression<'a>]) -> Compiled<'a> {
        let operations = match (function, arguments) {
            ("if", [test, then, otherwise]) => {
                let test = self.test(builder, test)?;
                let then = builder.only_when(test, true, |builder| self.term(builder, then))?;
                let otherwise = builder.only_when(test, false, |builder| self.term(builder, otherwise))?;
                return Ok(Term::Select(test, Box::new([then, otherwise])));
            }
            (_, [argument]) => {
                let known = functions::real(function).or((function == "abs").then_some(RealFunction::Abs));
                let known = known.ok_or_else(|| functions::misused(function))?;
                return Ok(Term::Call(known, Box::new(self.term(builder, argument)?)));
            }
            ("min", _) => vec![RealOperation::Min; arguments.len() - 1],
            ("max", _) => vec![RealOperation::Max; arguments.len() - 1],
            ("pow", [_, _]) => vec![RealOperation::Power],
            ("clamp", [_, low, high]) if !are_reversed(low, high) => vec![RealOperation::Max, RealOperation::Min],
            _ => return Err(functions::misused(function)),
        };
        let first = self.term(builder, &arguments[0])?;
        let mut links = operations.into_iter().zip(&arguments[1..]);
        links.try_fold(first, |left, (operation, right)| Ok(left.then(operation, self.term(builder, right)?)))
    }
}

fn arithmetic(operator: Operator) -> Option<RealOperation> {
    match operator {
        Operator::Times => Some(RealOperation::Multiply),
        Operator::Over => Some(RealOperation::Divide),
        Operator::Remainder => Some(RealOperation::Remainder),
        Operator::Plus => Some(RealOperation::Add),
        Operator::Minus => Some(RealOperation::Subtract),
        _ => None,
    }
}

fn truth(builder: &mut Builder, term: Term) -> Register {
    if let Term::Whole(register) = term { register } else { builder.round(Rounding::Sign, term) }
}

/// By the sign of the difference, so that two values within rounding error of each other are equal.
fn compare(builder: &mut Builder, left: Term, operator: Operator, right: Term) -> Register {
    if let (Term::Whole(left), Term::Whole(right)) = (&left, &right) {
        return apply(builder, *left, operator, *right);
    }
    let sign = builder.round(Rounding::Sign, left.then(RealOperation::Subtract, right));
    apply(builder, sign, operator, Register::ZERO)
}

/// As its digits over a power of ten. That gives the nearest real value, and its error.
fn decimal<'a>(builder: &mut Builder, text: &'a str) -> Compiled<'a> {
    let (whole, places) = text.trim_end_matches('0').split_once('.').unwrap_or((text, ""));
    let digits = number(&format!("{whole}{places}"), ANY_INTEGER).ok().filter(|_| places.len() <= limits::DECIMALS);
    let digits = digits.ok_or_else(|| Kind::TooPrecise { max: limits::DECIMALS }.at(text))?;
    let scale = builder.constant(10_i64.pow(places.len() as u32));
    Ok(Term::Whole(builder.constant(digits)).then(RealOperation::Divide, Term::Whole(scale)))
}
