//! Moving a lab's axes or its operating point to where there is something to see.

use super::Session;
use super::settings::Settings;
use ashlab_analysis::plan::Plan;
use ashlab_input::link::Pairs;

impl Session {
    /// The search plays what the lab's own result plays, since a config can replace the player and some dials.
    pub(super) fn plan_centring(&self) -> Plan<Option<Pairs>> {
        let (lab, inputs) = (self.lab(), self.settings.inputs());
        let subject = lab.plan(inputs).ok().and_then(|plan| plan.subject);
        lab.plan_centring(
            inputs,
            subject.map_or_else(|| vec![self.settings.system().clone()], |subject| subject.systems),
        )
    }

    /// The knobs to set, or `None` if no boundary was found. It runs the whole search on this thread.
    pub fn centred(&self) -> Option<Pairs> {
        self.plan_centring().try_run().ok()?
    }
}

impl Settings {
    /// The changes to the lab's own knobs that centre its axes and its operating point on a setting of the spec, and
    /// mark it there. Each axis keeps its width and its step, so showing a setting twice changes nothing more.
    pub fn to_show(&self, setting: &Pairs) -> Pairs {
        if setting.is_empty() {
            return Vec::new();
        }
        let mut system = self.system().clone();
        for (name, value) in setting {
            if let Some((dial, value)) = system.find_dial(name).zip(value.parse::<i64>().ok()) {
                let (min, max) = system.range(dial);
                system.set(dial, value.clamp(min, max));
            }
        }
        self.lab.centred_on(self.inputs(), &system)
    }
}
