//! From an address to a screen, and back.

use super::action::{Effect, Message};
use super::course::Course;
use super::editor::{Draft, DraftId, Editor};
use super::grading::Gradebook;
use super::lessons_file::LessonsFile;
use super::library::{CLASS_FILE, HOMEWORK_FILE};
use super::route::{CLOSING_PAGE, Mode, Route, Source};
use super::walk::{Purpose, Walk};
use super::{Classroom, Screen};
use ashlab_schema::Problem;
use ashlab_session::lesson::Progress;
use ashlab_text::class;
use std::rc::Rc;

type Opened<T> = Result<T, Message>;

fn at_step(position: usize) -> Progress {
    Progress { lesson: (position + 1).to_string(), ..Progress::default() }
}

impl Classroom {
    /// Call at the start, and when Back, Forward or a link has changed the address.
    pub fn follow(&mut self, fragment: &str) -> Vec<Effect> {
        self.message = None;
        match Route::parse(fragment, self.own.is_some()) {
            Ok(route) => self.show(route),
            Err(name) => {
                self.show(Route::default());
                let unknown = Problem::unknown_name(&name, &["loops", "homework"]);
                self.message = Some(Message::Refusal(unknown.at("class"), None));
            }
        }
        std::mem::take(&mut self.effects)
    }

    /// The address of what is on screen.
    pub fn route(&self) -> Route {
        let closing = || Progress { lesson: CLOSING_PAGE.to_owned(), ..Progress::default() };
        let (mode, progress) = match &self.screen {
            Screen::Home(_) | Screen::Cover(_) => (Mode::Cover, None),
            Screen::Walk(walk) => match walk.purpose {
                Purpose::Present => (Mode::Present, walk.progress().or_else(|| Some(closing()))),
                Purpose::Homework => (Mode::Answer, walk.progress().or_else(|| Some(closing()))),
                Purpose::Trial => (Mode::Try, self.last_editor.as_ref().map(|editor| at_step(editor.at))),
            },
            Screen::Grade(_) => (Mode::Grade, None),
            Screen::Edit(editor) => (Mode::Edit, Some(at_step(editor.at))),
            Screen::Share(_) => (Mode::Share, None),
        };
        Route { source: self.source.clone(), mode, progress }
    }

    pub(super) fn go(&mut self, route: Route) {
        self.show(route);
        self.effects.push(Effect::Arrived);
    }

    pub(super) fn switch_to(&mut self, mode: Mode) {
        self.go(Route { source: self.source.clone(), mode, progress: None });
    }

    pub(super) fn begin_draft(&mut self, draft: Draft, mode: Mode) {
        let id = self.shelf.add(draft, &*self.platform);
        self.go(Route::to(Source::Draft(id), mode));
    }

    /// `None` stands for the course that is open.
    pub(super) fn edit_copy(&mut self, source: Option<Source>) {
        match source.as_ref().or(self.source.as_ref()).map(|source| self.as_draft(source)) {
            Some(Ok(draft)) => self.begin_draft(draft.into_new_assignment(self.platform.now()), Mode::Edit),
            Some(Err(message)) => self.message = Some(message),
            None => {}
        }
    }

    fn as_draft(&self, source: &Source) -> Opened<Draft> {
        match source {
            Source::Draft(id) => self.draft(*id).cloned(),
            other => Ok(Draft::of(&*self.course(other)?)),
        }
    }

    /// What cannot be opened leaves the first page, with the reason.
    fn show(&mut self, route: Route) {
        self.shelf.refresh(&*self.platform);
        self.answers.save_again(&*self.platform);
        self.grades.save_again(&*self.platform);
        (self.to_delete, self.unplaced) = (None, None);
        let (mut walk, is_same_source) = (None, self.source == route.source);
        match std::mem::replace(&mut self.screen, Screen::Home(Vec::new())) {
            Screen::Grade(mut gradebook) => {
                while gradebook.read_next(&*self.platform) {}
                self.last_gradebook = Some(gradebook);
            }
            Screen::Edit(editor) | Screen::Share(editor) => self.last_editor = Some(editor),
            // A link to the lessons as a whole may be the next student's, who must be asked their name.
            Screen::Walk(left) if is_same_source && route.progress.is_some() => walk = Some(left),
            _ => {}
        }
        self.screen = self.open(route, walk).unwrap_or_else(|message| {
            (self.message, self.source) = (Some(message), None);
            Screen::Home(self.courses())
        });
        self.effects.push(Effect::Stage(match &mut self.screen {
            Screen::Walk(walk) => walk.staging(),
            Screen::Edit(editor) => Some(editor.stage(&self.library)),
            _ => None,
        }));
    }

    fn courses(&self) -> Vec<(Source, Rc<Course>)> {
        let sources = [Source::File, Source::Loops, Source::Homework].into_iter();
        sources.filter_map(|source| self.course(&source).ok().map(|course| (source, course))).collect()
    }

