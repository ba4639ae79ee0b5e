//! What ashlab adds to Jinja's own filters and functions.

use minijinja::value::Kwargs;
use minijinja::{Error, ErrorKind, State, Value};

/// `102 | percent` is `10.2%`, and `500 | percent` is `50%`.
pub(crate) fn percent(permille: i64) -> String {
    let sign = if permille < 0 { "-" } else { "" };
    let size = permille.unsigned_abs();
    match size % 10 {
        0 => format!("{sign}{}%", size / 10),
        tenths => format!("{sign}{}.{tenths}%", size / 10),
    }
}

/// `4 | signed` is `+4`, and `-8 | signed` is `−8`, with the minus sign that a book prints.
pub(crate) fn signed(change: i64) -> String {
    let sign = match change.signum() {
        1 => "+",
        -1 => "−",
        _ => "",
    };
    format!("{sign}{}", change.unsigned_abs())
}

/// `regimes | row(regime="convergent")` is the first item whose keys have these values.
pub(crate) fn row(state: &State, rows: Value, wanted: Kwargs) -> Result<Value, Error> {
    let pair = |key| Ok((key, wanted.get::<Value>(key)?));
    let wanted: Vec<(&str, Value)> = wanted.args().map(pair).collect::<Result<_, Error>>()?;
    for row in rows.try_iter()? {
        state.consume_fuel(1 + wanted.len() as u64)?;
        if wanted.iter().all(|(key, value)| row.get_attr(key).is_ok_and(|own| own == *value)) {
            return Ok(row);
        }
    }
    let keys: Vec<String> = wanted.iter().map(|(key, value)| format!("{key}={value}")).collect();
    Err(Error::new(ErrorKind::UndefinedError, format!("`row({})` is undefined", keys.join(", "))))
}

/// `printed("scan", 4)` is the line of a block's static content that starts with `scan`, less its first four words.
/// It keeps what only the author's own run can know, such as a timing. With no such line it is empty.
pub(crate) fn printed(state: &State, content: &str, start: &str, skipped_words: usize) -> Result<String, Error> {
    state.consume_fuel(content.len() as u64 / 64)?;
    let mut rest = content.lines().map(str::trim).find(|line| line.starts_with(start)).unwrap_or_default();
    for _ in 0..skipped_words.min(rest.len()) {
        rest = rest.trim_start_matches(|character: char| !character.is_whitespace()).trim_start();
    }
    Ok(rest.to_owned())
}
