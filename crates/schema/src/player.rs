//! Who a spec or a call says should play.

use super::cursor::JsonCursor;
use super::error::{Problem, Result};
use super::kind;
use super::knob::Knob;
use ashlab_engine::battle::Script;
use ashlab_engine::player::Player;
use ashlab_engine::system::System;

pub const PLAYER: Knob = Knob::choice("player", &Player::NAMES);

/// The player that a document names, if it names one.
pub(crate) fn find(doc: &JsonCursor, script: &Script) -> Result<Option<Player>> {
    doc.find(PLAYER.path)?.map(|name| Ok(Player::all(script)[name.choice(PLAYER.names)?].clone())).transpose()
}

/// Refuses a choice of players for a system that plays cards by rules of its own. It would seem to have had an effect.
pub fn check_offered(system: &System, knob: &Knob, config: &JsonCursor) -> Result<()> {
    let has_own_rules = kind::of(system).takes_script() && system.fight().is_none();
    if has_own_rules && config.has(knob.path) { Err(Problem::EngineHasNoPlayers.at(knob.path)) } else { Ok(()) }
}
