//! The undo stack.

use ashlab_input::overrides::Overrides;
use std::collections::VecDeque;

const MAX_STEPS: usize = 100;

/// Says which deck or formula the spec is a version of. An edit keeps it; an import, a link or a reset gives a new one.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub struct DocumentId(u32);

#[derive(Clone)]
pub(crate) struct Snapshot {
    changes: Overrides,
    document: DocumentId,
}

#[derive(Clone, Default)]
pub(crate) struct UndoStack {
    steps: VecDeque<Snapshot>,
    /// The gesture that the last step belongs to, until that gesture ends.
    gesture: Option<String>,
    in_step: bool,
    document: DocumentId,
    documents_issued: u32,
}

impl UndoStack {
    /// Gives `None` inside another step, since nested changes belong to the outer one.
    pub(crate) fn begin_step(&mut self, changes: &Overrides) -> Option<Snapshot> {
        let is_nested = std::mem::replace(&mut self.in_step, true);
        (!is_nested).then(|| Snapshot { changes: changes.clone(), document: self.document })
    }

    /// Consecutive steps with the same non-empty `gesture` merge into one.
    pub(crate) fn end_step(&mut self, gesture: &str, before: Snapshot, now: &Overrides) {
        self.in_step = false;
        if self.gesture.as_deref() == Some(gesture) {
            // A gesture that ends where it began leaves nothing to undo.
            if self.steps.back().is_some_and(|step| step.changes == *now) {
                self.steps.pop_back();
                self.gesture = None;
            }
        } else if before.changes != *now {
            if self.steps.len() == MAX_STEPS {
                self.steps.pop_front();
            }
            self.steps.push_back(before);
            self.gesture = (!gesture.is_empty()).then(|| gesture.to_owned());
        }
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.gesture = None;
    }

    /// Removes the last step, and gives the reader's changes from before it.
    pub(crate) fn pop(&mut self) -> Option<Overrides> {
        let Snapshot { changes, document } = self.steps.pop_back()?;
        self.document = document;
        self.gesture = None;
        Some(changes)
    }

    pub(crate) fn document(&self) -> DocumentId {
        self.document
    }

    pub(crate) fn begin_document(&mut self) {
        self.documents_issued += 1;
        self.document = DocumentId(self.documents_issued);
    }
}
