//! Writing lessons beside a live lab.

mod check;
mod draft;
mod edit;
mod search;
mod shared_rules;
mod shelf;
mod staging;
mod words;

pub use check::{Lack, Verdict};
pub use draft::{Aim, Draft, Kind, Sketch};
pub use edit::{Edit, Field};
pub(crate) use shelf::Drafts;
pub use shelf::{DraftId, OtherKey, Shelf};
pub use staging::Moment;

use super::lessons_file::LessonsFile;
use super::library::Library;
use super::replay::Replayer;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::addresses_spec;
use ashlab_labs::Lab;
use ashlab_schema::formula::TEXT;
use ashlab_session::Computed;
use ashlab_session::lesson::{MOST_LESSONS, Wording, figure_at};
use ashlab_session::settings::Settings;
use ashlab_text::Lang;
use check::{Check, lack_of_mechanics, lack_of_words, mechanics};
use staging::Staged;
use std::mem::take;
use std::rc::Rc;
use std::task::{Poll, ready};

pub const MOST_CHOICES: usize = 8;
pub const MOST_GOALS: usize = 4;

/// The lab on screen.
pub struct Seen {
    pub settings: Settings,
    pub result: Option<Rc<Computed>>,
    chart: usize,
}

pub struct Editor {
    pub id: DraftId,
    pub draft: Draft,
    pub at: usize,
    pub seen: Option<Seen>,
    /// The steps that were removed, the latest last, and where each stood.
    pub removed: Vec<(usize, Sketch)>,
    /// By a sketch's mechanics.
    checks: Vec<(Sketch, Check)>,
    /// Which part of the step the lab shows, and so writes to.
    pub moment: Moment,
    staged: Staged,
}

/// The deck or the formula, as another lab would be given it.
fn spec_in(settings: &Settings) -> Pairs {
    let mut spec = settings.differences();
    spec.retain(|(path, _)| addresses_spec(path));
    // The formula lab starts from a text of its own, which another lab has to be given.
    let text = settings.inputs().get(TEXT.path).as_str();
    if let Some(text) = text.filter(|_| spec.first().is_some_and(|(path, _)| path != TEXT.path)) {
        spec.insert(0, (TEXT.path.to_owned(), text.to_owned()));
    }
    spec
}

/// That of a step as it is first staged.
fn spec_of(sketch: &Sketch, library: &Library) -> Pairs {
    let settings = library.settings_after(sketch.lab(), &[&sketch.start]);
    settings.map(|settings| spec_in(&settings)).unwrap_or_default()
}

impl Editor {
    pub fn new(id: DraftId, draft: Draft) -> Editor {
        let sketches = if draft.sketches.is_empty() { Draft::blank(id.0).sketches } else { draft.sketches };
        Editor {
            id,
            draft: Draft { sketches, ..draft },
            at: 0,
            seen: None,
            removed: Vec::new(),
            checks: Vec::new(),
            moment: Moment::Start,
            staged: Staged::default(),
        }
    }

    pub fn sketch(&self) -> &Sketch {
        &self.draft.sketches[self.at]
    }

    pub fn select(&mut self, position: usize) {
        self.at = position.min(self.draft.sketches.len() - 1);
        self.moment = Moment::Start;
    }

    /// It comes from the clock, so that a new step never takes over the answers to one that was removed.
    fn unused_step_id(&self, now: i64) -> Option<String> {
        let is_unused = |id: &String| self.draft.sketches.iter().all(|sketch| sketch.id.as_ref() != Some(id));
        (now..).map(|time| format!("s{time:x}")).find(is_unused)
    }

