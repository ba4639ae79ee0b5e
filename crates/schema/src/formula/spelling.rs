//! The name that a slip was most likely meant to be.

use crate::error::excerpt;

/// Empty where no name has anything in common with the word.
pub(crate) fn nearest(word: &str, known: &[impl AsRef<str>]) -> String {
    let word = excerpt(word).to_lowercase();
    let likeness = |name: &str| {
        let distance = strsim::osa_distance(&word, &name.to_lowercase());
        (distance < word.chars().count().max(name.chars().count())).then_some(distance)
    };
    let alike = known.iter().filter_map(|name| Some((likeness(name.as_ref())?, name.as_ref())));
    alike.min_by_key(|&(distance, _)| distance).map(|(_, name)| name.to_owned()).unwrap_or_default()
}
