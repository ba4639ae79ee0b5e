//! Every word that a reader sees, in English and Simplified Chinese.

use std::fmt::Display;

/// Declares constants of [`Text`]: a name, the English, the Chinese.
macro_rules! texts {
    ($($name:ident: $en:literal, $zh:literal;)*) => {
        $(pub const $name: $crate::text::Text = $crate::text::Text(&[$en, $zh]);)*

        #[test]
        fn both_languages_have_the_same_blanks() {
            $($crate::text::assert_same_blanks($name);)*
        }
    };
}

/// Fills a text's blanks: `say!(lang, TEXT, gain, turn = 3)`.
macro_rules! say {
    ($lang:expr, $text:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $text.fill($lang, concat!($(stringify!($name), " "),*), &[$(&$crate::text::say!(@value $name $($value)?)),*])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use say;

pub mod battle;
pub mod cli;
pub mod coupling;
pub mod critical;
pub mod deck;
pub mod errors;
pub mod loops;
pub mod names;
pub mod noise;
pub mod region;
pub mod scan;
pub mod seek;
pub mod shell;
pub mod stability;
pub mod synergy;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    /// Any Chinese tag gets Chinese, and everything else English.
    pub fn of(tag: &str) -> Lang {
        let primary = tag.trim().split(['-', '_']).next().unwrap_or_default();
        if primary.eq_ignore_ascii_case("zh") { Lang::Zh } else { Lang::En }
    }

    pub fn tag(self) -> &'static str {
        ["en", "zh-CN"][self as usize]
    }

    /// Items of one kind, such as names or numbers.
    pub fn list(self, items: &[String]) -> String {
        items.join([", ", "、"][self as usize])
    }

    pub fn numbers(self, numbers: &[u32]) -> String {
        self.list(&numbers.iter().map(u32::to_string).collect::<Vec<_>>())
    }

    /// Parallel clauses as one sentence.
    pub fn sentence(self, clauses: &[String]) -> String {
        let mut text = clauses.join(["; ", "；"][self as usize]) + [".", "。"][self as usize];
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        text
    }

    pub fn paragraph(self, sentences: &[String]) -> String {
        sentences.join([" ", ""][self as usize])
    }
}

/// `{name}` is a blank. `{name|one|many}` picks a word by whether the blank is 1.
#[derive(Clone, Copy)]
pub struct Text(&'static [&'static str; 2]);

impl Text {
    pub fn get(self, lang: Lang) -> &'static str {
        self.0[lang as usize]
    }

    /// `names` has the name of each value, followed by a space.
    #[inline(never)]
    pub fn fill(self, lang: Lang, names: &str, values: &[&dyn Display]) -> String {
        let mut parts = self.get(lang).split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (blank, after) in parts.filter_map(|part| part.split_once('}')) {
            let mut words = blank.split('|');
            let name = words.next();
            let value = names.split(' ').position(|known| Some(known) == name).map(|at| values[at].to_string());
            debug_assert!(value.is_some(), "no value for {blank} in {}", self.get(lang));
            let value = value.unwrap_or_default();
            text += words.nth(usize::from(value != "1")).unwrap_or(&value);
            text += after;
        }
        text
    }
}

/// A missing number is a dash in both languages.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "—".to_owned(), |value| value.to_string())
}

#[cfg(test)]
fn assert_same_blanks(text: Text) {
    let blanks = |lang| {
        let names = text.get(lang).split('{').skip(1).filter_map(|part| part.split(['}', '|']).next());
        names.collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(blanks(Lang::En), blanks(Lang::Zh), "{}", text.get(Lang::En));
}
