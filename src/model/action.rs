//! What a player can do, and the player that follows a list.

use super::error::{Problem, Result};
use super::hand::Hand;
use super::limits;
use super::read::Place;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Play the card at this position in the hand.
    Play(u8),
    EndTurn,
}

impl Action {
    fn parse(text: &str) -> Option<Action> {
        if text == "e" {
            return Some(Action::EndTurn);
        }
        let digits = text.strip_prefix('p').filter(|rest| !rest.is_empty())?;
        // No hand reaches position 255, so every larger position acts the same.
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| Action::Play(digits.parse().unwrap_or(u8::MAX)))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Action::Play(slot) => write!(out, "p{slot}"),
            Action::EndTurn => out.write_str("e"),
        }
    }
}

/// Chooses actions without seeing health or attack, which is what lets one trace serve many cells.
pub trait Player {
    /// `None` when the player has nothing more to do.
    fn act(&mut self, hand: &impl Hand, energy: u32) -> Option<Action>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(Vec<Action>);

impl Script {
    pub fn read(place: &Place) -> Result<Script> {
        let read = |item: Place| {
            let action = item.value.as_str().and_then(Action::parse);
            action.ok_or_else(|| Problem::BadAction { value: item.quoted() }.at(&item.path))
        };
        place.items((0, limits::ACTIONS))?.map(read).collect::<Result<_>>().map(Script)
    }

    /// `pattern`, `times` over. `path` names the knob to blame if that is too long.
    pub fn repeat(pattern: &[Action], times: usize, path: &str) -> Result<Script> {
        let length = pattern.len().saturating_mul(times);
        if length > limits::ACTIONS {
            return Err(Problem::WrongLength { length, min: 0, max: limits::ACTIONS }.at(path));
        }
        Ok(Script(pattern.repeat(times)))
    }

    pub fn actions(&self) -> &[Action] {
        &self.0
    }

    /// The most actions and turns that a battle can take under a turn limit.
    pub fn extent(&self, turn_limit: u32) -> (u64, u64) {
        let (mut actions, mut turns) = (0, 0);
        for action in &self.0 {
            actions += 1;
            turns += u64::from(*action == Action::EndTurn);
            if turns >= u64::from(turn_limit.max(1)) {
                break;
            }
        }
        (actions, turns)
    }

    #[inline(always)]
    pub fn player(&self) -> ScriptPlayer<'_> {
        ScriptPlayer(self.0.iter())
    }
}

pub struct ScriptPlayer<'a>(std::slice::Iter<'a, Action>);

impl Player for ScriptPlayer<'_> {
    #[inline(always)]
    fn act(&mut self, _: &impl Hand, _: u32) -> Option<Action> {
        self.0.next().copied()
    }
}
