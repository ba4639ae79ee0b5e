//! Reads a `<pre>` or a `<table>`, as an author or a site's generator wrote it. `www/embed/block.js` reads the same.

use super::{Cell, CodeBlock, Fence, Row, Syntax, Table};
use crate::check::page::{tokens, utf8};
use crate::check::written::elements;
use html5gum::Token;
use std::ops::Range;

const LONGEST_REFERENCE: usize = 12;

/// What is between the tags of the element at `outer`.
fn inside(html: &str, outer: Range<usize>) -> Range<usize> {
    let element = &html[outer.clone()];
    let start_tag =
        tokens(element).find_map(|token| if let Token::StartTag(tag) = token { Some(tag.span.end) } else { None });
    outer.start + start_tag.unwrap_or_default()..outer.start + element.rfind("</").unwrap_or(element.len())
}

fn decoded(html: &str) -> String {
    tokens(html).filter_map(|token| if let Token::String(text) = token { Some(utf8(&text)) } else { None }).collect()
}

/// Adds the text at `range`, a character or a reference at a time, so that each keeps its place in the source.
fn push_text(code: &mut CodeBlock, html: &str, range: Range<usize>, source_of: impl Fn(usize) -> usize) {
    let mut at = range.start;
    while let Some(first) = html.get(at..range.end).and_then(|rest| rest.chars().next()) {
        let ahead = html.as_bytes()[at..range.end].iter().take(LONGEST_REFERENCE);
        let reference = (first == '&').then(|| ahead.into_iter().position(|&byte| byte == b';')).flatten();
        let raw = &html[at..at + reference.map_or(first.len_utf8(), |end| end + 1)];
        match reference {
            Some(_) => code.push(&decoded(raw), source_of(at)),
            None if first == '\r' => {}
            None => code.push(raw, source_of(at)),
        }
        at += raw.len();
    }
}

/// The last `<pre>`, since an earlier one holds line numbers.
pub(crate) fn code_block(html: &str, source_of: impl Fn(usize) -> usize) -> Option<CodeBlock> {
    let mut range = inside(html, elements(html, "pre").pop()?);
    if let Some(code) = elements(&html[range.clone()], "code").pop() {
        range = inside(html, range.start + code.start..range.start + code.end);
    }
    let mut code = CodeBlock::new(Fence::Pre, source_of(range.start - 1) + 1..source_of(range.end));
    let mut text_start = range.start;
    for token in tokens(&html[range.clone()]) {
        let (span, is_break) = match token {
            Token::StartTag(tag) => (tag.span, *tag.name == b"br"),
            Token::EndTag(tag) => (tag.span, false),
            Token::Comment(comment) => (comment.span, false),
            _ => continue,
        };
        push_text(&mut code, html, text_start..range.start + span.start, &source_of);
        if is_break {
            code.push("\n", source_of(range.start + span.start));
        }
        text_start = range.start + span.end;
    }
    push_text(&mut code, html, text_start..range.end, &source_of);
    Some(code)
}

/// A minifier leaves out the end tags of rows and cells, so each ends at the table's next tag.
pub(crate) fn table(html: &str, source_of: impl Fn(usize) -> usize) -> Option<Table> {
    let outer = elements(html, "table").into_iter().next()?;
    let start_of = |at: usize| source_of(outer.start + at);
    let end_of = |at: usize| start_of(at - 1) + 1;
    let mut rows: Vec<Row> = Vec::new();
    let mut is_headed = false;
    let mut body_start = None;
    let mut is_in_row = false;
    let mut is_in_cell = false;
    for token in tokens(&html[outer.clone()]) {
        let (name, span) = match token {
            Token::StartTag(tag) => (utf8(&tag.name), tag.span),
            Token::EndTag(tag) => (format!("/{}", utf8(&tag.name)), tag.span),
            Token::String(text) if is_in_cell => {
                rows.last_mut()?.cells.last_mut()?.text.push_str(&utf8(&text));
                continue;
            }
            _ => continue,
        };
        let is_section = matches!(name.trim_start_matches('/'), "thead" | "tbody" | "tfoot" | "table");
        let ends_row = is_section || name.ends_with("tr");
        if !ends_row && !matches!(name.trim_start_matches('/'), "td" | "th") {
            continue;
        }
        if std::mem::take(&mut is_in_cell) {
            rows.last_mut()?.cells.last_mut()?.source.end = start_of(span.start);
        }
        if ends_row && std::mem::take(&mut is_in_row) {
            rows.last_mut()?.source.end = if name == "/tr" { end_of(span.end) } else { start_of(span.start) };
        }
        match name.as_str() {
            "tr" => {
                is_in_row = true;
                rows.push(Row { cells: Vec::new(), source: start_of(span.start)..end_of(span.end) });
            }
            "td" | "th" if is_in_row => {
                is_in_cell = true;
                if rows.len() == 1 {
                    is_headed = name == "th";
                }
                rows.last_mut()?.cells.push(Cell { text: String::new(), source: end_of(span.end)..end_of(span.end) });
            }
            "tbody" if rows.len() == usize::from(is_headed) => body_start = Some(end_of(span.end)),
            "tfoot" | "/table" => {
                body_start.get_or_insert(start_of(span.start));
                break;
            }
            _ => {}
        }
    }
    let head = is_headed.then(|| rows.remove(0));
    let body_start = rows.first().map(|row| row.source.start).or(body_start)?;
    Some(Table { syntax: Syntax::Html, head, body: rows, body_start })
}
