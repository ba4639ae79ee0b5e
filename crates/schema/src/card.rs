//! The cards of a spec.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::knob::{Knob, NUMBER, Shape};
use super::limits;
use ashlab_engine::battle::{Card, CardNumber, Label};

pub const CARDS: Knob = Knob { length: (0, limits::DECK), ..Knob::new("cards", Shape::CardList) };
pub const ID: Knob = Knob { length: (1, limits::NAME), ..Knob::new("id", Shape::Text) };
pub const NAME: Knob = Knob { length: (0, limits::NAME), ..Knob::new("name", Shape::Text) };
pub const COST: Knob = knob(CardNumber::Cost);
pub const DAMAGE: Knob = knob(CardNumber::Damage);
pub const BLOCK: Knob = knob(CardNumber::Block);
pub const DRAW: Knob = knob(CardNumber::Draw);
pub const ENERGY: Knob = knob(CardNumber::Energy);
pub const VULNERABLE: Knob = knob(CardNumber::Vulnerable);
pub const EXHAUST: Knob = Knob::flag("exhaust");
/// Each card has these, at `cards.<id>.<path>`.
pub static FIELDS: [Knob; 8] = [COST, DAMAGE, BLOCK, DRAW, ENERGY, VULNERABLE, EXHAUST, NAME];

pub(crate) const fn knob(number: CardNumber) -> Knob {
    let knob = Knob::int(number.name(), NUMBER);
    match number {
        CardNumber::Cost => knob.slider(0, 5),
        CardNumber::Damage => knob.slider(0, 30).or(0),
        CardNumber::Block => knob.slider(0, 20).or(0),
        CardNumber::Draw | CardNumber::Energy | CardNumber::Vulnerable => knob.slider(0, 5).or(0),
    }
}

pub fn read_cards(list: &JsonCursor) -> Result<Vec<(Label, Card)>> {
    let mut cards = Vec::<(Label, Card)>::new();
    for item in list.items(CARDS.length)? {
        let id = item.get(ID.path)?;
        let mut label = Label { id: id.text_of(ID.length)?.to_owned(), name: String::new() };
        if cards.iter().any(|(known, _)| known.id == label.id) {
            return id.refuse(Problem::Duplicate { value: id.quoted() });
        }
        let mut card = Card::default();
        for number in CardNumber::ALL {
            card[number] = knob(number).read_int(&item)? as u32;
        }
        card.exhaust = EXHAUST.read_flag(&item)?;
        if let Some(name) = item.find(NAME.path)? {
            name.text_of(NAME.length)?.clone_into(&mut label.name);
        }
        cards.push((label, card));
    }
    Ok(cards)
}

/// The id and the field of `cards.<id>.<field>`. An id may hold dots.
pub fn split_path(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("cards.")?.rsplit_once('.')
}
