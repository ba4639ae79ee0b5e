//! One battle, with the table as it stood after every action.

use crate::schema::action::Action;
use crate::schema::battle::{Battle, Outcome};
use crate::schema::card::{CardId, NO_CARD};
use crate::schema::game::Game;
use crate::schema::limits;
use crate::schema::player::Player;
use crate::schema::seeds::Seed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Start,
    Played {
        card: CardId,
        dealt: u32,
    },
    Unaffordable {
        card: CardId,
    },
    /// The turn has had as many plays as it may.
    Capped,
    EmptySlot {
        slot: u8,
    },
    Attacked {
        block: u32,
        lost: u32,
    },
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
    pub attack: u32,
    pub vulnerable: u32,
    pub draw_size: usize,
    pub discard_size: usize,
    plays_left: u32,
}

pub struct Replay {
    pub game: Game,
    pub seed: Seed,
    /// The actions taken, up to the limit on a script's length. Action n leads from frame n to frame n+1.
    pub actions: Vec<Action>,
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

fn event(before: &Frame, action: Action, after: &Battle) -> Event {
    let Action::Play(slot) = action else {
        return Event::Attacked { block: before.block, lost: before.player_hp - after.player_hp };
    };
    match before.hand.get(usize::from(slot)).copied().unwrap_or(NO_CARD) {
        NO_CARD => Event::EmptySlot { slot },
        _ if before.plays_left == 0 => Event::Capped,
        card if after.plays_left == before.plays_left => Event::Unaffordable { card },
        card => Event::Played { card, dealt: before.enemy_hp - after.enemy_hp },
    }
}

impl Replay {
    pub fn new(game: &Game, seed: Seed, player: &Player) -> Replay {
        let (actions, frames, outcome) = Default::default();
        let (mut replay, mut battle) =
            (Replay { game: game.clone(), seed, actions, frames, outcome }, Battle::new(game, seed));
        replay.outcome = player.fight(&mut battle, seed, &mut |battle, action| {
            replay.add_frame(battle);
            if replay.actions.len() < limits::ACTIONS {
                replay.actions.push(action);
            }
        });
        replay.add_frame(&battle);
        replay
    }

    fn add_frame(&mut self, battle: &Battle) {
        if self.frames.len() > self.actions.len() {
            return;
        }
        let &Battle { turn, energy, block, player_hp, enemy_hp, vulnerable, plays_left, ref piles, .. } = battle;
        self.frames.push(Frame {
            event: self
                .frames
                .last()
                .zip(self.actions.last())
                .map_or(Event::Start, |(before, &action)| event(before, action, battle)),
            turn,
            hand: piles.hand.clone(),
            energy,
            block,
            player_hp,
            enemy_hp,
            attack: battle.coming_attack(),
            vulnerable,
            draw_size: piles.draw.len(),
            discard_size: piles.discard.len(),
            plays_left,
        });
    }
}
