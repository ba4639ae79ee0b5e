//! A number typed key by key. Each good prefix takes effect, so refusing "1.5" must take back its "1".

use crate::input::overrides::Overrides;

#[derive(Clone)]
pub struct Keystrokes {
    path: String,
    text: String,
    /// The changes as they stood before the first key.
    before: Overrides,
}

impl Keystrokes {
    /// Continues `run` if `text` has one character more or less at its end, and otherwise starts a new one.
    pub fn after(run: Option<Keystrokes>, path: &str, text: &str, changes: &Overrides) -> Keystrokes {
        let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|key| key.chars().count() <= 1);
        let run = run.filter(|run| run.path == path && (extends(text, &run.text) || extends(&run.text, text)));
        let before = run.map_or_else(|| changes.clone(), |run| run.before);
        Keystrokes { path: path.to_owned(), text: text.to_owned(), before }
    }

    pub fn typed(&self, path: &str, text: &str) -> bool {
        self.path == path && self.text == text
    }

    pub fn before(&self) -> &Overrides {
        &self.before
    }
}
