//! Every answer that an engine has given for one spec, so that no run is asked for twice.

use super::Setting;
use crate::battle::Ending;
use crate::chance::Seed;
use crate::limits;
use rustc_hash::FxHashMap;
use std::fmt;

/// Stands for an integer that an answer lacks.
const ABSENT: i64 = i64::MIN;

/// What an engine returned for one run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunResult {
    pub ending: Ending,
    /// In the order of their names. Each lies within ±[`limits::OBSERVED`].
    pub integers: Vec<(String, i64)>,
    /// For each dial that was watched, whether the engine read it.
    pub reads: Vec<bool>,
}

impl RunResult {
    pub fn won(&self) -> bool {
        self.ending == Ending::Won
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.integers.iter().find(|(known, _)| known == name).map(|&(_, value)| value)
    }
}

impl fmt::Display for RunResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "won={}", self.won())?;
        self.integers.iter().try_for_each(|(name, value)| write!(out, " {name}={value}"))
    }
}

/// A [`RunResult`], stored without its names.
#[derive(PartialEq)]
pub(super) struct Answer {
    pub ending: Ending,
    /// By column, up to the last that it has.
    values: Box<[i64]>,
}

impl Answer {
    pub(crate) fn absent() -> Answer {
        Answer { ending: Ending::Died, values: Box::default() }
    }

    pub(crate) fn value(&self, column: Option<usize>) -> Option<i64> {
        self.values.get(column?).copied().filter(|&value| value != ABSENT)
    }
}

struct Column {
    name: String,
    /// How many answers have it.
    count: u64,
    span: (i64, i64),
}

#[derive(Default)]
pub(super) struct Answers {
    columns: Vec<Column>,
    by_setting: FxHashMap<Setting, FxHashMap<Seed, Answer>>,
    /// How many answers the columns have counted.
    counted: u64,
}

impl Answers {
    pub(crate) fn of(&self, setting: &Setting) -> Option<&FxHashMap<Seed, Answer>> {
        self.by_setting.get(setting)
    }

    pub(crate) fn len(&self) -> usize {
        self.by_setting.values().map(FxHashMap::len).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.by_setting = FxHashMap::default();
    }

    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub(crate) fn span(&self, name: &str) -> Option<(i64, i64)> {
        Some(self.columns[self.column(name)?].span)
    }

    /// The names of the integers that every answer has.
    pub(crate) fn common_columns(&self) -> Vec<String> {
        self.columns.iter().filter(|column| column.count == self.counted).map(|column| column.name.clone()).collect()
    }

    pub(crate) fn spell_out(&self, answer: &Answer) -> RunResult {
        let named = |(at, column): (usize, &Column)| Some((column.name.clone(), answer.value(Some(at))?));
        let mut integers: Vec<_> = self.columns.iter().enumerate().filter_map(named).collect();
        integers.sort();
        RunResult { ending: answer.ending, integers, reads: Vec::new() }
    }

    /// Says whether the answer is new. If it contradicts an earlier one, that is the error.
    pub(crate) fn record(&mut self, setting: &Setting, seed: Seed, result: &RunResult) -> Result<bool, RunResult> {
        let is_watched = !setting.watched.is_empty();
        let values =
            if is_watched { result.reads.iter().map(|&read| read.into()).collect() } else { self.pack(result) };
        let answer = Answer { ending: result.ending, values };
        if let Some(first) = self.of(setting).and_then(|known| known.get(&seed)) {
            return if is_watched || *first == answer { Ok(false) } else { Err(self.spell_out(first)) };
        }
        if let Some(known) = self.by_setting.get_mut(setting) {
            known.insert(seed, answer);
        } else {
            self.by_setting.insert(setting.clone(), FxHashMap::from_iter([(seed, answer)]));
        }
        Ok(true)
    }

    fn pack(&mut self, result: &RunResult) -> Box<[i64]> {
        let mut values = Vec::with_capacity(self.columns.len());
        for &(ref name, value) in &result.integers {
            let at = self.column(name).unwrap_or(self.columns.len());
            if at >= limits::EXTERNAL_INTEGERS {
                continue;
            }
            if at == self.columns.len() {
                self.columns.push(Column { name: name.clone(), count: 0, span: (value, value) });
            }
            let column = &mut self.columns[at];
            column.count += 1;
            column.span = (column.span.0.min(value), column.span.1.max(value));
            values.resize(values.len().max(at + 1), ABSENT);
            values[at] = value;
        }
        self.counted += 1;
        values.into()
    }
}
