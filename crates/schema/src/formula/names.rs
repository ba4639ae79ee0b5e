//! What each name of a formula stands for.

use super::limits;
use super::mistake::{Kind, Slip};
use super::spelling::nearest;
use ashlab_engine::formula::{Phase, Register};

/// `turn` and `winPermille` are observables, and a JavaScript object cannot take `__proto__` as a plain key.
const RESERVED: [&str; 6] = ["and", "or", "not", "turn", "winPermille", "__proto__"];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Turn,
    Knob(usize),
    Stock(usize),
    /// It has no register until its line has been compiled.
    Let(Option<Register>),
}

struct Entry<'a> {
    name: &'a str,
    line: u32,
    meaning: Meaning,
}

pub struct Names<'a>(Vec<Entry<'a>>);

impl<'a> Names<'a> {
    pub fn new() -> Self {
        Names(vec![Entry { name: "turn", line: 0, meaning: Meaning::Turn }])
    }

    pub fn declare(&mut self, name: &'a str, line: u32, meaning: Meaning) -> Result<(), Slip<'a>> {
        if RESERVED.contains(&name) {
            return Err(Kind::ReservedName.at(name));
        }
        if name.chars().count() > limits::NAME {
            return Err(Kind::TooLong { max: limits::NAME }.at(name));
        }
        if let Some(first) = self.find(name) {
            return Err(Kind::Duplicate { first: first.line }.at(name));
        }
        self.0.push(Entry { name, line, meaning });
        Ok(())
    }

    pub fn define_let(&mut self, name: &str, value: Register) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.name == name) {
            entry.meaning = Meaning::Let(Some(value));
        }
    }

    /// What a name means to an expression. A `let` that it gives has its register.
    pub fn read(&self, name: &'a str, phase: Phase) -> Result<Meaning, Slip<'a>> {
        let is_readable = |meaning: Meaning| match phase {
            Phase::Start => matches!(meaning, Meaning::Knob(_)),
            Phase::Turn | Phase::End => meaning != Meaning::Let(None),
        };
        match self.find(name) {
            Some(entry) if is_readable(entry.meaning) => Ok(entry.meaning),
            Some(_) if phase == Phase::Start => Err(Kind::NotAtStart.at(name)),
            Some(entry) => Err(Kind::NotYetKnown { declared: entry.line }.at(name)),
            None => Err(self.unknown(name, is_readable)),
        }
    }

    pub fn stock(&self, name: &'a str) -> Result<usize, Slip<'a>> {
        let is_stock = |meaning| matches!(meaning, Meaning::Stock(_));
        match self.find(name).map(|entry| entry.meaning) {
            Some(Meaning::Stock(stock)) => Ok(stock),
            Some(_) => Err(Kind::NotAStock { nearest: nearest(name, &self.among(is_stock)) }.at(name)),
            None => Err(self.unknown(name, is_stock)),
        }
    }

    fn find(&self, name: &str) -> Option<&Entry<'a>> {
        self.0.iter().find(|entry| entry.name == name)
    }

    fn among(&self, fits: impl Fn(Meaning) -> bool) -> Vec<String> {
        self.0.iter().filter(|entry| fits(entry.meaning)).map(|entry| entry.name.to_owned()).collect()
    }

    fn unknown(&self, name: &'a str, fits: impl Fn(Meaning) -> bool) -> Slip<'a> {
        let allowed = self.among(fits);
        Kind::UnknownName { nearest: nearest(name, &allowed), allowed }.at(name)
    }
}
