//! A knob's value as text: what a box shows, and what a person types into it or a link.

use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::with_plain_line_ends;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::seeds::ALL;
use ashlab_schema::value::KnobValue;
use ashlab_schema::{Result, json};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

const YES: [&str; 6] = ["true", "yes", "y", "1", "x", "是"];
const NO: [&str; 5] = ["false", "no", "n", "0", "否"];
const TICKS: [&str; 5] = ["√", "✓", "✔", "✅", "☑"];
pub const CROSSES: [&str; 6] = ["×", "✗", "✘", "✕", "✖", "❌"];

/// A Chinese input method types full-width forms of the digits, the signs and the comma.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0).unwrap_or(character),
        '−' | '–' | '—' | '‐' | '‑' | '﹣' => '-',
        '、' => ',',
        other if other.is_whitespace() => ' ',
        other => other,
    }
}

/// Marks of no width, which come along with text that is copied from a chat or a web page.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}

/// The text as it looks, in narrow characters.
pub fn plain(text: &str) -> String {
    let seen: String = text.chars().filter(|&character| !is_invisible(character)).map(narrow).collect();
    seen.trim().to_owned()
}

pub fn is_among(text: &str, words: &[&str]) -> bool {
    let plain = plain(text);
    words.iter().any(|word| word.eq_ignore_ascii_case(&plain))
}

pub fn is_tick(text: &str) -> bool {
    is_among(text, &TICKS)
}

pub fn is_yes(text: &str) -> bool {
    is_among(text, &YES) || is_tick(text)
}

/// A whole number as a spreadsheet's scientific format or NumPy writes it: `1.20E+03`.
fn scientific(text: &str) -> Option<i64> {
    let number: f64 = text.parse().ok().filter(|_| text.contains("E+") || text.contains("e+"))?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// Whether it is like `1,200` or `1.200`, where the mark groups thousands in some countries and starts a fraction in others.
pub fn has_two_readings(text: &str) -> bool {
    let plain = plain(text);
    let Some((whole, rest)) = plain.trim_start_matches(['-', '+']).split_once([',', '.']) else { return false };
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3 && is_digits(whole) && is_digits(rest)
}

/// Spaces may follow the sign or group thousands, and `12.0` is 12. `1.000` and `1,000` could be two numbers, so
/// they stay text, like anything else that is no integer, for the knob to refuse by name.
pub fn number(text: &str) -> Value {
    let plain = &plain(text);
    if let Some(number) = scientific(plain) {
        return number.into();
    }
    let digits = plain.strip_prefix(['-', '+']).unwrap_or(plain).trim_start();
    let digits = digits.strip_suffix(".0").or(digits.strip_suffix(".00")).unwrap_or(digits);
    let mut size = 0_i64;
    let grouped = digits.contains([' ']);
    for (index, group) in digits.split(' ').enumerate() {
        let fits = if index > 0 { group.len() == 3 } else { !group.is_empty() && (!grouped || group.len() <= 3) };
        if !fits || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.into();
        }
        size = group.bytes().fold(size, |size, digit| size.saturating_mul(10).saturating_add((digit - b'0').into()));
    }
    match size {
        i64::MAX => text.into(),
        _ => (if plain.starts_with('-') { -size } else { size }).into(),
    }
}

fn list(text: &str, item: fn(&str) -> Value) -> Value {
    let mut items = Vec::new();
    let mut sign = "";
    for part in text.split([',', ' ']).filter(|part| !part.is_empty()) {
        match (part, sign) {
            ("-", "") => sign = part,
            _ => items.push(item(&format!("{}{part}", std::mem::take(&mut sign)))),
        }
    }
    items.extend((!sign.is_empty()).then(|| sign.into()));
    items.into()
}

/// The ends of `first..last`.
fn span(text: &str) -> Option<[Value; 2]> {
    let (first, rest) = text.split_once('.')?;
    Some([number(first), number(rest.strip_prefix('.')?)])
}

fn seeds(text: &str) -> Value {
    match span(text).map(|ends| ends.map(|end| end.as_i64())) {
        Some([Some(first), Some(last)]) => {
            json!({ "from": first, "count": last.saturating_sub(first).saturating_add(1) })
        }
        _ => list(text, number),
    }
}

/// [`read`], for a value that goes into a file's document.
pub(crate) fn read_as_json(knob: &Knob, path: &str, text: &str) -> Result<Value> {
    super::file::check_size(text.len(), path)?;
    let plain = plain(text);
    let value = match knob.shape {
        Shape::Seeds | Shape::SeedCount if is_among(text, &[ALL]) => ALL.into(),
        Shape::Int | Shape::SeedCount => number(text.trim()),
        Shape::Ints => list(&plain, number),
        Shape::Flag if is_yes(text) => true.into(),
        Shape::Flag if is_among(text, &NO) || is_among(text, &CROSSES) => false.into(),
        Shape::Choice | Shape::Flag => plain.into(),
        Shape::Choices | Shape::Actions => list(&plain, |item| item.into()),
        Shape::Seeds => seeds(&plain),
        Shape::Spans => list(&plain, |item| span(item).map_or_else(|| item.into(), |ends| Vec::from(ends).into())),
        Shape::Strategies => list(&plain, |item| json!({ "handIndex": number(item) })),
        // These hold a user's own words, which are left as they are.
        Shape::Text | Shape::Name => text.into(),
        Shape::Formula => with_plain_line_ends(text).into(),
        Shape::Names => {
            let names = text.split([',', '，']).map(str::trim).filter(|name| !name.is_empty());
            names.map(|name| percent_decode_str(name).decode_utf8_lossy()).collect()
        }
        Shape::CardList | Shape::Shop if plain.is_empty() => Value::Array(Vec::new()),
        Shape::CardList | Shape::Shop => json::parse(text, path)?,
    };
    knob.check(&JsonCursor::named(&value, path))?;
    Ok(value)
}

/// Reads and checks text for a knob. `path` is the name to use in a refusal. A value's `to_string` is the inverse.
pub fn read(knob: &Knob, path: &str, text: &str) -> Result<KnobValue> {
    read_as_json(knob, path, text).map(KnobValue::from)
}

/// A value of a file's document as a knob's text.
pub fn show(value: &Value) -> String {
    KnobValue::from(value).to_string()
}

/// One letter is wrong, or two in a long word.
pub(super) fn is_typo(word: &str, name: &str) -> bool {
    let allowed = match word.chars().count().min(name.chars().count()) {
        ..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    word.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(word, name) <= allowed
}
