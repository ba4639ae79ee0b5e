//! Intervals, comparisons and reruns.

use super::Lang;
use ashlab_engine::solve::GAMES;
use ashlab_engine::stats::{Estimate, Interval, Sign};

pub use crate::catalogue::noise::*;

/// Thousandths, with fewer places the larger the number.
pub fn decimal(thousandths: i64) -> String {
    let sign = if thousandths < 0 { "-" } else { "" };
    let size = thousandths.unsigned_abs();
    match size {
        0 => "0".to_owned(),
        1..5 => format!("{sign}0.00{size}"),
        5..9995 => format!("{sign}{}.{:02}", (size + 5) / 1000, (size + 5) / 10 % 100),
        9995..99_950 => format!("{sign}{}.{}", (size + 50) / 1000, (size + 50) / 100 % 10),
        _ => format!("{sign}{}", (size + 500) / 1000),
    }
}

pub fn signed(thousandths: i64) -> String {
    format!("{}{}", if thousandths > 0 { "+" } else { "" }, decimal(thousandths))
}

pub fn rate(lang: Lang, rate: i64, (low, high): Interval) -> String {
    if low == high { format!("{rate}‰") } else { say!(lang, RATE, rate, low, high) }
}

/// No pool of seeds is as large as all shuffles count for.
fn is_exact(seeds: usize) -> bool {
    seeds as u64 == GAMES
}

pub fn estimate(lang: Lang, estimate: &Estimate, seeds: usize) -> String {
    match estimate.interval {
        _ if is_exact(seeds) => signed(estimate.mean),
        Some((low, high)) => say!(lang, ESTIMATE, mean = signed(estimate.mean), low = signed(low), high = signed(high)),
        None if estimate.sign == Sign::NoneSeen => say!(lang, NONE_SEEN, seeds),
        None => signed(estimate.mean),
    }
}

/// An estimate, and in so many words whether it exceeds noise.
pub fn judged(lang: Lang, found: &Estimate, seeds: usize) -> String {
    let estimate = estimate(lang, found, seeds);
    match found.sign {
        Sign::NoneSeen => estimate,
        _ if is_exact(seeds) => estimate,
        _ => say!(lang, if found.exceeds_noise() { EXCEEDS } else { WITHIN }, estimate),
    }
}

/// An open end is one that the axis does not reach.
pub fn range(range: Option<(i64, Option<i64>)>) -> String {
    super::or_dash(
        range.map(|(from, to)| format!("[{from}, {}]", to.map_or_else(|| "…".to_owned(), |to| to.to_string()))),
    )
}
