//! A choice of the optimal player that turns out to be too much for the fight.

use super::LoadedLab;
use crate::command::Command;
use crate::effect::Effect;
use ashlab_engine::player::Player;
use ashlab_schema::player::PLAYER;
use ashlab_text::exact;

impl LoadedLab {
    /// The planner takes the place of the choice, or else every visit and every edit would wait for the same failure.
    /// A player that came with a link or a deck stays as it came.
    pub(super) fn take_back_unsolvable_player(&mut self) {
        let settings = &self.session.settings;
        let is_readers_choice = settings.last_edited() == Some(PLAYER.path) && settings.draft(PLAYER.path).is_some();
        let fallback = self.session.up_to_date().and_then(|current| current.fallback.as_ref());
        if is_readers_choice && !self.is_behind && fallback.is_some_and(|fallback| fallback.replaces_player) {
            self.is_behind = true;
            let planner = vec![(PLAYER.path.to_owned(), Player::Planner.name().to_owned())];
            self.effects.push(Effect::Send(Box::new(Command::Set(planner))));
            self.toast(exact::PLANNER_CHOSEN);
        }
    }
}
