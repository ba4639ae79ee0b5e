//! A knob's value as text: what a box shows, and what a person types into it or a link.

use crate::model::Result;
use crate::model::knob::{Knob, Shape};
use crate::model::read::Place;
use serde_json::{Value, json};

/// A Chinese input method types full-width forms of the digits, the signs and the comma.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0).unwrap_or(character),
        '−' => '-',
        '、' => ',',
        other => other,
    }
}

/// Text that is no integer stays text, for the knob to refuse by name.
fn number(text: &str) -> Value {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    match text.parse::<i64>() {
        Ok(number) => number.into(),
        Err(_) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            serde_json::from_str(text).unwrap_or_else(|_| text.into())
        }
        Err(_) => text.into(),
    }
}

fn list(text: &str, item: fn(&str) -> Value) -> Value {
    let items = text.split(|character: char| character == ',' || character.is_whitespace());
    items.filter(|item| !item.is_empty()).map(item).collect()
}

/// Seeds may also be written `first..last`.
fn seeds(text: &str) -> Value {
    let ends = text.split_once("..").map(|(first, last)| (number(first.trim()).as_i64(), number(last.trim()).as_i64()));
    match ends {
        Some((Some(first), Some(last))) => {
            json!({ "from": first, "count": last.saturating_sub(first).saturating_add(1) })
        }
        _ => list(text, number),
    }
}

/// Reads and checks text for a knob. `path` is the name to use in a refusal.
pub fn parse(knob: &Knob, path: &str, text: &str) -> Result<Value> {
    super::file::check_size(text.len(), path)?;
    let plain: String = text.trim().chars().map(narrow).collect();
    let value = match knob.shape {
        Shape::Int => number(&plain),
        Shape::Ints => list(&plain, number),
        Shape::Choice => plain.into(),
        Shape::Choices | Shape::Actions => list(&plain, |item| item.into()),
        Shape::Seeds => seeds(&plain),
        // A card's id is the user's own text, so it is split at commas and otherwise left alone.
        Shape::Cards => text.split(',').map(str::trim).filter(|id| !id.is_empty()).collect(),
        Shape::Strategies => list(&plain, |item| json!({ "handIndex": number(item) })),
    };
    knob.check(&Place::named(&value, path))?;
    Ok(value)
}

/// The text that [`parse`] reads back as `value`.
pub fn show(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(show).collect::<Vec<_>>().join(","),
        Value::Object(_) => match (value["from"].as_i64(), value["count"].as_i64()) {
            (Some(first), Some(count)) => format!("{first}..{}", first.saturating_add(count).saturating_sub(1)),
            _ => show(&value["handIndex"]),
        },
        other => Place::root(other).quoted(),
    }
}
