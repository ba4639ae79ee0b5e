//! A value typed key by key. Each good prefix takes effect, so each key starts from what stood before the first.

use ashlab_input::overrides::Overrides;

#[derive(Clone)]
pub(crate) struct Keystrokes {
    path: String,
    text: String,
    /// The changes as they stood before the first key.
    before: Overrides,
}

impl Keystrokes {
    /// Continues `run` if `text` is one key away from it, and otherwise starts a new one.
    pub(crate) fn after(run: Option<Keystrokes>, path: &str, text: &str, changes: &Overrides) -> Keystrokes {
        let before = run.filter(|run| run.continues(path, text)).map_or_else(|| changes.clone(), |run| run.before);
        Keystrokes { path: path.to_owned(), text: text.to_owned(), before }
    }

    pub(crate) fn continues(&self, path: &str, text: &str) -> bool {
        self.path == path && (self.text == text || adds_one(&self.text, text) || adds_one(text, &self.text))
    }

    pub(crate) fn typed(&self, path: &str, text: &str) -> bool {
        self.path == path && self.text == text
    }

    pub(crate) fn before(&self) -> &Overrides {
        &self.before
    }
}

/// Whether `long` is `short` with one character put in somewhere.
fn adds_one(short: &str, long: &str) -> bool {
    let shared: usize = short.chars().zip(long.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let mut rest = long[shared..].chars();
    rest.next().is_some() && rest.as_str() == &short[shared..]
}
