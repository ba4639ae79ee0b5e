//! The battle engine: a reconstruction, calibrated to the book's tables. The rules are in `docs/battle-model.md`.
//!
//! Sweeps spend nearly all their time here, and the site is built for size, so the steps are inlined by hand.

use super::action::{Action, Player, Script};
use super::hand::{Hand, ListHand};
use super::params::{Param, Params};
use super::rng::Rng;
use super::seeds::Seed;
use super::spec::{CardId, Deck};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Won,
    Died,
    TurnLimit,
    OutOfActions,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub dealt: u32,
    pub played: u32,
    pub turn: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub won: bool,
    pub ending: Ending,
}

/// Room for the draw and discard piles, reused from battle to battle. The two swap halves at a reshuffle.
pub struct Piles([CardId; 2 * HALF as usize]);

const HALF: u32 = 256;

impl Default for Piles {
    fn default() -> Self {
        Piles([0; 2 * HALF as usize])
    }
}

impl Piles {
    #[inline(always)]
    fn at(&mut self, index: u32) -> &mut CardId {
        &mut self.0[(index % (2 * HALF)) as usize]
    }
}

/// Health after an attack, and how the battle ends if this turn is its last.
#[inline(always)]
pub fn take_attack(player_hp: u32, block: u32, turn: u32, params: &Params) -> (u32, Option<Ending>) {
    let left = player_hp.saturating_sub(params[Param::EnemyAttack].saturating_sub(block));
    if left == 0 {
        (left, Some(Ending::Died))
    } else {
        (left, (turn >= params[Param::TurnLimit]).then_some(Ending::TurnLimit))
    }
}

pub struct Battle<'a, H> {
    deck: &'a Deck,
    params: &'a Params,
    piles: &'a mut Piles,
    rng: Rng,
    draw_start: u32,
    pub draw_size: u32,
    pub discard_size: u32,
    pub hand: H,
    pub energy: u32,
    pub block: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub turn: u32,
    pub played: u32,
}

impl<'a, H: Hand> Battle<'a, H> {
    #[inline(always)]
    pub fn start(deck: &'a Deck, params: &'a Params, seed: Seed, piles: &'a mut Piles) -> Self {
        piles.0[..deck.order().len()].copy_from_slice(deck.order());
        let mut battle = Battle {
            deck,
            params,
            piles,
            rng: Rng::new(seed),
            draw_start: 0,
            draw_size: deck.order().len() as u32,
            discard_size: 0,
            hand: H::default(),
            energy: params[Param::EnergyMax],
            block: 0,
            player_hp: params[Param::PlayerHp],
            enemy_hp: params[Param::EnemyHp],
            turn: 1,
            played: 0,
        };
        battle.refill();
        battle
    }

    /// The ending of a battle that is over before its first action.
    #[inline(always)]
    pub fn forfeit(&self) -> Option<Ending> {
        if self.enemy_hp == 0 { Some(Ending::Won) } else { (self.player_hp == 0).then_some(Ending::Died) }
    }

    /// Takes one action, and gives the ending if that was the last.
    #[inline(always)]
    pub fn apply(&mut self, action: Action) -> Option<Ending> {
        match action {
            Action::Play(slot) => self.play(slot),
            Action::EndTurn => self.end_turn(),
        }
    }

    /// Plays to the end. `before_attack` sees the damage dealt so far and the block, as each turn ends.
    #[inline(always)]
    pub fn fight(mut self, mut player: impl Player, mut before_attack: impl FnMut(u32, u32)) -> Outcome {
        if let Some(ending) = self.forfeit() {
            return self.outcome(ending);
        }
        let ending = loop {
            let Some(action) = player.act(&self.hand, self.energy) else { break Ending::OutOfActions };
            if matches!(action, Action::EndTurn) {
                before_attack(self.dealt(), self.block);
            }
            if let Some(ending) = self.apply(action) {
                break ending;
            }
        };
        self.outcome(ending)
    }

    #[inline(always)]
    pub fn outcome(&self, ending: Ending) -> Outcome {
        let Battle { played, turn, player_hp, enemy_hp, .. } = *self;
        Outcome { dealt: self.dealt(), played, turn, player_hp, enemy_hp, won: enemy_hp == 0, ending }
    }

    #[inline(always)]
    fn dealt(&self) -> u32 {
        self.params[Param::EnemyHp] - self.enemy_hp
    }

    #[inline(always)]
    fn play(&mut self, slot: u8) -> Option<Ending> {
        let id = self.hand.card_at(slot);
        let card = self.deck.card(id);
        // Whether a card is affordable is close to a coin toss, so a mask beats a branch.
        let affordable = card.cost <= self.energy;
        let mask = u32::from(affordable).wrapping_neg();
        self.hand.remove_if(slot, affordable);
        *self.piles.at((self.draw_start ^ HALF) + self.discard_size) = id;
        self.discard_size += u32::from(affordable);
        self.played += u32::from(affordable);
        self.energy -= card.cost & mask;
        self.block += card.block & mask;
        if card.damage & mask >= self.enemy_hp {
            self.enemy_hp = 0;
            return Some(Ending::Won);
        }
        self.enemy_hp -= card.damage & mask;
        None
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Option<Ending> {
        let (player_hp, ending) = take_attack(self.player_hp, self.block, self.turn, self.params);
        self.player_hp = player_hp;
        self.block = 0;
        if ending.is_none() {
            self.turn += 1;
            self.energy = self.params[Param::EnergyMax];
            self.refill();
        }
        ending
    }

    /// A shuffle fixes the pile from its top down, so each of its steps can wait until that card is drawn.
    #[inline(always)]
    fn refill(&mut self) {
        let full = self.params[Param::HandSize].min(self.deck.order().len() as u32);
        while self.hand.size() < full {
            if self.draw_size == 0 {
                self.draw_start ^= HALF;
                self.draw_size = self.discard_size;
                self.discard_size = 0;
            }
            let picked = self.draw_start + self.rng.below(self.draw_size);
            self.draw_size -= 1;
            let top = *self.piles.at(self.draw_start + self.draw_size);
            let card = self.piles.at(picked);
            self.hand.append(*card);
            *card = top;
        }
    }
}

/// One battle, start to finish.
pub fn run(deck: &Deck, params: &Params, seed: Seed, script: &Script) -> Outcome {
    Battle::<ListHand>::start(deck, params, seed, &mut Piles::default()).fight(script.player(), |_, _| {})
}
