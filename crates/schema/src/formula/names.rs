//! What each name of a formula stands for.

use super::limits;
use super::mistake::{Kind, Located};
use super::spelling::nearest;
use ashlab_engine::formula::{List, Register};

/// `turn` and `winPermille` are observables, and a JavaScript object cannot take `__proto__` as a plain key.
const RESERVED: [&str; 6] = ["and", "or", "not", "turn", "winPermille", "__proto__"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning {
    Turn,
    Knob(usize),
    Stock(usize),
    /// It has no register until its line has been compiled.
    Let(Option<Register>),
    /// The same holds for a list.
    List(Option<List>),
}

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    List,
    Start,
    /// In a `let`, a `next` or an end.
    Turn,
}

struct Entry<'a> {
    name: &'a str,
    line: u32,
    meaning: Meaning,
}

pub(crate) struct Names<'a>(Vec<Entry<'a>>);

impl<'a> Names<'a> {
    pub(crate) fn new() -> Self {
        Names(vec![Entry { name: "turn", line: 0, meaning: Meaning::Turn }])
    }

    pub(crate) fn declare(&mut self, name: &'a str, line: u32, meaning: Meaning) -> Result<(), Located<'a>> {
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

    pub(crate) fn define(&mut self, name: &str, meaning: Meaning) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.name == name) {
            entry.meaning = meaning;
        }
    }

    /// The meaning of a name that stands for a value. A `let` that it gives has its register.
    pub(crate) fn read(&self, name: &'a str, place: Place) -> Result<Meaning, Located<'a>> {
        let is_readable = |meaning: Meaning| match place {
            Place::List | Place::Start => matches!(meaning, Meaning::Knob(_)),
            Place::Turn => !matches!(meaning, Meaning::Let(None) | Meaning::List(_)),
        };
        match self.find(name) {
            Some(entry) if is_readable(entry.meaning) => Ok(entry.meaning),
            Some(_) if self.is_list(name) => Err(Kind::NeedsIndex.at(name)),
            Some(_) if place == Place::List => Err(Kind::NotInList.at(name)),
            Some(_) if place == Place::Start => Err(Kind::NotAtStart.at(name)),
            Some(entry) => Err(Kind::NotYetKnown { declared: entry.line }.at(name)),
            None => Err(self.unknown(name, is_readable)),
        }
    }

    pub(crate) fn is_list(&self, name: &str) -> bool {
        self.find(name).is_some_and(|entry| matches!(entry.meaning, Meaning::List(_)))
    }

    pub(crate) fn list(&self, name: &'a str) -> Result<List, Located<'a>> {
        match self.find(name).map(|entry| entry.meaning) {
            Some(Meaning::List(list)) => list.ok_or_else(|| Kind::NotInList.at(name)),
            Some(_) => Err(Kind::NotAList.at(name)),
            None => Err(self.unknown(name, |meaning| matches!(meaning, Meaning::List(_)))),
        }
    }

    pub(crate) fn stock(&self, name: &'a str) -> Result<usize, Located<'a>> {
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

    fn unknown(&self, name: &'a str, fits: impl Fn(Meaning) -> bool) -> Located<'a> {
        let allowed = self.among(fits);
        Kind::UnknownName { nearest: nearest(name, &allowed), allowed }.at(name)
    }
}
