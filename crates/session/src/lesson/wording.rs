//! An author's text: one string, or one per language.

use ashlab_input::slips;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::{Problem, Result};
use ashlab_text::Lang;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The two languages of the stored pair, which are also the first fallbacks. Existing drafts and fingerprints depend
/// on this order, so it must not follow `Lang::ALL`.
const PAIR: [&str; 2] = ["en", "zh-CN"];

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Wording(Texts);

/// Serializes as a lessons file has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Texts {
    Single(String),
    /// By language tag. At least two of the texts differ. A tag that this build lacks is kept.
    Translated(BTreeMap<String, String>),
}

/// The form in a saved draft.
#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Stored {
    Pair([String; 2]),
    ByTag(BTreeMap<String, String>),
}

impl Default for Wording {
    fn default() -> Wording {
        Wording(Texts::Single(String::new()))
    }
}

impl From<Stored> for Wording {
    fn from(stored: Stored) -> Wording {
        Wording::from_tags(match stored {
            Stored::Pair(texts) => PAIR.map(String::from).into_iter().zip(texts).collect(),
            Stored::ByTag(texts) => texts,
        })
    }
}

impl From<Wording> for Stored {
    fn from(wording: Wording) -> Stored {
        match wording.0 {
            Texts::Translated(texts) if !texts.keys().eq(PAIR) => Stored::ByTag(texts),
            _ => Stored::Pair(wording.checksummed().map(String::from)),
        }
    }
}

impl Wording {
    fn from_tags(texts: BTreeMap<String, String>) -> Wording {
        let first = texts.values().next().cloned().unwrap_or_default();
        let is_single = texts.values().all(|text| *text == first);
        Wording(if is_single { Texts::Single(first) } else { Texts::Translated(texts) })
    }

    pub(crate) fn read(place: &JsonCursor) -> Result<Wording> {
        if let Some(text) = place.value.as_str() {
            return Ok(Wording(Texts::Single(text.to_owned())));
        }
        if place.value.is_number() {
            return Ok(Wording(Texts::Single(place.quoted())));
        }
        let tags = Lang::ALL.map(Lang::tag);
        slips::check_keys(place, &tags)?;
        let mut texts = BTreeMap::new();
        for tag in tags {
            if let Some(text) = place.find(tag)? {
                texts.insert(tag.to_owned(), text.text()?.to_owned());
            }
        }
        if texts.is_empty() {
            return Err(Problem::Missing.at(&place.path_to(PAIR[1])));
        }
        Ok(Wording::from_tags(texts))
    }

    /// Blank if `key` is absent.
    pub fn read_optional(parent: &JsonCursor, key: &str) -> Result<Wording> {
        parent.find(key)?.map_or_else(|| Ok(Wording::default()), |place| Wording::read(&place))
    }

    /// Falls back to English, then Chinese, then any language that the author wrote.
    pub fn get(&self, lang: Lang) -> &str {
        self.get_by_tag(lang.tag())
    }

    fn get_by_tag(&self, tag: &str) -> &str {
        match &self.0 {
            Texts::Single(text) => text,
            Texts::Translated(texts) => {
                let preferred = [tag].into_iter().chain(PAIR).find_map(|tag| texts.get(tag));
                preferred.or_else(|| texts.values().next()).map_or("", String::as_str)
            }
        }
    }

    /// A single text is replaced. A translated one changes only in `lang`.
    pub fn set(&mut self, lang: Lang, text: &str) {
        self.set_by_tag(lang.tag(), text);
    }

    fn set_by_tag(&mut self, tag: &str, text: &str) {
        let mut texts = match std::mem::take(self).0 {
            Texts::Single(_) => BTreeMap::new(),
            Texts::Translated(texts) => texts,
        };
        texts.insert(tag.to_owned(), text.to_owned());
        *self = Wording::from_tags(texts);
    }

    /// Whether a reader of any language would see nothing.
    pub fn is_blank(&self) -> bool {
        Lang::ALL.into_iter().any(|lang| self.get(lang).trim().is_empty())
    }

    /// What fingerprints cover: the text that English and Chinese readers see. Adding a language never changes it.
    pub fn checksummed(&self) -> [&str; 2] {
        PAIR.map(|tag| self.get_by_tag(tag))
    }

    /// The form in a lessons file: a string, or an object by language tag.
    pub fn as_written(&self) -> &(impl Serialize + use<>) {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(texts: &[(&str, &str)]) -> Wording {
        Wording::from_tags(texts.iter().map(|&(tag, text)| (tag.to_owned(), text.to_owned())).collect())
    }

    #[test]
    fn a_missing_language_falls_back_to_one_that_is_there() {
        assert_eq!(translated(&[("de", "D"), ("en", "E"), ("zh-CN", "Z")]).get_by_tag("de"), "D");
        assert_eq!(translated(&[("de", "D"), ("en", "E"), ("zh-CN", "Z")]).get_by_tag("ja"), "E");
        assert_eq!(translated(&[("de", "D"), ("zh-CN", "Z")]).get(Lang::En), "Z");
        assert_eq!(translated(&[("de", "D"), ("ja", "J")]).get(Lang::ZhCn), "D");
        assert_eq!(translated(&[("ja", "J")]).get(Lang::En), "J");
    }

    #[test]
    fn an_edit_in_a_third_language_keeps_the_other_two_and_the_checksum() {
        let mut wording = translated(&[("en", "E"), ("zh-CN", "Z")]);
        wording.set_by_tag("de", "D");
        assert_eq!(wording.get_by_tag("de"), "D");
        assert_eq!(wording.checksummed(), ["E", "Z"]);
    }
}
