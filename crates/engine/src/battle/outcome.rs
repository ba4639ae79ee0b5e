//! How a battle ended.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    #[default]
    Won,
    Died,
    TurnLimit,
    /// The battle stopped undecided, as when a script runs out.
    OutOfActions,
}

impl Ending {
    /// As a report writes it.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Won => "won",
            Ending::Died => "died",
            Ending::TurnLimit => "turnLimit",
            Ending::OutOfActions => "outOfActions",
        }
    }

    /// The ending that health alone decides. If both sides are at zero, the player wins.
    pub(crate) fn by_health(player_hp: u32, enemy_hp: u32) -> Option<Ending> {
        match (enemy_hp, player_hp) {
            (0, _) => Some(Ending::Won),
            (_, 0) => Some(Ending::Died),
            _ => None,
        }
    }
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
