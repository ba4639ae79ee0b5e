//! How the lab writes means and probabilities, and what it calls its axes.

use super::controls::PERCENT;
use crate::view::Context;
use ashlab_engine::formula::Program;
use ashlab_text::examples::program_in;
use ashlab_text::formula as text;
use ashlab_text::{Lang, loops, say};

/// With at least three significant digits, and no zeros at the end of a fraction.
pub(crate) fn decimal(value: f64) -> String {
    // A half that two sums reach from either side must round the same way in both.
    let value = if value.abs() < 1e6 { value * (1.0 + 1e-12) } else { value };
    let places = match value.abs() {
        0.0 => return "0".to_owned(),
        ..0.0001 => return format!("{value:.1e}"),
        ..0.001 => 6,
        ..0.01 => 5,
        ..0.1 => 4,
        ..1.0 => 3,
        ..10.0 => 2,
        ..1000.0 => 1,
        _ => return format!("{value:.0}"),
    };
    format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// How the values of one quantity are shown.
#[derive(Clone)]
pub(crate) struct Unit {
    /// With its unit, if it has one.
    pub label: String,
    /// Whether values in per mille are shown as percentages.
    pub converts: bool,
}

impl Unit {
    pub(crate) fn of(label: &str, cx: &Context) -> Unit {
        let converts = cx.index(&PERCENT) == 1 && label.contains('‰');
        Unit { label: if converts { label.replace('‰', "%") } else { label.to_owned() }, converts }
    }

    /// For probabilities, once they are in per mille.
    pub(crate) fn of_odds(cx: &Context) -> Unit {
        Unit::of("‰", cx)
    }

    pub(crate) fn scaled(&self, value: f64) -> f64 {
        if self.converts { value / 10.0 } else { value }
    }

    pub(crate) fn whole(&self, value: i64) -> String {
        if self.converts { (value as f64 / 10.0).to_string() } else { value.to_string() }
    }

    pub(crate) fn decimal(&self, value: f64) -> String {
        decimal(self.scaled(value))
    }

    /// With its interval, if that has any width.
    pub(crate) fn mean(&self, lang: Lang, mean: f64, (low, high): (f64, f64)) -> String {
        let [median, low, high] = [mean, low, high].map(|value| self.decimal(value));
        if low == high { median } else { say!(lang, text::SPREAD, median, low, high) }
    }
}

/// A probability with its sign. One that is short of certain never reads as certain.
pub(crate) fn probability(probability: f64, cx: &Context) -> String {
    let unit = Unit::of_odds(cx);
    let figure = unit.decimal(1000.0 * probability);
    if figure == unit.decimal(1000.0) && probability < 1.0 - 1e-12 {
        return format!(">{}{}", if unit.converts { "99.9" } else { "999.9" }, unit.label);
    }
    figure + &unit.label
}

/// The author's word for turns, in the reader's language if it is an example's.
fn turn_label(lang: Lang, program: &Program) -> Option<&str> {
    program_in(lang, program).turn_label()
}

/// A number of turns, such as "62.3 pulls".
pub(crate) fn turns(lang: Lang, program: &Program, count: &str) -> String {
    match turn_label(lang, program) {
        Some(unit) => say!(lang, text::COUNTED, count, unit),
        None => say!(lang, text::COUNTED_TURNS, count),
    }
}

/// What a column of turns is called.
pub(crate) fn turn_heading(lang: Lang, program: &Program) -> String {
    let Some(label) = turn_label(lang, program) else { return say!(lang, loops::TURN) };
    let mut letters = label.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn across(title: &str) -> String {
    format!("{title} →")
}

pub(crate) fn upward(title: &str) -> String {
    format!("↑ {title}")
}
