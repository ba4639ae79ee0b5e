//! Checks one knob's value by itself. Rules that tie two knobs together belong to the analysis.

use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::{Knob, Shape};
use super::value::KnobValue;
use super::{campaign, card, script, seeds};

impl Knob {
    /// `path` is the name to use in a refusal.
    pub fn check_value(&self, value: &KnobValue, path: &str) -> Result<()> {
        self.check(&JsonCursor::named(&value.to_json(), path))
    }

    pub fn check(&self, place: &JsonCursor) -> Result<()> {
        match self.shape {
            Shape::SeedCount if *place.value == seeds::ALL => Ok(()),
            Shape::Int | Shape::SeedCount => place.int(self.range).map(drop),
            Shape::Ints => place.ints(self.range, self.length).map(drop),
            Shape::Choice => place.choice(self.names).map(drop),
            Shape::Choices => place.distinct(self.length, |item| item.choice(self.names)).map(drop),
            Shape::Actions => script::read(place).map(drop),
            Shape::Seeds => seeds::read(place).map(drop),
            Shape::Flag => place.flag().map(drop),
            Shape::Text => place.text_of(self.length).map(drop),
            Shape::Name => place.text().map(drop),
            Shape::Names => place.items(self.length).map(drop),
            Shape::CardList => card::read_cards(place).map(drop),
            Shape::Shop => campaign::shop::check(place),
            Shape::Formula => super::formula::read_text(place).map(drop),
            Shape::Spans => self.spans(place).map(drop),
            Shape::Strategies => self.hand_indexes(place).map(drop),
        }
    }
}
