//! The battle engine: a reconstruction, calibrated to the book's tables. The rules are in `docs/battle-model.md`.
//!
//! Sweeps spend nearly all their time here, and the site is built for size, so the steps are inlined by hand.

use super::action::Action;
use super::card::{Card, CardId};
use super::game::Game;
use super::limits::TURN_PLAYS;
use super::params::{Param, Params};
use super::piles::{ListPiles, Piles};
use super::rng::Rng;
use super::seeds::Seed;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    #[default]
    Won,
    Died,
    TurnLimit,
    OutOfActions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub dealt: u32,
    pub played: u32,
    pub turn: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub won: bool,
    pub ending: Ending,
    /// Whether some turn reached the cap on plays.
    #[serde(skip)]
    pub capped: bool,
}

/// Health after an attack, and how the battle ends if this turn is its last. `rhythm` is a game whose attack
/// changes from turn to turn.
#[inline(always)]
pub fn take_attack(
    player_hp: u32,
    block: u32,
    turn: u32,
    params: &Params,
    rhythm: Option<&Game>,
) -> (u32, Option<Ending>) {
    let attack = match rhythm {
        Some(game) => game.attack(params[Param::EnemyAttack], turn),
        None => params[Param::EnemyAttack],
    };
    let left = player_hp.saturating_sub(attack.saturating_sub(block));
    if left == 0 {
        (left, Some(Ending::Died))
    } else {
        (left, if turn >= params[Param::TurnLimit] { Some(Ending::TurnLimit) } else { None })
    }
}

pub struct Battle<'a, P = ListPiles> {
    pub game: &'a Game,
    cards: &'a [Card],
    rng: Rng,
    pub piles: P,
    pub energy: u32,
    pub block: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub turn: u32,
    pub played: u32,
    pub vulnerable: u32,
    /// How many more cards this turn may hold.
    pub plays_left: u32,
    capped: bool,
}

impl<'a> Battle<'a> {
    pub fn new(game: &'a Game, seed: Seed) -> Self {
        Battle::start(game, &game.cards, ListPiles::new(game), seed)
    }
}

impl<'a, P: Piles> Battle<'a, P> {
    #[inline(always)]
    pub(super) fn start(game: &'a Game, cards: &'a [Card], piles: P, seed: Seed) -> Self {
        let mut battle = Battle {
            game,
            cards,
            rng: Rng::new(seed),
            piles,
            energy: 0,
            block: 0,
            player_hp: game.params[Param::PlayerHp],
            enemy_hp: game.params[Param::EnemyHp],
            turn: 0,
            played: 0,
            vulnerable: 0,
            plays_left: 0,
            capped: false,
        };
        battle.begin_turn();
        battle
    }

    /// Plays to the end. `act` gives each action, or `None` when it has no more.
    #[inline(always)]
    pub fn fight(&mut self, mut act: impl FnMut(&Self) -> Option<Action>) -> Outcome {
        let ending = if self.enemy_hp == 0 {
            Ending::Won
        } else if self.player_hp == 0 {
            Ending::Died
        } else {
            // Each way out is a jump. An ending that is carried round the loop costs every action a test.
            loop {
                match act(self) {
                    Some(Action::Play(slot)) => {
                        if self.play(slot) {
                            break Ending::Won;
                        }
                    }
                    Some(Action::EndTurn) => match self.end_turn() {
                        Some(ending) => break ending,
                        None => self.begin_turn(),
                    },
                    None => break Ending::OutOfActions,
                }
            }
        };
        self.outcome(ending)
    }

    #[inline(always)]
    fn outcome(&self, ending: Ending) -> Outcome {
        let Battle { played, turn, player_hp, enemy_hp, capped, .. } = *self;
        Outcome { dealt: self.dealt(), played, turn, player_hp, enemy_hp, won: enemy_hp == 0, ending, capped }
    }

    #[inline(always)]
    pub fn dealt(&self) -> u32 {
        self.game.params[Param::EnemyHp] - self.enemy_hp
    }

    pub fn coming_attack(&self) -> u32 {
        self.game.attack(self.game.params[Param::EnemyAttack], self.turn)
    }

    #[inline(always)]
    pub fn can_play(&self, id: CardId) -> bool {
        self.cards[usize::from(id)].cost <= self.energy && (!P::RICH || self.plays_left > 0)
    }

    /// Says whether the enemy fell.
    #[inline(always)]
    fn play(&mut self, slot: u8) -> bool {
        let id = self.piles.card_at(slot);
        if !self.can_play(id) {
            return false;
        }
        let card = &self.cards[usize::from(id)];
        self.piles.take(slot);
        self.played += 1;
        self.energy -= card.cost;
        let damage = card.damage_when(if P::RICH { self.vulnerable } else { 0 });
        self.block += card.block;
        if P::RICH {
            self.vulnerable = self.vulnerable.saturating_add(card.vulnerable);
            self.energy += card.energy;
            self.piles.draw(card.draw, &mut self.rng);
            self.plays_left -= 1;
            self.capped |= self.plays_left == 0;
        }
        if !(P::RICH && card.exhaust) {
            self.piles.discard(id);
        }
        if damage >= self.enemy_hp {
            self.enemy_hp = 0;
            return true;
        }
        self.enemy_hp -= damage;
        false
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Option<Ending> {
        let rhythm = if P::RICH { Some(self.game) } else { None };
        let (player_hp, ending) = take_attack(self.player_hp, self.block, self.turn, &self.game.params, rhythm);
        (self.player_hp, self.block) = (player_hp, 0);
        if P::RICH {
            self.vulnerable = self.vulnerable.saturating_sub(1);
            while self.game.discard_hand && self.piles.hand_size() > 0 {
                self.piles.discard(self.piles.card_at(0));
                self.piles.take(0);
            }
        }
        ending
    }

    #[inline(always)]
    fn begin_turn(&mut self) {
        let params = &self.game.params;
        (self.turn, self.energy, self.plays_left) = (self.turn + 1, params[Param::EnergyMax], TURN_PLAYS);
        self.piles.draw(params[Param::HandSize].saturating_sub(self.piles.hand_size()), &mut self.rng);
    }
}
