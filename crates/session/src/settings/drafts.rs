//! The text in a reader's boxes, which can differ from what the knobs hold.

use super::keystrokes::Keystrokes;
use ashlab_input::overrides::{Overrides, addresses_spec};
use ashlab_schema::Error;

/// Text in a box, exactly as typed. If it is refused, the knob keeps its last good value.
#[derive(Clone)]
pub struct Draft {
    pub(crate) path: String,
    pub text: String,
    pub error: Option<Error>,
    /// Too incomplete to validate, such as a lone minus sign.
    pub(crate) unfinished: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Drafts {
    boxes: Vec<Draft>,
    keystrokes: Option<Keystrokes>,
    last_edited: Option<String>,
}

impl Drafts {
    pub(crate) fn get(&self, path: &str) -> Option<&Draft> {
        self.boxes.iter().find(|draft| draft.path == path)
    }

    pub(crate) fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.boxes.iter().filter(|draft| draft.error.is_some())
    }

    pub(crate) fn put(&mut self, draft: Draft) {
        self.remove(&draft.path);
        self.boxes.push(draft);
    }

    /// Records text that was given to a knob, with the error if it was refused.
    pub(crate) fn put_entered(&mut self, path: &str, text: &str, error: Option<Error>) {
        self.put(Draft { path: path.to_owned(), text: text.to_owned(), error, unfinished: false });
    }

    pub(crate) fn put_unfinished(&mut self, path: &str, text: &str) {
        self.put(Draft { path: path.to_owned(), text: text.to_owned(), error: None, unfinished: true });
    }

    pub(crate) fn remove(&mut self, path: &str) {
        self.boxes.retain(|draft| draft.path != path);
    }

    /// For when a list is replaced, and its items may have moved.
    pub(crate) fn remove_items_of(&mut self, list: &str) {
        self.boxes.retain(|draft| !draft.path.strip_prefix(list).is_some_and(|rest| rest.starts_with('[')));
    }

    pub(crate) fn forget_spec(&mut self) {
        self.boxes.retain(|draft| !addresses_spec(&draft.path));
        self.last_edited = None;
        self.keystrokes = None;
    }

    pub(crate) fn last_edited(&self) -> Option<&str> {
        self.last_edited.as_deref()
    }

    pub(crate) fn mark_edited(&mut self, path: &str) {
        self.last_edited = Some(path.to_owned());
    }

    /// `changes` are the reader's changes before this key.
    pub(crate) fn note_key(&mut self, path: &str, text: &str, changes: &Overrides) {
        self.keystrokes = Some(Keystrokes::after(self.keystrokes.take(), path, text, changes));
    }

    pub(crate) fn continues_typing(&self, path: &str, text: &str) -> bool {
        self.keystrokes.as_ref().is_some_and(|run| run.continues(path, text))
    }

    /// Ends the run of keystrokes, unless `text` is what it last typed.
    pub(crate) fn stop_typing_unless(&mut self, path: &str, text: &str) {
        self.keystrokes.take_if(|run| !run.typed(path, text));
    }

    pub(crate) fn stop_typing(&mut self) {
        self.keystrokes = None;
    }

    /// The reader's changes before the first key of the value being typed.
    pub(crate) fn changes_before_typing(&self) -> Option<&Overrides> {
        self.keystrokes.as_ref().map(Keystrokes::before)
    }
}
