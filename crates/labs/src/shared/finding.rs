//! What a result concludes, in a form that a pinned result or a rerun can be checked against.

use ashlab_engine::stats::Interval;
use ashlab_text::{Lang, or_dash, say, shell};

/// The question that a finding answers. Two findings are comparable only if their claims are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// Unique within its lab.
    question: &'static str,
    /// The dials, cards or values that it is asked of.
    about: Vec<String>,
}

impl Claim {
    pub(crate) fn new(question: &'static str) -> Claim {
        Claim { question, about: Vec::new() }
    }

    #[must_use]
    pub(crate) fn about(mut self, name: impl ToString) -> Claim {
        self.about.push(name.to_string());
        self
    }
}

pub struct Finding {
    pub claim: Claim,
    /// The claim in the reader's language.
    pub label: String,
    pub value: String,
    /// For a figure: the figure, and the range that it was said to lie in.
    pub figure: Option<(i64, Interval)>,
    /// A spare finding is not shown for this result. It exists only to be compared with another result's finding.
    pub spare: bool,
}

impl Finding {
    pub(crate) fn new(claim: Claim, label: String, value: String) -> Finding {
        Finding { claim, label, value, figure: None, spare: false }
    }

    pub(crate) fn figure(claim: Claim, label: String, figure: Option<(i64, Interval)>) -> Finding {
        Finding { claim, label, value: or_dash(figure.map(|(figure, _)| figure)), figure, spare: false }
    }

    pub(crate) fn critical(
        claim: Claim,
        label: String,
        critical: Option<i64>,
        range: Option<(i64, Option<i64>)>,
    ) -> Finding {
        let range = range.map(|(from, to)| (from, to.unwrap_or(i64::MAX)));
        Finding::figure(claim, label, critical.zip(range))
    }

    pub(crate) fn list(lang: Lang, claim: Claim, label: String, items: &[String]) -> Finding {
        Finding::new(claim, label, if items.is_empty() { say!(lang, shell::NONE) } else { lang.list(items) })
    }
}