    /// Says whether the lab must be staged again.
    pub fn update(&mut self, edit: Edit, lang: Lang, library: &Library, now: i64) -> bool {
        let (at, count) = (self.at, self.draft.sketches.len());
        match edit {
            Edit::Select(position) => self.select(position),
            Edit::AddStep if count < MOST_LESSONS => {
                let sketch = self.sketch();
                let new = Sketch::new(sketch.lab(), sketch.start.clone());
                let new = Sketch { id: self.unused_step_id(now), rules_group: sketch.rules_group, ..new };
                self.draft.sketches.insert(at + 1, new);
                self.select(at + 1);
            }
            Edit::RemoveStep if count > 1 => {
                self.removed.push((at, self.draft.sketches.remove(at)));
                self.select(at);
            }
            Edit::RestoreStep if count < MOST_LESSONS => {
                let Some((position, sketch)) = self.removed.pop() else { return false };
                self.draft.sketches.insert(position.min(count), sketch);
                self.select(position);
            }
            Edit::Fill(Field::Lab, id) => {
                let Some(lab) = Lab::find(&id).filter(|lab| lab.id != self.sketch().lab) else { return false };
                self.change_lab(lab, library);
            }
            Edit::ShowStart => self.moment = Moment::Start,
            Edit::ShowReveal => self.moment = Moment::Reveal,
            Edit::ClearStart => {
                let sketch = &mut self.draft.sketches[at];
                sketch.start.clear();
                sketch.unfinished = None;
                sketch.start_before_fix = None;
                self.moment = Moment::Start;
            }
            Edit::ClearReveal => {
                self.draft.sketches[at].reveal.clear();
                self.moment = Moment::Start;
            }
            Edit::SetApart => self.set_apart(),
            Edit::RefuseFix => self.refuse_fix(),
            other => {
                self.change_in_place(other, lang);
                return false;
            }
        }
        true
    }

