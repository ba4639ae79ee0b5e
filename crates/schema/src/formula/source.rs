//! A formula's text as it was typed and as it is read. The two match character for character.
//!
//! As it is read, each statement has one line: where it goes on, its line ends and comments are spaces.

use super::mistake::{Located, Mistake};
use super::syntax::{QUOTES, starts_statement};
use crate::error::excerpt;
use winnow::stream::Offset;

pub(crate) struct Source {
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

/// Joins a line to the next if it has an open bracket or ends in a comma, unless a statement starts there.
fn join_continued(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let code = |at: usize| lines[at].split('#').next().unwrap_or("");
    let mut joined = String::with_capacity(text.len());
    let mut open_brackets = 0;
    let mut at = 0;
    while at < lines.len() {
        open_brackets += code(at).matches(['(', '[']).count();
        open_brackets = open_brackets.saturating_sub(code(at).matches([')', ']']).count());
        // A label ends its statement, and its brackets are not the statement's.
        let is_open = !code(at).contains(QUOTES) && (open_brackets > 0 || code(at).trim_end().ends_with(','));
        let next = is_open.then(|| (at + 1..lines.len()).find(|&next| !code(next).trim().is_empty())).flatten();
        if let Some(next) = next.filter(|&next| !starts_statement(lines[next])) {
            let skipped: usize = lines[at..next].iter().map(|line| line.chars().count() + 1).sum();
            joined.push_str(code(at));
            joined.push_str(&" ".repeat(skipped - code(at).chars().count()));
            at = next;
        } else {
            joined.push_str(lines[at]);
            joined.push('\n');
            open_brackets = 0;
            at += 1;
        }
    }
    joined.pop();
    joined
}

impl Source {
    pub(crate) fn new(text: &str) -> Source {
        let typed = with_plain_line_ends(text);
        Source { plain: join_continued(&typed.chars().map(plain).collect::<String>()), typed }
    }

    /// Every `part` below is a slice of this.
    pub(crate) fn plain(&self) -> &str {
        &self.plain
    }

    fn start(&self, part: &str) -> usize {
        part.offset_from(&self.plain())
    }

    pub(crate) fn before(&self, part: &str) -> &str {
        &self.plain[..self.start(part)]
    }

    pub(crate) fn after(&self, part: &str) -> &str {
        &self.plain[self.start(part) + part.len()..]
    }

    pub(crate) fn between(&self, first: &str, last: &str) -> &str {
        &self.plain[self.start(first) + first.len()..self.start(last)]
    }

    /// The two, and all between them.
    pub(crate) fn span(&self, first: &str, last: &str) -> &str {
        &self.plain[self.start(first)..self.start(last) + last.len()]
    }

    pub(crate) fn as_typed(&self, part: &str) -> String {
        self.typed.chars().skip(self.before(part).chars().count()).take(part.chars().count()).collect()
    }

    fn typed_before(&self, part: &str) -> &str {
        let end = self.typed.char_indices().nth(self.before(part).chars().count());
        end.map_or(&self.typed, |(end, _)| &self.typed[..end])
    }

    pub(crate) fn line_of(&self, part: &str) -> u32 {
        self.typed_before(part).matches('\n').count() as u32 + 1
    }

    /// A mistake that goes on for several lines is marked on its first.
    pub(crate) fn locate(&self, Located { at, kind }: Located) -> Mistake {
        let column = self.typed_before(at).chars().rev().take_while(|&character| character != '\n').count() + 1;
        let typed = self.as_typed(at);
        let marked = typed.split('\n').next().unwrap_or("");
        Mistake { line: self.line_of(at), column, length: marked.chars().count(), value: excerpt(marked), kind }
    }
}
