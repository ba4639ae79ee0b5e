//! A reader's change to a knob, and the knobs that move with it. A link, by contrast, sets only what it names.

use super::{Draft, Settings, is_view};
use crate::input::overrides::Overrides;
use crate::lab::Edit;
use crate::schema::{Error, Result};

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

    pub(in crate::session) fn set_with_followers(&mut self, path: &str, text: &str) -> Result<()> {
        let before = self.docs().clone();
        self.set(path, text)?;
        self.keep_deck_order(path, &before);
        let (value, start, system) = (self.docs().get(path), self.layers.unchanged(), self.system());
        self.apply(&(self.lab.follow_up)(&Edit { path, value, before: &before, start, system }));
        self.drop_stale_moves(&before);
        Ok(())
    }

    /// The other end of the range that `path` bounds, and the value to push it to, if the two have crossed.
    pub fn crossed_end(&self, path: &str) -> Option<(String, String)> {
        let value = self.docs().get(path).as_i64()?;
        RANGE_ENDS.into_iter().find_map(|(low, high)| {
            let (other, is_low) = match path.strip_suffix(low) {
                Some(stem) => (format!("{stem}{high}"), true),
                None => (format!("{}{low}", path.strip_suffix(high)?), false),
            };
            let limit = self.docs().get(&other).as_i64()?;
            (if is_low { value > limit } else { value < limit }).then(|| (other, value.to_string()))
        })
    }

    /// Takes back an edit that its knob accepted but the lab cannot run. The text stays in its box, with the reason.
    pub(in crate::session) fn refuse(&mut self, path: &str, text: &str, error: Error, before: Overrides) {
        let before = self.drafts.keystrokes.as_ref().map_or(before, |run| run.before().clone());
        self.layers.set_changes(before);
        self.drafts.put(Draft { path: path.to_owned(), text: text.to_owned(), error: Some(error), unfinished: false });
    }
}
