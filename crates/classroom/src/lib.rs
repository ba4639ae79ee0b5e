//! A class and its homework: presenting, answering, grading and writing lessons. Nothing here knows a DOM or a thread.
//!
//! [`Classroom::update`] carries out an action at once. Whatever takes time, such as grading or looking for a
//! solution, is done by [`Classroom::work`], one small piece to a call.

// Much is used only by `web`. The wasm build still reports what is dead.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

pub mod action;
pub mod answer;
pub(crate) mod answer_sheet;
pub mod assignment;
pub mod editor;
mod encoding;
pub mod evaluator;
pub mod figures;
mod files;
mod formats;
pub mod grading;
pub mod hand_in;
pub mod identity;
pub mod lessons_file;
pub mod library;
mod navigation;
pub mod packed_lessons;
pub mod route;
pub mod rules;
mod stores;
pub mod walkthrough;
#[cfg(target_arch = "wasm32")]
mod web;

pub(crate) use files::{LessonsWithoutLab, MAX_FILE_BYTES};
pub(crate) use stores::SaveStatus;

use action::{Action, Effect, Message};
use answer_sheet::SheetStores;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::platform::Platform;
use ashlab_text::{Lang, writing};
use assignment::Assignment;
use editor::{Draft, DraftId, DraftStore, Editor};
use evaluator::Evaluator;
use grading::{Gradebook, HandIns};
use library::Library;
use packed_lessons::PackedLessons;
use route::{LessonSource, Mode, Route};
use std::rc::Rc;
use std::task::Poll;
use stores::Stores;
use walkthrough::Walkthrough;

pub enum Screen {
    /// With the assignments that are not drafts.
    Home(Vec<(LessonSource, Rc<Assignment>)>),
    Cover(Rc<Assignment>),
    Walkthrough(Walkthrough),
    Grade(Gradebook),
    Edit(Editor),
    Share(Editor),
}

pub struct Classroom {
    pub screen: Screen,
    pub message: Option<Message>,
    pub draft_store: DraftStore,
    /// The draft that is about to be deleted.
    pub(crate) to_delete: Option<DraftId>,
    pub without_lab: Option<LessonsWithoutLab>,
    pub evaluator: Evaluator,
    source: Option<LessonSource>,
    answers: SheetStores,
    grades: Stores<HandIns>,
    /// Kept while another screen is up, so that their issues and undo lists survive.
    last_gradebook: Option<Gradebook>,
    last_editor: Option<Editor>,
    /// The lessons inside this offline file.
    own: Option<PackedLessons>,
    library: Library,
    platform: Box<dyn Platform>,
    effects: Vec<Effect>,
}

impl Classroom {
    /// It shows nothing until it follows an address.
    pub fn new(library: Library, own: Option<PackedLessons>, platform: Box<dyn Platform>) -> Classroom {
        Classroom {
            screen: Screen::Home(Vec::new()),
            message: None,
            draft_store: DraftStore::default(),
            to_delete: None,
            without_lab: None,
            evaluator: Evaluator::default(),
            source: None,
            answers: SheetStores::default(),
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

    pub(crate) fn source(&self) -> Option<&LessonSource> {
        self.source.as_ref()
    }

    /// The save status of every store that this page has opened.
    pub fn saving(&self) -> SaveStatus {
        let mut saving = SaveStatus::default();
        self.draft_store.report(&mut saving);
        self.answers.report(&mut saving);
        self.grades.report(&mut saving);
        saving
    }

    /// `lang` is the one that the screen is in.
    pub fn update(&mut self, action: Action, lang: Lang) -> Vec<Effect> {
        // A draft is forked in the middle of typing, so the next key must not dismiss that message.
        let is_editing = matches!(action, Action::Edit(_));
        self.message.take_if(|message| !is_editing || *message != Message::Note(writing::FORKED));
        match action {
            Action::Home => self.go(Route::default()),
            Action::Open(source, mode) => self.go(Route::to(source, mode)),
            Action::Mode(mode) => self.switch_to(mode),
            Action::Walkthrough(action) => self.walkthrough(action),
            Action::Edit(edit) => self.edit(edit, lang),
            Action::Grade(change) => {
                if let Screen::Grade(gradebook) = &mut self.screen {
                    gradebook.update(change, &*self.platform);
                }
            }

            Action::NewDraft => self.begin_draft(Draft::blank(self.platform.now()), Mode::Edit),
            Action::EditCopy(source) => self.edit_copy(source),
            Action::AskToDelete(id) => self.to_delete = id,
            Action::Delete(id) => self.draft_store.remove(id, &*self.platform),
            Action::Take(file, bytes) => self.take_file(file, bytes),
            Action::ChooseLab(lab) => self.place(&lab),

            Action::SaveOffline | Action::SaveLessons | Action::CopyLink => self.share(&action, lang),
            Action::SaveHandIn | Action::CopyHandIn => self.hand_in(&action, lang),
            Action::SaveCsv => self.save_csv(lang),

            Action::Say(message) => self.message = Some(message),
            Action::Dismiss => self.without_lab = None,
        }
        std::mem::take(&mut self.effects)
    }

    fn walkthrough(&mut self, action: walkthrough::StepAction) {
        let Screen::Walkthrough(walkthrough) = &mut self.screen else { return };
        let before = (walkthrough.at, walkthrough.awaits_student());
        if walkthrough.update(action, &*self.platform) {
            self.effects.push(Effect::ShowLab(walkthrough.lab_setup()));
        }
        self.effects.extend(((walkthrough.at, walkthrough.awaits_student()) != before).then_some(Effect::Arrived));
    }

    fn edit(&mut self, edit: editor::Edit, lang: Lang) {
        let shows_lab = matches!(self.screen, Screen::Edit(_));
        let (Screen::Edit(editor) | Screen::Share(editor)) = &mut self.screen else { return };
        let before = editor.draft.clone();
        if editor.update(edit, lang, &self.library, self.platform.now()) && shows_lab {
            self.effects.push(Effect::ShowLab(Some(editor.set_up_lab(&self.library))));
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
        let id = self.draft_store.save(editor.id, before, &editor.draft, &*self.platform);
        if id != editor.id {
            editor.id = id;
            self.source = Some(LessonSource::Draft(id));
            self.message = Some(Message::Note(writing::FORKED));
        }
    }

    /// Call when the lab on screen has changed.
    pub fn observe(&mut self, lab: &LoadedLab) {
        match &mut self.screen {
            Screen::Walkthrough(walkthrough) => walkthrough.observe(&lab.session, &*self.platform),
            Screen::Edit(editor) => {
                let before = editor.draft.clone();
                editor.observe(lab);
                self.save_draft(&before);
            }
            _ => {}
        }
    }

    /// Does one piece of background work, and returns whether there was any. While pending, the evaluator has a job to run.
    pub fn work(&mut self) -> Poll<bool> {
        let library = &self.library;
        let evaluator = &mut self.evaluator;
        match &mut self.screen {
            Screen::Walkthrough(walkthrough) => walkthrough.work(library, evaluator),
            Screen::Grade(gradebook) => gradebook.work(library, evaluator, &*self.platform),
            Screen::Edit(editor) | Screen::Share(editor) => editor.work(library, evaluator, self.platform.now()),
            Screen::Home(_) | Screen::Cover(_) => Poll::Ready(false),
        }
    }
}