    fn course(&self, source: &Source) -> Opened<Rc<Course>> {
        let preset = |name| LessonsFile::parse(&self.library.bytes(name)?);
        let doc = match source {
            Source::Loops => preset(CLASS_FILE),
            Source::Homework => preset(HOMEWORK_FILE),
            Source::File => self.own.as_ref().ok_or(Message::Trouble(class::NOT_IN_THIS_FILE))?.open(),
            Source::Link(parcel) => parcel.open(),
            Source::Draft(id) => Ok(LessonsFile::of(self.draft(*id)?)),
        };
        let course = doc.and_then(|doc| Course::read(&doc, &self.library));
        course.map(Rc::new).map_err(|error| match source {
            Source::Draft(_) => Message::Trouble(class::DRAFT_UNFINISHED),
            _ => Message::Refusal(error, None),
        })
    }

    fn draft(&self, id: DraftId) -> Opened<&Draft> {
        self.shelf.drafts().get(&id).ok_or(Message::Trouble(class::NO_SUCH_DRAFT))
    }

    /// `walk` is the one that was on screen, if it is of the same course.
    fn open(&mut self, Route { source, mode, progress }: Route, walk: Option<Walk>) -> Opened<Screen> {
        let source = match (source, &progress) {
            (Some(source), _) => source,
            (None, None) => {
                self.source = None;
                return Ok(Screen::Home(self.courses()));
            }
            (None, Some(progress)) => {
                let has_it = |(_, course): &(Source, Rc<Course>)| progress.position_in(&course.lessons).is_some();
                self.courses().into_iter().find(has_it).ok_or(Message::Trouble(class::NO_SUCH_LESSON))?.0
            }
        };
        self.source = Some(source.clone());
        if matches!(mode, Mode::Edit | Mode::Try | Mode::Share) {
            return self.open_editor(&source, mode, progress);
        }
        let course = walk.as_ref().filter(|walk| walk.purpose != Purpose::Trial).map(|walk| walk.course.clone());
        let course = course.map_or_else(|| self.course(&source), Ok)?;
        let purpose = match mode {
            Mode::Cover if progress.is_none() => return Ok(Screen::Cover(course)),
            Mode::Grade => return Ok(Screen::Grade(self.gradebook(course))),
            // Presenting keeps no answers and shows the key. Only a draft's author may do that with homework.
            Mode::Present if matches!(source, Source::Draft(_)) => Purpose::Present,
            _ if course.is_homework => Purpose::Homework,
            Mode::Answer => Purpose::Homework,
            _ => Purpose::Present,
        };
        let mut walk = walk.filter(|walk| walk.purpose == purpose).unwrap_or_else(|| {
            let folder = (purpose == Purpose::Homework).then(|| self.answers.open(&course, &*self.platform));
            Walk::new(course, purpose, folder)
        });
        match progress {
            Some(progress) if walk.resume(&progress) => {}
            Some(progress) if progress.lesson == CLOSING_PAGE => _ = walk.go_to(walk.course.lessons.len()),
            Some(_) => self.message = Some(Message::Trouble(class::NO_SUCH_LESSON)),
            None => {}
        }
        Ok(Screen::Walk(walk))
    }

    fn gradebook(&mut self, course: Rc<Course>) -> Gradebook {
        let store = self.grades.open(Gradebook::key(&course), &*self.platform);
        let mut gradebook = Gradebook::new(course, store);
        if let Some(last) = self.last_gradebook.take_if(|last| last.course.identity == gradebook.course.identity) {
            gradebook.snags = last.snags;
            gradebook.removed = last.removed;
        }
        gradebook
    }

    /// Lessons from a link or a file stay the same assignment, so that they can be corrected. The site's own are copied.
    fn open_editor(&mut self, source: &Source, mode: Mode, progress: Option<Progress>) -> Opened<Screen> {
        let id = match source {
            Source::Draft(id) => *id,
            Source::File | Source::Link(_) => self.shelf.add(self.as_draft(source)?, &*self.platform),
            Source::Loops | Source::Homework => {
                self.shelf.add(self.as_draft(source)?.into_new_assignment(self.platform.now()), &*self.platform)
            }
        };
        self.source = Some(Source::Draft(id));
        let draft = self.draft(id)?.clone();
        let last = self.last_editor.take().filter(|last| last.id == id && last.draft == draft);
        let mut editor = last.unwrap_or_else(|| Editor::new(id, draft));
        let step = progress.and_then(|progress| progress.lesson.parse::<usize>().ok()?.checked_sub(1));
        if let Some(step) = step.filter(|&step| step != editor.at) {
            editor.select(step);
        }
        let alone = Draft { sketches: vec![editor.sketch().clone()], ..editor.draft.clone() };
        Ok(match mode {
            Mode::Share => Screen::Share(editor),
            Mode::Try => match Course::read(&LessonsFile::of(&alone), &self.library) {
                Ok(course) => {
                    self.last_editor = Some(editor);
                    Screen::Walk(Walk::new(Rc::new(course), Purpose::Trial, None))
                }
                Err(_) => Screen::Edit(editor),
            },
            _ => Screen::Edit(editor),
        })
    }
}
