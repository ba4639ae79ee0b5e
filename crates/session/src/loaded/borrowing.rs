//! A lab's side of running on the deck lab's spec.

use super::LoadedLab;
use crate::platform::Platform;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Overrides;

/// How a lab stands to the deck lab's spec.
#[derive(Clone, Debug, PartialEq)]
pub enum Loan {
    None,
    /// The reader could take it here. In the deck lab: to the labs that lack it.
    Offered,
    /// With the saved deck's name, which may be empty.
    Taken {
        name: String,
    },
}

impl LoadedLab {
    /// Says whether that changed what the lab shows.
    pub(crate) fn borrow_spec(&mut self, spec: &Overrides) -> bool {
        let is_new = self.session.own_settings().borrow_spec(spec);
        if is_new {
            self.fall_behind();
        }
        is_new
    }

    /// So that a borrowed spec shows as it is.
    pub(crate) fn drop_spec_changes(&mut self) {
        self.session.own_settings().set_spec_changes(&Pairs::new());
        self.fall_behind();
    }

    /// Centres the lab on a setting, as far as its locks allow. Says whether it had knobs to set.
    pub(crate) fn show_setting(&mut self, setting: &Pairs) -> bool {
        let mut moved = self.session.own().to_show(setting);
        moved.retain(|(path, _)| !self.restrictions.is_locked(path));
        self.move_own_knobs(&moved)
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
