//! Text split into rows of cells: CSV, a spreadsheet's clipboard, or a Markdown table.

use ashlab_input::typed;
use ashlab_schema::{Problem, Result};
use csv::{ReaderBuilder, StringRecord};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Tabs,
    Commas,
    Semicolons,
    Markdown,
}

pub(crate) const DIALECTS: [Dialect; 4] = [Dialect::Tabs, Dialect::Commas, Dialect::Semicolons, Dialect::Markdown];

#[derive(Clone)]
pub(crate) struct RawRow {
    /// Where it starts, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl RawRow {
    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// A last line added to the text. It comes out as a record of its own, unless a quote is still open.
const END: &str = "\n#";

impl Dialect {
    fn delimiter(self) -> char {
        match self {
            Dialect::Tabs => '\t',
            Dialect::Commas => ',',
            Dialect::Semicolons => ';',
            Dialect::Markdown => '|',
        }
    }

    /// The first `count` records that hold anything, read loosely, to look for a header among them.
    pub(crate) fn head(self, text: &str, count: usize) -> Vec<RawRow> {
        match self {
            Dialect::Markdown => markdown(text).take(count).collect(),
            _ => self.quoted(text).take(count).collect(),
        }
    }

    /// The records after `header`.
    pub(crate) fn body(self, text: &str, header: &RawRow) -> Result<Vec<RawRow>> {
        let width = header.cells.len();
        let is_below = |record: &RawRow| record.line > header.line;
        if self == Dialect::Markdown {
            return Ok(markdown(text).filter(is_below).collect());
        }
        // A spreadsheet leaves quotes on the clipboard as they were typed. Where every line is a whole row, no cell
        // holds a line break or a tab, so a quote cannot be hiding one.
        if self == Dialect::Tabs {
            let lines: Vec<RawRow> = tabbed_lines(text).filter(is_below).collect();
            if lines.iter().all(|line| line.cells.len() == width) {
                return Ok(lines);
            }
        }
        let mut records: Vec<RawRow> = self.quoted(&format!("{text}{END}")).collect();
        let unclosed = records.pop().filter(|last| last.cells != [END.trim()]);
        records.retain(is_below);
        let stray = records.iter().find(|record| record.cells.iter().any(|cell| self.holds_a_row(cell, width)));
        match stray.or(unclosed.as_ref()) {
            Some(record) => Err(Problem::OpenQuote.at(&format!("{}:", record.line))),
            None => Ok(records),
        }
    }

    /// Whether two stray quotes seem to have made one cell of the rows between them.
    fn holds_a_row(self, cell: &str, width: usize) -> bool {
        let delimiter = self.delimiter();
        let enough = if self == Dialect::Tabs { 1 } else { width.saturating_sub(1) };
        cell.contains('\n')
            && cell.matches(delimiter).count() >= enough
            && cell.split([delimiter, '\n']).any(|piece| typed::number(piece).is_number())
    }

    fn quoted(self, text: &str) -> impl Iterator<Item = RawRow> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter() as u8).has_headers(false).flexible(true);
        let mut reader = builder.from_reader(text.as_bytes());
        let mut record = StringRecord::new();
        // The text is UTF-8 and in memory, and rows may differ in length, so no record is an error.
        let records = std::iter::from_fn(move || {
            reader.read_record(&mut record).ok().filter(|&found| found)?;
            // A record's position is before the empty lines that precede it.
            let start = record.position()?;
            let ends = text.as_bytes()[start.byte() as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
            let line = start.line() as usize + ends.filter(|&&byte| byte == b'\n').count();
            Some(RawRow { line, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() })
        });
        records.filter(holds_anything)
    }
}

fn holds_anything(record: &RawRow) -> bool {
    record.filled().next().is_some()
}

fn tabbed_lines(text: &str) -> impl Iterator<Item = RawRow> {
    let unquoted = |cell: &str| match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.replace("\"\"", "").contains('"') => inner.replace("\"\"", "\"").trim().to_owned(),
        _ => cell.trim().to_owned(),
    };
    let records =
        (1..).zip(text.lines()).map(move |(line, row)| RawRow { line, cells: row.split('\t').map(unquoted).collect() });
    records.filter(holds_anything)
}

/// Lines with no bar are the prose around the table.
fn markdown(text: &str) -> impl Iterator<Item = RawRow> {
    let plain = |cell: &str| {
        let cell = cell.trim();
        let inner = ["**", "`", "*"].iter().find_map(|mark| cell.strip_prefix(mark)?.strip_suffix(mark));
        inner.unwrap_or(cell).replace('\0', "|")
    };
    let is_rule = |record: &RawRow| record.filled().all(|cell| cell.chars().all(|one| matches!(one, '-' | ':')));
    let records = (1..).zip(text.lines()).filter(|(_, row)| row.contains('|')).map(move |(line, row)| {
        // Decoded text has no NUL, so NUL can stand in for an escaped bar.
        let row = row.trim().replace("\\|", "\0");
        let inner = row.strip_prefix('|').unwrap_or(&row);
        RawRow { line, cells: inner.strip_suffix('|').unwrap_or(inner).split('|').map(plain).collect() }
    });
    records.filter(move |record| !is_rule(record))
}
