//! The rules' view of a game, and the fast path for games that use no optional rule.

use super::card::{Card, CardId};
use super::game::{Enemy, Game};
use super::params::{Param, Params};

/// What the rules read from a game. An implementation that returns constants lets the compiler remove a rule.
pub trait Rules {
    fn params(&self) -> &Params;
    fn card(&self, id: CardId) -> Card;
    fn attack(&self, turn: u32) -> u32;
    fn discards_hand(&self) -> bool;
    /// Whether any card can draw, add energy or make the enemy vulnerable.
    fn has_set_ups(&self) -> bool;
}

impl Rules for Game {
    fn params(&self) -> &Params {
        &self.params
    }

    fn card(&self, id: CardId) -> Card {
        *Game::card(self, id)
    }

    fn attack(&self, turn: u32) -> u32 {
        Game::attack(self, turn)
    }

    fn discards_hand(&self) -> bool {
        self.discard_hand
    }

    fn has_set_ups(&self) -> bool {
        true
    }
}

/// A small game that uses no optional rule. Packed piles require one.
#[derive(Clone, Debug)]
pub struct PlainGame {
    params: Params,
    /// Cost, damage and block, by id.
    cards: [[u32; 4]; Self::CAPACITY + 1],
    /// Four bits to a card, the last in the lowest.
    pub(super) deck: u64,
}

impl PlainGame {
    /// The most cards, and the most kinds, that fit in 64 bits with one slot left empty.
    pub(crate) const CAPACITY: usize = 15;

    /// These patterns name every field, so a new rule does not compile until it is considered here.
    #[inline]
    pub fn new(game: &Game) -> Option<PlainGame> {
        let Game { params, order, discard_hand: false, enemy: Enemy { pattern, growth: 0 }, cards, labels: _ } = game
        else {
            return None;
        };
        if !pattern.is_empty() || cards.len().max(order.len()) > Self::CAPACITY {
            return None;
        }
        let mut plain = PlainGame { params: *params, cards: Default::default(), deck: 0 };
        plain.deck = order.iter().fold(0, |deck, &id| deck << 4 | u64::from(id));
        for (id, card) in (1..).zip(cards) {
            if let &Card { cost, damage, block, draw: 0, energy: 0, vulnerable: 0, exhaust: false } = card {
                plain.cards[usize::from(id)] = [cost, damage, block, 0];
            } else if order.contains(&id) {
                return None;
            }
        }
        Some(plain)
    }
}

impl Rules for PlainGame {
    fn params(&self) -> &Params {
        &self.params
    }

    fn card(&self, id: CardId) -> Card {
        let [cost, damage, block, _] = self.cards[usize::from(id) & Self::CAPACITY];
        Card { cost, damage, block, draw: 0, energy: 0, vulnerable: 0, exhaust: false }
    }

    fn attack(&self, _turn: u32) -> u32 {
        self.params[Param::EnemyAttack]
    }

    fn discards_hand(&self) -> bool {
        false
    }

    fn has_set_ups(&self) -> bool {
        false
    }
}
