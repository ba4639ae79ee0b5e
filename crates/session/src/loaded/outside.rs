//! Changes that reach a lab from the other labs on its page. Its result is computed later, when the page has time.

use super::LoadedLab;
use crate::platform::Platform;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Overrides;

/// Whether a lab runs on the deck lab's spec.
#[derive(Clone, Debug, PartialEq)]
pub enum Borrowing {
    None,
    /// The reader could borrow it here or, in the deck lab, lend it to the labs that lack it.
    Offered,
    /// With the saved deck's name, which may be empty.
    Taken {
        name: String,
    },
}

impl LoadedLab {
    /// Returns whether that changed what the lab shows.
    pub(crate) fn borrow_spec(&mut self, spec: &Overrides) -> bool {
        let is_new = self.session.own_settings().borrow_spec(spec);
        if is_new {
            self.fall_behind();
        }
        is_new
    }

    /// Call before borrowing, so that the borrowed spec shows unchanged.
    pub(crate) fn drop_spec_changes(&mut self) {
        self.session.own_settings().set_spec_changes(&Pairs::new());
        self.fall_behind();
    }

    /// Centres the lab on a setting, as far as its locks allow. Returns whether it had knobs to set.
    pub(crate) fn show_setting(&mut self, setting: &Pairs) -> bool {
        let mut moved = self.session.own().to_show(setting);
        moved.retain(|(path, _)| !self.restrictions.is_locked(path));
        self.move_own_knobs(&moved)
    }

    /// Returns whether there was a knob to set.
    pub(crate) fn move_own_knobs(&mut self, pairs: &Pairs) -> bool {
        if !pairs.is_empty() {
            self.session.own_settings().apply(pairs);
            self.fall_behind();
        }
        !pairs.is_empty()
    }

    /// The reverse of [`LoadedLab::move_own_knobs`].
    pub(crate) fn reset_own_knobs(&mut self, paths: &[&str]) -> bool {
        if !paths.is_empty() {
            self.session.own_settings().reset_knobs(paths);
            self.fall_behind();
        }
        !paths.is_empty()
    }

    pub(super) fn leave_deck(&mut self) {
        self.replace(|session| {
            let own = session.own_settings();
            own.borrow_spec(&Overrides::default());
            own.reset();
        });
    }

    /// Opens another lab's spec in the deck lab. If it is an edit of the saved deck on screen, it goes to that deck.
    pub(crate) fn take_spec(&mut self, changes: &Pairs, is_edit: bool, platform: &dyn Platform) {
        self.before_change();
        let is_edit = is_edit && self.saved_as().is_some();
        let own = self.session.own_settings();
        own.set_spec_changes(changes);
        if !is_edit {
            own.begin_document();
        }
        self.after_change(platform);
        self.fall_behind();
    }
}
