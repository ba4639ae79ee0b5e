//! A mistake in a part's attributes, and the names that the author may have meant.

use ashlab_schema::Error;
use ashlab_schema::error::excerpt;
use ashlab_text::{Lang, errors, parts as text, say, templates};

const MAX_NEAR: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// The part needs this attribute.
    Lacks(&'static str),
    NotANumber {
        attribute: &'static str,
        value: String,
    },
    /// A value that its knob does not take.
    Refused(Error),
    /// A block's `source` names neither of the two files.
    NoSource(String),
    NoFigure {
        path: String,
        near: Vec<String>,
    },
    /// The path stops at an object.
    NotOneFigure {
        path: String,
        near: Vec<String>,
    },
    NoKnob {
        path: String,
        near: Vec<String>,
    },
    NoChart {
        name: String,
        near: Vec<String>,
    },
    NoTable {
        name: String,
        near: Vec<String>,
    },
}

impl Mistake {
    pub fn message(&self, lang: Lang) -> String {
        let (sentence, given, near) = match self {
            Mistake::Lacks(attribute) => return say!(lang, text::LACKS, attribute),
            Mistake::NotANumber { attribute, value } => {
                return say!(lang, text::NOT_A_NUMBER, attribute, value = excerpt(value));
            }
            Mistake::NoSource(value) => return say!(lang, templates::NO_SOURCE, value = excerpt(value)),
            Mistake::Refused(error) => return errors::message(lang, error, None),
            Mistake::NoFigure { path, near } => (text::NO_FIGURE, path, near),
            Mistake::NotOneFigure { path, near } => (text::NOT_ONE_FIGURE, path, near),
            Mistake::NoKnob { path, near } => (text::NO_KNOB, path, near),
            Mistake::NoChart { name, near } => (text::NO_CHART, name, near),
            Mistake::NoTable { name, near } => (text::NO_TABLE, name, near),
        };
        let mut sentences = vec![say!(lang, sentence, name = excerpt(given))];
        sentences.extend((!near.is_empty()).then(|| say!(lang, text::NEAR, names = lang.list(near))));
        lang.paragraph(&sentences)
    }
}

/// The few of `known` that are most like `word`, best first. A path is also as near as its last key.
pub(super) fn nearest(word: &str, known: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    let word = excerpt(word).to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let last_key = name.rsplit('.').next().unwrap_or_default();
        strsim::sorensen_dice(&word, &name).max(strsim::sorensen_dice(&word, last_key))
            + strsim::normalized_levenshtein(&word, &name)
    };
    let mut ranked: Vec<(f64, String)> =
        known.into_iter().map(Into::into).map(|name| (likeness(&name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(MAX_NEAR).map(|(_, name)| name).collect()
}
