//! A formula's text as it was typed and as it is read. The two match character for character.

use super::mistake::{Mistake, Slip};
use crate::error::excerpt;
use winnow::stream::Offset;

pub struct Source {
    typed: String,
    plain: String,
}

/// What a Chinese input method or a word processor makes of the plain signs.
fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0).unwrap_or(character),
        '−' | '–' | '—' => '-',
        '×' => '*',
        '÷' => '/',
        '、' => ',',
        '。' => '.',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '【' | '〔' => '(',
        '】' | '〕' => ')',
        '\n' => '\n',
        '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}' => ' ',
        space if space.is_whitespace() => ' ',
        other => other,
    }
}

/// The text with every kind of line ending as `\n`.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{B}', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}

impl Source {
    pub fn new(text: &str) -> Source {
        let typed = with_plain_line_ends(text);
        Source { plain: typed.chars().map(plain).collect(), typed }
    }

    /// Every `part` below is a slice of this.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    fn start(&self, part: &str) -> usize {
        part.offset_from(&self.plain())
    }

    pub fn before(&self, part: &str) -> &str {
        &self.plain[..self.start(part)]
    }

    pub fn after(&self, part: &str) -> &str {
        &self.plain[self.start(part) + part.len()..]
    }

    pub fn between(&self, first: &str, last: &str) -> &str {
        &self.plain[self.start(first) + first.len()..self.start(last)]
    }

    /// The two, and all between them.
    pub fn span(&self, first: &str, last: &str) -> &str {
        &self.plain[self.start(first)..self.start(last) + last.len()]
    }

    pub fn as_typed(&self, part: &str) -> String {
        self.typed.chars().skip(self.before(part).chars().count()).take(part.chars().count()).collect()
    }

    pub fn line_of(&self, part: &str) -> u32 {
        self.before(part).matches('\n').count() as u32 + 1
    }

    pub fn locate(&self, Slip { at, kind }: Slip) -> Mistake {
        let column = self.before(at).chars().rev().take_while(|&character| character != '\n').count() + 1;
        Mistake { line: self.line_of(at), column, length: at.chars().count(), value: excerpt(&self.as_typed(at)), kind }
    }
}
