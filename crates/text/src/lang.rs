//! Choosing a language, and joining words in it.

use crate::{Lang, language};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

fn primary_subtag(tag: &str) -> &str {
    tag.split('-').next().unwrap_or_default()
}

impl Lang {
    /// The language of a tag or a locale's name, or else its nearest, or else English.
    pub fn of(tag: &str) -> Lang {
        let tag = tag.trim().replace('_', "-");
        let same = |lang: &Lang| lang.tag().eq_ignore_ascii_case(tag.split('.').next().unwrap_or_default());
        let related = |lang: &Lang| primary_subtag(lang.tag()).eq_ignore_ascii_case(primary_subtag(&tag));
        Lang::ALL.into_iter().find(same).or_else(|| Lang::ALL.into_iter().find(related)).unwrap_or_default()
    }

    pub fn tag(self) -> &'static str {
        Lang::TAGS[self as usize]
    }

    /// Each language's tag, and its short form such as `zh`.
    pub fn accepted_tags() -> Vec<&'static str> {
        let mut tags: Vec<&str> = Lang::TAGS.into_iter().flat_map(|tag| [tag, primary_subtag(tag)]).collect();
        tags.dedup();
        tags
    }

    /// Where a switch that goes through the languages leads from this one.
    pub fn next(self) -> Lang {
        Lang::ALL[(self as usize + 1) % Lang::ALL.len()]
    }

    /// Keys and paths are English words, so every other language gives them a name of its own.
    pub fn translates_keys(self) -> bool {
        self != Lang::En
    }

    /// Items of one kind, such as names or numbers.
    pub fn list(self, items: &[String]) -> String {
        items.join(language::BETWEEN_ITEMS.get(self))
    }

    pub fn numbers(self, numbers: &[i64]) -> String {
        self.list(&numbers.iter().map(i64::to_string).collect::<Vec<_>>())
    }

    /// Parallel clauses as one sentence.
    pub fn sentence(self, clauses: &[String]) -> String {
        let mut text = clauses.join(language::BETWEEN_CLAUSES.get(self)) + language::FULL_STOP.get(self);
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
    }

    pub fn paragraph(self, sentences: &[String]) -> String {
        sentences.join(language::BETWEEN_SENTENCES.get(self))
    }
}

impl Serialize for Lang {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.tag())
    }
}

impl<'de> Deserialize<'de> for Lang {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Lang, D::Error> {
        String::deserialize(deserializer).map(|tag| Lang::of(&tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gets_its_nearest_language() {
        let found = ["zh-CN", "ZH", " zh-TW", "zh_CN.UTF-8", "en-GB", "zhx", ""].map(|tag| Lang::of(tag).tag());
        assert_eq!(found, ["zh-CN", "zh-CN", "zh-CN", "zh-CN", "en", "en", "en"]);
    }
}
