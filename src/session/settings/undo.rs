//! Undo, for a lab with an editor.

use super::Settings;
use crate::input::overrides::Overrides;

const MOST_UNDO_STEPS: usize = 100;

impl Settings {
    /// Makes what `action` does one step of undo. Actions with the same non-empty `gesture` in a row share a step.
    pub fn undoably<T>(&mut self, gesture: &str, action: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.lab.has_editor().then(|| self.changes.clone());
        let result = action(self);
        self.remember(gesture, before);
        result
    }

    fn remember(&mut self, gesture: &str, before: Option<Overrides>) {
        if let Some(before) =
            before.filter(|before| *before != self.changes && (gesture.is_empty() || gesture != self.gesture))
        {
            self.undo_steps.truncate(MOST_UNDO_STEPS - 1);
            self.undo_steps.insert(0, before);
            gesture.clone_into(&mut self.gesture);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_steps.is_empty()
    }

    pub fn forget_undo(&mut self) {
        self.undo_steps.clear();
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            let changes = self.undo_steps.remove(0);
            self.go_back_to(changes);
            self.gesture.clear();
        }
    }
}
