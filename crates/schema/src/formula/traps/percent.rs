//! `%` is the remainder, so `gold * 15% - 2` would be `gold * 15 % (-2)`.

use crate::formula::mistake::{Kind, Located};
use crate::formula::syntax::{QUOTES, last_word};
use unicode_ident::is_xid_continue;

pub(crate) fn check(text: &str) -> Result<(), Located<'_>> {
    for line in text.split('\n') {
        let code = line.split(|sign| sign == '#' || QUOTES.contains(&sign)).next().unwrap_or(line);
        for (at, sign) in code.match_indices(['%', '‰']) {
            let before = &code[..at];
            let after = &code[at + sign.len()..];
            if sign == "‰" || is_percent(before, after) {
                let amount = before.trim_end();
                return Err(Kind::Percent.at(&code[amount.len() - last_word(amount).len()..at + sign.len()]));
            }
        }
    }
    Ok(())
}

/// Whether a `%` between these two can be read as a percent sign. That sign clings to its amount.
fn is_percent(before: &str, after: &str) -> bool {
    let follows_number = last_word(before.trim_end()).starts_with(|first: char| first.is_ascii_digit());
    let clings = !before.ends_with(' ');
    let space_follows = after.starts_with(' ');
    let rest = after.trim_start();
    match rest.chars().next() {
        Some('0'..='9') => false,
        Some('-') if clings => follows_number || space_follows,
        Some('-') => follows_number && rest.starts_with("- "),
        Some(next) if next == '(' || is_xid_continue(next) => follows_number && clings && space_follows,
        _ => follows_number || clings,
    }
}
