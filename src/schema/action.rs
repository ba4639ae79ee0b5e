//! What a player can do, and a list of it.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::limits;
use std::fmt;
use std::sync::Arc;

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(Arc<Vec<Action>>);

impl Script {
    pub fn read(place: &JsonCursor) -> Result<Script> {
        let read = |item: JsonCursor| {
            let action = item.value.as_str().and_then(Action::parse);
            action.ok_or_else(|| Problem::BadAction { value: item.quoted() }.at(&item.path))
        };
        place.items((0, limits::ACTIONS))?.map(read).collect::<Result<_>>().map(|actions| Script(Arc::new(actions)))
    }

    /// `pattern`, `times` over. `path` names the knob to blame if that is too long.
    pub fn repeat(pattern: &[Action], times: usize, path: &str) -> Result<Script> {
        let length = pattern.len().saturating_mul(times);
        if length > limits::ACTIONS {
            return Err(Problem::WrongLength { length, min: 0, max: limits::ACTIONS }.at(path));
        }
        Ok(Script(Arc::new(pattern.repeat(times))))
    }

    pub fn actions(&self) -> &[Action] {
        &self.0
    }

    /// The most actions and turns that a battle can take under a turn limit.
    pub fn extent(&self, turn_limit: u32) -> (u64, u64) {
        let (mut actions, mut turns) = (0, 0);
        for action in self.actions() {
            actions += 1;
            turns += u64::from(*action == Action::EndTurn);
            if turns >= u64::from(turn_limit.max(1)) {
                break;
            }
        }
        (actions, turns)
    }
}
