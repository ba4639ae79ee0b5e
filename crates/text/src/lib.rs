//! Every word that a reader sees, in English and Simplified Chinese.

use std::fmt::Display;

/// Declares constants of [`Text`]: a name, the English, the Chinese.
macro_rules! texts {
    ($($name:ident: $en:literal, $zh:literal;)*) => {
        $(pub const $name: $crate::Text = $crate::Text::new($en, $zh);)*
    };
}

/// Fills a text's blanks: `say!(lang, text::CLIMBS, gain, turn = 3)`.
///
/// For a text written as `module::NAME`, a blank with no argument fails to compile. For one chosen while running, it
/// panics in a debug build, and shows as `{name}` in a release.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($lang:expr, $module:ident::$text:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const _: () = assert!(
            $module::$text.is_filled_by(&[$(stringify!($name)),*]),
            concat!(stringify!($text), " has a blank with no argument"),
        );
        $crate::say!($lang, ($module::$text) $(, $name $(= $value)?)*)
    }};
    ($lang:expr, $text:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $text.filled($lang, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

pub mod battle;
pub mod campaign;
pub mod check;
pub mod class;
pub mod cli;
pub mod coach;
pub mod coupling;
pub mod critical;
pub mod deck;
pub mod errors;
pub mod exact;
pub mod examples;
pub mod figures;
pub mod formula;
pub mod grading;
pub mod import;
pub mod loops;
pub mod measure;
pub mod mistakes;
pub mod names;
pub mod noise;
pub mod parts;
pub mod places;
pub mod region;
pub mod scan;
pub mod seek;
pub mod shell;
pub mod stability;
pub mod synergy;
pub mod work;
pub mod writing;

mod template;
pub use template::Text;

#[derive(Clone, Copy, Debug, Default, serde::Deserialize, PartialEq, serde::Serialize)]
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

    pub fn numbers(self, numbers: &[i64]) -> String {
        self.list(&numbers.iter().map(i64::to_string).collect::<Vec<_>>())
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

/// A missing number is a dash in both languages.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "—".to_owned(), |value| value.to_string())
}
