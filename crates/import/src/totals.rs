//! Telling a table's rows of sums and averages from its cards. A row is a total if both its label and its numbers fit.

use super::records::RawRow;
use ashlab_input::columns::{self, COPIES, Column, POSITIONS, is_text};
use ashlab_input::typed;

/// Spaces are left out of these labels.
const SUMS: &str =
    "total totals subtotal subtotals 合计 总计 小计 共计 汇总 总和 总数 合計 總計 小計 共計 匯總 總和 總數";
/// These are as likely to be a card's name.
const OTHER_SUMS: &str = "sum totalcards totalcopies totalcount decktotal 求和 总张数 總張數";
const AVERAGES: &str = "average averages avg mean 平均 平均数 平均數 均值";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowKind {
    Card,
    /// A card that is named like a total, such as Total Defense.
    Doubtful,
    Total,
}

#[derive(Clone, Copy, PartialEq)]
enum TotalLabel {
    /// Exactly "Total" or "合计".
    Total,
    /// Sum, Attack Total or 力量总和.
    Sum,
    Mean,
}

fn label(cell: &str) -> Option<TotalLabel> {
    // Most cells of a table are numbers.
    if !cell.chars().any(char::is_alphabetic) {
        return None;
    }
    let label = typed::plain(cell).to_ascii_lowercase();
    let label = label.split('(').next().unwrap_or_default();
    let words: Vec<&str> = label.split([' ', ':', '-', '_', '.']).filter(|word| !word.is_empty()).collect();
    let joined = words.concat();
    // Chinese has no spaces between its words, and may have them inside one.
    let is_at_an_end = |name: &str| match name.is_ascii() {
        true => joined == name || words.first() == Some(&name) || words.last() == Some(&name),
        false => joined.starts_with(name) || joined.ends_with(name),
    };
    if SUMS.split(' ').any(|name| name == joined) {
        Some(TotalLabel::Total)
    } else if AVERAGES.split(' ').any(is_at_an_end) {
        Some(TotalLabel::Mean)
    } else {
        SUMS.split(' ').chain(OTHER_SUMS.split(' ')).any(is_at_an_end).then_some(TotalLabel::Sum)
    }
}

/// A row's whole numbers, one for each column that is compared.
struct Amounts {
    numbers: Vec<Option<i64>>,
    copies: i64,
}

/// The sum of each column, with each card counted some number of times.
#[derive(Clone, Default)]
struct Sums {
    count: i64,
    columns: Vec<i64>,
}

impl Sums {
    fn add(&mut self, numbers: &[Option<i64>], times: i64) {
        self.count = self.count.saturating_add(times);
        self.columns.resize(numbers.len(), 0);
        for (sum, number) in self.columns.iter_mut().zip(numbers) {
            *sum = sum.saturating_add(number.unwrap_or(0).saturating_mul(times));
        }
    }

    fn has_sum(&self, column: usize, number: i64) -> bool {
        self.columns.get(column) == Some(&number)
    }

    /// A mean may be rounded, or cut short.
    fn has_mean(&self, column: usize, number: i64) -> bool {
        let Some(&sum) = self.columns.get(column).filter(|_| self.count > 0) else { return false };
        [sum, sum.saturating_add(self.count / 2)].iter().any(|sum| sum / self.count == number)
    }
}

/// Cards that a total may add up, counting either each card once or each copy.
#[derive(Clone, Default)]
struct CardGroup {
    distinct: Sums,
    copies: Sums,
}

impl CardGroup {
    fn add(&mut self, card: &Amounts) {
        self.distinct.add(&card.numbers, 1);
        self.copies.add(&card.numbers, card.copies);
    }

