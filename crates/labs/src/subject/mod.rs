//! What is studied, as a lab shows it.

use crate::view::{Context, View};
use ashlab_engine::player;
use ashlab_engine::system::System;
use ashlab_schema::Notice;

/// Adds what any view of a system must say about it.
pub fn add_notes(system: &System, view: &mut View, cx: &Context) {
    if let Some(fight) = system.fight() {
        view.incomplete_note(cx, &fight.game);
    }
}

/// What a reader should know of any result of a system.
pub fn notices(system: &System) -> Vec<Notice> {
    let can_loop = system.fight().is_some_and(|fight| player::can_loop(&fight.game));
    Vec::from_iter(can_loop.then_some(Notice::TURN_CAPPED))
}
