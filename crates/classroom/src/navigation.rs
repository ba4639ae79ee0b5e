//! From an address to a screen, and back.

use super::action::{Effect, Message};
use super::assignment::Assignment;
use super::editor::{Draft, DraftId, Editor};
use super::grading::Gradebook;
use super::lessons_file::LessonsFile;
use super::library::{CLASS_FILE, HOMEWORK_FILE};
use super::route::{CLOSING_PAGE, LessonSource, Mode, Route};
use super::walkthrough::{Purpose, Walkthrough};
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
            Screen::Walkthrough(walkthrough) => match walkthrough.purpose {
                Purpose::Present => (Mode::Present, walkthrough.progress().or_else(|| Some(closing()))),
                Purpose::Homework => (Mode::Answer, walkthrough.progress().or_else(|| Some(closing()))),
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
        let id = self.draft_store.add(draft, &*self.platform);
        self.go(Route::to(LessonSource::Draft(id), mode));
    }

    /// `None` means the open assignment.
    pub(super) fn edit_copy(&mut self, source: Option<LessonSource>) {
        match source.as_ref().or(self.source.as_ref()).map(|source| self.as_draft(source)) {
            Some(Ok(draft)) => self.begin_draft(draft.into_new_assignment(self.platform.now()), Mode::Edit),
            Some(Err(message)) => self.message = Some(message),
            None => {}
        }
    }

    fn as_draft(&self, source: &LessonSource) -> Opened<Draft> {
        match source {
            LessonSource::Draft(id) => self.draft(*id).cloned(),
            other => Ok(Draft::of(&*self.assignment(other)?)),
        }
    }

    /// A route that cannot be opened shows the first page, with the reason.
    fn show(&mut self, route: Route) {
        self.draft_store.refresh(&*self.platform);
        self.answers.save_again(&*self.platform);
        self.grades.save_again(&*self.platform);
        self.to_delete = None;
        self.without_lab = None;
        let mut walkthrough = None;
        let is_same_source = self.source == route.source;
        match std::mem::replace(&mut self.screen, Screen::Home(Vec::new())) {
            Screen::Grade(mut gradebook) => {
                while gradebook.read_next(&*self.platform) {}
                self.last_gradebook = Some(gradebook);
            }
            Screen::Edit(editor) | Screen::Share(editor) => self.last_editor = Some(editor),
            // A link to the lessons as a whole may be the next student's, who must be asked their name.
            Screen::Walkthrough(left) if is_same_source && route.progress.is_some() => walkthrough = Some(left),
            _ => {}
        }
        self.screen = self.open(route, walkthrough).unwrap_or_else(|message| {
            self.message = Some(message);
            self.source = None;
            Screen::Home(self.assignments())
        });
        self.effects.push(Effect::ShowLab(match &mut self.screen {
            Screen::Walkthrough(walkthrough) => walkthrough.lab_setup(),
            Screen::Edit(editor) => Some(editor.set_up_lab(&self.library)),
            _ => None,
        }));
    }

    fn assignments(&self) -> Vec<(LessonSource, Rc<Assignment>)> {
        let sources = [LessonSource::File, LessonSource::Loops, LessonSource::Homework].into_iter();
        sources.filter_map(|source| self.assignment(&source).ok().map(|assignment| (source, assignment))).collect()
    }

    fn assignment(&self, source: &LessonSource) -> Opened<Rc<Assignment>> {
        let preset = |name| LessonsFile::parse(&self.library.bytes(name)?);
        let doc = match source {
            LessonSource::Loops => preset(CLASS_FILE),
            LessonSource::Homework => preset(HOMEWORK_FILE),
            LessonSource::File => self.own.as_ref().ok_or(Message::Failure(class::NOT_IN_THIS_FILE))?.open(),
            LessonSource::Link(packed) => packed.open(),
            LessonSource::Draft(id) => Ok(LessonsFile::of(self.draft(*id)?)),
        };
        let assignment = doc.and_then(|doc| Assignment::read(&doc, &self.library));
        assignment.map(Rc::new).map_err(|error| match source {
            LessonSource::Draft(_) => Message::Failure(class::DRAFT_UNFINISHED),
            _ => Message::Refusal(error, None),
        })
    }

    fn draft(&self, id: DraftId) -> Opened<&Draft> {
        self.draft_store.drafts().get(&id).ok_or(Message::Failure(class::NO_SUCH_DRAFT))
    }

    /// `walkthrough` is the one that was on screen, if it is of the same assignment.
    fn open(&mut self, Route { source, mode, progress }: Route, walkthrough: Option<Walkthrough>) -> Opened<Screen> {
        let source = match (source, &progress) {
            (Some(source), _) => source,
            (None, None) => {
                self.source = None;
                return Ok(Screen::Home(self.assignments()));
            }
            (None, Some(progress)) => {
                let has_it = |(_, assignment): &(LessonSource, Rc<Assignment>)| {
                    progress.position_in(&assignment.lessons).is_some()
                };
                self.assignments().into_iter().find(has_it).ok_or(Message::Failure(class::NO_SUCH_LESSON))?.0
            }
        };
        self.source = Some(source.clone());
        if matches!(mode, Mode::Edit | Mode::Try | Mode::Share) {
            return self.open_editor(&source, mode, progress);
        }
        let assignment = walkthrough
            .as_ref()
            .filter(|walkthrough| walkthrough.purpose != Purpose::Trial)
            .map(|walkthrough| walkthrough.assignment.clone());
        let assignment = assignment.map_or_else(|| self.assignment(&source), Ok)?;
        let purpose = match mode {
            Mode::Cover if progress.is_none() => return Ok(Screen::Cover(assignment)),
            Mode::Grade => return Ok(Screen::Grade(self.gradebook(assignment))),
            // Presenting keeps no answers and shows the key. Only a draft's author may do that with homework.
            Mode::Present if matches!(source, LessonSource::Draft(_)) => Purpose::Present,
            _ if assignment.is_homework => Purpose::Homework,
            Mode::Answer => Purpose::Homework,
            _ => Purpose::Present,
        };
        let mut walkthrough = walkthrough.filter(|walkthrough| walkthrough.purpose == purpose).unwrap_or_else(|| {
            let sheet_store = (purpose == Purpose::Homework).then(|| self.answers.open(&assignment, &*self.platform));
            Walkthrough::new(assignment, purpose, sheet_store)
        });
        match progress {
            Some(progress) if walkthrough.resume(&progress) => {}
            Some(progress) if progress.lesson == CLOSING_PAGE => {
                _ = walkthrough.go_to(walkthrough.assignment.lessons.len())
            }
            Some(_) => self.message = Some(Message::Failure(class::NO_SUCH_LESSON)),
            None => {}
        }
        Ok(Screen::Walkthrough(walkthrough))
    }

    fn gradebook(&mut self, assignment: Rc<Assignment>) -> Gradebook {
        let store = self.grades.open(Gradebook::key(&assignment), &*self.platform);
        let mut gradebook = Gradebook::new(assignment, store);
        if let Some(last) =
            self.last_gradebook.take_if(|last| last.assignment.identity == gradebook.assignment.identity)
        {
            gradebook.issues = last.issues;
            gradebook.removed = last.removed;
        }
        gradebook
    }

    /// Lessons from a link or a file stay the same assignment, so that they can be corrected. The site's own are copied.
    fn open_editor(&mut self, source: &LessonSource, mode: Mode, progress: Option<Progress>) -> Opened<Screen> {
        let id = match source {
            LessonSource::Draft(id) => *id,
            LessonSource::File | LessonSource::Link(_) => self.draft_store.add(self.as_draft(source)?, &*self.platform),
            LessonSource::Loops | LessonSource::Homework => {
                self.draft_store.add(self.as_draft(source)?.into_new_assignment(self.platform.now()), &*self.platform)
            }
        };
        self.source = Some(LessonSource::Draft(id));
        let draft = self.draft(id)?.clone();
        let last = self.last_editor.take().filter(|last| last.id == id && last.draft == draft);
        let mut editor = last.unwrap_or_else(|| Editor::new(id, draft));
        let step = progress.and_then(|progress| progress.lesson.parse::<usize>().ok()?.checked_sub(1));
        if let Some(step) = step.filter(|&step| step != editor.at) {
            editor.select(step);
        }
        let alone = Draft { steps: vec![editor.step().clone()], ..editor.draft.clone() };
        Ok(match mode {
            Mode::Share => Screen::Share(editor),
            Mode::Try => match Assignment::read(&LessonsFile::of(&alone), &self.library) {
                Ok(assignment) => {
                    self.last_editor = Some(editor);
                    Screen::Walkthrough(Walkthrough::new(Rc::new(assignment), Purpose::Trial, None))
                }
                Err(_) => Screen::Edit(editor),
            },
            _ => Screen::Edit(editor),
        })
    }
}