    /// A lab that the step had before is as it was left. The deck or the formula comes along, if the lab can run it.
    fn change_lab(&mut self, lab: &'static Lab, library: &Library) {
        let spec = spec_of(self.sketch(), library);
        let runs = |lab: &'static Lab, start: &Pairs| {
            library.settings_after(lab, &[start]).is_ok_and(|settings| lab.plan(settings.inputs()).is_ok())
        };
        let mut old = take(&mut self.draft.sketches[self.at]);
        let mut other_labs = take(&mut old.other_labs);
        // A spec that only passed through this lab replaces none.
        if take(&mut old.arrived_with) != spec {
            for other in &mut other_labs {
                let own = other.start.iter().filter(|(path, _)| !addresses_spec(path));
                let start = spec.iter().chain(own).cloned().collect();
                if runs(other.lab(), &start) {
                    other.start = start;
                }
            }
        }
        let earlier = other_labs.extract_if(.., |other| other.lab == lab.id).next();
        let mut new = earlier.unwrap_or_else(|| Sketch::new(lab, if runs(lab, &spec) { spec } else { Pairs::new() }));
        new = Sketch {
            id: old.id.take(),
            kind: old.kind,
            rules_group: old.rules_group,
            title: take(&mut old.title),
            question: take(&mut old.question),
            explanation: take(&mut old.explanation),
            choices: take(&mut old.choices),
            answer: old.answer,
            arrived_with: spec_of(&new, library),
            ..new
        };
        other_labs.push(old);
        self.draft.sketches[self.at] = Sketch { other_labs, ..new };
        self.select(self.at);
    }

    fn change_in_place(&mut self, edit: Edit, lang: Lang) {
        let at = self.at;
        match edit {
            Edit::Homework(is_homework) => return self.draft.is_homework = is_homework,
            Edit::Fill(field, text) => return self.fill(field, text, lang),
            Edit::MoveStep(to) if to < self.draft.sketches.len() => {
                self.draft.sketches.swap(at, to);
                return self.at = to;
            }
            _ => {}
        }
        let sketch = &mut self.draft.sketches[at];
        match edit {
            Edit::Kind(kind) => sketch.kind = kind,
            Edit::ToggleKnob(path) => {
                let knobs = sketch.knobs.get_or_insert_default();
                if knobs.extract_if(.., |known| *known == path).count() == 0 {
                    knobs.push(path);
                }
            }
            Edit::AddChoice if sketch.choices.len() < MOST_CHOICES => sketch.choices.push(Wording::default()),
            Edit::RemoveChoice(choice) if choice < sketch.choices.len() && sketch.choices.len() > 2 => {
                sketch.choices.remove(choice);
                sketch.answer =
                    sketch.answer.filter(|&right| right != choice).map(|right| right - usize::from(right > choice));
            }
            Edit::MarkRight(choice) => sketch.answer = Some(choice),
            Edit::AddGoal if sketch.aims.len() < MOST_GOALS => sketch.aims.push(Aim::default()),
            Edit::RemoveGoal(goal) if goal < sketch.aims.len() && sketch.aims.len() > 1 => _ = sketch.aims.remove(goal),
            Edit::Want(goal, yes) => {
                sketch.aims.get_mut(goal).into_iter().for_each(|aim| aim.equals = Some(yes.to_string()))
            }
            _ => {}
        }
    }

    /// The path and the label of each knob that the lab shows, and of any other that the lesson offers.
    pub fn knob_labels(&self, lang: Lang) -> Pairs {
        let Some(seen) = &self.seen else { return Vec::new() };
        let mut labels = Pairs::new();
        for only in [None, self.sketch().knobs.as_deref()] {
            for control in seen.settings.panel(lang, only).groups.into_iter().flat_map(|group| group.controls) {
                if labels.iter().all(|(known, _)| *known != control.path) {
                    labels.push((control.path, control.label));
                }
            }
        }
        labels
    }

    fn fill(&mut self, field: Field, text: String, lang: Lang) {
        let report = self.seen.as_ref().and_then(|seen| seen.result.as_ref()).map(|result| &result.report);
        let sketch = &mut self.draft.sketches[self.at];
        match field {
            Field::CourseTitle => self.draft.title.set(lang, &text),
            Field::Title => sketch.title.set(lang, &text),
            Field::Question => sketch.question.set(lang, &text),
            Field::Explanation => sketch.explanation.set(lang, &text),
            Field::Choice(choice) if choice < sketch.choices.len() => sketch.choices[choice].set(lang, &text),
            Field::Figure => sketch.figure = text,
            Field::Tolerance => sketch.tolerance = text,
            Field::GoalMin(goal) if goal < sketch.aims.len() => sketch.aims[goal].min = text,
            Field::GoalMax(goal) if goal < sketch.aims.len() => sketch.aims[goal].max = text,
            // A goal begins as the figure's value on screen.
            Field::GoalFigure(goal) if goal < sketch.aims.len() => {
                let value = report.and_then(|report| figure_at(report, &text)).unwrap_or_default();
                let bound = value.as_i64().map(|number| number.to_string()).unwrap_or_default();
                let equals = value.is_boolean().then(|| value.to_string());
                sketch.aims[goal] = Aim { path: text, min: bound.clone(), max: bound, equals };
            }
            _ => {}
        }
    }

    fn check_of(&self, sketch: &Sketch) -> Option<&Check> {
        let key = mechanics(sketch);
        self.checks.iter().find(|(known, _)| *known == key).map(|(_, check)| check)
    }

    /// Words that are missing matter only once the rest is sound.
    pub fn verdict(&self, position: usize) -> Verdict {
        let sketch = &self.draft.sketches[position];
        if let Some(lack) = lack_of_mechanics(sketch) {
            return Verdict::Lacks(lack_of_words(sketch).unwrap_or(lack));
        }
        // What is on screen is not the step for as long as a box holds something that the lab refused.
        let refused =
            self.seen.as_ref().filter(|_| position == self.at).and_then(|seen| seen.settings.refused().next());
        if let Some(error) = refused.and_then(|draft| draft.error.clone()) {
            return Verdict::Refused(error);
        }
        let verdict = self.check_of(sketch).map_or(Verdict::Checking { tried: 0 }, |check| check.verdict.clone());
        lack_of_words(sketch).filter(|_| verdict.is_good()).map_or(verdict, Verdict::Lacks)
    }

    /// The lessons file, with a solution for each challenge. `None` until every step is sound.
    pub fn finished(&self) -> Option<LessonsFile> {
        let mut draft = self.draft.clone();
        for (position, sketch) in draft.sketches.iter_mut().enumerate() {
            if let Verdict::Solved(solution) = Some(self.verdict(position)).filter(Verdict::is_good)? {
                sketch.reveal = solution;
            }
        }
        Some(LessonsFile::of(&draft))
    }

    /// Checks a little more, the step on screen first. Says whether there was anything to do.
    pub fn work(&mut self, library: &Library, replayer: &mut Replayer, now: i64) -> Poll<bool> {
        let in_turn = std::iter::once(self.sketch()).chain(&self.draft.sketches);
        let keys: Vec<Sketch> = in_turn.filter(|sketch| lack_of_mechanics(sketch).is_none()).map(mechanics).collect();
        self.checks.retain(|(known, _)| keys.contains(known));
        for key in keys {
            let Some((_, check)) = self.checks.iter_mut().find(|(known, _)| *known == key) else {
                let check = Check::new(&key, library, now);
                self.checks.push((key, check));
                return Poll::Ready(true);
            };
            if matches!(check.verdict, Verdict::Checking { .. }) {
                ready!(check.advance(library, replayer, now));
                return Poll::Ready(true);
            }
        }
        Poll::Ready(false)
    }
}
