//! One language's wording, and the check that it can stand in for the English.

use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Entry {
    Text(String),
    /// Names that are looked up by key while running.
    Table(BTreeMap<String, String>),
}

/// The entries of each file, by the file's stem.
pub(crate) type Catalogue = BTreeMap<String, BTreeMap<String, Entry>>;

/// Every text, by a path such as `scan.TITLE` or `names.PARAMS.enemyHp`.
pub(crate) fn texts(catalogue: &Catalogue) -> BTreeMap<String, &str> {
    let mut texts = BTreeMap::new();
    for (file, entries) in catalogue {
        for (key, entry) in entries {
            match entry {
                Entry::Text(text) => texts.extend([(format!("{file}.{key}"), text.as_str())]),
                Entry::Table(names) => {
                    texts.extend(names.iter().map(|(name, text)| (format!("{file}.{key}.{name}"), text.as_str())));
                }
            }
        }
    }
    texts
}

/// The names of a text's blanks, or `None` if one is left open.
fn blanks(text: &str) -> Option<BTreeSet<&str>> {
    text.split('{').skip(1).map(|rest| rest.split_once('}')?.0.split('|').next()).collect()
}

/// A line for each key or blank in which `catalogue` differs from `english`.
pub(crate) fn mistakes(catalogue: &Catalogue, english: &Catalogue) -> Vec<String> {
    let given = texts(catalogue);
    let wanted = texts(english);
    let unknown = given.keys().filter(|path| !wanted.contains_key(*path));
    let mut mistakes: Vec<String> = unknown.map(|path| format!("{path} is not in locales/en")).collect();
    for (path, original) in wanted {
        let expected = blanks(original).unwrap_or_default();
        match given.get(&path).map(|text| blanks(text)) {
            None => mistakes.push(format!("{path} is missing")),
            Some(None) => mistakes.push(format!("{path} has a {{ that is not closed")),
            Some(Some(found)) if found != expected => {
                mistakes.push(format!("{path} has the blanks {found:?}, and needs {expected:?}"));
            }
            Some(Some(_)) => {}
        }
    }
    mistakes
}
