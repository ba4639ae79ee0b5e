//! Writing lessons beside a live lab.

mod check;
mod describe;
mod draft;
mod draft_store;
mod edit;
mod live_lab;
mod search;
mod shared_rules;

pub use check::{CheckResult, Missing};
pub use draft::{Draft, StepKind};
pub(crate) use draft::{DraftGoal, DraftStep};
pub(crate) use draft_store::DraftStore;
pub(crate) use draft_store::Drafts;
pub use draft_store::{DraftId, OtherKey};
pub use edit::{Edit, Field};
pub(crate) use live_lab::Phase;

use super::evaluator::Evaluator;
use super::lessons_file::LessonsFile;
use super::library::Library;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::addresses_spec;
use ashlab_labs::Lab;
use ashlab_session::Computed;
use ashlab_session::lesson::{MAX_LESSONS, Wording, figure_at};
use ashlab_session::settings::Settings;
use ashlab_text::Lang;
use check::{Check, mechanics, missing_mechanics, missing_text};
use live_lab::AtLabSetup;
use std::mem::take;
use std::rc::Rc;
use std::task::{Poll, ready};

pub(crate) const MAX_CHOICES: usize = 8;
pub(crate) const MAX_GOALS: usize = 4;

/// The lab on screen.
pub struct LabSnapshot {
    pub settings: Settings,
    pub result: Option<Rc<Computed>>,
    chart: usize,
}

pub struct Editor {
    pub id: DraftId,
    pub draft: Draft,
    pub at: usize,
    pub snapshot: Option<LabSnapshot>,
    /// Removed steps and their positions, the latest last.
    pub(crate) removed: Vec<(usize, DraftStep)>,
    /// Keyed by a step's [`mechanics`].
    checks: Vec<(DraftStep, Check)>,
    /// Which part of the step the lab shows, and so writes to.
    pub(crate) phase: Phase,
    at_setup: AtLabSetup,
}

/// The overrides that carry this spec to another lab.
fn spec_in(settings: &Settings) -> Pairs {
    let mut spec = settings.differences();
    spec.retain(|(path, _)| addresses_spec(path));
    // A lab may start from a definition of its own, which another lab has to be given first.
    let inputs = settings.inputs();
    if let Some((knob, text)) = inputs.format().definition_knob().zip(inputs.definition())
        && spec.first().is_some_and(|(path, _)| path != knob.path)
    {
        spec.insert(0, (knob.path.to_owned(), text.to_owned()));
    }
    spec
}

/// The spec overrides of a step's start.
fn spec_of(step: &DraftStep, library: &Library) -> Pairs {
    let settings = library.settings_after(step.lab(), &[&step.start]);
    settings.map(|settings| spec_in(&settings)).unwrap_or_default()
}

impl Editor {
    pub(crate) fn new(id: DraftId, draft: Draft) -> Editor {
        let steps = if draft.steps.is_empty() { Draft::blank(id.0).steps } else { draft.steps };
        Editor {
            id,
            draft: Draft { steps, ..draft },
            at: 0,
            snapshot: None,
            removed: Vec::new(),
            checks: Vec::new(),
            phase: Phase::Start,
            at_setup: AtLabSetup::default(),
        }
    }

    pub fn step(&self) -> &DraftStep {
        &self.draft.steps[self.at]
    }

    pub(crate) fn select(&mut self, position: usize) {
        self.at = position.min(self.draft.steps.len() - 1);
        self.phase = Phase::Start;
    }

    /// Ids come from the clock, so that a new step never inherits the answers to a removed one.
    fn unused_step_id(&self, now: i64) -> Option<String> {
        let is_unused = |id: &String| self.draft.steps.iter().all(|step| step.id.as_ref() != Some(id));
        (now..).map(|time| format!("s{time:x}")).find(is_unused)
    }

