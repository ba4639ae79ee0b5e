//! A reader's changes to the knobs.
//!
//! A change that would leave the lab unable to run is refused like a bad number, so that the result on screen, the
//! link and a download always belong to the same settings.

use super::{Complaint, LoadedLab};
use crate::command::{Command, Means};
use crate::effect::Effect;
use crate::restrictions::Restrictions;
use crate::settings::{Settings, is_view};
use ashlab_input::link::Pairs;
use ashlab_schema::Error;
use ashlab_schema::campaign::shop::Field;
use ashlab_schema::kind::is_definition;
use ashlab_text::{battle, work};

/// Moves the other end of a range out of the way.
fn uncross(settings: &mut Settings, path: &str, restrictions: &Restrictions) {
    if let Some(end) = settings.pushed_end(path).filter(|(other, _)| restrictions.allows(other)) {
        settings.apply(&[end]);
    }
}

impl LoadedLab {
    pub fn edit(&mut self, path: &str, text: &str, by: Means) {
        // A definition or a shop is the reader's work, which a cancelled job must not take back.
        if is_definition(path) || Field::find(path).is_some() {
            self.keep_on_cancel();
        }
        let settings = &mut self.session.settings;
        match by {
            Means::Sliding => settings.pin_slider(path),
            Means::Entering if settings.draft(path).is_some_and(|draft| draft.text == text && !draft.unfinished) => {
                return;
            }
            // A mistake in a definition leaves the last text that ran, and not the text from before the first key.
            _ if is_definition(path) => {}
            Means::Typing | Means::Entering => settings.note_typing(path, text),
            Means::Choosing => {}
        }
        if by == Means::Typing && !is_definition(path) && matches!(text.trim(), "" | "-" | "－") {
            return settings.hold(path, text);
        }
        self.complaints.clear();
        if self.try_edit(path, text, path) {
            self.retry_refused(path);
        }
    }

    /// Says whether the value was taken.
    fn try_edit(&mut self, path: &str, text: &str, gesture: &str) -> bool {
        let (could_run, before) = (self.session.conflict.is_none(), self.session.settings.overrides().clone());
        let taken = self.session.settings.undoably(gesture, |settings| {
            settings.edit(path, text);
            uncross(settings, path, &self.restrictions);
            settings.draft(path).is_none_or(|draft| draft.error.is_none())
        });
        self.compute();
        // Settings that came in conflict, by a link or from another lab, may take several edits to mend.
        let Some(conflict) = self.session.conflict.clone().filter(|_| could_run) else { return taken };
        self.session.settings.undoably(gesture, |settings| settings.refuse(path, text, conflict, before));
        self.compute();
        false
    }

    /// A value that was refused beside the old settings may suit the new ones.
    fn retry_refused(&mut self, gesture: &str) {
        let settings = &self.session.settings;
        let suits = |path: &str, text: &str| {
            let mut trial = settings.clone();
            trial.set_with_linked(path, text).is_ok() && trial.lab.plan(trial.inputs()).is_ok()
        };
        let mended = settings.refused().find(|draft| suits(&draft.path, &draft.text));
        if let Some((path, text)) = mended.map(|draft| (draft.path.clone(), draft.text.clone())) {
            self.try_edit(&path, &text, gesture);
        }
    }

    /// All or nothing, as one step.
    pub(super) fn set_all(&mut self, pairs: &Pairs) {
        const GESTURE: &str = "several";
        let (could_run, before) = (self.session.conflict.is_none(), self.session.settings.overrides().clone());
        let refusal: Option<Error> = self.session.settings.undoably(GESTURE, |settings| {
            let refusal = pairs.iter().find_map(|(path, text)| settings.set_with_linked(path, text).err());
            for (path, _) in pairs {
                uncross(settings, path, &self.restrictions);
            }
            refusal
        });
        self.complaints.clear();
        self.compute();
        if let Some(error) = refusal.or_else(|| self.session.conflict.clone().filter(|_| could_run)) {
            self.session.settings.undoably(GESTURE, |settings| settings.go_back_to(before));
            self.complaints.push(Complaint::from(error));
            self.compute();
        }
    }

    /// A change that another lab asks for. Says whether there was one.
    pub(crate) fn move_own_knobs(&mut self, pairs: &Pairs) -> bool {
        if !pairs.is_empty() {
            self.session.own_settings().apply(pairs);
            self.fall_behind();
        }
        !pairs.is_empty()
    }

    /// A first reset keeps the system's definition if other knobs have changed. A second then resets that too.
    fn kept_by_reset(&self) -> Option<&'static str> {
        let settings = &self.session.settings;
        let definition = settings.inputs().format().definition_knob()?.path;
        settings.overrides().paths().any(|path| path != definition && !is_view(path)).then_some(definition)
    }

    /// Whether a reset would put anything back, besides the choice of what to look at.
    pub fn can_reset(&self) -> bool {
        let settings = &self.session.settings;
        settings.has_refusal() || !settings.overrides().paths().all(is_view)
    }

    /// The reverse of [`LoadedLab::move_own_knobs`].
    pub(crate) fn reset_own_knobs(&mut self, paths: &[&str]) -> bool {
        if !paths.is_empty() {
            self.session.own_settings().reset_knobs(paths);
            self.fall_behind();
        }
        !paths.is_empty()
    }

    pub(super) fn reset(&mut self) {
        let kept = self.kept_by_reset();
        self.replace(|session| {
            if let Some(path) = kept {
                session.settings.undoably("", |settings| settings.reset_all_but(path));
            } else {
                session.settings.undoably("", Settings::reset);
                // The saved deck must keep what the reset removes.
                session.settings.begin_document();
            }
        });
    }

    /// The search may end long after the click, so what it finds becomes a step of its own.
    pub(super) fn finish_centring(&mut self) {
        let Some(found) = self.session.take_centring() else { return };
        match found {
            Some(mut pairs) => {
                pairs.retain(|(path, _)| !self.restrictions.is_locked(path));
                self.is_behind = true;
                self.effects.push(Effect::Send(Box::new(Command::Set(pairs))));
            }
            None => {
                self.compute();
                self.toast(battle::NO_CENTRE);
            }
        }
    }

    /// Knobs go back to the result on screen. An edited deck or a link is not taken back: its result is left uncomputed.
    pub(super) fn cancel(&mut self) {
        self.session.cancel();
        self.downloads.clear();
        if let Some(shown) = self.last_shown.take().filter(|_| self.is_stale()) {
            self.session.settings.undoably("", |settings| settings.go_back_to(shown));
            self.compute();
            self.toast(work::TAKEN_BACK);
        }
    }
}
