//! Moving a lab's axes or its operating point to the boundary between winning and losing.

use super::Session;
use ashlab_analysis::plan::Plan;
use ashlab_input::link::Pairs;

impl Session {
    /// The search uses the systems of the lab's own plan, since a config can replace the player and some dials.
    pub(super) fn plan_centring(&self) -> Plan<Option<Pairs>> {
        let lab = self.lab();
        let inputs = self.settings.inputs();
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
