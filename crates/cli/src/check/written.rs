//! Tells the chart or table that `--write` put inside a part from what the author put there.

use super::chart::MARKS;
use super::page::{tokens, utf8};
use html5gum::{StartTag, Token};
use std::ops::Range;

/// With one of these inside a part, its author has chosen what shows without scripts.
const PICTURES: [&str; 9] = ["img", "picture", "svg", "canvas", "video", "iframe", "embed", "noscript", "object"];

fn has(tag: &StartTag<usize>, name: &str, value: &str) -> bool {
    tag.attributes.get(name.as_bytes()).is_some_and(|own| utf8(own) == value)
}

fn start_tags(html: &str) -> impl Iterator<Item = StartTag<usize>> {
    tokens(html).filter_map(|token| if let Token::StartTag(tag) = token { Some(tag) } else { None })
}

/// Where each outermost element of this name is.
pub(crate) fn elements(html: &str, name: &str) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let mut found = Vec::new();
    for token in tokens(html) {
        match token {
            Token::StartTag(tag) if *tag.name == name.as_bytes() && !tag.self_closing => open.push(tag.span.start),
            Token::EndTag(tag) if *tag.name == name.as_bytes() => {
                found.extend(open.pop().filter(|_| open.is_empty()).map(|start| start..tag.span.end));
            }
            _ => {}
        }
    }
    found
}

pub(crate) fn chart_in(html: &str) -> Option<Range<usize>> {
    let is_marked = |svg: StartTag<usize>| MARKS.iter().all(|(name, value)| has(&svg, name, value));
    elements(html, "svg").into_iter().find(|svg| start_tags(&html[svg.clone()]).next().is_some_and(is_marked))
}

/// Recognised by how `table_node` starts it.
pub(crate) fn table_in(html: &str) -> Option<Range<usize>> {
    let is_written = |table: &str| match &start_tags(table).take(5).collect::<Vec<_>>()[..] {
        [table, caption, thead, _, th] => {
            table.attributes.is_empty()
                && *caption.name == b"caption"
                && *thead.name == b"thead"
                && has(th, "scope", "col")
        }
        _ => false,
    };
    elements(html, "table").into_iter().find(|table| is_written(&html[table.clone()]))
}

/// An `<object>` with no data is only the wrapper of a table.
pub(crate) fn has_picture(html: &str) -> bool {
    let is_wrapper = |tag: &StartTag<usize>| *tag.name == b"object" && tag.attributes.is_empty();
    start_tags(html).any(|tag| PICTURES.contains(&utf8(&tag.name).as_str()) && !is_wrapper(&tag))
}

/// The text of each `<td>`, without its spaces. `None` if there is no table.
pub(crate) fn cells(html: &str) -> Option<Vec<String>> {
    let table = elements(html, "table").into_iter().next()?;
    let mut cells: Vec<String> = Vec::new();
    let mut is_in_cell = false;
    for token in tokens(&html[table]) {
        match token {
            Token::StartTag(tag) if *tag.name == b"td" => {
                is_in_cell = true;
                cells.push(String::new());
            }
            Token::StartTag(tag) if *tag.name == b"th" => is_in_cell = false,
            Token::String(text) if is_in_cell => cells.last_mut()?.extend(utf8(&text).split_whitespace()),
            _ => {}
        }
    }
    Some(cells)
}

/// Whether it holds nothing but white space, empty paragraphs and the `<object>` around a table.
pub(crate) fn is_blank(html: &str) -> bool {
    tokens(html).all(|token| match token {
        Token::StartTag(tag) => tag.attributes.is_empty() && (*tag.name == b"object" || *tag.name == b"p"),
        Token::String(text) => utf8(&text).trim().is_empty(),
        Token::Comment(_) => false,
        _ => true,
    })
}
