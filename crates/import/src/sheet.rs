//! A list of cards as headings and cells of text, whether it came as a table or as JSON.

use super::records::{DIALECTS, Dialect, RawRow};
use super::totals::{self, RowKind};
use ashlab_input::columns::{
    self, COST, Column, ENERGY, EXHAUST, POSITIONS, describe_cards, is_text, recognise, recognise_all,
};
use ashlab_input::{effects, keys, typed};
use ashlab_schema::card::{CARDS, ID};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::error::{Expected, excerpt};
use ashlab_schema::{Notice, Problem, Result, limits};
use serde_json::Value;
use std::collections::BTreeSet;

/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 1_000;
/// A spreadsheet is no wider than this, so a longer row is not a header.
const WIDEST_SHEET: usize = 16_384;
const MAX_COLUMNS: usize = 1_000;
/// A longer table has too many cards even without its totals, so it is refused before its rows are classified.
const MAX_ROWS: usize = 10 * limits::DECK;
/// What programs and people call a first column that only numbers the rows.
const ROW_NUMBERS: [&str; 8] = ["#1", "Unnamed: 0", "index", "#", "no", "no.", "序号", "序號"];
/// A game's data table often gives each column's type under its heading.
const TYPES: [&str; 11] =
    ["int", "int32", "integer", "number", "float", "bool", "boolean", "整数", "整數", "数字", "数值"];

#[derive(Clone)]
pub(crate) struct Sheet {
    /// Each is different. A column with none is `#3`.
    pub headings: Vec<String>,
    /// What each heading is recognised as.
    pub columns: Vec<Option<Column>>,
    pub rows: Vec<Row>,
    /// `None` for JSON.
    pub header_line: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Row {
    /// The start of a refusal's path: `3:` for a line, or `cards[2].`.
    pub place: String,
    /// One for each heading. A JSON card may leave some out, which is not the same as a blank.
    pub cells: Vec<Option<String>>,
}

fn check_count(length: usize, max: usize, path: &str) -> Result<()> {
    if (1..=max).contains(&length) { Ok(()) } else { Err(Problem::WrongLength { length, min: 1, max }.at(path)) }
}

fn is_number(cell: &str) -> bool {
    typed::number(cell).is_number()
}

fn could_head(row: &RawRow) -> bool {
    row.cells.len() <= WIDEST_SHEET && row.filled().count() > 1
}

/// Where a table starts, and how it is written.
pub(crate) struct Header(Dialect, RawRow);

impl Header {
    /// The first row whose headings are known.
    pub(crate) fn known(text: &str) -> Option<Header> {
        DIALECTS.into_iter().find_map(|dialect| {
            let mut records = dialect.head(text, MAX_TITLE_ROWS).into_iter().filter(could_head);
            records.find(|record| describe_cards(&recognise_all(&record.cells))).map(|record| Header(dialect, record))
        })
    }

    /// The first of the widest rows, of those with a known heading if any has one. If that holds a number it is a card,
    /// under a header that is blank.
    pub(crate) fn likely(text: &str) -> Option<Header> {
        let has_heading = |row: &RawRow| {
            row.cells.len() <= WIDEST_SHEET
                && !row.filled().any(is_number)
                && row.filled().any(|cell| recognise(cell).is_some())
        };
        let rows =
            DIALECTS.into_iter().flat_map(|dialect| dialect.head(text, 20).into_iter().map(move |row| (dialect, row)));
        let rows = rows.filter(|(_, row)| could_head(row) || has_heading(row));
        let (dialect, row) = rows.rev().max_by_key(|(_, row)| (could_head(row), has_heading(row), row.cells.len()))?;
        let blank = RawRow { line: row.line - 1, cells: vec![String::new(); row.cells.len()] };
        Some(Header(dialect, if row.filled().any(is_number) { blank } else { row }))
    }
}

/// Whether a row under the header heads the same columns again, in another language or by their types.
fn is_more_headings(columns: &[Option<Column>], record: &RawRow) -> bool {
    let is_heading = |cell: &str| recognise(cell).is_some() || TYPES.iter().any(|name| name.eq_ignore_ascii_case(cell));
    // A card may well be called Block or Attack, but hardly Name.
    let heads = |(&column, cell): (&Option<Column>, &String)| match column.is_some_and(is_text) {
        true => recognise(cell) == column,
        false => is_heading(cell),
    };
    let has_figure = record.filled().any(|cell| is_number(cell) || columns::is_dash(cell) || typed::is_yes(cell));
    !has_figure && columns.iter().zip(&record.cells).any(heads)
}

/// Undoes the apostrophe that keeps a spreadsheet from running text as a formula.
fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '\t', '\r', '\''])).unwrap_or(text)
}

