//! Moving a lab's axes or its operating point to where there is something to see.

use super::Session;
use super::settings::Settings;
use crate::analysis::critical::FIXED;
use crate::analysis::operating_point::{POINT_PARAM, POINT_VALUE};
use crate::input::link::Pairs;

impl Session {
    /// The knobs to set, or `None` if no boundary was found.
    pub fn centred(&self) -> Option<Pairs> {
        self.lab().centred(self.settings.docs(), self.settings.system(), self.current()?.subject.as_ref()?)
    }
}

impl Settings {
    /// The changes to the lab's own knobs that would otherwise hide a setting of the spec.
    pub fn to_show(&self, setting: &Pairs) -> Pairs {
        let dial = |name: &str| self.system().find_dial(name);
        let point = self.docs().get(POINT_PARAM.path).as_str().map(|name| (POINT_VALUE.path, name));
        let fixed = FIXED.iter().filter(|knob| !self.docs().get(knob.path).is_null());
        let fixed = fixed.filter_map(|knob| Some((knob.path, knob.path.rsplit_once('.')?.1)));
        let own = self.lab.config_knobs();
        let hiding = point.into_iter().chain(fixed).filter(|(path, _)| own.iter().any(|knob| knob.path == *path));
        let moved = hiding.filter_map(|(path, name)| {
            let (_, value) = setting.iter().find(|(set, _)| dial(set).is_some() && dial(set) == dial(name))?;
            Some((path.to_owned(), value.clone()))
        });
        moved.collect()
    }
}
