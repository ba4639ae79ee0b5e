//! A lab whose files loaded: its session, its lessons, its saved decks and its messages.

mod borrowing;
mod columns;
mod deck;
mod download;
mod edit;
mod fallback;
mod formula;
mod lessons;
mod link;
mod open;
mod preset_edits;

pub use borrowing::Loan;
pub use columns::ColumnQuestion;
pub use open::{Fetched, Files, Opening};
pub use preset_edits::PresetEdits;

use super::Session;
use super::command::{Command, Format, Toast};
use super::decks::SavedDecks;
use super::effect::{Effect, Place};
use super::lesson::{GUESS, Lesson};
use super::platform::Platform;
use super::restrictions::Restrictions;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Overrides;
use ashlab_schema::formula::TEXT;
use ashlab_schema::{Error, Notice};
use ashlab_text::{Lang, Text};

/// Something in a file, an attribute or a link that could not be used.
#[derive(Clone)]
pub struct Complaint {
    pub intro: Option<Text>,
    pub file: Option<String>,
    pub error: Error,
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Complaint {
        Complaint { intro: None, file: None, error }
    }
}

/// What the host page is told, in the `state` attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Busy,
    Error,
    Ready,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Busy => "busy",
            Status::Error => "error",
            Status::Ready => "ready",
        }
    }
}

/// What the reader has chosen to look at. None of it is computed or saved.
#[derive(Default)]
pub struct Showing {
    pub tab: usize,
    /// The id of the page's element in which the lab was last changed, unless that was the whole lab.
    pub paragraph: Option<String>,
    pub lesson_list: bool,
    pub lang: Option<Lang>,
    pub toast: Option<Toast>,
    pub columns: Option<ColumnQuestion>,
}

pub struct LoadedLab {
    pub session: Session,
    pub lessons: Vec<Lesson>,
    pub complaints: Vec<Complaint>,
    /// What was accepted from a file, but is worth knowing.
    pub notices: Vec<Notice>,
    /// The same, where the page rather than the file's reader has something to say.
    pub remarks: Vec<Text>,
    /// Used only by a lab with an editor.
    pub decks: SavedDecks,
    pub restrictions: Restrictions,
    pub showing: Showing,
    /// Whether it has a part in the page's address, and can borrow the deck lab's spec.
    pub is_shared: bool,
    pub loan: Loan,
    pub preset_edits: PresetEdits,
    /// The sliders of a formula that was opened with a mistake. `None` once its text runs.
    waiting_knobs: Option<Pairs>,
    /// The settings have changed from elsewhere, and nothing is being computed for them yet.
    is_behind: bool,
    /// The changes that gave the result on screen, while only this lab's knobs have moved since.
    last_shown: Option<Overrides>,
    /// Asked for while their result was still being computed.
    downloads: Vec<(Format, Lang)>,
    effects: Vec<Effect>,
}

impl LoadedLab {
    pub fn status(&self) -> Status {
        let session = &self.session;
        if self.is_behind || session.pending_job().is_some() {
            Status::Busy
        } else if self.is_stale() || session.settings.has_refusal() || !self.complaints.is_empty() {
            Status::Error
        } else {
            Status::Ready
        }
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether the result on screen, if there is one, is for other settings.
    pub fn is_stale(&self) -> bool {
        self.session.conflict.is_some() || self.session.up_to_date().is_none()
    }

    /// Whether the reader cancelled the job that the current settings need.
    pub fn is_stopped(&self) -> bool {
        self.status() != Status::Busy && self.session.conflict.is_none() && self.is_stale()
    }

    /// Carries out a command on this lab alone. [`super::page::Page::update`] also passes it on to the others.
    pub fn update(&mut self, command: Command, platform: &dyn Platform) -> Vec<Effect> {
        if self.is_behind && !command.is_background() {
            self.compute();
        }
        let before = self.deck_before();
        match command {
            Command::Edit { path, text, .. } if path == GUESS => self.guess(text),
            Command::Edit { path, text, by } if path == TEXT.path => self.edit_formula(&text, by, platform),
            Command::Edit { path, text, by } => self.edit(&path, &text, by),
            Command::WriteOver => {
                self.let_formula_go();
                return Vec::new();
            }
            Command::EndGesture => return Vec::new(),
            Command::Set(pairs) | Command::OpenSetting(pairs) => self.set_all(&pairs),
            // The page has given the lab its spec.
            Command::TakeDeck => self.replace(|_| ()),
            Command::LeaveDeck => self.leave_deck(),
            Command::Reset => self.reset(),
            Command::Undo => self.replace(|session| session.settings.undo()),

            Command::Pin => self.session.toggle_pin(),
            Command::Recheck => {
                self.session.ask_recheck();
                self.effects.push(Effect::Show(Place::Checks));
            }
            Command::Centre => self.session.ask_centring(),
            Command::Cancel => self.cancel(),
            Command::Compute => self.compute(),

            Command::Lessons => self.toggle_lesson_list(),
            Command::Lesson(position) => self.begin_lesson(position),
            Command::Predict(choice) => self.predict(choice),
            Command::Reveal => {
                self.replace(Session::reveal);
                self.effects.push(Effect::Show(Place::Explanation));
            }
            Command::EndLesson => self.end_lesson(),

            Command::AddCard => {
                self.change_deck(|settings| settings.add_card());
                self.effects.extend(self.complaints.is_empty().then_some(Effect::Show(Place::NewCard)));
            }
            Command::RemoveCard(id) => self.remove_card(&id),
            Command::Example(position) => self.fetch_example(position),
            Command::Import(source, bytes) => self.import(&source, bytes, platform),
            Command::ChooseColumn(position, name) => self.choose_column(position, &name),
            Command::ImportColumns => self.import_columns(platform),
            Command::OpenSaved(id) => self.open_saved(id, platform),
            Command::RenameSaved(id, name) => self.decks.rename(id, &name, platform),
            Command::AskToForget(id) => self.decks.to_forget = Some(id),
            Command::ForgetSaved(id) => self.decks.forget(id, platform),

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
        self.take_back_unsolvable_player();
        self.save_deck(before, platform);
        if !self.is_behind && !self.is_stale() {
            self.last_shown = Some(self.session.settings.overrides().clone());
        }
        self.finish_downloads();
        [Effect::Redraw].into_iter().chain(self.effects.drain(..)).collect()
    }

    fn compute(&mut self) {
        self.is_behind = false;
        self.session.update();
    }

    /// A change of settings that is more than a knob's: cancelling its job must not take it back.
    fn replace(&mut self, change: impl FnOnce(&mut Session)) {
        self.complaints.clear();
        self.waiting_knobs = None;
        self.last_shown = None;
        change(&mut self.session);
        self.compute();
    }

    fn fall_behind(&mut self) {
        (self.is_behind, self.last_shown) = (true, None);
    }

    fn dismiss(&mut self) {
        self.complaints.clear();
        self.notices.clear();
        self.remarks.clear();
        self.showing.columns = None;
        self.showing.toast = None;
        self.decks.dismiss();
    }

    fn toast(&mut self, message: Text) {
        self.show_toast(Some(Toast { message, to_copy: None }));
    }

    fn show_toast(&mut self, toast: Option<Toast>) {
        self.effects.extend(toast.as_ref().map(|toast| match toast.to_copy {
            Some(_) => Effect::Show(Place::ToastText),
            None => Effect::ExpireToast,
        }));
        self.showing.toast = toast;
    }
}