fn distinct(headings: &[String]) -> Vec<String> {
    let label = |(index, heading): (usize, &String)| match heading.is_empty() || headings[..index].contains(heading) {
        true => format!("{heading}#{}", index + 1),
        false => heading.clone(),
    };
    headings.iter().enumerate().map(label).collect()
}

/// A card's keys with their values as text. The keys of an inner object are `effects.damage`.
fn flatten(card: &Value, prefix: &str, cells: &mut Vec<(String, String)>) {
    for (key, value) in card.as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::Object(_) if recognise(key).is_none() => flatten(value, &format!("{prefix}{key}."), cells),
            Value::Array(_) if recognise(key) == Some(&POSITIONS) => cells.push((key.clone(), typed::show(value))),
            Value::String(text) => cells.push((format!("{prefix}{key}"), text.clone())),
            other => cells.push((format!("{prefix}{key}"), other.to_string())),
        }
    }
}

impl Sheet {
    pub(crate) fn of_table(text: &str, Header(dialect, header): Header, notices: &mut Vec<Notice>) -> Result<Sheet> {
        let body = dialect.body(text, &header)?;
        if body.len() > MAX_ROWS {
            check_count(body.len(), limits::DECK, CARDS.path)?;
        }
        let mut headings = header.cells.clone();
        let mut columns = recognise_all(&header.cells);
        let mut records = Vec::new();
        let mut heading_rows = vec![header.cells];
        for record in body {
            let line = record.line;
            if heading_rows.contains(&record.cells) {
                // A printed table repeats its header on every page.
            } else if records.is_empty() && heading_rows.len() < 4 && is_more_headings(&columns, &record) {
                for (index, below) in recognise_all(&record.cells).into_iter().enumerate().take(columns.len()) {
                    if columns[index].is_none() && below.is_some() {
                        columns[index] = below;
                        headings[index] = record.cells[index].clone();
                    }
                }
                heading_rows.push(record.cells);
                notices.push(Notice::HeadingsSkipped { line });
            } else {
                records.push(record);
            }
        }
        let mut cards = Vec::new();
        for (kind, record) in totals::classify(&columns, &records).into_iter().zip(records) {
            let notice = match kind {
                RowKind::Card => None,
                RowKind::Doubtful => Some(Notice::TotalKept { line: record.line }),
                RowKind::Total => Some(Notice::TotalSkipped { line: record.line }),
            };
            notices.extend(notice.filter(|_| notices.len() < keys::MAX_LISTED));
            cards.extend((kind != RowKind::Total).then_some(record));
        }
        check_count(cards.len(), limits::DECK, CARDS.path)?;

        // A spreadsheet saves every column that was ever touched.
        let is_used = |&index: &usize| {
            !headings[index].is_empty()
                || cards.iter().any(|card| card.cells.get(index).is_some_and(|cell| !cell.is_empty()))
        };
        let width = (0..headings.len()).rfind(is_used).map_or(0, |last| last + 1);
        check_count(width, MAX_COLUMNS, "columns")?;
        let row = |record: &RawRow| {
            let place = format!("{}:", record.line);
            if let Some(extra) = record.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
                return Err(Problem::ExtraCells { value: excerpt(extra) }.at(&place));
            }
            let cell = |index| Some(record.cells.get(index).map_or("", |cell: &String| unguard(cell)).to_owned());
            Ok(Row { place, cells: (0..width).map(cell).collect() })
        };
        columns.truncate(width);
        let rows = cards.iter().map(row).collect::<Result<_>>()?;
        Ok(Sheet { headings: distinct(&headings[..width]), columns, rows, header_line: Some(header.line) }.with_cost())
    }

    /// `list` is an array of cards, or an object of them by id.
    pub(crate) fn of_json(list: &JsonCursor) -> Result<Sheet> {
        let cards: Vec<(Option<&String>, JsonCursor)> = match list.value.as_object() {
            Some(by_id) => {
                by_id.iter().map(|(id, card)| (Some(id), JsonCursor::named(card, &list.path_to(id)))).collect()
            }
            None => list.items(CARDS.length)?.map(|card| (None, card)).collect(),
        };
        check_count(cards.len(), limits::DECK, &list.path)?;
        let mut flat = Vec::new();
        for (id, card) in cards {
            let Some(mut fields) = card.value.as_object().cloned() else {
                return card.refuse(Problem::wrong_type(Expected::Object, &card.quoted()));
            };
            effects::spell_out(&mut fields);
            let mut cells = Vec::new();
            flatten(&fields.into(), "", &mut cells);
            let has_id = cells.iter().any(|(key, _)| recognise(key) == Some(&ID));
            cells.extend(id.filter(|_| !has_id).map(|id| (ID.path.to_owned(), id.clone())));
            flat.push((card.path_to(""), cells));
        }
        let keys: BTreeSet<&String> = flat.iter().flat_map(|(_, cells)| cells).map(|(key, _)| key).collect();
        check_count(keys.len(), MAX_COLUMNS, "columns")?;
        // JSON gives its keys no order, so those that name the card come first.
        let mut headings: Vec<String> = keys.into_iter().cloned().collect();
        headings.sort_by_key(|heading| !recognise(heading).is_some_and(is_text));
        let row = |(place, cells): (String, Vec<(String, String)>)| {
            let cell = |heading: &String| cells.iter().find(|(key, _)| key == heading).map(|(_, text)| text.clone());
            Row { place, cells: headings.iter().map(cell).collect() }
        };
        let rows = flat.into_iter().map(row).collect();
        let mut sheet = Sheet { columns: recognise_all(&headings), headings, rows, header_line: None };
        // Beside a card's own `damage`, its `attack` is something else.
        for index in 0..sheet.columns.len() {
            let own = sheet.columns[index].and_then(|column| sheet.headings.iter().position(|key| key == column.path));
            if own.is_some_and(|own| own != index && sheet.share_a_row(own, index)) {
                sheet.columns[index] = None;
            }
        }
        Ok(sheet.with_cost())
    }

    /// Of 消耗 and 能量, one is the cost. It is 消耗 if that counts past 1, or if no card would cost anything otherwise.
    fn with_cost(mut self) -> Sheet {
        let spent = self.position(EXHAUST).filter(|&index| recognise(&self.headings[index]) == Some(COST));
        if let (None, Some(spent), Some(energy)) = (self.position(COST), spent, self.position(ENERGY)) {
            let most = |index| self.cells(index).filter_map(|cell| typed::number(cell).as_i64()).max().unwrap_or(0);
            if most(spent) > 1 || most(spent) == 1 && most(energy) == 0 && self.cells(spent).all(is_number) {
                self.columns[spent] = Some(COST);
            }
        }
        self
    }

    pub(crate) fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|known| *known == Some(column))
    }

    pub(crate) fn share_a_row(&self, one: usize, other: usize) -> bool {
        self.rows.iter().any(|row| row.cells[one].is_some() && row.cells[other].is_some())
    }

    /// A column's cells, with a blank for any that is left out.
    pub(crate) fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cells[index].as_deref().unwrap_or_default())
    }

    pub(crate) fn is_unheaded(&self, index: usize) -> bool {
        self.headings[index] == format!("#{}", index + 1)
    }

    /// Whether it is a gap between columns.
    pub(crate) fn is_spacer(&self, index: usize) -> bool {
        self.is_unheaded(index) && self.cells(index).all(str::is_empty)
    }

    /// Whether it only numbers the rows, as the index of a data frame does. Sorting may have shuffled the numbers.
    pub(crate) fn is_row_numbers(&self, index: usize) -> bool {
        let numbers = || self.cells(index).filter_map(|cell| typed::number(cell).as_u64()).collect::<BTreeSet<_>>();
        typed::is_among(&self.headings[index], &ROW_NUMBERS) && numbers().len() == self.rows.len()
    }

    /// The path of a heading, for a refusal or a notice.
    pub(crate) fn path_of(&self, index: usize) -> String {
        let first = self.rows.iter().find(|row| row.cells[index].is_some()).map_or("", |row| &row.place);
        let place = self.header_line.map_or(first.to_owned(), |line| format!("{line}:"));
        place + &excerpt(&self.headings[index])
    }
}