    /// Returns whether the lab must be set up again.
    pub(crate) fn update(&mut self, edit: Edit, lang: Lang, library: &Library, now: i64) -> bool {
        let at = self.at;
        let count = self.draft.steps.len();
        match edit {
            Edit::Select(position) => self.select(position),
            Edit::AddStep if count < MAX_LESSONS => {
                let step = self.step();
                let new = DraftStep::new(step.lab(), step.start.clone());
                let new = DraftStep { id: self.unused_step_id(now), rules_group: step.rules_group, ..new };
                self.draft.steps.insert(at + 1, new);
                self.select(at + 1);
            }
            Edit::RemoveStep if count > 1 => {
                self.removed.push((at, self.draft.steps.remove(at)));
                self.select(at);
            }
            Edit::RestoreStep if count < MAX_LESSONS => {
                let Some((position, step)) = self.removed.pop() else { return false };
                self.draft.steps.insert(position.min(count), step);
                self.select(position);
            }
            Edit::Fill(Field::Lab, id) => {
                let Some(lab) = Lab::find(&id).filter(|lab| lab.id != self.step().lab) else { return false };
                self.change_lab(lab, library);
            }
            Edit::ShowStart => self.phase = Phase::Start,
            Edit::ShowReveal => self.phase = Phase::Reveal,
            Edit::ClearStart => {
                let step = &mut self.draft.steps[at];
                step.start.clear();
                step.unfinished = None;
                step.start_before_fix = None;
                self.phase = Phase::Start;
            }
            Edit::ClearReveal => {
                self.draft.steps[at].reveal.clear();
                self.phase = Phase::Start;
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

    /// Restores the step's earlier settings for that lab, if any. The spec is carried over if the lab can run it.
    fn change_lab(&mut self, lab: &'static Lab, library: &Library) {
        let spec = spec_of(self.step(), library);
        let runs = |lab: &'static Lab, start: &Pairs| {
            library.settings_after(lab, &[start]).is_ok_and(|settings| lab.plan(settings.inputs()).is_ok())
        };
        let mut old = take(&mut self.draft.steps[self.at]);
        let mut other_labs = take(&mut old.other_labs);
        // Other labs get this spec only if the author changed it here.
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
        let mut new =
            earlier.unwrap_or_else(|| DraftStep::new(lab, if runs(lab, &spec) { spec } else { Pairs::new() }));
        new = DraftStep {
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
        self.draft.steps[self.at] = DraftStep { other_labs, ..new };
        self.select(self.at);
    }

    fn change_in_place(&mut self, edit: Edit, lang: Lang) {
        let at = self.at;
        match edit {
            Edit::Homework(is_homework) => return self.draft.is_homework = is_homework,
            Edit::Fill(field, text) => return self.fill(field, text, lang),
            Edit::MoveStep(to) if to < self.draft.steps.len() => {
                self.draft.steps.swap(at, to);
                return self.at = to;
            }
            _ => {}
        }
        let step = &mut self.draft.steps[at];
        match edit {
            Edit::Kind(kind) => step.kind = kind,
            Edit::ToggleKnob(path) => {
                let knobs = step.knobs.get_or_insert_default();
                if knobs.extract_if(.., |known| *known == path).count() == 0 {
                    knobs.push(path);
                }
            }
            Edit::AddChoice if step.choices.len() < MAX_CHOICES => step.choices.push(Wording::default()),
            Edit::RemoveChoice(choice) if choice < step.choices.len() && step.choices.len() > 2 => {
                step.choices.remove(choice);
                step.answer =
                    step.answer.filter(|&right| right != choice).map(|right| right - usize::from(right > choice));
            }
            Edit::MarkRight(choice) => step.answer = Some(choice),
            Edit::AddGoal if step.goals.len() < MAX_GOALS => step.goals.push(DraftGoal::default()),
            Edit::RemoveGoal(goal) if goal < step.goals.len() && step.goals.len() > 1 => _ = step.goals.remove(goal),
            Edit::Want(goal, yes) => {
                step.goals.get_mut(goal).into_iter().for_each(|goal| goal.equals = Some(yes.to_string()))
            }
            _ => {}
        }
    }

    /// The path and the label of each knob that the lab shows, and of any other that the lesson offers.
    pub(crate) fn knob_labels(&self, lang: Lang) -> Pairs {
        let Some(snapshot) = &self.snapshot else { return Vec::new() };
        let mut labels = Pairs::new();
        for only in [None, self.step().knobs.as_deref()] {
            for control in snapshot.settings.panel(lang, only).groups.into_iter().flat_map(|group| group.controls) {
                if labels.iter().all(|(known, _)| *known != control.path) {
                    labels.push((control.path, control.label));
                }
            }
        }
        labels
    }

    fn fill(&mut self, field: Field, text: String, lang: Lang) {
        let report = self.snapshot.as_ref().and_then(|snapshot| snapshot.result.as_ref()).map(|result| &result.report);
        let step = &mut self.draft.steps[self.at];
        match field {
            Field::AssignmentTitle => self.draft.title.set(lang, &text),
            Field::Title => step.title.set(lang, &text),
            Field::Question => step.question.set(lang, &text),
            Field::Explanation => step.explanation.set(lang, &text),
            Field::Choice(choice) if choice < step.choices.len() => step.choices[choice].set(lang, &text),
            Field::Figure => step.figure = text,
            Field::Tolerance => step.tolerance = text,
            Field::GoalMin(goal) if goal < step.goals.len() => step.goals[goal].min = text,
            Field::GoalMax(goal) if goal < step.goals.len() => step.goals[goal].max = text,
            // A new goal's bounds default to the figure's value on screen.
            Field::GoalFigure(goal) if goal < step.goals.len() => {
                let value = report.and_then(|report| figure_at(report, &text)).unwrap_or_default();
                let bound = value.as_i64().map(|number| number.to_string()).unwrap_or_default();
                let equals = value.is_boolean().then(|| value.to_string());
                step.goals[goal] = DraftGoal { path: text, min: bound.clone(), max: bound, equals };
            }
            _ => {}
        }
    }

    fn check_of(&self, step: &DraftStep) -> Option<&Check> {
        let key = mechanics(step);
        self.checks.iter().find(|(known, _)| *known == key).map(|(_, check)| check)
    }

    /// Missing text is reported only once the rest is valid.
    pub fn verdict(&self, position: usize) -> CheckResult {
        let step = &self.draft.steps[position];
        if let Some(missing) = missing_mechanics(step) {
            return CheckResult::Missing(missing_text(step).unwrap_or(missing));
        }
        // While a box holds a refused value, the lab on screen does not match the step.
        let refused = self
            .snapshot
            .as_ref()
            .filter(|_| position == self.at)
            .and_then(|snapshot| snapshot.settings.refused().next());
        if let Some(error) = refused.and_then(|draft| draft.error.clone()) {
            return CheckResult::Refused(error);
        }
        let verdict = self.check_of(step).map_or(CheckResult::Checking { tried: 0 }, |check| check.verdict.clone());
        missing_text(step).filter(|_| verdict.is_good()).map_or(verdict, CheckResult::Missing)
    }

    /// The lessons file, with a solution for each challenge. `None` until every step is valid.
    pub fn finished(&self) -> Option<LessonsFile> {
        let mut draft = self.draft.clone();
        for (position, step) in draft.steps.iter_mut().enumerate() {
            if let CheckResult::Solved(solution) = Some(self.verdict(position)).filter(CheckResult::is_good)? {
                step.reveal = solution;
            }
        }
        Some(LessonsFile::of(&draft))
    }

    /// Advances one check, starting with the step on screen. Returns whether there was any work.
    pub(crate) fn work(&mut self, library: &Library, evaluator: &mut Evaluator, now: i64) -> Poll<bool> {
        let in_turn = std::iter::once(self.step()).chain(&self.draft.steps);
        let keys: Vec<DraftStep> = in_turn.filter(|step| missing_mechanics(step).is_none()).map(mechanics).collect();
        self.checks.retain(|(known, _)| keys.contains(known));
        for key in keys {
            let Some((_, check)) = self.checks.iter_mut().find(|(known, _)| *known == key) else {
                let check = Check::new(&key, library, now);
                self.checks.push((key, check));
                return Poll::Ready(true);
            };
            if matches!(check.verdict, CheckResult::Checking { .. }) {
                ready!(check.advance(library, evaluator, now));
                return Poll::Ready(true);
            }
        }
        Poll::Ready(false)
    }
}
