//! The cards of a sheet, once its columns are identified.

use super::sheet::{Row, Sheet};
use ashlab_input::columns::{self, COLUMNS, COST, Column, ENERGY, EXHAUST, NAME, POSITIONS, is_text};
use ashlab_input::unread::{IGNORED, UNREAD, is_something, lists_effects};
use ashlab_input::{keys, typed};
use ashlab_schema::card::ID;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::error::{Expected, excerpt};
use ashlab_schema::{Notice, Problem, Result, json};
use serde_json::{Map, Value};

const PREVIEW_ROWS: usize = 4;
/// Few games have a card that costs this much energy, and fewer have no cheaper one.
const LEAST_PRICE: i64 = 10;

/// The reader's choice for a heading: which column it is, or `None` to leave it out.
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

fn is_chosen(choices: &[Choice], heading: &str) -> bool {
    choices.iter().any(|(chosen, _)| chosen == heading)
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

/// What a column that is not read seems to hold.
#[derive(Clone, Copy)]
enum Unread {
    Effect,
    /// How many times a card acts. Once is what a battle does anyway.
    Repeats,
    /// A price or a rarity.
    Label,
}

impl Sheet {
    fn choose(&mut self, choices: &[Choice]) -> Result<()> {
        let headings: Vec<&str> = self.headings.iter().map(String::as_str).collect();
        for (heading, column) in choices {
            let index = headings.iter().position(|known| known == heading);
            let index = index.ok_or_else(|| Problem::unknown_name(heading, &headings).at("columns"))?;
            self.columns[index] = *column;
            // The reader's choice overrides what another heading was recognised as.
            for other in (0..headings.len()).filter(|&other| !is_chosen(choices, headings[other])) {
                if self.columns[other] == *column && self.share_a_row(index, other) {
                    self.columns[other] = None;
                }
            }
        }
        Ok(())
    }

    /// The earlier heading under which some card fills this column too.
    fn repeats(&self, index: usize) -> Option<(usize, Column)> {
        let column = self.columns[index]?;
        let is_same = |&earlier: &usize| self.columns[earlier] == Some(column) && self.share_a_row(earlier, index);
        Some(((0..index).find(is_same)?, column))
    }

    fn unread(&self) -> impl Iterator<Item = usize> {
        let holds_nothing = |index| self.is_spacer(index) || self.is_row_numbers(index);
        (0..self.columns.len()).filter(move |&index| self.columns[index].is_none() && !holds_nothing(index))
    }

    fn kind_of_unread(&self, index: usize) -> Unread {
        match &self.headings[index] {
            heading if columns::names_repeats(heading) => Unread::Repeats,
            heading if columns::names_label(heading) => Unread::Label,
            // An amount that every card has is a price or a rarity. One that only some have is an effect.
            heading if !columns::names_effect(heading) && self.cells(index).all(is_amount) => Unread::Label,
            _ => Unread::Effect,
        }
    }

    fn bare_energy(&self) -> Option<usize> {
        self.position(ENERGY).filter(|&index| columns::is_bare_energy(&self.headings[index]))
    }

    /// A column that is read as the cost, and may be money: it is headed `Cost (gold)`, or is all large beside `Energy`.
    fn price(&self) -> Option<usize> {
        let is_large = |cell: &str| typed::number(cell).as_i64().is_some_and(|amount| amount >= LEAST_PRICE);
        let is_price = |index: usize| {
            columns::names_money(&self.headings[index])
                || self.bare_energy().is_some() && self.cells(index).all(is_large)
        };
        (0..self.columns.len()).find(|&index| self.columns[index] == Some(COST) && is_price(index))
    }

    /// A column that is read as energy gained, where no other is surely the cost.
    fn doubtful_energy(&self) -> Option<usize> {
        let lacks_cost = self.position(COST).is_none() || self.price().is_some();
        self.bare_energy().filter(|_| lacks_cost)
    }

    /// Alone, an x marks the cards that have something. Beside a tick, it marks those that have not.
    fn cross_out(&mut self) {
        for index in 0..self.columns.len() {
            if self.columns[index].is_none_or(|column| column == EXHAUST) && self.cells(index).any(typed::is_tick) {
                let cells = self.rows.iter_mut().filter_map(|row| row.cells[index].as_mut());
                cells.filter(|cell| typed::is_among(cell, &["x"])).for_each(|cell| *cell = typed::CROSSES[0].into());
            }
        }
    }

    /// Refuses a heading that may be another column than it was taken for, until the reader has said which it is.
    pub(super) fn check_answered(&self, choices: &[Choice]) -> Result<()> {
        let mut sheet = self.clone();
        sheet.choose(choices)?;
        let suggested = sheet.clone().with_suggestions().columns;
        let cost_doubts = [sheet.doubtful_energy(), sheet.price()].into_iter().flatten().map(|index| (index, COST));
        let unread = sheet.unread().filter_map(|index| Some((index, suggested[index]?)));
        let mut doubts = cost_doubts.chain(unread.filter(|(_, column)| !is_text(column) && **column != POSITIONS));
        match doubts.find(|&(index, _)| !is_chosen(choices, &sheet.headings[index])) {
            Some((index, column)) => {
                let heading = excerpt(&sheet.headings[index]);
                Err(Problem::DoubtfulColumn { heading, nearest: column.path }.at(&sheet.path_of(index)))
            }
            None => Ok(()),
        }
    }

    fn check_names(&self) -> Result<()> {
        if self.header_line.is_none() || self.columns.iter().flatten().any(|column| is_text(column)) {
            return Ok(());
        }
        let written = self.headings.iter().enumerate().filter(|&(index, _)| !self.is_unheaded(index));
        let headings: Vec<String> = written.map(|(_, heading)| excerpt(heading)).take(keys::MAX_LISTED).collect();
        if headings.is_empty() {
            return Err(Problem::NoHeader.at(""));
        }
        Err(Problem::NoNames { headings }.at(""))
    }

    /// Why a row is left out: it has an amount that is decided during play, such as a cost of X.
    fn left_out(&self, row: &Row) -> Option<Notice> {
        let cells = || self.columns.iter().zip(&row.cells).filter_map(|(column, cell)| column.zip(cell.as_deref()));
        let (column, value) = cells().find(|&(column, cell)| columns::is_variable(column, cell))?;
        let named = |wanted: Column| cells().find(|&(column, cell)| column == wanted && !cell.is_empty());
        let (_, card) = named(NAME).or_else(|| named(&ID))?;
        Some(Notice::CardLeftOut { card: excerpt(card), field: column.path, value: excerpt(value) })
    }

    pub(super) fn cards(mut self, choices: &[Choice], notices: &mut Vec<Notice>) -> Result<Vec<CardRow>> {
        self.choose(choices)?;
        self.cross_out();
        self.check_names()?;
        let heading = |index: usize| excerpt(&self.headings[index]);
        for index in 0..self.columns.len() {
            if let Some((earlier, column)) = self.repeats(index) {
                let value = column.path.to_owned();
                let headings = [earlier, index].map(heading);
                return Err(Problem::DuplicateColumn { value, headings }.at(&self.path_of(index)));
            }
        }
        let is_unasked = |&index: &usize| !is_chosen(choices, &self.headings[index]);
        for index in self.unread().filter(is_unasked).take(keys::MAX_LISTED.saturating_sub(notices.len())) {
            let heading = &self.headings[index];
            let path = if self.header_line.is_some() { excerpt(heading) } else { self.path_of(index) };
            notices.push(Notice::UnknownKey {
                path,
                nearest: keys::nearest(heading, &columns::known_headings()).to_owned(),
            });
        }
        let unread: Vec<(usize, Unread)> = self.unread().map(|index| (index, self.kind_of_unread(index))).collect();
        let has_playable_card = self.rows.iter().any(|row| self.left_out(row).is_none());
        let mut cards = Vec::new();
        for row in &self.rows {
            match self.left_out(row).filter(|_| has_playable_card) {
                Some(notice) => notices.push(notice),
                None => cards.push((row.place.clone(), self.card(row, &unread, choices)?)),
            }
        }
        Ok(cards)
    }

    fn card(&self, row: &Row, unread: &[(usize, Unread)], choices: &[Choice]) -> Result<Map<String, Value>> {
        let Row { place, cells } = row;
        let mut card = Map::new();
        let mut has_effect = false;
        for ((heading, column), cell) in self.headings.iter().zip(&self.columns).zip(cells) {
            let (Some(column), Some(cell)) = (*column, cell) else { continue };
            if let Some(value) = columns::read_cell(column, &format!("{place}{}", excerpt(heading)), cell)? {
                has_effect |= column.default.is_some() && is_something(&value);
                card.insert(column.path.to_owned(), value);
            }
        }
        let matters = |&&(index, kind): &&(usize, Unread)| match cells[index].as_deref().unwrap_or_default() {
            cell if is_amount(cell) => match kind {
                Unread::Effect => true,
                Unread::Repeats => typed::number(cell) != 1,
                Unread::Label => !has_effect,
            },
            cell if cell.starts_with('[')
                && json::parse(cell, "").is_ok_and(|list| lists_effects(&self.headings[index], &list)) =>
            {
                true
            }
            // If no effect was read from its columns, the card's effect must be in its description.
            cell => !has_effect && card.contains_key(COST.path) && cell.chars().any(char::is_alphabetic),
        };
        let missed = unread.iter().filter(matters).map(|&(index, _)| &self.headings[index]);
        let (ignored, unanswered): (Vec<_>, Vec<_>) = missed.partition(|heading| is_chosen(choices, heading));
        for (key, headings) in [(UNREAD, unanswered), (IGNORED, ignored)] {
            if !headings.is_empty() {
                card.insert(key.to_owned(), headings.into_iter().take(3).map(|heading| excerpt(heading)).collect());
            }
        }
        Ok(card)
    }

    /// Gives a column to a heading that has none, unless it is taken or the cells do not suit it.
    fn suggest(&mut self, index: usize, column: Column) {
        let suits = |cell| columns::read_cell(column, "", cell).is_ok() || columns::is_variable(column, cell);
        let filled: Vec<&str> = self.cells(index).filter(|cell| !cell.is_empty()).collect();
        let is_suited = !filled.is_empty() && filled.into_iter().all(suits);
        if self.columns[index].is_none() && !self.columns.contains(&Some(column)) && is_suited {
            self.columns[index] = Some(column);
        }
    }

    /// The sheet with each column read as it most likely is.
    fn with_suggestions(mut self) -> Sheet {
        let width = self.columns.len();
        let price = self.price();
        let energy = self.doubtful_energy();
        let costs = self.columns.iter().filter(|column| **column == Some(COST)).count();
        if let Some(price) = price.filter(|_| energy.is_some() || costs > 1) {
            self.columns[price] = None;
        }
        for index in 0..width {
            // If two headings match one column, the one that is the column's exact name wins.
            if let Some((earlier, column)) = self.repeats(index) {
                let is_own = self.headings[index].eq_ignore_ascii_case(column.path);
                self.columns[if is_own { earlier } else { index }] = None;
            }
        }
        for index in (0..width).filter(|&index| Some(index) != price) {
            if let Some(column) = columns::mentioned(&self.headings[index]) {
                self.suggest(index, column);
            }
        }
        if let Some(energy) = energy.filter(|_| self.position(COST).is_none()) {
            self.columns[energy] = Some(COST);
        }
        let wordy = self.unread().find(|&index| self.cells(index).all(|cell| cell.chars().any(char::is_alphabetic)));
        if let Some(index) =
            wordy.filter(|_| !self.columns.iter().flatten().any(|column| is_text(column) && **column != ID))
        {
            self.suggest(index, NAME);
        }
        self
    }

    pub(super) fn preview(mut self) -> Preview {
        let has_unread = self.unread().next().is_some();
        self = self.with_suggestions();
        let shown: Vec<usize> = (0..self.columns.len()).filter(|&index| !self.is_spacer(index)).collect();
        let cells = |cells: &[Option<String>]| {
            shown.iter().map(|&at| excerpt(cells[at].as_deref().unwrap_or_default())).collect()
        };
        Preview {
            choices: shown.iter().map(|&index| (self.headings[index].clone(), self.columns[index])).collect(),
            rows: self.rows.iter().take(PREVIEW_ROWS).map(|row| cells(&row.cells)).collect(),
            cards: self.rows.iter().filter(|row| self.left_out(row).is_none()).count(),
            has_unread,
        }
    }
}
