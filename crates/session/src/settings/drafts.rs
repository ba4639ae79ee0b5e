//! What stands in a reader's boxes, which is not always what the knobs hold.

use super::Settings;
use super::keystrokes::Keystrokes;
use ashlab_input::overrides::addresses_spec;
use ashlab_schema::Error;

/// Text in a box, exactly as typed. If it is refused, the knob keeps its last good value.
#[derive(Clone)]
pub struct Draft {
    pub path: String,
    pub text: String,
    pub error: Option<Error>,
    /// Too early to judge, like a lone minus sign.
    pub unfinished: bool,
}

#[derive(Clone)]
pub struct RangeEnd {
    pub path: String,
    pub value: i64,
    pub is_upper: bool,
}

#[derive(Clone, Default)]
pub struct Drafts {
    boxes: Vec<Draft>,
    pub keystrokes: Option<Keystrokes>,
    /// While one end of a range is dragged, the other as it stood before.
    pub waiting_end: Option<RangeEnd>,
    pub last_edited: Option<String>,
}

impl Drafts {
    pub fn put(&mut self, draft: Draft) {
        self.remove(&draft.path);
        self.boxes.push(draft);
    }

    pub fn remove(&mut self, path: &str) {
        self.boxes.retain(|draft| draft.path != path);
    }

    /// For when a list is replaced, and its items may have moved.
    pub fn remove_items_of(&mut self, list: &str) {
        self.boxes.retain(|draft| !draft.path.strip_prefix(list).is_some_and(|rest| rest.starts_with('[')));
    }

    pub fn forget_spec(&mut self) {
        self.boxes.retain(|draft| !addresses_spec(&draft.path));
        (self.last_edited, self.keystrokes) = (None, None);
    }
}

impl Settings {
    /// Call with a box's text before each [`Settings::edit`] or [`Settings::hold`] of it, and with `None` once it is left.
    pub fn note_typing(&mut self, path: &str, text: Option<&str>) {
        let run = self.drafts.keystrokes.take();
        self.drafts.keystrokes = text.map(|text| Keystrokes::after(run, path, text, &self.layers.changes));
    }

    /// Whether `text` is one key away from what was last typed into the same box.
    pub fn continues_typing(&self, path: &str, text: &str) -> bool {
        self.drafts.keystrokes.as_ref().is_some_and(|run| run.continues(path, text))
    }

    /// Keeps unfinished text in its box without giving it to the knob.
    pub fn hold(&mut self, path: &str, text: &str) {
        self.drafts.put(Draft { path: path.to_owned(), text: text.to_owned(), error: None, unfinished: true });
    }

    pub fn draft(&self, path: &str) -> Option<&Draft> {
        self.drafts.boxes.iter().find(|draft| draft.path == path)
    }

    pub fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.boxes.iter().filter(|draft| draft.error.is_some())
    }

    pub fn has_refusal(&self) -> bool {
        self.refused().next().is_some()
    }

    pub fn last_edited(&self) -> Option<&str> {
        self.drafts.last_edited.as_deref()
    }
}
