//! Moving a lab's axes or its operating point to where there is something to see.

use super::Session;
use super::settings::Settings;
use crate::analysis::critical::FIXED;
use crate::analysis::operating_point::{POINT_PARAM, POINT_VALUE};
use crate::analysis::plan::Plan;
use crate::input::link::Pairs;
use crate::lab::MARK_SETTING;

impl Session {
    /// The search plays what the lab's own result plays, since a config can replace the player and some dials.
    pub(super) fn plan_centring(&self) -> Plan<Option<Pairs>> {
        let (lab, docs) = (self.lab(), self.settings.docs());
        let subject = lab.plan(docs).ok().and_then(|plan| plan.subject);
        lab.plan_centring(docs, subject.map_or_else(|| vec![self.settings.system().clone()], |subject| subject.systems))
    }

    /// The knobs to set, or `None` if no boundary was found. It runs the whole search on this thread.
    pub fn centred(&self) -> Option<Pairs> {
        self.plan_centring().try_run().ok()?
    }
}

impl Settings {
    /// The changes to the lab's own knobs that would otherwise hide a setting of the spec, or that mark it.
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
        let has_map = !setting.is_empty() && own.iter().any(|knob| knob.path == MARK_SETTING.path);
        moved.chain(has_map.then(|| (MARK_SETTING.path.to_owned(), true.to_string()))).collect()
    }
}
