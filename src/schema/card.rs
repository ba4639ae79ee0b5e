//! A card, and the list of them in a spec.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::knob::{Knob, NUMBER, Shape};
use super::limits;

/// A card's position in the spec's list, counted from 1.
pub type CardId = u8;
/// What an empty place in the hand holds.
pub const NO_CARD: CardId = 0;

pub const CARDS: Knob = Knob { length: (0, limits::DECK), ..Knob::new("cards", Shape::CardList) };
pub const ID: Knob = Knob { length: (1, limits::NAME), ..Knob::new("id", Shape::Text) };
/// Each card has these, at `cards.<id>.<path>`.
pub static FIELDS: [Knob; 8] = [
    Knob::int("cost", NUMBER).slider(0, 5),
    Knob::int("damage", NUMBER).slider(0, 30).or(0),
    Knob::int("block", NUMBER).slider(0, 20).or(0),
    Knob::int("draw", NUMBER).slider(0, 5).or(0),
    Knob::int("energy", NUMBER).slider(0, 5).or(0),
    Knob::int("vulnerable", NUMBER).slider(0, 5).or(0),
    Knob::flag("exhaust"),
    Knob { length: (0, limits::NAME), ..Knob::new("name", Shape::Text) },
];
/// The first fields can be swept: cost, damage and block.
pub const SWEPT_FIELDS: usize = 3;

/// Aligned so that its size is a power of two, which makes a look-up a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(8))]
pub struct Card {
    pub cost: u32,
    pub damage: u32,
    pub block: u32,
    pub draw: u32,
    pub energy: u32,
    pub vulnerable: u32,
    pub exhaust: bool,
}

#[derive(Debug, PartialEq)]
pub struct Label {
    pub id: String,
    /// Empty if the spec gives none.
    pub name: String,
}

impl Card {
    pub const UNPLAYABLE: Card =
        Card { cost: u32::MAX, damage: 0, block: 0, draw: 0, energy: 0, vulnerable: 0, exhaust: false };

    /// `field` is a position in [`FIELDS`], below [`SWEPT_FIELDS`].
    pub fn number_mut(&mut self, field: u8) -> &mut u32 {
        match field {
            0 => &mut self.cost,
            1 => &mut self.damage,
            _ => &mut self.block,
        }
    }

    /// Whether it changes what later cards of the turn can do.
    pub fn sets_up(&self) -> bool {
        self.draw + self.energy + self.vulnerable > 0
    }

    #[inline(always)]
    pub fn damage_when(&self, vulnerable: u32) -> u32 {
        if vulnerable > 0 { self.damage + self.damage / 2 } else { self.damage }
    }
}

pub fn read_cards(list: &JsonCursor) -> Result<(Vec<Card>, Vec<Label>)> {
    let (mut cards, mut labels) = (Vec::new(), Vec::<Label>::new());
    for item in list.items(CARDS.length)? {
        let id = item.get(ID.path)?;
        let mut label = Label { id: id.text_of(ID.length)?.to_owned(), name: String::new() };
        if labels.iter().any(|known| known.id == label.id) {
            return id.refuse(Problem::Duplicate { value: id.quoted() });
        }
        let mut numbers = [0; 7];
        for (number, knob) in numbers.iter_mut().zip(&FIELDS) {
            *number = knob.read_int(&item)? as u32;
        }
        if let Some(name) = item.find(FIELDS[7].path)? {
            name.text_of(FIELDS[7].length)?.clone_into(&mut label.name);
        }
        let [cost, damage, block, draw, energy, vulnerable, exhaust] = numbers;
        cards.push(Card { cost, damage, block, draw, energy, vulnerable, exhaust: exhaust == 1 });
        labels.push(label);
    }
    Ok((cards, labels))
}

/// The id and the field of `cards.<id>.<field>`. An id may hold dots.
pub fn split_path(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("cards.")?.rsplit_once('.')
}
