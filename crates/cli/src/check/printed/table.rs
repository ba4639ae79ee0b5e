//! An author's table. A rewrite keeps each row and cell that still reads right, with its formatting.

use super::Syntax;
use crate::check::source::{Edit, Source};
use ashlab_charts::markup::escape;
use ashlab_template::TableRows;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Cell {
    pub text: String,
    /// What is between its bars or its tags.
    pub source: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    pub source: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Table {
    pub syntax: Syntax,
    pub head: Option<Row>,
    pub body: Vec<Row>,
    /// Where a first row would go, if the body has none.
    pub body_start: usize,
}

impl Cell {
    fn reads(&self, text: &str) -> bool {
        let letters = |text: &str| text.split_whitespace().collect::<String>();
        letters(&self.text) == letters(text)
    }
}

impl Table {
    pub(crate) fn texts(&self) -> TableRows {
        let texts = |row: &Row| row.cells.iter().map(|cell| cell.text.trim().replace('\n', " ")).collect();
        TableRows { head: self.head.as_ref().map(texts), body: self.body.iter().map(texts).collect() }
    }

    fn new_row(&self, source: &Source, texts: &[String]) -> String {
        let cells: Vec<String> = texts.iter().map(|text| source.escaped(&escape(text))).collect();
        match self.syntax {
            Syntax::Markdown => format!("| {} |", cells.join(" | ")),
            Syntax::Html => format!("<tr><td>{}</td></tr>", cells.join("</td><td>")),
        }
    }

    fn rewrite_row(&self, source: &Source, row: &Row, texts: &[String]) -> Vec<Edit> {
        let changed: Vec<_> = row.cells.iter().zip(texts).filter(|(cell, text)| !cell.reads(text)).collect();
        // A short row of Markdown has no place for its last cells, and one emptied at its edge would shift.
        let is_awkward = |(cell, text): &(&Cell, &String)| cell.source.is_empty() || text.is_empty();
        if row.cells.len() != texts.len() || self.syntax == Syntax::Markdown && changed.iter().any(is_awkward) {
            return vec![Edit::new(row.source.clone(), self.new_row(source, texts))];
        }
        changed.into_iter().map(|(cell, text)| Edit::new(cell.source.clone(), source.escaped(&escape(text)))).collect()
    }

    pub(crate) fn rewrite(&self, source: &Source, rows: &TableRows) -> Edit {
        let pairs = self.head.iter().zip(&rows.head).chain(self.body.iter().zip(&rows.body));
        let mut edits: Vec<Edit> = pairs.flat_map(|(row, texts)| self.rewrite_row(source, row, texts)).collect();

        let end_of = |rows: &[Row]| rows.last().map_or(self.body_start, |row| row.source.end);
        let kept = self.body.len().min(rows.body.len());
        let line_break = match (self.syntax, &self.head) {
            (Syntax::Markdown, Some(head)) => source.line_break(head.source.start),
            _ => String::new(),
        };
        let added = rows.body[kept..].iter().map(|texts| format!("{line_break}{}", self.new_row(source, texts)));
        edits.push(Edit::new(end_of(&self.body[..kept])..end_of(&self.body), added.collect()));
        source.merged(edits)
    }
}
