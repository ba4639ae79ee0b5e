//! Actions, and scripts of them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Play the card at this position in the hand.
    Play(u8),
    EndTurn,
}

impl Action {
    /// Reads `pN` or `e`.
    pub fn parse(text: &str) -> Option<Action> {
        if text == "e" {
            return Some(Action::EndTurn);
        }
        let digits = text.strip_prefix('p').filter(|rest| !rest.is_empty())?;
        // No hand has 256 cards, so all larger slots are equally empty.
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Script(Arc<[Action]>);

impl Script {
    pub fn actions(&self) -> &[Action] {
        &self.0
    }
}

impl From<Vec<Action>> for Script {
    fn from(actions: Vec<Action>) -> Script {
        Script(actions.into())
    }
}