    fn explains(&self, label: TotalLabel, row: &Amounts) -> bool {
        let both = [&self.distinct, &self.copies];
        let is_sum = |&(column, number): &(usize, i64)| both.iter().any(|sums| sums.has_sum(column, number));
        let is_mean = |&(column, number): &(usize, i64)| both.iter().any(|sums| sums.has_mean(column, number));
        let given: Vec<(usize, i64)> =
            row.numbers.iter().enumerate().filter_map(|(column, number)| Some((column, (*number)?))).collect();
        let amounts = || given.iter().filter(|(_, number)| *number != 0);
        // A row of sums may give one column's average.
        let is_all_explained = given.iter().all(|cell| is_sum(cell) || is_mean(cell));
        // A total that was typed in may be out of date in one column.
        let is_mostly_sums =
            self.distinct.count > 1 && 2 * amounts().filter(|cell| is_sum(cell)).count() > amounts().count();
        match label {
            TotalLabel::Total if is_mostly_sums => true,
            TotalLabel::Total | TotalLabel::Sum => is_all_explained && amounts().any(is_sum),
            TotalLabel::Mean => self.distinct.count > 1 && is_all_explained && amounts().any(is_mean),
        }
    }
}

/// A row as it is read alone, before it is compared with the others.
struct Candidate {
    amounts: Amounts,
    /// In the name's cell, or else in the first.
    label: Option<TotalLabel>,
    label_is_name: bool,
    cannot_be_card: bool,
}

impl Candidate {
    fn read(columns: &[Option<Column>], record: &RawRow) -> Candidate {
        let cell = |index: usize| record.cells.get(index).map_or("", String::as_str);
        let known = || columns.iter().enumerate().filter_map(|(index, column)| Some(((*column)?, cell(index))));
        let amounts = || known().filter(|(column, _)| !is_text(column) && **column != POSITIONS);
        let whole = |cell: &str| typed::number(cell).as_i64();
        let numbers = match amounts().next() {
            Some(_) => amounts().map(|(_, cell)| whole(cell)).collect(),
            None => (0..columns.len()).map(|index| whole(cell(index))).collect(),
        };
        let copies = amounts().find(|(column, _)| **column == COPIES).and_then(|(_, cell)| whole(cell));
        let names = || known().filter(|(column, cell)| is_text(column) && !cell.is_empty()).map(|(_, cell)| cell);
        let own_label = names().find_map(label);
        let other_label = match names().next() {
            Some(_) => record.filled().next().and_then(label),
            None => record.filled().find_map(label),
        };
        let is_unreadable = |(column, cell): (Column, &str)| {
            columns::read_cell(column, "", cell).is_err() && !columns::is_variable(column, cell)
        };
        // A card that happens to be called Total has its positions in a download, and a row of sums has none.
        let is_dealt = known().any(|(column, cell)| *column == POSITIONS && !cell.is_empty());
        Candidate {
            amounts: Amounts { numbers, copies: copies.unwrap_or(1) },
            label: own_label.or(other_label).filter(|_| !is_dealt),
            label_is_name: own_label.is_some(),
            cannot_be_card: names().all(|name| whole(name).is_some())
                || own_label.is_some() && amounts().any(is_unreadable),
        }
    }
}

/// A total adds up the cards above it or below it: all of them, or those as far as the next total.
pub(crate) fn classify(columns: &[Option<Column>], records: &[RawRow]) -> Vec<RowKind> {
    let rows: Vec<Candidate> = records.iter().map(|record| Candidate::read(columns, record)).collect();
    let mut kinds = vec![RowKind::Card; rows.len()];
    for is_downward in [true, false] {
        let mut all = CardGroup::default();
        let mut since_last = CardGroup::default();
        for step in 0..rows.len() {
            let index = if is_downward { step } else { rows.len() - 1 - step };
            let row = &rows[index];
            let kind = &mut kinds[index];
            if let Some(label) = row.label.filter(|_| *kind != RowKind::Total) {
                let mut groups =
                    [&all, &since_last].into_iter().filter(|group| is_downward || group.distinct.count > 1);
                if row.cannot_be_card || groups.any(|group| group.explains(label, &row.amounts)) {
                    *kind = RowKind::Total;
                } else if row.label_is_name {
                    *kind = RowKind::Doubtful;
                }
            }
            if *kind == RowKind::Total {
                since_last = CardGroup::default();
            } else {
                all.add(&row.amounts);
                since_last.add(&row.amounts);
            }
        }
    }
    kinds
}
