//! Where one step of undo and of Back ends: a drag or a typed number is one step, and so is each click.

use super::LabKey;
use crate::session::command::{Command, Means};
use crate::session::settings::Settings;

/// Arrow keys have no letting go, so a pause this long ends their gesture.
const PAUSE_MS: i64 = 1200;

/// One knob, being moved.
pub struct Gesture {
    lab: LabKey,
    path: String,
    /// When it last slid, unless it is being typed.
    slid_at: Option<i64>,
}

impl Gesture {
    /// The gesture that `command` leaves open.
    pub fn of(lab: LabKey, command: &Command, now: i64) -> Option<Gesture> {
        match command {
            Command::Edit { path, by: by @ (Means::Typing | Means::Sliding), .. } => {
                Some(Gesture { lab, path: path.clone(), slid_at: (*by == Means::Sliding).then_some(now) })
            }
            _ => None,
        }
    }

    pub fn goes_on(&self, lab: LabKey, command: &Command, settings: &Settings, now: i64) -> bool {
        let Command::Edit { path, text, by } = command else { return false };
        (self.lab, &self.path) == (lab, path)
            && match by {
                Means::Typing | Means::Entering => settings.continues_typing(path, text),
                Means::Sliding => self.slid_at.is_some_and(|at| now - at <= PAUSE_MS),
                Means::Choosing => false,
            }
    }
}
