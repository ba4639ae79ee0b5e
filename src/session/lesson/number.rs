//! A question whose answer is a figure of the report.

use super::goal::figure_at;
use crate::input::typed;
use crate::schema::cursor::JsonCursor;
use crate::schema::{Result, limits};
use serde_json::Value;

#[derive(Clone)]
pub struct NumberQuestion {
    pub path: String,
    /// How far off an answer may be, either way.
    pub tolerance: i64,
}

/// A number as a student types it. Reports hold integers, but an estimate need not be one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess(pub f64);

impl Guess {
    /// `1,000` could be a thousand or one, so it is no number.
    pub fn parse(text: &str) -> Option<Guess> {
        let plain: String = text.chars().map(typed::narrow).collect::<String>().replace('。', ".");
        let plain = plain.trim().trim_end_matches('‰');
        let number = typed::number(plain).as_f64().or_else(|| plain.parse().ok());
        number.filter(|number| number.is_finite()).map(Guess)
    }
}

impl NumberQuestion {
    pub(super) fn read(place: &JsonCursor) -> Result<NumberQuestion> {
        let tolerance = place.find("tolerance")?.map(|value| value.int((0, limits::SAFE_INTEGER))).transpose()?;
        Ok(NumberQuestion { path: place.get("path")?.text()?.to_owned(), tolerance: tolerance.unwrap_or(0) })
    }

    /// `report` is that of the reveal.
    pub fn answer(&self, report: &Value) -> Option<i64> {
        figure_at(report, &self.path)?.as_i64()
    }

    pub fn accepts(&self, guess: Guess, answer: i64) -> bool {
        (guess.0 - answer as f64).abs() <= self.tolerance as f64
    }
}
