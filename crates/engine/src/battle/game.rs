//! A game: everything that a battle depends on except its seed and its player.

use super::card::{Card, CardId, Label};
use super::params::{Param, Params};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// How the enemy's attack changes from turn to turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enemy {
    /// Each turn's share of `enemyAttack`, in per mille. It repeats; an empty one is a steady attack.
    pub pattern: Arc<[u32]>,
    /// Added to the attack with every turn.
    pub growth: u32,
}

impl Enemy {
    /// The attack on a turn, counted from 1, where `enemyAttack` is `base`.
    pub(crate) fn attack(&self, base: u32, turn: u32) -> u32 {
        let shaped = match (turn as usize - 1).checked_rem(self.pattern.len()) {
            Some(at) => (u64::from(base) * u64::from(self.pattern[at]) / 1000) as u32,
            None => base,
        };
        shaped + self.growth * (turn - 1)
    }

    /// Whether the attack is `enemyAttack` on every turn.
    pub(crate) fn is_steady(&self) -> bool {
        let Enemy { pattern, growth } = self;
        pattern.is_empty() && *growth == 0
    }
}

/// Its numbers and sizes lie within [`crate::limits`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub params: Params,
    /// The deck before its first shuffle.
    pub order: Vec<CardId>,
    pub discard_hand: bool,
    pub enemy: Enemy,
    pub(crate) cards: Vec<Card>,
    pub(crate) labels: Arc<[Label]>,
}

impl Game {
    /// A game with an empty deck and no optional rule. The first card gets id 1.
    pub fn new(params: Params, cards: Vec<(Label, Card)>) -> Game {
        let (labels, cards): (Vec<Label>, _) = cards.into_iter().unzip();
        Game { params, order: Vec::new(), discard_hand: false, enemy: Enemy::default(), cards, labels: labels.into() }
    }

    pub(crate) fn kinds(&self) -> usize {
        self.cards.len()
    }

    pub fn card_ids(&self) -> Range<CardId> {
        1..self.kinds() as CardId + 1
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id) - 1]
    }

    pub fn card_mut(&mut self, id: CardId) -> &mut Card {
        &mut self.cards[usize::from(id) - 1]
    }

    pub fn label(&self, id: CardId) -> &Label {
        &self.labels[usize::from(id) - 1]
    }

    /// The card that its author gave this id.
    pub fn find_card(&self, id: &str) -> Option<CardId> {
        self.card_ids().find(|&card| self.label(card).id == id)
    }

    pub fn copies(&self, id: CardId) -> usize {
        self.order.iter().filter(|&&held| held == id).count()
    }

    /// The number of ways to split the deck into three piles, which estimates the size of a solve.
    pub fn splits(&self) -> u64 {
        let splits = self.card_ids().map(|id| self.copies(id) as u64).map(|copies| (copies + 1) * (copies + 2) / 2);
        splits.fold(1, u64::saturating_mul)
    }

    /// The deck's cards, with one entry per copy.
    pub(crate) fn deck(&self) -> impl Iterator<Item = &Card> {
        self.order.iter().map(|&id| self.card(id))
    }

    /// Whether the two games are equal apart from either side's starting health.
    pub(crate) fn differs_only_in_health(&self, other: &Game) -> bool {
        let Game { params, order, discard_hand, enemy, cards, labels: _ } = self;
        let is_same = |&param: &Param| params[param] == other.params[param];
        Param::ALL.iter().filter(|param| !matches!(param, Param::PlayerHp | Param::EnemyHp)).all(is_same)
            && (order, discard_hand, enemy, cards) == (&other.order, &other.discard_hand, &other.enemy, &other.cards)
    }

    pub fn attack(&self, turn: u32) -> u32 {
        self.enemy.attack(self.params[Param::EnemyAttack], turn)
    }
}
