//! Texts that the grammar would read one way, and a person another. Each is refused with its cause.

mod conditions;
mod fractions;
mod percent;
mod separators;

use super::mistake::Located;
use super::source::Source;
use super::syntax;
use super::tree::{Line, Statement};
use separators::Spare;

pub(crate) use fractions::check as check_fractions;

/// The statements of a text, if it has only one reading.
pub(crate) fn parse(source: &Source) -> Result<Vec<Line<'_>>, Located<'_>> {
    percent::check(source.plain())?;
    let lines = syntax::parse(source.plain()).map_err(|slip| separators::explain(source, slip))?;
    for line in &lines {
        if let Statement::List { entries, .. } = &line.statement {
            separators::check_commas(source, entries, Spare::Open)?;
        }
    }
    for expression in lines.iter().flat_map(|line| line.statement.expressions()) {
        expression.try_for_each(&|part| {
            separators::check(source, part)?;
            conditions::check(source, part)
        })?;
    }
    Ok(lines)
}
