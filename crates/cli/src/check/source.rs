//! An author's file, and changes to it that leave every other byte alone.

use super::markdown::Rendered;
use super::page::{self, Content, Element, Paragraph};
use ashlab_charts::markup::escape;
use std::ops::Range;

pub(crate) struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    pub(crate) fn new(range: Range<usize>, text: String) -> Edit {
        Edit { range, text }
    }
}

pub(crate) struct Source {
    pub text: String,
    pub is_markdown: bool,
    pub rendered: Rendered,
}

/// Numeric references for what Markdown would read as emphasis, code, a table's bar, mathematics or a link,
/// and for what a site's generator would take for its own template or turn into a curly quote.
fn escape_markdown(html: &str) -> String {
    // A list of numbers is no link, and is easier to read as it is.
    let is_list = html.contains(", ") && !html.contains(['(', '<']);
    let reference = |character: char| match character {
        '[' if is_list => character.to_string(),
        '*' | '_' | '`' | '\\' | '|' | '~' | '$' | '[' | '{' | '\'' => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    html.chars().map(reference).collect()
}

/// Whether it can be part of what indents a line, quotes it or makes it a list item.
pub(crate) fn is_marker(character: char) -> bool {
    " \t>-*+.)0123456789".contains(character)
}

/// An object with no data shows its content, and keeps a table from closing the paragraph around it.
fn wrapped_in_object(table: &str) -> String {
    format!("<object>{table}</object>")
}

impl Source {
    pub(crate) fn new(text: String, is_markdown: bool) -> Source {
        let rendered = if is_markdown { Rendered::of_markdown(&text) } else { Rendered::of_html(&text) };
        Source { text, is_markdown, rendered }
    }

    pub(crate) fn elements(&self) -> Vec<Element> {
        page::elements(&self.rendered)
    }

    pub(crate) fn line_at(&self, at: usize) -> usize {
        1 + self.text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count()
    }

    pub(crate) fn escaped(&self, html: &str) -> String {
        if self.is_markdown { escape_markdown(html) } else { html.to_owned() }
    }

    /// Whether its start tag has a line to itself, which makes it a block of HTML in Markdown.
    fn opens_block(&self, element: &Element, content: &Content) -> bool {
        let ends_line = self.text[content.source.clone()].trim_start_matches([' ', '\t', '\r']).starts_with('\n');
        self.is_markdown && ends_line && self.line_before(element.tag.start).chars().all(is_marker)
    }

    /// Puts `html`, which has no line break, in place of all that is inside an element.
    pub(crate) fn fill(&self, element: &Element, content: &Content, html: &str) -> Edit {
        let text = match self.opens_block(element, content) {
            true => self.on_its_own_line(element, &self.escaped(html)),
            false => self.escaped(html),
        };
        Edit { range: content.source.clone(), text }
    }

    /// Puts `html` before all that is inside an element.
    pub(crate) fn prepend(&self, element: &Element, content: &Content, html: &str) -> Edit {
        let line_break =
            if self.opens_block(element, content) { self.line_break(element.tag.start) } else { String::new() };
        Edit { range: content.source.start..content.source.start, text: line_break + &self.escaped(html) }
    }

    pub(crate) fn prepend_table(&self, element: &Element, content: &Content, html: &str) -> Edit {
        match element.paragraph {
            Paragraph::Outside => self.prepend(element, content, html),
            _ => self.prepend(element, content, &wrapped_in_object(html)),
        }
    }

    /// Puts `html` in place of the element at `within` in `content.html`.
    pub(crate) fn replace(&self, content: &Content, within: Range<usize>, html: &str) -> Edit {
        let source_of = |at| self.rendered.source_of(content.rendered_at + at);
        Edit { range: source_of(within.start)..source_of(within.end - 1) + 1, text: self.escaped(html) }
    }

    /// A table would end a paragraph that it stood in, and its own element with it.
    pub(crate) fn fill_with_table(&self, element: &Element, content: &Content, html: &str) -> Edit {
        if element.paragraph == Paragraph::Outside || html.is_empty() {
            return self.fill(element, content, html);
        }
        // Markdown makes no paragraph of a tag that has a line to itself, nor of the lines up to the next blank one.
        let next_line = self.text[content.source.end..].lines().nth(1).unwrap_or_default();
        let can_be_block = self.is_markdown
            && element.paragraph == Paragraph::Alone
            && !self.text[element.tag.clone()].contains('\n')
            && next_line.trim_matches([' ', '\t', '>']).is_empty();
        if can_be_block {
            return Edit { range: content.source.clone(), text: self.on_its_own_line(element, &escape_markdown(html)) };
        }
        Edit { range: content.source.clone(), text: self.escaped(&wrapped_in_object(html)) }
    }

    /// What stands before `at` on its line.
    pub(crate) fn line_before(&self, at: usize) -> &str {
        self.text[..at].rsplit(['\n', '\u{feff}']).next().unwrap_or_default()
    }

    /// The ending of the line at `at`, or of the line before if it is the last.
    pub(crate) fn newline(&self, at: usize) -> &'static str {
        let end = self.text[at..].find('\n').map(|end| at + end).or_else(|| self.text.rfind('\n'));
        if end.is_some_and(|end| self.text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// One that stays inside the quotation or the list item that holds `at`.
    pub(crate) fn line_break(&self, at: usize) -> String {
        let markers = self.line_before(at).chars().take_while(|&character| is_marker(character));
        let prefix: String = markers.map(|marker| if matches!(marker, '>' | '\t') { marker } else { ' ' }).collect();
        format!("{}{prefix}", self.newline(at))
    }

    fn on_its_own_line(&self, element: &Element, text: &str) -> String {
        let line_break = self.line_break(element.tag.start);
        // A blank line would end the block.
        if text.is_empty() { line_break } else { format!("{line_break}{text}{line_break}") }
    }

    /// Where an attribute is, with the space before it. For one that is absent, where it would go.
    fn attribute_range(&self, element: &Element, name: &str) -> Range<usize> {
        let Some(&start) = element.attribute_starts.get(name) else {
            return element.tag.end - 1..element.tag.end - 1;
        };
        let after_name = &self.text[start + name.len()..element.tag.end];
        let after = match after_name.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(value) if value.starts_with(['"', '\'']) => {
                value[1..].split_once(&value[..1]).map_or(">", |(_, after)| after)
            }
            Some(value) => value.trim_start_matches(|character: char| !character.is_whitespace() && character != '>'),
            None => after_name,
        };
        start - usize::from(self.text[..start].ends_with(' '))..element.tag.end - after.len()
    }

    pub(crate) fn set_hidden(&self, element: &Element, is_hidden: bool) -> Edit {
        let text = if is_hidden { " hidden" } else { "" };
        Edit { range: self.attribute_range(element, "hidden"), text: text.to_owned() }
    }

    pub(crate) fn set_attribute(&self, element: &Element, name: &str, value: &str) -> Edit {
        Edit { range: self.attribute_range(element, name), text: format!(" {name}=\"{}\"", escape(value)) }
    }

    /// Several edits as one. An edit that falls inside another is left out, since the other replaces its place.
    pub(crate) fn merged(&self, mut edits: Vec<Edit>) -> Edit {
        edits.sort_by_key(|edit| edit.range.start);
        let start = edits.first().map_or(0, |edit| edit.range.start);
        let mut merged = Edit::new(start..start, String::new());
        for edit in edits {
            if edit.range.start >= merged.range.end {
                merged.text.extend([&self.text[merged.range.end..edit.range.start], &edit.text]);
                merged.range.end = edit.range.end;
            }
        }
        merged
    }

    pub(crate) fn edited(&self, edits: Vec<Edit>) -> String {
        let edit = self.merged(edits);
        [&self.text[..edit.range.start], &edit.text, &self.text[edit.range.end..]].concat()
    }
}
