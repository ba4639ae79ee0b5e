//! Texts that the grammar would read one way, and a person another. Each is refused with its cause.

mod conditions;
mod fractions;
mod percent;
mod separators;

use super::mistake::Slip;
use super::source::Source;
use super::syntax;
use super::tree::Line;

pub use fractions::check as check_fractions;

/// The statements of a text, if it has only one reading.
pub fn parse(source: &Source) -> Result<Vec<Line<'_>>, Slip<'_>> {
    percent::check(source.plain())?;
    let lines = syntax::parse(source.plain()).map_err(|slip| separators::explain(source, slip))?;
    for expression in lines.iter().filter_map(|line| line.statement.expression()) {
        expression.try_for_each(&|part| {
            separators::check(source, part)?;
            conditions::check(source, part)
        })?;
    }
    Ok(lines)
}
