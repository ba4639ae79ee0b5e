//! The classroom, driven as the page drives it.

mod claims;
mod compat;
mod files;
mod grading;
mod homework;
mod identity;
mod presenting;
mod random;
mod writing;

use ashlab_classroom::action::{Action, Effect};
use ashlab_classroom::editor::{Edit, Editor, Field};
use ashlab_classroom::grading::Gradebook;
use ashlab_classroom::library::{LabSetup, Library};
use ashlab_classroom::packed_lessons::PackedLessons;
use ashlab_classroom::walkthrough::{StepAction, Walkthrough};
use ashlab_classroom::{Classroom, Screen};
use ashlab_input::link::parse_pairs;
use ashlab_session::command::Command;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::platform::{Denied, Platform};
use ashlab_text::Lang;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Poll;

pub fn fill(field: Field, text: &str) -> Edit {
    Edit::Fill(field, text.into())
}

pub fn library() -> Library {
    Library::new(Library::file_names().iter().map(|name| Ok(ashlab_testing::read(&format!("config/{name}")).into())))
}

/// One browser's storage and clock. Its clones are its tabs.
#[derive(Clone, Default)]
pub struct Profile {
    pub stored: Rc<RefCell<BTreeMap<String, String>>>,
    pub is_full: Rc<Cell<bool>>,
    clock: Rc<Cell<i64>>,
}

impl Platform for Profile {
    fn now(&self) -> i64 {
        self.clock.replace(self.clock.get() + 1) + 1
    }

    fn load(&self, key: &str) -> Result<Option<String>, Denied> {
        Ok(self.stored.borrow().get(key).cloned())
    }

    fn store(&self, key: &str, text: &str) -> Result<(), Denied> {
        if self.is_full.get() {
            return Err(Denied);
        }
        self.stored.borrow_mut().insert(key.to_owned(), text.to_owned());
        Ok(())
    }
}

pub struct Tab {
    pub classroom: Classroom,
    pub lab: Option<LoadedLab>,
    /// What was last saved or copied.
    pub output: String,
    profile: Profile,
}

impl Tab {
    pub fn open(profile: &Profile, fragment: &str) -> Tab {
        Tab::open_file(profile, None, fragment)
    }

    pub fn open_file(profile: &Profile, own: Option<PackedLessons>, fragment: &str) -> Tab {
        let classroom = Classroom::new(library(), own, Box::new(profile.clone()));
        let mut tab = Tab { classroom, lab: None, output: String::new(), profile: profile.clone() };
        tab.visit(fragment);
        tab
    }

    /// The first page of a browser with nothing stored, after it is given this file.
    pub fn importing(file: impl Into<Vec<u8>>) -> Tab {
        let mut tab = Tab::open(&Profile::default(), "class");
        tab.take(file);
        tab
    }

    /// Follows a link without loading the page again.
    pub fn visit(&mut self, fragment: &str) {
        let effects = self.classroom.follow(fragment);
        self.carry_out(effects);
    }

    pub fn reloaded(&self) -> Tab {
        Tab::open(&self.profile, &self.classroom.route().fragment())
    }

    pub fn answering_as(mut self, name: &str) -> Tab {
        self.give_name(name);
        self
    }

    pub fn give_name(&mut self, name: &str) {
        self.make([StepAction::Name(name.into()), StepAction::ConfirmName]);
    }

    pub fn take(&mut self, file: impl Into<Vec<u8>>) {
        self.send(Action::Take(None, Ok(file.into())));
    }

    /// What an action saves or copies.
    pub fn output_of(&mut self, action: Action) -> String {
        self.output.clear();
        self.send(action);
        assert!(!self.output.is_empty(), "{:?}", self.classroom.message);
        self.output.clone()
    }

    pub fn send(&mut self, action: Action) {
        let effects = self.classroom.update(action, Lang::En);
        self.carry_out(effects);
    }

    pub fn make(&mut self, moves: impl IntoIterator<Item = StepAction>) {
        moves.into_iter().for_each(|step| self.send(Action::Walkthrough(step)));
    }

    pub fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.send(Action::Edit(edit)));
    }

    pub fn turn(&mut self, overrides: &str) {
        self.command(Command::Set(parse_pairs(overrides)));
        assert!(self.lab.as_ref().unwrap().alerts.errors.is_empty(), "{overrides} was refused");
        self.settle();
    }

    pub fn command(&mut self, command: Command) {
        let lab = self.lab.as_mut().unwrap();
        lab.update(command, &self.profile);
        ashlab_testing::settle(&mut lab.session);
        self.classroom.observe(lab);
    }

    fn show_lab(&mut self, setup: Option<LabSetup>) {
        self.lab = setup.map(|setup| {
            let mut lab = self.classroom.library().open(&setup).unwrap();
            assert_eq!(lab.session.settings.apply(&setup.changes), []);
            setup.first_command().into_iter().for_each(|command| drop(lab.update(command, &self.profile)));
            lab
        });
        if self.lab.is_some() {
            self.command(Command::Compute);
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::ShowLab(setup) => self.show_lab(setup),
                Effect::Save(file) => self.output = file.text,
                Effect::SaveOffline { packed, .. } => packed.text().clone_into(&mut self.output),
                Effect::Copy(text) | Effect::CopyLink(text) => self.output = text,
                Effect::Arrived => {}
            }
        }
        self.settle();
    }

    fn settle(&mut self) {
        loop {
            match self.classroom.work() {
                Poll::Ready(true) => {}
                Poll::Ready(false) => return,
                Poll::Pending => {
                    let job = self.classroom.evaluator.pending_job().unwrap().clone();
                    self.classroom.evaluator.deliver(job.clone(), job.run_all());
                }
            }
        }
    }

    pub fn walkthrough(&self) -> &Walkthrough {
        let Screen::Walkthrough(walkthrough) = &self.classroom.screen else {
            panic!("not on a lesson: {:?}", self.classroom.message)
        };
        walkthrough
    }

    pub fn editor(&self) -> &Editor {
        let (Screen::Edit(editor) | Screen::Share(editor)) = &self.classroom.screen else {
            panic!("not in the editor")
        };
        editor
    }

    pub fn book(&self) -> &Gradebook {
        let Screen::Grade(book) = &self.classroom.screen else { panic!("not grading: {:?}", self.classroom.message) };
        book
    }

    /// The gradebook's rows.
    pub fn scores(&self) -> Vec<(&str, usize)> {
        self.book().students.iter().map(|student| (&*student.hand_in.name, student.score())).collect()
    }

    /// The sentence under the lab's chart.
    pub fn caption(&self) -> String {
        self.lab.as_ref().unwrap().session.view(Lang::En).verdict
    }

    pub fn report(&self) -> &serde_json::Value {
        ashlab_testing::report(&self.lab.as_ref().unwrap().session)
    }
}
