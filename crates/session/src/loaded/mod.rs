//! A lab whose files loaded: its session, its lessons, its messages and its editor.

mod alerts;
mod download;
mod knobs;
mod lessons;
mod link;
mod open;
mod outside;
mod preset_edits;

pub(crate) use alerts::Alerts;
pub use alerts::InputError;
pub use open::{FetchedFile, Files, LabOptions};
pub use outside::Borrowing;
pub(crate) use preset_edits::PresetEdits;

use super::Session;
use super::command::{Command, Format, Interaction, Toast};
use super::editor::{Editor, SavedId};
use super::effect::{Effect, ScrollTarget};
use super::lesson::{GUESS, Lesson};
use super::platform::Platform;
use super::restrictions::Restrictions;
use super::settings::is_view;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Overrides;
use ashlab_schema::kind::is_authored;
use ashlab_text::{Lang, Text, battle, exact, formula, work};
use download::Downloads;
use knobs::Knobs;
use std::rc::Rc;

/// What the host page is told, in the `state` attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Busy,
    Error,
    /// Nothing is computed until the reader asks.
    Idle,
    Ready,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Busy => "busy",
            Status::Error => "error",
            Status::Idle => "idle",
            Status::Ready => "ready",
        }
    }
}

/// What the reader has chosen to look at. None of it is computed or saved.
#[derive(Default)]
pub struct Showing {
    pub tab: usize,
    /// The id of the page's element in which the lab was last changed, unless that was the whole lab.
    pub(crate) paragraph: Option<String>,
    pub lesson_list: bool,
    pub lang: Option<Lang>,
    pub toast: Option<Toast>,
}

pub struct LoadedLab {
    pub session: Session,
    pub lessons: Vec<Lesson>,
    pub alerts: Alerts,
    /// Whether its editor may show the reader's saved work and add to it. Set this before the lab joins a page.
    pub uses_saved_work: bool,
    pub restrictions: Restrictions,
    pub showing: Showing,
    /// Whether its settings are kept in the page's address, and can borrow the deck lab's spec.
    pub is_shared: bool,
    pub borrowing: Borrowing,
    pub preset_edits: PresetEdits,
    editor: Option<Box<dyn Editor>>,
    /// The settings have changed from elsewhere, and nothing is being computed for them yet.
    is_behind: bool,
    /// Behind, and staying so until the reader asks for a result.
    is_idle: bool,
    /// The changes that gave the result on screen, for Cancel to go back to. `None` once more than a knob has changed.
    last_shown: Option<Overrides>,
    downloads: Downloads,
    effects: Vec<Effect>,
}

impl LoadedLab {
    pub fn status(&self) -> Status {
        let session = &self.session;
        if self.is_idle {
            Status::Idle
        } else if self.is_behind || session.pending_job().is_some() {
            Status::Busy
        } else if self.is_stale() || session.settings.has_refusal() || !self.alerts.errors.is_empty() {
            Status::Error
        } else {
            Status::Ready
        }
    }

    /// Whether it waits for its turn to compute.
    pub fn is_behind(&self) -> bool {
        self.is_behind && !self.is_idle
    }

    /// Whether the result on screen, if there is one, is for other settings.
    pub fn is_stale(&self) -> bool {
        self.session.conflict.is_some() || self.session.up_to_date().is_none()
    }

    /// Whether the reader cancelled the job that the current settings need.
    pub fn is_stopped(&self) -> bool {
        self.status() == Status::Error && self.session.conflict.is_none() && self.is_stale()
    }

    /// Whether a reset would change anything, besides the choice of what to look at.
    pub fn can_reset(&self) -> bool {
        let settings = &self.session.settings;
        settings.has_refusal() || !settings.overrides().paths().all(is_view)
    }

