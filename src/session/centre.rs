//! Moving a lab's axes or its operating point to where there is something to see.

use super::Session;
use super::settings::Settings;
use crate::analysis::operating_point::{POINT_PARAM, POINT_VALUE};
use crate::input::link::Pairs;

impl Session {
    /// The knobs to set, or `None` if no boundary was found.
    pub fn centred(&self) -> Option<Pairs> {
        let players = &self.current()?.subject.as_ref()?.players;
        self.lab().centred(self.settings.docs(), self.settings.game().clone(), players)
    }
}

impl Settings {
    /// The change that moves the lab's operating point, if it has one, to a setting of the spec.
    pub fn to_show(&self, setting: &Pairs) -> Pairs {
        let dial = |name: &str| self.game().find_dial(name);
        let point = self.docs().get(POINT_PARAM.path).as_str().and_then(dial);
        let moved = setting.iter().filter(|(path, _)| point.is_some() && dial(path) == point);
        moved.map(|(_, value)| (POINT_VALUE.path.to_owned(), value.clone())).collect()
    }
}
