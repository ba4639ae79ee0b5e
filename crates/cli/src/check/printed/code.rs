//! Preformatted text: a fence, indented code or a `<pre>`.

use crate::check::page::{Content, Element, Paragraph};
use crate::check::source::{Edit, Source, is_marker};
use ashlab_charts::markup::escape;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fence {
    /// Backticks or tildes.
    Marked,
    Indented,
    Pre,
}

#[derive(Clone)]
pub(crate) struct CodeBlock {
    pub fence: Fence,
    /// In Markdown, the whole block. In HTML, what is inside its innermost element.
    pub source: Range<usize>,
    pub text: String,
    /// Where each byte of `text` is in the source.
    offsets: Vec<usize>,
}

/// How many of `mark` a fence needs, so that no line of `text` closes it.
fn fence_length(text: &str, mark: char) -> usize {
    let runs = text.lines().map(|line| line.trim_start().chars().take_while(|&character| character == mark).count());
    runs.map(|run| run + 1).fold(3, usize::max)
}

/// Each line of `text` after a line break. A blank line gets no trailing space.
fn broken_lines(text: &str, line_break: &str) -> String {
    let line =
        |line: &str| if line.is_empty() { blank_line(line_break).to_owned() } else { format!("{line_break}{line}") };
    text.lines().map(line).collect()
}

fn blank_line(line_break: &str) -> &str {
    line_break.trim_end_matches([' ', '\t'])
}

/// In Markdown it stays on one line, since a blank one would end the HTML.
fn as_html(source: &Source, at: usize, text: &str) -> String {
    let line = |line: &str| line.split('\t').map(|run| source.escaped(&escape(run))).collect::<Vec<_>>().join("\t");
    let newline = if source.is_markdown { "&#10;" } else { source.newline(at) };
    text.lines().map(line).collect::<Vec<_>>().join(newline)
}

impl CodeBlock {
    pub(crate) fn new(fence: Fence, source: Range<usize>) -> CodeBlock {
        CodeBlock { fence, source, text: String::new(), offsets: Vec::new() }
    }

    /// Adds text that starts at `offset` in the source.
    pub(crate) fn push(&mut self, text: &str, offset: usize) {
        self.text.push_str(text);
        self.offsets.extend(offset..offset + text.len());
    }

    /// Where a run of `text`, which must not be empty, is in the source.
    pub(crate) fn source_of(&self, range: Range<usize>) -> Range<usize> {
        self.offsets[range.start]..self.offsets[range.end - 1] + 1
    }

    pub(crate) fn rewrite(&self, source: &Source, text: &str) -> Edit {
        let start = self.source.start;
        let old = source.text[self.source.clone()].trim_end();
        let line_break = source.line_break(start);
        match self.fence {
            Fence::Pre => Edit::new(self.source.clone(), as_html(source, start, text)),
            Fence::Indented => {
                let lines = broken_lines(text, &line_break);
                Edit::new(start..start + old.len(), lines.strip_prefix(&line_break).unwrap_or_default().to_owned())
            }
            Fence::Marked => {
                let opening = old.lines().next().unwrap_or_default();
                let mark = if opening.starts_with('~') { '~' } else { '`' };
                let length = opening.len() - opening.trim_start_matches(mark).len();
                let longer = mark.to_string().repeat(fence_length(text, mark).saturating_sub(length));
                let lines = broken_lines(text, &line_break);
                let closing_starts = start + old.trim_end_matches(mark).len();
                Edit::new(start..closing_starts, format!("{longer}{opening}{lines}{line_break}{longer}"))
            }
        }
    }
}

/// Fills an empty block. `None` if it shares a paragraph, which cannot hold one.
pub(crate) fn new_code_block(source: &Source, element: &Element, content: &Content, text: &str) -> Option<Edit> {
    let start = element.tag.start;
    let after = source.text[content.source.end..].lines().next().unwrap_or_default();
    let has_own_lines = source.line_before(start).chars().all(is_marker)
        && !source.text[element.tag.clone()].contains('\n')
        && after.split_once('>').is_some_and(|(_, rest)| rest.trim().is_empty());
    if source.is_markdown && has_own_lines && element.paragraph != Paragraph::Shared {
        let line_break = source.line_break(start);
        let blank = blank_line(&line_break);
        let fence = "`".repeat(fence_length(text, '`'));
        let lines = broken_lines(text, &line_break);
        let block = format!("{blank}{line_break}{fence}text{lines}{line_break}{fence}{blank}{line_break}");
        return Some(Edit::new(content.source.clone(), block));
    }
    let pre = format!("<pre>{}</pre>", as_html(source, start, text));
    (element.paragraph == Paragraph::Outside).then(|| Edit::new(content.source.clone(), pre))
}