    /// Carries out a command on this lab alone. [`super::page::Page::update`] also passes it on to the others.
    pub fn update(&mut self, command: Command, platform: &dyn Platform) -> Vec<Effect> {
        if self.is_behind && !command.is_background() {
            self.compute();
        }
        let followed = self.session.following_up().filter(|_| matches!(command, Command::Deliver(..)));
        self.before_change();
        match command {
            Command::Edit { path, text, .. } if path == GUESS => self.guess(text),
            Command::Edit { path, text, by } => {
                if self.with_editor(|editor, lab| editor.edit(lab, &path, &text, by, platform)).is_none() {
                    self.edit(&path, &text, by);
                }
            }
            Command::EndGesture => return Vec::new(),
            Command::Set(pairs) | Command::OpenSetting(pairs) => self.set_all(&pairs),
            // The page has already given the lab the borrowed spec.
            Command::TakeDeck => self.replace(|_| ()),
            Command::LeaveDeck => self.leave_deck(),
            Command::Reset => self.replace(|session| knobs::reset(&mut session.settings)),
            Command::Undo if self.editor.is_none() => self.replace(|_| ()),
            Command::Undo => self.replace(|session| session.settings.undo()),

            Command::Pin => self.session.toggle_pin(),
            Command::Recheck => {
                self.session.ask_recheck();
                self.effects.push(Effect::Show(ScrollTarget::Checks));
            }
            Command::Centre => self.session.ask_centring(),
            Command::Cancel => self.cancel(),
            Command::Compute => self.compute(),
            Command::Idle if self.can_reset() => self.compute(),
            Command::Idle => self.idle(),

            Command::Lessons => self.toggle_lesson_list(),
            Command::Lesson(position) => self.begin_lesson(position),
            Command::Predict(choice) => self.predict(choice),
            Command::Reveal => {
                self.replace(Session::reveal);
                self.effects.push(Effect::Show(ScrollTarget::Explanation));
            }
            Command::EndLesson => self.end_lesson(),

            Command::Editor(command) => {
                self.with_editor(|editor, lab| editor.run(lab, &command, platform));
                if !command.needs_redraw() {
                    return Vec::new();
                }
            }
            Command::Fetched(name, bytes) => {
                self.with_editor(|editor, lab| editor.receive_file(lab, name, bytes, platform));
            }

            Command::Download(format, lang) => self.download(format, lang),
            Command::Copy(snippet, lang) => self.effects.push(Effect::Copy(snippet, lang)),

            Command::Tab(tab) => self.showing.tab = tab,
            Command::Language(lang) => self.showing.lang = lang,
            Command::Dismiss => self.dismiss(),
            Command::Toast(toast) => self.show_toast(toast),
            Command::Restrict(restrictions) => self.restrictions = restrictions,
            Command::Deliver(job, tally) => self.session.deliver(job, tally),
        }
        self.finish_centring();
        self.replace_unsolvable_player();
        self.after_change(platform);
        if !self.is_behind && !self.is_stale() {
            self.last_shown = Some(self.session.settings.overrides().clone());
        }
        self.finish_downloads();
        // A follow-up shows nothing new until its last stage.
        let is_midway =
            followed.zip(self.session.following_up()).is_some_and(|(before, now)| Rc::ptr_eq(&before, &now));
        let first = if is_midway { Effect::RunJob } else { Effect::Redraw };
        [first].into_iter().chain(self.effects.drain(..)).collect()
    }

