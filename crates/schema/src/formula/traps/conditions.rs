//! Tests that do not mean what they say, such as `x == 1 or 2`, which is always true.

use crate::formula::mistake::{Kind, Located};
use crate::formula::source::Source;
use crate::formula::tree::{Expression, Operator};

pub(crate) fn check<'a>(source: &'a Source, expression: &Expression<'a>) -> Result<(), Located<'a>> {
    let Expression::Chain(first, links) = expression else { return Ok(()) };
    let mut compared = links.iter().filter(|(operator, _)| operator.compares()).map(|(_, operand)| operand);
    if let Some(list) = compared.find(|operand| lists_numbers(operand)) {
        return Err(Kind::NumberAsTest.at(list.without_brackets().last_token()));
    }
    for pair in links.windows(2) {
        let [(earlier, _), (later, right)] = pair else { continue };
        let text = || source.span(first.first_token(), right.last_token());
        if earlier.compares() && later.compares() && !run_one_way(*earlier, *later) {
            return Err(Kind::MixedComparisons.at(text()));
        }
        let ends_in_comparison = earlier.compares() || is_comparison(&pair[0].1);
        if ends_in_comparison && matches!(later, Operator::And | Operator::Or) && is_stray_number(*earlier, right) {
            return Err(Kind::NumberAsTest.at(right.first_token()));
        }
    }
    Ok(())
}

/// On paper a row of comparisons rises, falls or stays equal. Any other has no agreed meaning.
fn run_one_way(earlier: Operator, later: Operator) -> bool {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less};
    matches!((earlier, later), (Less | AtMost, Less | AtMost) | (Greater | AtLeast, Greater | AtLeast) | (Equal, Equal))
}

/// As in `x == (1 or 2)`, which would be `x == 1`.
fn lists_numbers(expression: &Expression) -> bool {
    let Expression::Chain(first, links) = expression.without_brackets() else { return false };
    let is_number = |item: &Expression| matches!(item, Expression::Number(_));
    is_number(first) && links.iter().all(|(operator, item)| *operator == Operator::Or && is_number(item))
}

fn is_comparison(expression: &Expression) -> bool {
    matches!(expression, Expression::Chain(_, links) if links.last().is_some_and(|(last, _)| last.compares()))
}

/// `and 0` or `or 1` can switch a test off. After an equality they more likely list its values.
fn is_stray_number(after: Operator, operand: &Expression) -> bool {
    match operand {
        Expression::Number("0" | "1") => matches!(after, Operator::Equal | Operator::Unequal),
        Expression::Number(_) => true,
        Expression::Negative(inner) => matches!(**inner, Expression::Number(_)),
        _ => false,
    }
}
