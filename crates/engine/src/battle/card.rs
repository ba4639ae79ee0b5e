//! A kind of card.

use super::damage::card_damage;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A card's position in the game's list, counted from 1.
pub type CardId = u8;

/// The numbers of one kind of card.
///
/// Code that depends on which rules exist (fast paths, the solver, look-aheads) destructures this without `..`, so a
/// new field is a compile error in each such place. The same goes for [`super::Game`] and [`super::Standing`].
///
/// The alignment makes its size a power of two, so indexing is a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// The id and display name that the spec gives a card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    /// Empty if the spec gives none.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CardNumber {
    Cost,
    Damage,
    Block,
    Draw,
    Energy,
    Vulnerable,
}

impl CardNumber {
    pub const ALL: [CardNumber; 6] =
        [Self::Cost, Self::Damage, Self::Block, Self::Draw, Self::Energy, Self::Vulnerable];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Cost => "cost",
            Self::Damage => "damage",
            Self::Block => "block",
            Self::Draw => "draw",
            Self::Energy => "energy",
            Self::Vulnerable => "vulnerable",
        }
    }

    /// Whether the book's own cards have it. The others are optional rules.
    pub fn is_basic(self) -> bool {
        matches!(self, Self::Cost | Self::Damage | Self::Block)
    }
}

impl Card {
    /// Whether it is a *set-up*: a card that changes what later cards of the turn can do.
    pub(crate) fn sets_up(&self) -> bool {
        let Card { cost: _, damage: _, block: _, draw, energy, vulnerable, exhaust: _ } = self;
        draw + energy + vulnerable > 0
    }

    /// Its damage against an enemy with this many turns of vulnerable left.
    pub fn damage_when(&self, vulnerable: u32) -> u32 {
        card_damage(self.damage, vulnerable)
    }
}

impl Index<CardNumber> for Card {
    type Output = u32;

    fn index(&self, number: CardNumber) -> &u32 {
        match number {
            CardNumber::Cost => &self.cost,
            CardNumber::Damage => &self.damage,
            CardNumber::Block => &self.block,
            CardNumber::Draw => &self.draw,
            CardNumber::Energy => &self.energy,
            CardNumber::Vulnerable => &self.vulnerable,
        }
    }
}

impl IndexMut<CardNumber> for Card {
    fn index_mut(&mut self, number: CardNumber) -> &mut u32 {
        match number {
            CardNumber::Cost => &mut self.cost,
            CardNumber::Damage => &mut self.damage,
            CardNumber::Block => &mut self.block,
            CardNumber::Draw => &mut self.draw,
            CardNumber::Energy => &mut self.energy,
            CardNumber::Vulnerable => &mut self.vulnerable,
        }
    }
}
