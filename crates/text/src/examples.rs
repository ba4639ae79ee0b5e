//! The formulas that ship with ashlab. Each is one program, with comments and labels in each language.

use crate::catalogue::FORMULA_FILES;
use crate::{Lang, Text, formula};
use ashlab_engine::formula::Program;
use ashlab_schema::formula::compile;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub struct Example {
    /// The stem of its files in `config/formulas`.
    pub id: &'static str,
    pub title: Text,
}

/// The lab opens on the first.
pub const EXAMPLES: [Example; 8] = [
    Example { id: "cap", title: formula::CAP },
    Example { id: "inflation", title: formula::INFLATION },
    Example { id: "overshoot", title: formula::OVERSHOOT },
    Example { id: "rubber-band", title: formula::RUBBER_BAND },
    Example { id: "pity", title: formula::PITY },
    Example { id: "soft-pity", title: formula::SOFT_PITY },
    Example { id: "idle", title: formula::IDLE },
    Example { id: "elo", title: formula::ELO },
];

impl Example {
    pub fn text(&self, lang: Lang) -> &'static str {
        FORMULA_FILES.iter().find(|(id, _)| *id == self.id).map_or("", |(_, text)| text.get(lang))
    }

    /// The example that a text is, in any language.
    pub fn find(text: &str) -> Option<Example> {
        EXAMPLES.into_iter().find(|example| Lang::ALL.into_iter().any(|lang| example.text(lang) == text))
    }
}

/// An untouched example follows the reader's language. Any other text stays as it was written.
pub fn text_in(lang: Lang, text: &str) -> &str {
    Example::find(text).map_or(text, |example| example.text(lang))
}

/// The same for a program, whose labels are all that differ.
pub fn program_in(lang: Lang, program: &Program) -> &Program {
    static PROGRAMS: LazyLock<Vec<[Program; Lang::ALL.len()]>> = LazyLock::new(|| {
        EXAMPLES.map(|example| Lang::ALL.map(|lang| compile(example.text(lang)).unwrap_or_default())).into()
    });
    PROGRAMS.iter().find(|versions| versions.contains(program)).map_or(program, |versions| &versions[lang as usize])
}
