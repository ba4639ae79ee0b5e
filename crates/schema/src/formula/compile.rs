//! Compiles a formula's statements. Names are declared first, so only the order of `let`s and of lists matters.

use super::limits;
use super::mistake::{Counted, Kind, Located};
use super::names::{Meaning, Names, Place};
use super::source::Source;
use super::tree::{Expression, Line, Statement};
use super::values::{Scope, number};
use crate::knob::ANY_INTEGER;
use ashlab_engine::formula::{Builder, Phase, Program, Register};

struct Compiler<'a> {
    source: &'a Source,
    builder: Builder,
    names: Names<'a>,
}

pub(crate) fn compile<'a>(source: &'a Source, lines: &[Line<'a>]) -> Result<Program, Located<'a>> {
    check_counts(lines)?;
    check_repeats(source, lines)?;
    let turns = lines.iter().find_map(|line| match line.statement {
        Statement::Turns { count, .. } => Some(number(count, (0, limits::TURNS))),
        _ => None,
    });
    let turns = turns.transpose()?;

    let mut compiler = Compiler { source, builder: Builder::new(turns.unwrap_or(0) as u32), names: Names::new() };
    lines.iter().try_for_each(|line| compiler.declare(line))?;
    let mut in_order: Vec<&Line> = lines.iter().collect();
    in_order.sort_by_key(|line| match line.statement {
        Statement::List { .. } => -1,
        Statement::Next { .. } => 1,
        Statement::Win { .. } => 2,
        Statement::Lose { .. } => 3,
        _ => 0,
    });
    in_order.into_iter().try_for_each(|line| compiler.define(line))?;

    let program = compiler.builder.finish();
    let top = &source.plain()[..0];
    match turns {
        None => Err(Kind::NoTurns.at(top)),
        Some(_) if program.stocks().is_empty() => Err(Kind::NoStock.at(top)),
        Some(_) => Ok(program),
    }
}

fn check_counts<'a>(lines: &[Line<'a>]) -> Result<(), Located<'a>> {
    let counted = [
        ("knob", Counted::Knobs, limits::KNOBS),
        ("stock", Counted::Stocks, limits::STOCKS),
        ("let", Counted::Lets, limits::LETS),
        ("list", Counted::Lists, limits::LISTS),
    ];
    counted.into_iter().try_for_each(|(keyword, of, max)| {
        let surplus = lines.iter().filter(|line| line.keyword == keyword).nth(max);
        surplus.map_or(Ok(()), |line| Err(Kind::TooMany { of, max }.at(line.keyword)))
    })
}

/// A formula has one length, one win, one loss, and one `next` for a stock.
fn check_repeats<'a>(source: &Source, lines: &[Line<'a>]) -> Result<(), Located<'a>> {
    let mut said = std::collections::BTreeMap::new();
    for line in lines {
        let subject = match line.statement {
            Statement::Turns { .. } | Statement::Win { .. } | Statement::Lose { .. } => line.keyword,
            Statement::Next { name, .. } => name,
            _ => continue,
        };
        if let Some(first) = said.insert((line.keyword, subject), subject) {
            return Err(Kind::Duplicate { first: source.line_of(first) }.at(subject));
        }
    }
    Ok(())
}

impl<'a> Compiler<'a> {
    fn declare(&mut self, line: &Line<'a>) -> Result<(), Located<'a>> {
        let (name, meaning) = match line.statement {
            Statement::Knob { name, default, low, high, label } => {
                let from = number(low, ANY_INTEGER)?;
                let to = number(high, ANY_INTEGER)?;
                if from > to {
                    return Err(Kind::ReversedRange { from, to }.at(low));
                }
                let default = number(default, (from, to))?;
                let label = self.label(label)?;
                (name, Meaning::Knob(self.builder.declare_knob(name.to_owned(), label, default, (from, to))))
            }
            Statement::Stock { name, label, .. } => {
                let label = self.label(label)?;
                (name, Meaning::Stock(self.builder.declare_stock(name.to_owned(), label)))
            }
            Statement::Let { name, .. } => (name, Meaning::Let(None)),
            Statement::List { name, .. } => (name, Meaning::List(None)),
            _ => return Ok(()),
        };
        self.names.declare(name, self.source.line_of(name), meaning)
    }

    /// A label keeps its own punctuation. An empty one is none.
    fn label(&self, label: Option<&'a str>) -> Result<Option<String>, Located<'a>> {
        match label.map(str::trim) {
            None | Some("") => Ok(None),
            Some(long) if long.chars().count() > limits::LABEL => Err(Kind::TooLong { max: limits::LABEL }.at(long)),
            Some(label) => Ok(Some(self.source.as_typed(label))),
        }
    }

    fn define(&mut self, line: &Line<'a>) -> Result<(), Located<'a>> {
        match &line.statement {
            Statement::Knob { .. } => {}
            Statement::Turns { label, .. } => self.builder.set_turn_label(self.label(*label)?),
            Statement::List { name, entries } => {
                if let Some(surplus) = entries.get(limits::ENTRIES) {
                    return Err(Kind::TooMany { of: Counted::Entries, max: limits::ENTRIES }.at(surplus.first_token()));
                }
                self.builder.begin(Phase::Start, self.source.line_of(line.keyword));
                let scope = Scope { source: self.source, names: &self.names, line, place: Place::List };
                let entries =
                    entries.iter().map(|entry| scope.value(&mut self.builder, entry)).collect::<Result<_, _>>()?;
                self.names.define(name, Meaning::List(Some(self.builder.list(entries))));
            }
            Statement::Stock { name, start, .. } => {
                let stock = self.names.stock(name)?;
                let start = self.value(line, Phase::Start, start)?;
                self.builder.set_start(stock, start);
            }
            Statement::Let { name, value } => {
                let value = self.value(line, Phase::Turn, value)?;
                self.names.define(name, Meaning::Let(Some(self.builder.keep(value))));
            }
            Statement::Next { name, value } => {
                let stock = self.names.stock(name)?;
                let value = self.value(line, Phase::Turn, value)?;
                self.builder.set_next(stock, value);
            }
            Statement::Win { test } => {
                let test = self.value(line, Phase::End, test)?;
                self.builder.set_win(test);
            }
            Statement::Lose { test } => {
                self.builder.begin(Phase::End, self.source.line_of(line.keyword));
                let scope = Scope { source: self.source, names: &self.names, line, place: Place::Turn };
                self.builder.set_lose(|builder| scope.value(builder, test))?;
            }
        }
        if self.builder.program().operations() > limits::OPERATIONS {
            return Err(Kind::TooMany { of: Counted::Operations, max: limits::OPERATIONS }.at(line.keyword));
        }
        Ok(())
    }

    fn value(&mut self, line: &Line<'a>, phase: Phase, expression: &Expression<'a>) -> Result<Register, Located<'a>> {
        self.builder.begin(phase, self.source.line_of(line.keyword));
        let place = if phase == Phase::Start { Place::Start } else { Place::Turn };
        Scope { source: self.source, names: &self.names, line, place }.value(&mut self.builder, expression)
    }
}
