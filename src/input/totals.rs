//! Telling a table's rows of sums and averages from its cards.

use super::columns::{Column, POSITIONS, is_text};
use super::records::Record;
use super::typed;

/// These make a total of any label that they end, as in Attack Total.
const ENDINGS: [&str; 19] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "合计",
    "总计",
    "小计",
    "共计",
    "汇总",
    "总和",
    "总数",
    "均值",
    "合計",
    "總計",
    "小計",
    "共計",
    "匯總",
    "總和",
    "總數",
];
/// These are labels only as they stand. Spaces are left out.
const LABELS: [&str; 15] = [
    "sum",
    "average",
    "averages",
    "avg",
    "mean",
    "totalcards",
    "totalcopies",
    "totalcount",
    "decktotal",
    "平均",
    "平均数",
    "平均數",
    "求和",
    "总张数",
    "總張數",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Card,
    /// Total Defense may be a card, or the sum of some.
    Doubtful,
    Total,
}

fn judge_label(cell: &str) -> Verdict {
    // Most cells of a table are numbers.
    if !cell.chars().any(char::is_alphabetic) {
        return Verdict::Card;
    }
    let label = typed::plain(cell).to_ascii_lowercase();
    let label = label.split('(').next().unwrap_or_default();
    let words: Vec<&str> = label.split([' ', ':', '-', '_', '.']).filter(|word| !word.is_empty()).collect();
    let joined = words.concat();
    // Chinese has no spaces between its words, and may have them inside one.
    let ends = |name: &&str| if name.is_ascii() { words.last() == Some(name) } else { joined.ends_with(name) };
    let starts = |name: &&str| if name.is_ascii() { words.first() == Some(name) } else { joined.starts_with(name) };
    if ENDINGS.iter().any(ends) || LABELS.contains(&joined.as_str()) {
        Verdict::Total
    } else if ENDINGS.iter().chain(&LABELS).any(starts) {
        Verdict::Doubtful
    } else {
        Verdict::Card
    }
}

/// The sum of each column over some cards.
#[derive(Default)]
struct Sums {
    cards: usize,
    columns: Vec<i64>,
}

impl Sums {
    fn add(&mut self, numbers: &[i64]) {
        self.cards += 1;
        self.columns.resize(self.columns.len().max(numbers.len()), 0);
        self.columns.iter_mut().zip(numbers).for_each(|(sum, number)| *sum = sum.saturating_add(*number));
    }

    /// Most of the numbers are enough, since a row of sums may give one column's average.
    fn explain(&self, numbers: &[i64]) -> bool {
        let given = numbers.iter().filter(|&&number| number != 0).count();
        let equal = numbers.iter().zip(&self.columns).filter(|&(number, sum)| *number != 0 && number == sum).count();
        self.cards > 1 && 2 * equal > given
    }
}

/// Judges a table's rows, from the top down.
#[derive(Default)]
pub struct Totals {
    all: Sums,
    since_last: Sums,
}

impl Totals {
    pub fn judge(&mut self, columns: &[Option<Column>], record: &Record) -> Verdict {
        let cells = || columns.iter().zip(&record.cells);
        let filled = || cells().filter(|(_, cell)| !cell.is_empty());
        let number = |(column, cell): (&Option<Column>, &String)| {
            column.filter(|column| !is_text(column)).and_then(|_| typed::number(cell).as_i64()).unwrap_or(0)
        };
        let numbers: Vec<i64> = cells().map(number).collect();
        let names: Vec<&str> =
            filled().filter(|(column, _)| column.is_some_and(is_text)).map(|(_, cell)| cell.as_str()).collect();
        let has = |verdict| names.iter().any(|name| judge_label(name) == verdict);
        let is_named = names.iter().any(|name| !typed::number(name).is_number());
        let says_total = record.filled().any(|cell| judge_label(cell) != Verdict::Card);
        let adds_up = self.all.explain(&numbers) || self.since_last.explain(&numbers);
        // A card that happens to be called Total has its positions in a download, and a row of sums has none.
        let verdict = if !says_total || filled().any(|(column, _)| *column == Some(&POSITIONS)) {
            Verdict::Card
        } else if has(Verdict::Total) || names.is_empty() {
            Verdict::Total
        } else if has(Verdict::Doubtful) {
            if adds_up { Verdict::Total } else { Verdict::Doubtful }
        } else if (adds_up || !is_named) && record.filled().next().map(judge_label) == Some(Verdict::Total) {
            // The label stands first, and the name's cell holds a count or a remark.
            Verdict::Total
        } else {
            Verdict::Card
        };
        if verdict == Verdict::Total {
            self.since_last = Sums::default();
        } else {
            self.all.add(&numbers);
            self.since_last.add(&numbers);
        }
        verdict
    }
}
