//! Keeps the labs that an author has joined with `share` on the same values.

use super::{Effects, LabKey, Page};
use crate::command::Command;
use crate::effect::Effect;
use crate::loaded::LoadedLab;
use crate::parts::is_shared_knob;
use ashlab_input::link::Pairs;

impl Page {
    /// Joins a lab that has just arrived to one that is running, whose changes it takes.
    pub fn share(&mut self, running: LabKey, arriving: LabKey) -> Effects {
        let mut effects = Effects::default();
        self.partners.extend([(running, arriving), (arriving, running)]);
        self.pass_changes(running, arriving, &mut effects);
        effects
    }

    /// Call after a lab has carried out a reader's command. A reset of one is a reset of all.
    pub(super) fn update_partners(&mut self, from: LabKey, is_reset: bool, effects: &mut Effects) {
        let partners: Vec<LabKey> = self.partners.iter().filter(|pair| pair.0 == from).map(|pair| pair.1).collect();
        for key in partners {
            match self.labs.get_mut(&key) {
                Some(lab) if is_reset => {
                    let own = lab.update(Command::Reset, &*self.platform);
                    effects.labs.extend(own.into_iter().map(|effect| (key, effect)));
                }
                _ => self.pass_changes(from, key, effects),
            }
        }
    }

    fn pass_changes(&mut self, from: LabKey, to: LabKey, effects: &mut Effects) {
        let Some((source, target)) = self.labs.get(&from).zip(self.labs.get(&to)) else { return };
        let shared_changes = |lab: &LoadedLab| -> Pairs {
            let mut changes = lab.session.own().changes();
            changes.retain(|(path, _)| is_shared_knob(source.session.lab(), target.session.lab(), path));
            changes
        };
        let wanted = shared_changes(source);
        let held = shared_changes(target);
        if let Some(target) = self.labs.get_mut(&to).filter(|_| wanted != held) {
            target.reset_own_knobs(&held.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>());
            target.move_own_knobs(&wanted);
            effects.labs.push((to, Effect::FellBehind));
        }
    }
}
