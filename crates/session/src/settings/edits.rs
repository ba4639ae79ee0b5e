//! A reader's change to a knob, and the knobs that move with it. A link, by contrast, sets only what it names.

use super::drafts::RangeEnd;
use super::{Draft, Settings, is_view};
use ashlab_input::overrides::Overrides;
use ashlab_labs::Edit;
use ashlab_schema::{Error, Result};

/// How the paths of a range's lower and upper end differ.
const RANGE_ENDS: [(&str, &str); 4] = [(".from", ".to"), ("From", "To"), ("Lo", "Hi"), ("Min", "Max")];

impl Settings {
    /// Takes what a reader typed or dragged.
    pub fn edit(&mut self, path: &str, text: &str) {
        self.drafts.keystrokes.take_if(|run| !run.typed(path, text));
        let error = self.undoably(path, |settings| {
            if let Some(run) = &settings.drafts.keystrokes {
                settings.layers.set_changes(run.before().clone());
            }
            settings.set_with_followers(path, text).err()
        });
        if error.is_none() && !is_view(path) {
            self.drafts.last_edited = Some(path.to_owned());
        }
        self.drafts.put(Draft { path: path.to_owned(), text: text.to_owned(), error, unfinished: false });
    }

    pub(crate) fn set_with_followers(&mut self, path: &str, text: &str) -> Result<()> {
        let before = self.inputs().clone();
        self.set(path, text)?;
        self.keep_deck_order(path, &before);
        let (value, start, system) = (self.inputs().get(path), self.layers.unchanged(), self.system());
        self.apply(&(self.lab.linked_changes)(&Edit { path, value, before: &before, start, system }));
        self.drop_stale_moves(&before);
        Ok(())
    }

    /// The other end of the range that `path` bounds, and where it belongs if that is not where it is.
    /// It gives way to the end that crosses it, and comes back with that end for as long as the same drag goes on.
    pub fn crossed_end(&self, path: &str) -> Option<(String, String)> {
        let value = self.inputs().get(path).as_i64()?;
        let end = self.other_end(path)?;
        let own =
            self.drafts.waiting_end.as_ref().filter(|own| own.path == end.path).map_or(end.value, |own| own.value);
        let place = if end.is_upper { own.max(value) } else { own.min(value) };
        (place != end.value).then(|| (end.path, place.to_string()))
    }

    /// Call before each move of a drag. The first notes where the other end of its range stands.
    pub(super) fn note_other_end(&mut self, path: &str) {
        let end = self.other_end(path);
        let noted = self.drafts.waiting_end.take();
        self.drafts.waiting_end = end.map(|end| noted.filter(|noted| noted.path == end.path).unwrap_or(end));
    }

    fn other_end(&self, path: &str) -> Option<RangeEnd> {
        RANGE_ENDS.into_iter().find_map(|(low, high)| {
            let (path, is_upper) = match path.strip_suffix(low) {
                Some(stem) => (format!("{stem}{high}"), true),
                None => (format!("{}{low}", path.strip_suffix(high)?), false),
            };
            Some(RangeEnd { value: self.inputs().get(&path).as_i64()?, path, is_upper })
        })
    }

    /// Takes back an edit that its knob accepted but the lab cannot run. The text stays in its box, with the reason.
    pub(crate) fn refuse(&mut self, path: &str, text: &str, error: Error, before: Overrides) {
        let before = self.drafts.keystrokes.as_ref().map_or(before, |run| run.before().clone());
        self.layers.set_changes(before);
        self.drafts.put(Draft { path: path.to_owned(), text: text.to_owned(), error: Some(error), unfinished: false });
    }
}
