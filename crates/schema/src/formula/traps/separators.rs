//! A comma parts arguments, so `min(x, 1,000)` would be `min(x, 1, 0)`.

use crate::formula::functions;
use crate::formula::mistake::{Kind, Located};
use crate::formula::source::Source;
use crate::formula::syntax::last_word;
use crate::formula::tree::Expression;

/// What people put between the thousands of a number.
const SEPARATORS: [char; 5] = [',', ' ', '_', '\'', '’'];

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_padded(number: &str) -> bool {
    number.len() > 1 && number.starts_with('0')
}

/// Whether the two could be neighbouring groups of one number.
fn are_thousands(high: &str, low: &str) -> bool {
    high.len() <= 3 && !high.starts_with('0') && low.len() == 3
}

/// Whether some values could do with one fewer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spare {
    None,
    /// A function has more arguments than it needs.
    Argument,
    /// A list or a `pick`, where a row of plain numbers such as `0,10,250` is just what is expected.
    Open,
}

/// Refuses a call in which a comma may be part of a number.
pub(crate) fn check<'a>(source: &'a Source, expression: &Expression<'a>) -> Result<(), Located<'a>> {
    let Expression::Call { function, arguments, .. } = expression else { return Ok(()) };
    let needed = functions::usage(function).map(|usage| usage.split(',').count());
    let spare = match needed {
        _ if *function == "pick" => Spare::Open,
        Some(needed) if arguments.len() > needed => Spare::Argument,
        _ => Spare::None,
    };
    check_commas(source, arguments, spare)
}

pub(crate) fn check_commas<'a>(source: &'a Source, values: &[Expression<'a>], spare: Spare) -> Result<(), Located<'a>> {
    let commas = || values.windows(2).map(|pair| (pair[0].last_token(), pair[1].first_token()));
    let spaces_its_commas = commas().any(|(before, after)| source.between(before, after).contains(", "));
    for (high, low) in commas().filter(|(before, after)| is_number(before) && is_number(after)) {
        let comma = source.between(high, low);
        // No one pads one argument with zeros, as in 000 or 05, and not the one before it.
        let is_group = comma.trim() == "," && is_padded(low) && !is_padded(high);
        let may_be_one = match spare {
            Spare::None => false,
            Spare::Argument => are_thousands(high, low) || spaces_its_commas,
            Spare::Open => are_thousands(high, low) && spaces_its_commas,
        };
        if is_group || comma == "," && may_be_one {
            return Err(Kind::SplitNumber.at(source.span(high, low)));
        }
    }
    Ok(())
}

/// Names the cause where the grammar stopped inside a number, as in `stock gold = 1,000`.
pub(crate) fn explain<'a>(source: &'a Source, slip: Located<'a>) -> Located<'a> {
    let before = source.before(slip.at);
    let high = last_word(before.strip_suffix(' ').unwrap_or(before));
    if !matches!(slip.kind, Kind::Unexpected { .. }) || !is_number(high) {
        return slip;
    }
    let after = source.after(high);
    let rest = after.strip_prefix(SEPARATORS).unwrap_or("");
    let low = rest.split(|sign: char| !sign.is_ascii_digit()).next().unwrap_or(rest);
    let is_split = low.len() >= 3 || !low.is_empty() && after.starts_with(',');
    if is_split { Kind::SplitNumber.at(source.span(high, low)) } else { slip }
}
