//! Undo, for a lab with an editor.

use super::Settings;
use super::order::DeckOrder;
use ashlab_input::overrides::Overrides;
use std::collections::VecDeque;

const MOST_STEPS: usize = 100;

/// Which deck the spec is a version of. An edit keeps it; an import, a link or a reset starts another.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub struct Lineage(u32);

#[derive(Clone)]
struct Snapshot {
    changes: Overrides,
    lineage: Lineage,
}

#[derive(Clone, Default)]
pub struct UndoHistory {
    steps: VecDeque<Snapshot>,
    /// The gesture that the last step gathers, while it goes on.
    gesture: Option<String>,
    /// Set while a step is being made, so that the changes within it make none of their own.
    in_step: bool,
    lineage: Lineage,
    lineages: u32,
}

impl UndoHistory {
    fn record(&mut self, gesture: &str, before: Snapshot, now: &Overrides) {
        if self.gesture.as_deref() == Some(gesture) {
            // A gesture that ends where it began leaves nothing to undo.
            if self.steps.back().is_some_and(|step| step.changes == *now) {
                self.steps.pop_back();
                self.gesture = None;
            }
        } else if before.changes != *now {
            if self.steps.len() == MOST_STEPS {
                self.steps.pop_front();
            }
            self.steps.push_back(before);
            self.gesture = (!gesture.is_empty()).then(|| gesture.to_owned());
        }
    }
}

impl Settings {
    /// Makes what `action` does one step of undo. Actions with the same non-empty `gesture` in a row share a step.
    pub fn undoably<T>(&mut self, gesture: &str, action: impl FnOnce(&mut Settings) -> T) -> T {
        if !self.lab.keeps_work() || self.undo.in_step {
            return action(self);
        }
        let before = Snapshot { changes: self.layers.changes.clone(), lineage: self.undo.lineage };
        self.undo.in_step = true;
        let result = action(self);
        self.undo.in_step = false;
        self.undo.record(gesture, before, &self.layers.changes);
        result
    }

    /// The next edit is a step of its own, even of the same knob.
    pub fn end_gesture(&mut self) {
        self.undo.gesture = None;
        self.drafts.keystrokes = None;
        self.drafts.waiting_end = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.steps.is_empty()
    }

    pub fn forget_undo(&mut self) {
        self.undo.steps.clear();
        self.undo.gesture = None;
    }

    pub fn undo(&mut self) {
        if let Some(Snapshot { changes, lineage }) = self.undo.steps.pop_back() {
            self.go_back_to(changes);
            (self.undo.lineage, self.undo.gesture) = (lineage, None);
        }
    }

    pub fn lineage(&self) -> Lineage {
        self.undo.lineage
    }

    /// Call once the spec has become another deck, rather than a later version of the same one.
    pub fn begin_lineage(&mut self) {
        self.undo.lineages += 1;
        self.undo.lineage = Lineage(self.undo.lineages);
        self.order = DeckOrder::default();
    }
}
