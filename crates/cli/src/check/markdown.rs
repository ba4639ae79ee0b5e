//! Markdown as the HTML that a site would make of it, with a map from each tag back to the source.

use super::markdown_blocks::BlockReader;
use super::printed::Printed;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, html};
use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

/// A run of raw HTML that passed through unchanged.
struct RawHtml {
    rendered: Range<usize>,
    source_start: usize,
}

pub(crate) struct Rendered {
    pub html: String,
    raw_html: Vec<RawHtml>,
    /// Each code block and table written in Markdown, with where it starts.
    pub blocks: Vec<(usize, Printed)>,
}

/// Lets the event stream see how much HTML has been written so far.
struct SharedWriter<'a>(&'a RefCell<String>);

impl fmt::Write for SharedWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().write_str(text)
    }
}

/// MkDocs indents an admonition's body by four spaces, which CommonMark reads as code. A list item's body is indented
/// the same way, so its marker takes the admonition's place. No byte moves.
fn with_admonitions_as_lists(source: &str) -> String {
    let is_fence = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let mut text = source.to_owned();
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let marker =
            ["!!! ", "??? ", "???+ ", "=== \""].into_iter().find(|marker| line.trim_start().starts_with(marker));
        if let Some(marker) = marker {
            let at = line_start + line.len() - line.trim_start().len();
            let mut events = Parser::new(&text).into_offset_iter();
            if !events.any(|(event, range)| is_fence(&event) && range.contains(&at)) {
                text.replace_range(at..at + marker.len(), &"-   x"[..marker.len()]);
            }
        }
        line_start += line.len();
    }
    text
}

impl Rendered {
    pub(crate) fn of_html(source: &str) -> Rendered {
        Rendered {
            html: source.to_owned(),
            raw_html: vec![RawHtml { rendered: 0..source.len(), source_start: 0 }],
            blocks: Vec::new(),
        }
    }

    pub(crate) fn of_markdown(source: &str) -> Rendered {
        let body = &with_admonitions_as_lists(source.trim_start_matches('\u{feff}'));
        let body_start = source.len() - body.len();
        let mut blocks = BlockReader::new(source);
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
            | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
        let html = RefCell::new(String::new());
        let mut raw_html = Vec::new();
        let events = Parser::new_ext(body, options).into_offset_iter().map(|(event, range)| {
            blocks.read(&event, body_start + range.start..body_start + range.end);
            if let Event::Html(raw) | Event::InlineHtml(raw) = &event {
                let mut rendered_end = html.borrow().len();
                let mut source_end = body_start + range.start;
                // In a quotation or a list, each line of a tag has lost its prefix, so lines agree at their ends.
                for (kept, written) in raw.split_inclusive('\n').zip(body[range].split_inclusive('\n')) {
                    rendered_end += kept.len();
                    source_end += written.len();
                    let source_start = source_end.saturating_sub(kept.len());
                    raw_html.push(RawHtml { rendered: rendered_end - kept.len()..rendered_end, source_start });
                }
            }
            event
        });
        html::write_html_fmt(SharedWriter(&html), events).expect("writing to memory cannot fail");
        Rendered { html: html.into_inner(), raw_html, blocks: blocks.blocks }
    }

    /// Where a byte of a tag is in the source.
    pub(crate) fn source_of(&self, at: usize) -> usize {
        let run = self.raw_html[..self.raw_html.partition_point(|run| run.rendered.start <= at)].last();
        run.map_or(0, |run| run.source_start + at.min(run.rendered.end) - run.rendered.start)
    }
}
