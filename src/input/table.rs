//! The cards of a sheet, once it is settled which column is which.

pub use super::columns::{COLUMNS, COPIES, POSITIONS};

use super::columns::{self, COST, Column, NAME, describe_cards, is_text};
use super::sheet::{Header, Sheet};
use super::{keys, typed};
use crate::schema::card::ID;
use crate::schema::cursor::JsonCursor;
use crate::schema::error::{Expected, excerpt};
use crate::schema::{Notice, Problem, Result};
use serde_json::{Map, Value};

/// A card's key for the headings under which an import left something of it unread.
pub const UNREAD: &str = "unread";
const PREVIEW_ROWS: usize = 4;

/// The reader's word on a heading: which column it is, or `None` to leave it out.
pub type Choice = (String, Option<Column>);

/// `name` is a column's own name, or empty.
pub fn choice(heading: &str, name: &str) -> Result<Choice> {
    match columns::named(name) {
        None if !name.is_empty() => {
            Err(Problem::unknown_name(name, &COLUMNS.map(|(column, _)| column.path)).at("columns"))
        }
        column => Ok((heading.to_owned(), column)),
    }
}

/// An object of names by heading, or `null`.
pub fn read_choices(given: &JsonCursor) -> Result<Vec<Choice>> {
    let read = |(heading, name): (&String, &Value)| match name {
        Value::Null => choice(heading, ""),
        _ => choice(heading, JsonCursor::named(name, &given.path_to(heading)).text()?),
    };
    match given.value {
        Value::Null => Ok(Vec::new()),
        Value::Object(names) => names.iter().map(read).collect(),
        _ => given.refuse(Problem::wrong_type(Expected::Object, &given.quoted())),
    }
}

/// A card's fields, and the start of the path to blame for them.
pub(super) type CardRow = (String, Map<String, Value>);

/// The top of a list of cards, for the reader to say which column is which.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// Every heading, with what it was read as or else a suggestion.
    pub choices: Vec<Choice>,
    pub rows: Vec<Vec<String>>,
    pub cards: usize,
    /// Whether the headings alone leave a column unread.
    pub has_unread: bool,
}

/// Whether a cell holds an amount, or a yes.
fn is_amount(cell: &str) -> bool {
    typed::number(cell).as_i64().map_or_else(|| typed::is_yes(cell), |number| number != 0)
}

pub(super) fn is_something(value: &Value) -> bool {
    !value.is_null() && *value != 0 && *value != false
}

/// What a card of a spec has that no battle reads. A judgement of such a card is of only part of it.
pub fn unread_in(card: &Value) -> Vec<String> {
    let marked = card[UNREAD].as_array().into_iter().flatten().filter_map(Value::as_str);
    let is_effect = |value: &Value| (value.is_number() || value.is_boolean()) && is_something(value);
    let entries = card.as_object().into_iter().flatten();
    let unknown = entries.filter(|(key, value)| columns::named(key).is_none() && is_effect(value));
    marked.chain(unknown.map(|(key, _)| key.as_str())).map(excerpt).collect()
}

impl Sheet {
    fn choose(&mut self, choices: &[Choice]) -> Result<()> {
        let headings: Vec<&str> = self.headings.iter().map(String::as_str).collect();
        for (heading, column) in choices {
            let index = headings.iter().position(|known| known == heading);
            self.columns[index.ok_or_else(|| Problem::unknown_name(heading, &headings).at("columns"))?] = *column;
        }
        Ok(())
    }

    /// A column that some card fills under an earlier heading too.
    fn repeats(&self, index: usize) -> Option<Column> {
        let column = self.columns[index]?;
        (0..index)
            .any(|earlier| self.columns[earlier] == Some(column) && self.share_a_row(earlier, index))
            .then_some(column)
    }

