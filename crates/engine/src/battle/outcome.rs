//! How a battle ended.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    #[default]
    Won,
    Died,
    TurnLimit,
    /// It stopped undecided, as when a script runs out.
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
