//! The code block or the table inside an `<ash-block>`, in Markdown or in HTML: what it says, and how to rewrite it.

mod code;
mod html;
mod table;

pub(crate) use code::{CodeBlock, Fence, new_code_block};
pub(crate) use table::{Cell, Row, Table};

use super::page::Content;
use super::source::Source;

#[derive(Clone)]
pub(crate) enum Printed {
    Code(CodeBlock),
    Table(Table),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Markdown,
    Html,
}

pub(crate) fn find(source: &Source, content: &Content) -> Option<Printed> {
    let in_markdown = source.rendered.blocks.iter().find(|(start, _)| content.source.contains(start));
    let source_of = |at| source.rendered.source_of(content.rendered_at + at);
    // A highlighter may lay out line numbers and code as a table, so a `<pre>` outranks one.
    let in_html = || {
        let code = html::code_block(&content.html, source_of).map(Printed::Code);
        code.or_else(|| html::table(&content.html, source_of).map(Printed::Table))
    };
    in_markdown.map(|(_, block)| block.clone()).or_else(in_html)
}
