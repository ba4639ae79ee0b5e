//! Where one step of undo and of Back ends: a drag or a typed number is one step, and so is each click.

use super::LabKey;
use crate::command::{Command, Interaction};
use crate::settings::Settings;

/// One knob, being moved.
pub(crate) struct Gesture {
    lab: LabKey,
    path: String,
    is_sliding: bool,
}

impl Gesture {
    /// The gesture that `command` leaves open.
    pub(crate) fn of(lab: LabKey, command: &Command) -> Option<Gesture> {
        match command {
            Command::Edit { path, by: by @ (Interaction::Typing | Interaction::Sliding), .. } => {
                Some(Gesture { lab, path: path.clone(), is_sliding: *by == Interaction::Sliding })
            }
            _ => None,
        }
    }

    /// Whether `command` belongs to this gesture.
    pub(crate) fn goes_on(&self, lab: LabKey, command: &Command, settings: &Settings) -> bool {
        let Command::Edit { path, text, by } = command else { return false };
        (self.lab, &self.path) == (lab, path)
            && match by {
                Interaction::Typing | Interaction::Entering => settings.continues_typing(path, text),
                Interaction::Sliding => self.is_sliding,
                Interaction::Choosing => false,
            }
    }
}
