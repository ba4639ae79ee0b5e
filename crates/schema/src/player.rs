//! Who a spec or a call says should play.

use super::cursor::JsonCursor;
use super::error::Result;
use super::knob::Knob;
use ashlab_engine::battle::Script;
use ashlab_engine::player::Player;

pub const PLAYER: Knob = Knob::choice("player", &Player::NAMES);

/// The player that a document names, if it names one.
pub fn find(doc: &JsonCursor, script: &Script) -> Result<Option<Player>> {
    doc.find(PLAYER.path)?.map(|name| Ok(Player::all(script)[name.choice(PLAYER.names)?].clone())).transpose()
}