    fn knobs(&mut self) -> Knobs<'_> {
        Knobs { session: &mut self.session, restrictions: &self.restrictions }
    }

    /// Takes what a reader typed or dragged.
    pub fn edit(&mut self, path: &str, text: &str, by: Interaction) {
        // A cancelled job must not take back what the reader wrote.
        if is_authored(path) {
            self.keep_on_cancel();
        }
        if self.knobs().edit(path, text, by) {
            self.alerts.errors.clear();
        }
    }

    fn set_all(&mut self, pairs: &Pairs) {
        self.alerts.errors.clear();
        let result = self.knobs().set_all(pairs);
        self.alerts.add_if_error(result);
    }

    /// Sets knobs in a command of their own, so that the change is its own step of undo and of the history.
    fn set_next(&mut self, pairs: Pairs) {
        self.is_behind = true;
        self.effects.push(Effect::Send(Box::new(Command::Set(pairs))));
    }

    fn finish_centring(&mut self) {
        match self.session.take_centring() {
            None => {}
            Some(Some(mut pairs)) => {
                pairs.retain(|(path, _)| !self.restrictions.is_locked(path));
                self.set_next(pairs);
            }
            Some(None) => {
                self.compute();
                self.toast(battle::NO_CENTRE);
            }
        }
    }

    fn replace_unsolvable_player(&mut self) {
        if let Some(pairs) = knobs::replacement_for_unsolvable_player(&self.session).filter(|_| !self.is_behind) {
            self.set_next(pairs);
            self.toast(exact::PLANNER_CHOSEN);
        }
    }

    /// Knobs go back to the result on screen. An edited deck or a link is kept, and its result is left uncomputed.
    fn cancel(&mut self) {
        self.session.cancel();
        self.downloads.clear();
        if let Some(shown) = self.last_shown.take().filter(|_| self.is_stale()) {
            self.session.settings.undoably("", |settings| settings.go_back_to(shown));
            if self.session.current().is_some() {
                self.compute();
                self.toast(work::TAKEN_BACK);
            } else {
                self.idle();
            }
        }
    }

    fn idle(&mut self) {
        self.is_behind = true;
        self.is_idle = true;
        self.last_shown = Some(self.session.settings.overrides().clone());
    }

    pub fn editor(&self) -> Option<&dyn Editor> {
        self.editor.as_deref()
    }

    pub(crate) fn set_editor(&mut self, editor: Option<Box<dyn Editor>>) {
        self.editor = editor;
    }

    /// Lends the lab to its editor, which is detached meanwhile. `None` if there is no editor.
    pub(crate) fn with_editor<T>(&mut self, action: impl FnOnce(&mut dyn Editor, &mut LoadedLab) -> T) -> Option<T> {
        let mut editor = self.editor.take()?;
        let result = action(&mut *editor, self);
        self.editor = Some(editor);
        Some(result)
    }

    /// The saved deck or formula that edits go to.
    pub fn saved_as(&self) -> Option<SavedId> {
        self.editor()?.saved_as(self.session.own())
    }

    fn before_change(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.before_change(self.session.own());
        }
    }

    fn after_change(&mut self, platform: &dyn Platform) {
        if let Some(editor) = &mut self.editor {
            editor.after_change(self.session.own(), platform);
        }
    }

    /// Starts on the result for the current settings.
    pub fn compute(&mut self) {
        self.is_behind = false;
        self.is_idle = false;
        self.session.update();
    }

    /// Makes a change that is larger than one knob's, and computes its result. Cancelling the job does not undo it.
    pub fn replace<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        self.alerts.errors.clear();
        self.keep_on_cancel();
        if let Some(editor) = &mut self.editor {
            editor.settings_replaced();
        }
        let result = change(&mut self.session);
        self.compute();
        result
    }

    /// Keeps the next change even if the reader cancels its job.
    pub fn keep_on_cancel(&mut self) {
        self.last_shown = None;
    }

    fn fall_behind(&mut self) {
        self.is_behind = true;
        self.is_idle = false;
        self.keep_on_cancel();
    }

    /// Closes every message.
    pub fn dismiss(&mut self) {
        self.alerts = Alerts::default();
        self.showing.toast = None;
        if let Some(editor) = &mut self.editor {
            editor.dismiss();
        }
    }

    /// Adds to what the current command leaves for the browser to do.
    pub fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn toast(&mut self, message: Text) {
        self.show_toast(Some(Toast { message, to_copy: None }));
    }

    fn download(&mut self, format: Format, lang: Lang) {
        self.downloads.request(format, lang);
        if self.is_result_coming() {
            self.toast(work::DOWNLOAD_WAITS);
        }
    }

    fn is_result_coming(&self) -> bool {
        self.is_stale() && self.status() == Status::Busy || self.session.awaits_follow_up()
    }

    fn finish_downloads(&mut self) {
        if self.downloads.is_empty() || self.is_result_coming() {
            return;
        }
        let Some(files) = self.downloads.write_all(&self.session) else { return self.toast(work::NOTHING_TO_DOWNLOAD) };
        for (format, file) in files {
            self.effects.push(Effect::Save(file));
            let lacks_text = self.session.settings.unfinished_definition().map(|_| formula::SAVED_LAST_GOOD);
            if let Some(note) = self.editor().and_then(|editor| editor.download_note(format)).or(lacks_text) {
                self.toast(note);
            }
        }
    }

    fn show_toast(&mut self, toast: Option<Toast>) {
        self.effects.extend(toast.as_ref().map(|toast| match toast.to_copy {
            Some(_) => Effect::Show(ScrollTarget::ToastText),
            None => Effect::ExpireToast,
        }));
        self.showing.toast = toast;
    }
}
