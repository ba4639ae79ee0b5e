//! A question whose answer is a figure of the report.

use super::read::int;
use ashlab_input::{slips, typed};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::{Result, limits};

#[derive(Clone)]
pub struct NumberQuestion {
    pub path: String,
    /// How far off an answer may be, either way.
    pub tolerance: i64,
}

/// A number as a student types it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess(pub f64);

/// Decimal places shown of an answer.
const MAX_PLACES: i32 = 12;
/// Rounding may move a decimal answer by this share of it, so that 1 does not pass for 0.575.
const MAX_ROUNDING: f64 = 0.05;

/// The keys of a report that hold thousandths, besides those that say so.
const THOUSANDTHS: [&str; 5] = ["gain", "gains", "gainInterval", "winInterval", "ratios"];

impl Guess {
    /// `1,000` could be a thousand or one, so it is no number.
    pub fn parse(text: &str) -> Option<Guess> {
        let plain = narrowed(text);
        let plain = plain.trim_end_matches('‰').trim_end();
        let number = typed::number(plain).as_f64().or_else(|| plain.parse().ok());
        number.filter(|number| number.is_finite()).map(Guess)
    }
}

fn narrowed(text: &str) -> String {
    text.chars().map(typed::narrow).collect::<String>().replace('。', ".").trim().to_owned()
}

impl NumberQuestion {
    pub(super) fn read(place: &JsonCursor) -> Result<NumberQuestion> {
        slips::check_keys(place, &["path", "tolerance"])?;
        let tolerance = place.find("tolerance")?.map(|value| int(&value, (0, limits::SAFE_INTEGER))).transpose()?;
        Ok(NumberQuestion { path: place.get("path")?.text()?.to_owned(), tolerance: tolerance.unwrap_or(0) })
    }

    /// `‰` for a rate or a gain, and otherwise nothing.
    pub fn unit(&self) -> &'static str {
        let last = self.path.rsplit('.').next().unwrap_or_default();
        let key = last.split('[').next().unwrap_or_default();
        // Below these, the last key may be a formula's own word.
        let is_own_word =
            ["medians.", "means.", "curve.means.", "matrix"].iter().any(|list| self.path.starts_with(list));
        let is_permille =
            key.ends_with("Permille") || !is_own_word && (key == "permille" || THOUSANDTHS.contains(&key));
        if is_permille { "‰" } else { "" }
    }

    /// A number followed by the figure's unit. A decimal keeps its whole part and at least four significant digits.
    pub fn with_unit(&self, number: f64) -> String {
        let places = (0..MAX_PLACES).find(|&places| number.abs() * 10_f64.powi(places) >= 1000.0).unwrap_or(MAX_PLACES);
        let scale = 10_f64.powi(places);
        format!("{}{}", (number * scale).round() / scale, self.unit())
    }

    /// What a student typed, in the figure's unit. A rate or a gain may be given as a percentage.
    pub fn guess(&self, text: &str) -> Option<Guess> {
        match narrowed(text).strip_suffix('%') {
            // Moving the point in the text keeps 52.9% exactly 529.
            Some(percent) if !self.unit().is_empty() => Guess::parse(&format!("{}e1", percent.trim_end())),
            _ => Guess::parse(text),
        }
    }

    /// A guess is right within the tolerance. For a decimal answer, it is also right if the answer rounds to it.
    pub fn accepts(&self, guess: Guess, answer: f64) -> bool {
        let places = guess.0.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        // The excess lets an answer that ends in 5 round either way, whatever its binary error.
        let half_digit = 0.500_001 / 10_f64.powi(places as i32);
        let rounding = if answer.fract() == 0.0 { 0.0 } else { half_digit.min(MAX_ROUNDING * answer.abs()) };
        (guess.0 - answer).abs() <= rounding.max(self.tolerance as f64)
    }
}
