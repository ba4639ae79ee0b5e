//! A reader's changes to the knobs.
//!
//! A change that would leave the lab unable to run is refused like a bad number, so that the result on screen, the
//! link and a download always belong to the same settings.

use crate::Session;
use crate::command::Interaction;
use crate::restrictions::Restrictions;
use crate::settings::{Settings, is_view};
use ashlab_engine::player::Player;
use ashlab_input::link::Pairs;
use ashlab_schema::Result;
use ashlab_schema::kind::is_definition;
use ashlab_schema::player::PLAYER;

/// A session's knobs, under an author's restrictions. Each change starts on its result.
pub(crate) struct Knobs<'a> {
    pub session: &'a mut Session,
    pub restrictions: &'a Restrictions,
}

impl Knobs<'_> {
    /// Returns whether the text was given to the knob. Unfinished or unchanged text is not.
    pub(crate) fn edit(&mut self, path: &str, text: &str, by: Interaction) -> bool {
        let settings = &mut self.session.settings;
        let is_entered = || settings.draft(path).is_some_and(|draft| draft.text == text && !draft.unfinished);
        match by {
            Interaction::Sliding => settings.pin_slider(path),
            Interaction::Entering if is_entered() => return false,
            // A mistake in a definition leaves the last text that ran, and not the text from before the first key.
            _ if is_definition(path) => {}
            Interaction::Typing | Interaction::Entering => settings.note_typing(path, text),
            Interaction::Choosing => {}
        }
        if by == Interaction::Typing && !is_definition(path) && matches!(text.trim(), "" | "-" | "－") {
            settings.hold(path, text);
            return false;
        }
        if self.try_edit(path, text, path) {
            self.retry_refused(path);
        }
        true
    }

    /// Returns whether the value was accepted.
    fn try_edit(&mut self, path: &str, text: &str, gesture: &str) -> bool {
        let could_run = self.session.conflict.is_none();
        let before = self.session.settings.overrides().clone();
        let is_valid = self.session.settings.undoably(gesture, |settings| {
            settings.edit(path, text);
            push_other_end(settings, path, self.restrictions);
            settings.draft(path).is_none_or(|draft| draft.error.is_none())
        });
        self.session.update();
        // Settings that arrived in conflict, by a link or from another lab, may take several edits to fix.
        let Some(conflict) = self.session.conflict.clone().filter(|_| could_run) else { return is_valid };
        self.session.settings.undoably(gesture, |settings| settings.refuse(path, text, conflict, before));
        self.session.update();
        false
    }

    /// A value that conflicted with the old settings may fit the new ones.
    fn retry_refused(&mut self, gesture: &str) {
        let settings = &self.session.settings;
        let fits = |path: &str, text: &str| {
            let mut trial = settings.clone();
            trial.set_with_linked(path, text).is_ok() && trial.lab.plan(trial.inputs()).is_ok()
        };
        let fitting = settings.refused().find(|draft| fits(&draft.path, &draft.text)).cloned();
        if let Some(draft) = fitting {
            self.try_edit(&draft.path, &draft.text, gesture);
        }
    }

    /// Sets all of the knobs or none, as one undo step.
    pub(crate) fn set_all(&mut self, pairs: &Pairs) -> Result<()> {
        const GESTURE: &str = "several";
        let could_run = self.session.conflict.is_none();
        let before = self.session.settings.overrides().clone();
        let refusal = self.session.settings.undoably(GESTURE, |settings| {
            let refusal = pairs.iter().find_map(|(path, text)| settings.set_with_linked(path, text).err());
            for (path, _) in pairs {
                push_other_end(settings, path, self.restrictions);
            }
            refusal
        });
        self.session.update();
        let Some(error) = refusal.or_else(|| self.session.conflict.clone().filter(|_| could_run)) else {
            return Ok(());
        };
        self.session.settings.undoably(GESTURE, |settings| settings.go_back_to(before));
        self.session.update();
        Err(error)
    }
}

/// Moves the other end of a range out of the way, unless it is locked.
fn push_other_end(settings: &mut Settings, path: &str, restrictions: &Restrictions) {
    if let Some(end) = settings.pushed_end(path).filter(|(other, _)| restrictions.allows(other)) {
        settings.apply(&[end]);
    }
}

/// A first reset keeps the system's definition if other knobs have changed. A second then resets that too.
pub(crate) fn reset(settings: &mut Settings) {
    let definition = settings.inputs().format().definition_knob().map(|knob| knob.path);
    let has_other_changes = |kept: &&str| settings.overrides().paths().any(|path| path != *kept && !is_view(path));
    match definition.filter(has_other_changes) {
        Some(kept) => settings.undoably("", |settings| settings.reset_all_but(kept)),
        None => {
            settings.undoably("", Settings::reset);
            // The saved deck must keep what the reset removes.
            settings.begin_document();
        }
    }
}

/// The change to the planner, if the reader has just chosen the optimal player for a fight that is too large to solve.
/// Without it, every later visit and edit would wait for the same failure. A player from a link or a deck is kept.
pub(crate) fn replacement_for_unsolvable_player(session: &Session) -> Option<Pairs> {
    let settings = &session.settings;
    let is_readers_choice = settings.last_edited() == Some(PLAYER.path) && settings.draft(PLAYER.path).is_some();
    let fallback = session.up_to_date()?.fallback.as_ref()?;
    (is_readers_choice && fallback.replaces_player)
        .then(|| vec![(PLAYER.path.to_owned(), Player::Planner.name().to_owned())])
}
