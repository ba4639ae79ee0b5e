//! A class and its homework: presenting, answering, grading and writing lessons. Nothing here knows a DOM or a thread.
//!
//! [`Classroom::update`] carries out an action at once. Whatever takes time, such as grading or looking for a
//! solution, is done by [`Classroom::work`], one small piece to a call.

pub mod action;
pub mod answer;
pub mod course;
pub mod editor;
mod encoding;
pub mod figures;
mod files;
mod formats;
pub mod grading;
pub mod hand_in;
pub mod identity;
pub mod lessons_file;
pub mod library;
mod navigation;
pub mod parcel;
pub mod replay;
pub mod route;
pub mod rules;
pub mod sheet;
mod stores;
pub mod walk;
#[cfg(target_arch = "wasm32")]
mod web;

pub use files::{MOST_FILE_BYTES, Unplaced};
pub use stores::Saving;

use action::{Action, Effect, Message};
use ashlab_session::loaded::LoadedLab;
use ashlab_session::platform::Platform;
use ashlab_text::{Lang, writing};
use course::Course;
use editor::{Draft, DraftId, Editor, Shelf};
use grading::{Gradebook, HandIns};
use library::Library;
use parcel::Parcel;
use replay::Replayer;
use route::{Mode, Route, Source};
use sheet::Answers;
use std::rc::Rc;
use std::task::Poll;
use stores::Stores;
use walk::Walk;

pub enum Screen {
    /// With the courses that are not drafts.
    Home(Vec<(Source, Rc<Course>)>),
    Cover(Rc<Course>),
    Walk(Walk),
    Grade(Gradebook),
    Edit(Editor),
    Share(Editor),
}

pub struct Classroom {
    pub screen: Screen,
    pub message: Option<Message>,
    pub shelf: Shelf,
    /// The draft that is about to be deleted.
    pub to_delete: Option<DraftId>,
    pub unplaced: Option<Unplaced>,
    pub replayer: Replayer,
    source: Option<Source>,
    answers: Answers,
    grades: Stores<HandIns>,
    /// Kept while another screen is up, for their snags and what they can bring back.
    last_gradebook: Option<Gradebook>,
    last_editor: Option<Editor>,
    /// The lessons inside this offline file.
    own: Option<Parcel>,
    library: Library,
    platform: Box<dyn Platform>,
    effects: Vec<Effect>,
}

impl Classroom {
    /// It shows nothing until it follows an address.
    pub fn new(library: Library, own: Option<Parcel>, platform: Box<dyn Platform>) -> Classroom {
        Classroom {
            screen: Screen::Home(Vec::new()),
            message: None,
            shelf: Shelf::default(),
            to_delete: None,
            unplaced: None,
            replayer: Replayer::default(),
            source: None,
            answers: Answers::default(),
            grades: Stores::default(),
            last_gradebook: None,
            last_editor: None,
            own,
            library,
            platform,
            effects: Vec::new(),
        }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// Of all the work that this page holds, on screen or not.
    pub fn saving(&self) -> Saving {
        let mut saving = Saving::default();
        self.shelf.report(&mut saving);
        self.answers.report(&mut saving);
        self.grades.report(&mut saving);
        saving
    }

    /// `lang` is the one that the screen is in.
    pub fn update(&mut self, action: Action, lang: Lang) -> Vec<Effect> {
        // A copy is made in the middle of typing, and the next key must not take the news of it away.
        let is_editing = matches!(action, Action::Edit(_));
        self.message.take_if(|message| !is_editing || *message != Message::Note(writing::FORKED));
        match action {
            Action::Home => self.go(Route::default()),
            Action::Open(source, mode) => self.go(Route::to(source, mode)),
            Action::Mode(mode) => self.switch_to(mode),
            Action::Walk(step) => self.walk(step),
            Action::Edit(edit) => self.edit(edit, lang),
            Action::Grade(change) => {
                if let Screen::Grade(gradebook) = &mut self.screen {
                    gradebook.update(change, &*self.platform);
                }
            }

            Action::NewDraft => self.begin_draft(Draft::blank(self.platform.now()), Mode::Edit),
            Action::EditCopy(source) => self.edit_copy(source),
            Action::AskToDelete(id) => self.to_delete = id,
            Action::Delete(id) => self.shelf.remove(id, &*self.platform),
            Action::Take(file, bytes) => self.take_file(file, bytes),
            Action::ChooseLab(lab) => self.place(&lab),

            Action::SaveOffline | Action::SaveLessons | Action::CopyLink => self.share(&action, lang),
            Action::SaveHandIn | Action::CopyHandIn => self.hand_in(&action, lang),
            Action::SaveCsv => self.save_csv(lang),

            Action::Say(message) => self.message = Some(message),
            Action::Dismiss => self.unplaced = None,
        }
        std::mem::take(&mut self.effects)
    }

    fn walk(&mut self, step: walk::Move) {
        let Screen::Walk(walk) = &mut self.screen else { return };
        let before = (walk.at, walk.awaits_student());
        if walk.update(step, &*self.platform) {
            self.effects.push(Effect::Stage(walk.staging()));
        }
        self.effects.extend(((walk.at, walk.awaits_student()) != before).then_some(Effect::Arrived));
    }

    fn edit(&mut self, edit: editor::Edit, lang: Lang) {
        let is_staged = matches!(self.screen, Screen::Edit(_));
        let (Screen::Edit(editor) | Screen::Share(editor)) = &mut self.screen else { return };
        let before = editor.draft.clone();
        if editor.update(edit, lang, &self.library, self.platform.now()) && is_staged {
            self.effects.push(Effect::Stage(Some(editor.stage(&self.library))));
        }
        self.save_draft(&before);
    }

    /// Saves the draft on screen, if it is no longer `before`.
    fn save_draft(&mut self, before: &Draft) {
        let (Screen::Edit(editor) | Screen::Share(editor)) = &mut self.screen else { return };
        if editor.draft == *before {
            return;
        }
        editor.draft.revised = Some(self.platform.now());
        let id = self.shelf.save(editor.id, before, &editor.draft, &*self.platform);
        if id != editor.id {
            editor.id = id;
            (self.source, self.message) = (Some(Source::Draft(id)), Some(Message::Note(writing::FORKED)));
        }
    }

    /// Call when the lab on screen has changed.
    pub fn observe(&mut self, lab: &LoadedLab) {
        match &mut self.screen {
            Screen::Walk(walk) => walk.observe(&lab.session, &*self.platform),
            Screen::Edit(editor) => {
                let before = editor.draft.clone();
                editor.observe(lab);
                self.save_draft(&before);
            }
            _ => {}
        }
    }

    /// Says whether there was anything to do. While it is pending, the replayer has a job to run.
    pub fn work(&mut self) -> Poll<bool> {
        let (library, replayer) = (&self.library, &mut self.replayer);
        match &mut self.screen {
            Screen::Walk(walk) => walk.work(library, replayer),
            Screen::Grade(gradebook) => gradebook.work(library, replayer, &*self.platform),
            Screen::Edit(editor) | Screen::Share(editor) => editor.work(library, replayer, self.platform.now()),
            Screen::Home(_) | Screen::Cover(_) => Poll::Ready(false),
        }
    }
}
