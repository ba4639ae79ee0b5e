//! An author's text: one string, or one per language.

use ashlab_input::slips;
use ashlab_schema::Result;
use ashlab_schema::cursor::JsonCursor;
use ashlab_text::Lang;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Wording([String; 2]);

impl Wording {
    pub fn read(place: &JsonCursor) -> Result<Wording> {
        if let Some(text) = place.value.as_str() {
            return Ok(Wording([text.to_owned(), text.to_owned()]));
        }
        if place.value.is_number() {
            return Ok(Wording([place.quoted(), place.quoted()]));
        }
        slips::check_keys(place, &[Lang::En.tag(), Lang::ZhCn.tag()])?;
        // A lesson written in one language shows in that language.
        let read = |own: Lang, other: Lang| match place.find(own.tag())? {
            Some(text) => text.text().map(str::to_owned),
            None => place.get(other.tag())?.text().map(str::to_owned),
        };
        Ok(Wording([read(Lang::En, Lang::ZhCn)?, read(Lang::ZhCn, Lang::En)?]))
    }

    /// Blank if `key` is absent.
    pub fn read_optional(parent: &JsonCursor, key: &str) -> Result<Wording> {
        parent.find(key)?.map_or_else(|| Ok(Wording::default()), |place| Wording::read(&place))
    }

    pub fn get(&self, lang: Lang) -> &str {
        &self.0[lang as usize]
    }

    /// A text in one language stays so. One in two changes only in `lang`.
    pub fn set(&mut self, lang: Lang, text: &str) {
        if self.0[0] == self.0[1] {
            self.0 = [text.to_owned(), text.to_owned()];
        } else {
            text.clone_into(&mut self.0[lang as usize]);
        }
    }

    /// In either language.
    pub fn is_blank(&self) -> bool {
        self.0.iter().any(|text| text.trim().is_empty())
    }

    pub fn to_json(&self) -> Value {
        match &self.0 {
            [en, zh] if en == zh => json!(en),
            [en, zh] => json!({ Lang::En.tag(): en, Lang::ZhCn.tag(): zh }),
        }
    }
}
