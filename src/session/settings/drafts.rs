//! What a reader types or drags, and what is refused of it.

use super::keystrokes::Keystrokes;
use super::{Settings, is_view};
use crate::lab::Edit;
use crate::schema::Error;

/// Text in a box, exactly as typed. If it is refused, the knob keeps its last good value.
#[derive(Clone)]
pub struct Draft {
    pub path: String,
    pub text: String,
    pub error: Option<Error>,
    /// Too early to judge, like a lone minus sign.
    pub unfinished: bool,
}

impl Settings {
    /// Call with a box's text before each [`Settings::edit`] or [`Settings::hold`] of it, and with `None` once it is left.
    pub fn note_typing(&mut self, path: &str, text: Option<&str>) {
        let run = self.keystrokes.take();
        self.keystrokes = text.map(|text| Keystrokes::after(run, path, text, &self.changes));
    }

    /// Takes what a reader typed or dragged.
    pub fn edit(&mut self, path: &str, text: &str) {
        let before = self.docs.clone();
        let error = self.undoably(path, |settings| {
            let refusal = settings.set(path, text).err();
            if refusal.is_none() {
                let Settings { docs, start, game, .. } = &*settings;
                settings.apply(&(settings.lab.follow_up)(&Edit {
                    path,
                    value: docs.get(path),
                    before: &before,
                    start,
                    game,
                }));
            }
            refusal
        });
        self.keystrokes.take_if(|run| !run.typed(path, text));
        if let Some(run) = self.keystrokes.as_ref().filter(|_| error.is_some()) {
            self.changes = run.before().clone();
            self.refresh();
        }
        if error.is_none() && !is_view(path) {
            self.last_edited = Some(path.to_owned());
        }
        self.keep(Draft { path: path.to_owned(), text: text.to_owned(), error, unfinished: false });
    }

    /// Keeps unfinished text in its box without giving it to the knob.
    pub fn hold(&mut self, path: &str, text: &str) {
        self.keep(Draft { path: path.to_owned(), text: text.to_owned(), error: None, unfinished: true });
    }

    fn keep(&mut self, draft: Draft) {
        self.drafts.retain(|known| known.path != draft.path);
        self.drafts.push(draft);
    }

    pub fn draft(&self, path: &str) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.path == path)
    }

    pub fn has_refusal(&self) -> bool {
        self.drafts.iter().any(|draft| draft.error.is_some())
    }

    pub fn last_edited(&self) -> Option<&str> {
        self.last_edited.as_deref()
    }
}