    fn unread(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&index| self.columns[index].is_none() && !self.is_spacer(index))
    }

    pub(super) fn cards(mut self, choices: &[Choice], notices: &mut Vec<Notice>) -> Result<Vec<CardRow>> {
        self.choose(choices)?;
        if self.header_line.is_some() && !describe_cards(&self.columns) {
            return Err(Problem::NoHeader.at(""));
        }
        if let Some((index, column)) = (0..self.columns.len()).find_map(|index| Some((index, self.repeats(index)?))) {
            return Err(Problem::Duplicate { value: column.path.to_owned() }.at(&self.path_of(index)));
        }
        let unasked =
            self.unread().filter(|&index| choices.iter().all(|(heading, _)| *heading != self.headings[index]));
        for index in unasked.take(keys::MOST_LISTED.saturating_sub(notices.len())) {
            let heading = &self.headings[index];
            let path = if self.header_line.is_some() { excerpt(heading) } else { self.path_of(index) };
            notices.push(Notice::UnknownKey {
                path,
                nearest: keys::nearest(heading, &columns::known_headings()).to_owned(),
            });
        }
        // An amount that every card has is a price or a rarity. One that only some have is an effect.
        let unread: Vec<(usize, bool)> =
            self.unread().map(|index| (index, !self.cells(index).all(is_amount))).collect();
        self.rows.iter().map(|row| Ok((row.place.clone(), self.card(&row.place, &row.cells, &unread)?))).collect()
    }

    fn card(&self, place: &str, cells: &[Option<String>], unread: &[(usize, bool)]) -> Result<Map<String, Value>> {
        let (mut card, mut has_effect) = (Map::new(), false);
        for ((heading, column), cell) in self.headings.iter().zip(&self.columns).zip(cells) {
            let (Some(column), Some(cell)) = (*column, cell) else { continue };
            if let Some(value) = columns::read_cell(column, &format!("{place}{}", excerpt(heading)), cell)? {
                has_effect |= column.default.is_some() && is_something(&value);
                card.insert(column.path.to_owned(), value);
            }
        }
        let matters = |&&(index, is_effect): &&(usize, bool)| match cells[index].as_deref().unwrap_or_default() {
            cell if is_amount(cell) => is_effect || !has_effect,
            // A card that does nothing that was read must do what its text says.
            cell => !has_effect && card.contains_key(COST.path) && cell.chars().any(char::is_alphabetic),
        };
        let missed: Vec<String> =
            unread.iter().filter(matters).take(3).map(|&(index, _)| excerpt(&self.headings[index])).collect();
        if !missed.is_empty() {
            card.insert(UNREAD.to_owned(), missed.into());
        }
        Ok(card)
    }

    /// Gives a column to a heading that has none, unless it is taken or the cells do not suit it.
    fn suggest(&mut self, index: usize, column: Column) {
        let suits = self.cells(index).all(|cell| columns::read_cell(column, "", cell).is_ok());
        if self.columns[index].is_none() && !self.columns.contains(&Some(column)) && suits {
            self.columns[index] = Some(column);
        }
    }

    pub(super) fn preview(mut self) -> Preview {
        let (width, has_unread) = (self.columns.len(), self.unread().next().is_some());
        for index in 0..width {
            // Of two headings for one column, the column's own name keeps it.
            if let Some(column) = self.repeats(index) {
                let is_own = self.headings[index].eq_ignore_ascii_case(column.path);
                let earlier = self.columns.iter().position(|known| *known == Some(column));
                self.columns[earlier.filter(|_| is_own).unwrap_or(index)] = None;
            }
        }
        for index in 0..width {
            if let Some(column) = columns::mentioned(&self.headings[index]) {
                self.suggest(index, column);
            }
        }
        let wordy = self.unread().find(|&index| self.cells(index).all(|cell| cell.chars().any(char::is_alphabetic)));
        if let Some(index) =
            wordy.filter(|_| !self.columns.iter().flatten().any(|column| is_text(column) && **column != ID))
        {
            self.suggest(index, NAME);
        }
        let shown: Vec<usize> = (0..width).filter(|&index| !self.is_spacer(index)).collect();
        let cells = |cells: &[Option<String>]| {
            shown.iter().map(|&at| excerpt(cells[at].as_deref().unwrap_or_default())).collect()
        };
        Preview {
            choices: shown.iter().map(|&index| (self.headings[index].clone(), self.columns[index])).collect(),
            rows: self.rows.iter().take(PREVIEW_ROWS).map(|row| cells(&row.cells)).collect(),
            cards: self.rows.len(),
            has_unread,
        }
    }
}

/// Each row with its line, as an object of the columns that the table has. A refusal's path is `line:heading`.
#[deprecated = "use `input::import::import`"]
pub fn read(text: &str, notices: &mut Vec<Notice>) -> Result<Vec<(usize, Map<String, Value>)>> {
    let header = Header::known(text).ok_or_else(|| Problem::NoHeader.at(""))?;
    let rows = Sheet::of_table(text, header, notices)?.cards(&[], notices)?;
    Ok(rows.into_iter().map(|(place, card)| (place.trim_end_matches(':').parse().unwrap_or(0), card)).collect())
}
