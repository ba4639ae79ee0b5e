//! CSV that a spreadsheet opens as it is.

use csv::{Terminator, WriterBuilder};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// What else a spreadsheet takes as part of a number, a date or a time.
const NUMBER_WORDS: [&str; 14] = ["e", "a", "p", "am", "pm", "年", "月", "日", "时", "分", "秒", "上午", "下午", "t"];
/// A spreadsheet shows a longer number as `1.23E+11`.
const MAX_DIGITS: usize = 11;

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) && text.parse::<i64>().is_err()
}

/// Whether a spreadsheet would read a number, a date or a flag, and show something other than this text.
fn would_be_converted(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_month = |word: &str| word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    let mut words = text.split(|one: char| !one.is_alphabetic()).filter(|word| !word.is_empty());
    // In `A. 111` the letter comes first, so it is no time of day.
    let starts_as_text = text.starts_with(|one: char| one.is_ascii_alphabetic()) && !words.clone().any(is_month);
    let has_number = text.contains(char::is_numeric) && !starts_as_text;
    let is_numeric = has_number && words.all(|word| NUMBER_WORDS.contains(&word) || is_month(word));
    let stays = text.len() <= MAX_DIGITS && text.parse::<f64>().is_ok_and(|number| number.to_string() == text);
    is_numeric && !stays || text == "true" || text == "false"
}

pub(crate) fn write(rows: &[Vec<String>]) -> String {
    write_guarded(rows, looks_like_formula)
}

/// For cells that people typed, such as the names `007` and `3-12`, which must show as they were typed.
pub fn write_text(rows: &[Vec<String>]) -> String {
    write_guarded(rows, |text| looks_like_formula(text) || would_be_converted(text))
}

/// A leading apostrophe keeps a cell text.
fn write_guarded(rows: &[Vec<String>], needs_guard: fn(&str) -> bool) -> String {
    let guarded = |text: &String| if needs_guard(text) { format!("'{text}") } else { text.clone() };
    // Without the byte-order mark, Excel reads UTF-8 in the system's code page and garbles Chinese.
    let mark = Vec::from("\u{feff}");
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).flexible(true).from_writer(mark);
    for row in rows {
        writer.write_record(row.iter().map(guarded)).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
}
