//! A setting's path and range, declared once. Validation, sliders, links and the docs' table read it from here.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knob {
    /// Its id in links and files, and the key of its label in `locales/*/knobs.toml`.
    pub path: &'static str,
    pub shape: Shape,
    /// The values that a number, or each number of a list, may take.
    pub range: (i64, i64),
    /// The part of the range that is worth a slider.
    pub slider: (i64, i64),
    /// How many items a list may hold.
    pub length: (usize, usize),
    pub names: &'static [&'static str],
    /// What an absent number reads as; for a choice, the position of its name.
    pub default: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Int,
    Ints,
    Choice,
    /// Distinct entries of `names`.
    Choices,
    Actions,
    Seeds,
    /// A number of seeds, or the word for all shuffles.
    SeedCount,
    /// True or false. It reads as the number 1 or 0.
    Flag,
    /// A user's own words. `length` counts characters.
    Text,
    /// The name of a dial, which only the spec can check.
    Name,
    /// Card ids or names of dials, likewise.
    Names,
    /// A spec's whole list of cards.
    CardList,
    /// The text of a formula.
    Formula,
    /// A list of `[from, to]`.
    Spans,
    /// A list of `{ "handIndex": n }`.
    Strategies,
    /// A campaign's whole shop.
    Shop,
}

pub const NUMBER: (i64, i64) = (0, limits::NUMBER);
pub const PERMILLE: (i64, i64) = (0, 1000);
pub const ANY_INTEGER: (i64, i64) = (-limits::SAFE_INTEGER, limits::SAFE_INTEGER);

impl Knob {
    pub const fn new(path: &'static str, shape: Shape) -> Self {
        Knob { path, shape, range: (0, 0), slider: (0, 0), length: (0, 0), names: &[], default: None }
    }

    pub const fn int(path: &'static str, range: (i64, i64)) -> Self {
        Knob { range, slider: range, ..Self::new(path, Shape::Int) }
    }

    pub const fn ints(path: &'static str, range: (i64, i64), length: (usize, usize)) -> Self {
        Knob { shape: Shape::Ints, length, ..Self::int(path, range) }
    }

    pub const fn choice(path: &'static str, names: &'static [&'static str]) -> Self {
        Knob { names, ..Self::new(path, Shape::Choice) }
    }

    pub const fn choices(path: &'static str, names: &'static [&'static str]) -> Self {
        Knob { names, length: (1, names.len()), ..Self::new(path, Shape::Choices) }
    }

    pub const fn flag(path: &'static str) -> Self {
        Self::new(path, Shape::Flag).or(0)
    }

    pub const fn slider(self, from: i64, to: i64) -> Self {
        Knob { slider: (from, to), ..self }
    }

    pub const fn or(self, default: i64) -> Self {
        Knob { default: Some(default), ..self }
    }

    pub fn read_int(&self, doc: &JsonCursor) -> Result<i64> {
        match (doc.find(self.path)?, self.default) {
            (None, Some(default)) => Ok(default),
            (Some(flag), _) if self.shape == Shape::Flag => flag.flag().map(i64::from),
            (Some(number), _) => number.int(self.range),
            (None, None) => Err(Problem::Missing.at(&doc.path_to(self.path))),
        }
    }

    pub fn read_flag(&self, doc: &JsonCursor) -> Result<bool> {
        Ok(self.read_int(doc)? == 1)
    }

    pub fn read_ints(&self, doc: &JsonCursor) -> Result<Vec<i64>> {
        doc.get(self.path)?.ints(self.range, self.length)
    }

    /// An absent list is empty.
    pub fn read_optional_ints(&self, doc: &JsonCursor) -> Result<Vec<i64>> {
        doc.find(self.path)?.map_or(Ok(Vec::new()), |list| list.ints(self.range, self.length))
    }

    pub fn read_spans(&self, doc: &JsonCursor) -> Result<Vec<(i64, i64)>> {
        self.spans(&doc.get(self.path)?)
    }

    pub fn read_choice(&self, doc: &JsonCursor) -> Result<usize> {
        match (doc.find(self.path)?, self.default) {
            (None, Some(default)) => Ok(default as usize),
            _ => doc.get(self.path)?.choice(self.names),
        }
    }

    pub fn read_choices(&self, doc: &JsonCursor) -> Result<Vec<usize>> {
        doc.get(self.path)?.distinct(self.length, |item| item.choice(self.names))
    }

    pub fn read_hand_indexes(&self, doc: &JsonCursor) -> Result<Vec<i64>> {
        self.hand_indexes(&doc.get(self.path)?)
    }

    pub(super) fn spans(&self, list: &JsonCursor) -> Result<Vec<(i64, i64)>> {
        let mut spans = Vec::new();
        for item in list.items(self.length)? {
            let ends = item.ints(self.range, (2, 2))?;
            if ends[0] > ends[1] {
                return item.refuse(Problem::ReversedRange { from: ends[0], to: ends[1] });
            }
            spans.push((ends[0], ends[1]));
        }
        Ok(spans)
    }

    pub(super) fn hand_indexes(&self, list: &JsonCursor) -> Result<Vec<i64>> {
        list.items(self.length)?.map(|item| item.get("handIndex")?.int(self.range)).collect()
    }
}

/// Reads two knobs that bound a range, and refuses them out of order.
pub fn read_span(doc: &JsonCursor, from: &Knob, to: &Knob) -> Result<(i64, i64)> {
    let span = (from.read_int(doc)?, to.read_int(doc)?);
    if span.0 > span.1 {
        return Err(Problem::ReversedRange { from: span.0, to: span.1 }.at(&doc.path_to(from.path)));
    }
    Ok(span)
}
