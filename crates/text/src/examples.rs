//! The formulas that ship with ashlab. Each is one program, with comments and labels in both languages.

use super::{Lang, Text, formula};
use ashlab_engine::formula::Program;
use ashlab_schema::formula::compile;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub struct Example {
    pub id: &'static str,
    pub title: Text,
    texts: [&'static str; 2],
}

macro_rules! example {
    ($id:literal, $title:ident) => {
        Example {
            id: $id,
            title: formula::$title,
            texts: [
                include_str!(concat!("../../../config/formulas/", $id, ".en.txt")),
                include_str!(concat!("../../../config/formulas/", $id, ".zh-CN.txt")),
            ],
        }
    };
}

/// The lab opens on the first.
pub const EXAMPLES: [Example; 5] = [
    example!("cap", CAP),
    example!("inflation", INFLATION),
    example!("overshoot", OVERSHOOT),
    example!("rubber-band", RUBBER_BAND),
    example!("pity", PITY),
];

impl Example {
    pub fn text(&self, lang: Lang) -> &'static str {
        self.texts[lang as usize]
    }

    /// The example that a text is, in either language.
    pub fn find(text: &str) -> Option<Example> {
        EXAMPLES.into_iter().find(|example| example.texts.contains(&text))
    }
}

/// An untouched example follows the reader's language. Any other text stays as it was written.
pub fn text_in(lang: Lang, text: &str) -> &str {
    Example::find(text).map_or(text, |example| example.text(lang))
}

/// The same for a program, whose labels are all that differ.
pub fn program_in(lang: Lang, program: &Program) -> &Program {
    static PROGRAMS: LazyLock<Vec<[Program; 2]>> =
        LazyLock::new(|| EXAMPLES.map(|example| example.texts.map(|text| compile(text).unwrap_or_default())).into());
    PROGRAMS.iter().find(|pair| pair.contains(program)).map_or(program, |pair| &pair[lang as usize])
}
