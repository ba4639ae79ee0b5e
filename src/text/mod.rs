//! Every word that a reader sees, in English and Simplified Chinese.

use std::fmt::Display;
use std::sync::LazyLock;

/// Declares a module's constants of [`Text`]: a name, the English, the Chinese. Each language is stored as the lines
/// of one string, and a text is only a number, which makes the download smaller.
macro_rules! texts {
    (of $module:ident; $($name:ident: $en:literal, $zh:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Line { $($name),* }
        pub(super) const LINES: [&str; 2] = [concat!($($en, "\n"),*), concat!($($zh, "\n"),*)];
        $(pub const $name: $crate::text::Text = $crate::text::Text::new($crate::text::Module::$module, Line::$name as u16);)*
    };
}

/// Lists the modules that hold texts.
macro_rules! tables {
    ($($module:ident),*) => {
        #[allow(non_camel_case_types)]
        enum Module { $($module),* }
        const TABLES: &[[&str; 2]] = &[$($module::LINES),*];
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

tables!(battle, cli, coupling, critical, deck, errors, loops, noise, region, scan, seek, shell, stability, synergy);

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
pub struct Text(u16);

/// Room for each module's texts in the numbering.
const MOST_LINES: u16 = 128;

/// All the English, then all the Chinese, which compresses better than the two in turns. A zero ends each module.
static WORDS: [u8; join(&mut [])] = {
    let mut bytes = [0; join(&mut [])];
    join(&mut bytes);
    bytes
};

/// Fills as much of `bytes` as there is, and gives the length needed.
const fn join(bytes: &mut [u8]) -> usize {
    let (mut length, mut table) = (0, 0);
    while table < 2 * TABLES.len() {
        let lines = TABLES[table % TABLES.len()][table / TABLES.len()].as_bytes();
        if !bytes.is_empty() {
            bytes.split_at_mut(length).1.split_at_mut(lines.len()).0.copy_from_slice(lines);
        }
        (length, table) = (length + lines.len() + 1, table + 1);
    }
    length
}

static LINES: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    std::str::from_utf8(&WORDS).unwrap_or_default().split('\0').map(|table| table.split('\n').collect()).collect()
});

impl Text {
    const fn new(module: Module, line: u16) -> Text {
        assert!(line < MOST_LINES);
        Text(module as u16 * MOST_LINES + line)
    }

    #[inline(never)]
    pub fn get(self, lang: Lang) -> &'static str {
        LINES[usize::from(self.0 / MOST_LINES) + lang as usize * const { TABLES.len() }]
            [usize::from(self.0 % MOST_LINES)]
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

#[test]
fn both_languages_have_the_same_blanks() {
    let blanks = |text: &str| {
        let names = text.split('{').skip(1).filter_map(|part| part.split(['}', '|']).next());
        names.map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    for (english, chinese) in LINES.iter().zip(&LINES[TABLES.len()..]).take(TABLES.len()) {
        assert_eq!(english.len(), chinese.len());
        english
            .iter()
            .zip(chinese)
            .for_each(|(english, chinese)| assert_eq!(blanks(english), blanks(chinese), "{english}"));
    }
}
