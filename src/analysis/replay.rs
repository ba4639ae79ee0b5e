//! One battle, with the table as it stood after every action.

use crate::model::action::{Action, Script};
use crate::model::battle::{Battle, Ending, Outcome, Piles};
use crate::model::hand::{Hand, ListHand};
use crate::model::params::Params;
use crate::model::seeds::Seed;
use crate::model::spec::{CardId, Deck, NO_CARD};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Start,
    Played { card: CardId, dealt: u32 },
    Unaffordable { card: CardId },
    EmptySlot { slot: u8 },
    Attacked { block: u32, lost: u32 },
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// What led to this frame.
    pub event: Event,
    pub turn: u32,
    pub hand: Vec<CardId>,
    pub energy: u32,
    pub block: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
    pub draw_size: u32,
    pub discard_size: u32,
}

pub struct Replay {
    pub deck: Arc<Deck>,
    pub params: Params,
    pub seed: Seed,
    /// The actions taken before the battle ended. Action n leads from frame n to frame n+1.
    pub actions: Vec<Action>,
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

fn frame(battle: &Battle<ListHand>, event: Event) -> Frame {
    let Battle { turn, energy, block, player_hp, enemy_hp, draw_size, discard_size, .. } = *battle;
    let hand = (0..battle.hand.size() as u8).map(|slot| battle.hand.card_at(slot)).collect();
    Frame { event, turn, hand, energy, block, player_hp, enemy_hp, draw_size, discard_size }
}

fn event(before: &Frame, action: Action, after: &Battle<ListHand>) -> Event {
    let Action::Play(slot) = action else {
        return Event::Attacked { block: before.block, lost: before.player_hp - after.player_hp };
    };
    match before.hand.get(usize::from(slot)).copied().unwrap_or(NO_CARD) {
        NO_CARD => Event::EmptySlot { slot },
        card if after.discard_size == before.discard_size => Event::Unaffordable { card },
        card => Event::Played { card, dealt: before.enemy_hp - after.enemy_hp },
    }
}

impl Replay {
    pub fn new(deck: &Arc<Deck>, params: Params, seed: Seed, script: &Script) -> Replay {
        let mut piles = Piles::default();
        let mut battle = Battle::<ListHand>::start(deck, &params, seed, &mut piles);
        let (mut frames, mut ending) = (vec![frame(&battle, Event::Start)], battle.forfeit());
        for (index, &action) in script.actions().iter().enumerate() {
            if ending.is_some() {
                break;
            }
            ending = battle.apply(action);
            frames.push(frame(&battle, event(&frames[index], action, &battle)));
        }
        let outcome = battle.outcome(ending.unwrap_or(Ending::OutOfActions));
        let actions = script.actions()[..frames.len() - 1].to_vec();
        Replay { deck: deck.clone(), params, seed, actions, frames, outcome }
    }
}
