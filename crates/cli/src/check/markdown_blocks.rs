//! Collects the code blocks and tables of a Markdown file, with their places in it.

use super::printed::{Cell, CodeBlock, Fence, Printed, Row, Syntax, Table};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use std::ops::Range;

pub(crate) struct BlockReader<'a> {
    source: &'a str,
    /// Each with where it starts.
    pub blocks: Vec<(usize, Printed)>,
    is_inside: bool,
}

impl<'a> BlockReader<'a> {
    pub(crate) fn new(source: &'a str) -> BlockReader<'a> {
        BlockReader { source, blocks: Vec::new(), is_inside: false }
    }

    pub(crate) fn read(&mut self, event: &Event, range: Range<usize>) {
        let source = self.source;
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let fence = if *kind == CodeBlockKind::Indented { Fence::Indented } else { Fence::Marked };
                self.begin(range.start, Printed::Code(CodeBlock::new(fence, range)));
            }
            Event::Start(Tag::Table(_)) => {
                // The header and the line of dashes.
                let head: usize = source[range.clone()].split_inclusive('\n').take(2).map(str::len).sum();
                let body_start = trimmed(source, range.start..range.start + head).end;
                let table = Table { syntax: Syntax::Markdown, head: None, body: Vec::new(), body_start };
                self.begin(range.start, Printed::Table(table));
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Table) => self.is_inside = false,
            _ if !self.is_inside => {}
            _ => match (self.blocks.last_mut(), event) {
                (Some((_, Printed::Code(code))), Event::Text(text)) => {
                    code.push(text, range.end.saturating_sub(text.len()));
                }
                (Some((_, Printed::Table(table))), _) => read_in_table(table, event, trimmed(source, range)),
                _ => {}
            },
        }
    }

    fn begin(&mut self, start: usize, block: Printed) {
        self.blocks.push((start, block));
        self.is_inside = true;
    }
}

fn trimmed(source: &str, range: Range<usize>) -> Range<usize> {
    let text = source[range.clone()].trim_start();
    let start = range.end - text.len();
    start..start + text.trim_end().len()
}

fn read_in_table(table: &mut Table, event: &Event, source: Range<usize>) {
    match (event, table.body.last_mut().or(table.head.as_mut())) {
        (Event::Start(Tag::TableHead), _) => table.head = Some(Row { cells: Vec::new(), source }),
        (Event::Start(Tag::TableRow), _) => table.body.push(Row { cells: Vec::new(), source }),
        (Event::Start(Tag::TableCell), Some(row)) => row.cells.push(Cell { text: String::new(), source }),
        (Event::Text(text) | Event::Code(text), Some(row)) => {
            if let Some(cell) = row.cells.last_mut() {
                cell.text.push_str(text);
            }
        }
        _ => {}
    }
}
