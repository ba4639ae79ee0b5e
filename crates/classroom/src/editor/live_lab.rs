//! The lab beside the form. It shows the step's start or reveal, and changes made in it are written to the step.

use super::{CheckResult, DraftStep, Editor, LabSnapshot, StepKind};
use crate::library::{LabSetup, Library};
use ashlab_input::link::Pairs;
use ashlab_schema::kind::is_definition;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::settings::is_view;
use ashlab_text::Lang;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Start,
    Reveal,
}

/// The draft when the lab was last set up, which is what the lab's reset restores.
#[derive(Default)]
pub(super) struct AtLabSetup {
    pub start: Pairs,
    /// The other steps that shared its rules.
    pub sharing_steps: Vec<DraftStep>,
}

impl Editor {
    /// The setup of the lab to show for the selected step.
    pub(crate) fn set_up_lab(&mut self, library: &Library) -> LabSetup {
        self.snapshot = None;
        let step = self.step();
        let plain = LabSetup { start: step.start.clone(), chart: step.chart, ..LabSetup::plain(step.lab()) };
        let setup = match (self.phase, self.verdict(self.at)) {
            (Phase::Start, _) => LabSetup { unfinished: unfinished_definition(step, library), ..plain },
            (Phase::Reveal, CheckResult::Solved(solution)) => LabSetup { changes: solution, ..plain },
            (Phase::Reveal, _) => LabSetup { changes: step.reveal.clone(), ..plain },
        };
        let sharing_steps = self.sharing_steps().into_iter().map(|at| self.draft.steps[at].clone()).collect();
        self.at_setup = AtLabSetup { start: setup.start.clone(), sharing_steps };
        setup
    }

    /// Call when the lab has changed. Only what the author changes is written: showing a step never alters it.
    pub(crate) fn observe(&mut self, lab: &LoadedLab) {
        let settings = &lab.session.settings;
        let snapshot =
            LabSnapshot { settings: settings.clone(), result: lab.session.current().cloned(), chart: lab.showing.tab };
        let Some(before) = self.snapshot.replace(snapshot) else { return };
        let changes = settings.changes();
        let has_moved = changes != before.settings.changes();
        let step = &mut self.draft.steps[self.at];
        if lab.showing.tab != before.chart {
            step.chart = lab.showing.tab;
        }
        match self.phase {
            Phase::Start
                if has_moved || settings.unfinished_definition() != before.settings.unfinished_definition() =>
            {
                step.unfinished = settings.unfinished_definition().map(str::to_owned);
                step.start = if changes.is_empty() { self.at_setup.start.clone() } else { settings.differences() };
                step.start_before_fix = None;
                self.pass_on_rules();
            }
            Phase::Reveal if has_moved => {
                self.offer_knobs(&changes);
                self.draft.steps[self.at].reveal = changes;
            }
            _ => {}
        }
    }

    /// A student needs the knobs that the author's solution moves.
    fn offer_knobs(&mut self, solution: &Pairs) {
        let on_screen = self.knob_labels(Lang::default());
        let step = &mut self.draft.steps[self.at];
        let Some(knobs) = step.knobs.as_mut().filter(|_| step.kind == StepKind::Challenge) else { return };
        for (path, _) in solution {
            if on_screen.iter().any(|(known, _)| known == path) && !is_view(path) && !knobs.contains(path) {
                knobs.push(path.clone());
            }
        }
    }
}

/// The path and text of a definition that cannot run: one that was left unfinished, or a start that the lab refuses.
fn unfinished_definition(step: &DraftStep, library: &Library) -> Option<(String, String)> {
    let in_start = step.start.iter().find(|(path, _)| is_definition(path));
    let Some(text) = &step.unfinished else {
        return in_start.filter(|&pair| library.settings_after(step.lab(), &[&vec![pair.clone()]]).is_err()).cloned();
    };
    let labs_own = || Some(library.settings(step.lab()).ok()?.inputs().format().definition_knob()?.path.to_owned());
    Some((in_start.map(|(path, _)| path.clone()).or_else(labs_own)?, text.clone()))
}
