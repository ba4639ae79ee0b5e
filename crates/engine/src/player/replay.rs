//! The replay of one battle: its state after every action.

use super::Player;
use super::fight::Moment;
use super::table::Table;
use crate::battle::{Action, CardId, Event, Game, Outcome, Standing};
use crate::chance::Seed;
use crate::limits;
use std::ops::ControlFlow;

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
    /// The legal actions from here.
    pub legal: Vec<Action>,
}

pub struct Replay {
    pub game: Game,
    pub seed: Seed,
    /// The actions taken, up to the limit on a script's length. Action n leads from frame n to frame n+1.
    pub actions: Vec<Action>,
    pub frames: Vec<Frame>,
    pub outcome: Outcome,
}

impl Replay {
    pub fn new(game: &Game, seed: Seed, player: &Player) -> Replay {
        Replay::at(Table::new(game, player), seed)
    }

    pub fn at(mut table: Table, seed: Seed) -> Replay {
        let game = table.game;
        let mut actions = Vec::new();
        let mut frames = Vec::new();
        let outcome = table.fight_on_lists(seed, |Moment { action, event, state, .. }| {
            if actions.len() < limits::ACTIONS {
                let Standing { turn, energy, block, player_hp, enemy_hp, vulnerable, .. } = state.standing;
                actions.extend(action);
                frames.push(Frame {
                    event,
                    turn,
                    hand: state.piles.held().to_vec(),
                    energy,
                    block,
                    player_hp,
                    enemy_hp,
                    attack: game.attack(turn),
                    vulnerable,
                    draw_size: state.piles.draw_pile().len(),
                    discard_size: state.piles.discard_pile().len(),
                    legal: state.legal_actions(game).collect(),
                });
            }
            ControlFlow::Continue(())
        });
        Replay { game: game.clone(), seed, actions, frames, outcome }
    }
}
