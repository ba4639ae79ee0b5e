//! What a result concludes, for a pin or a rerun to check.

use crate::schema::uncertainty::Interval;
use crate::text::{Lang, or_dash, say, shell};

/// One thing that a result concludes.
pub struct Finding {
    pub claim: String,
    pub value: String,
    /// For a figure: the figure, and the range that it was said to lie in.
    pub figure: Option<(i64, Interval)>,
}

impl Finding {
    pub fn new(claim: String, value: String) -> Finding {
        Finding { claim, value, figure: None }
    }

    pub fn figure(claim: String, figure: Option<(i64, Interval)>) -> Finding {
        Finding { claim, value: or_dash(figure.map(|(figure, _)| figure)), figure }
    }

    pub fn critical(claim: String, critical: Option<u32>, range: Option<(u32, Option<u32>)>) -> Finding {
        let range = range.map(|(from, to)| (from.into(), to.map_or(i64::MAX, i64::from)));
        Finding::figure(claim, critical.map(i64::from).zip(range))
    }

    pub fn list(lang: Lang, claim: String, items: &[String]) -> Finding {
        Finding::new(claim, if items.is_empty() { say!(lang, shell::NONE) } else { lang.list(items) })
    }
}
