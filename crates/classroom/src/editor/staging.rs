//! The lab beside the form. It shows the step's start or its reveal, and whatever is changed in it goes there at once.

use super::{Editor, Kind, Seen, Sketch, Verdict};
use crate::library::{Library, Staging};
use ashlab_input::link::Pairs;
use ashlab_schema::formula::TEXT;
use ashlab_session::loaded::LoadedLab;
use ashlab_session::settings::is_view;
use ashlab_text::Lang;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Start,
    Reveal,
}

/// The draft as it was when the lab was last staged, which is what the lab's reset goes back to.
#[derive(Default)]
pub(super) struct Staged {
    pub start: Pairs,
    /// The other steps that had its rules.
    pub sharers: Vec<Sketch>,
}

impl Editor {
    /// The lab to show in place of the last.
    pub fn stage(&mut self, library: &Library) -> Staging {
        self.seen = None;
        let sketch = self.sketch();
        let plain = Staging { start: sketch.start.clone(), chart: sketch.chart, ..Staging::plain(sketch.lab()) };
        let staging = match (self.moment, self.verdict(self.at)) {
            (Moment::Start, _) => Staging { unfinished: unfinished_formula(sketch, library), ..plain },
            (Moment::Reveal, Verdict::Solved(solution)) => Staging { changes: solution, ..plain },
            (Moment::Reveal, _) => Staging { changes: sketch.reveal.clone(), ..plain },
        };
        let sharers = self.sharers().into_iter().map(|at| self.draft.sketches[at].clone()).collect();
        self.staged = Staged { start: staging.start.clone(), sharers };
        staging
    }

    /// Call when the lab has changed. Only what the author changes is written: showing a step never alters it.
    pub fn observe(&mut self, lab: &LoadedLab) {
        let settings = &lab.session.settings;
        let seen = Seen { settings: settings.clone(), result: lab.session.current().cloned(), chart: lab.showing.tab };
        let Some(before) = self.seen.replace(seen) else { return };
        let changes = settings.changes();
        let has_moved = changes != before.settings.changes();
        let sketch = &mut self.draft.sketches[self.at];
        if lab.showing.tab != before.chart {
            sketch.chart = lab.showing.tab;
        }
        match self.moment {
            Moment::Start if has_moved || settings.unfinished_formula() != before.settings.unfinished_formula() => {
                sketch.unfinished = settings.unfinished_formula().map(str::to_owned);
                sketch.start = if changes.is_empty() { self.staged.start.clone() } else { settings.differences() };
                sketch.start_before_fix = None;
                self.pass_on_rules();
            }
            Moment::Reveal if has_moved => {
                self.offer_knobs(&changes);
                self.draft.sketches[self.at].reveal = changes;
            }
            _ => {}
        }
    }

    /// A student needs the knobs that the author's solution moves.
    fn offer_knobs(&mut self, solution: &Pairs) {
        let on_screen = self.knob_labels(Lang::default());
        let sketch = &mut self.draft.sketches[self.at];
        let Some(knobs) = sketch.knobs.as_mut().filter(|_| sketch.kind == Kind::Challenge) else { return };
        for (path, _) in solution {
            if on_screen.iter().any(|(known, _)| known == path) && !is_view(path) && !knobs.contains(path) {
                knobs.push(path.clone());
            }
        }
    }
}

/// The text for the formula's box, if it cannot run: one that was left so, or a start that the lab refuses.
fn unfinished_formula(sketch: &Sketch, library: &Library) -> Option<String> {
    let formula = sketch.start.iter().find(|(path, _)| path == TEXT.path);
    let refused = formula.filter(|&pair| library.settings_after(sketch.lab(), &[&vec![pair.clone()]]).is_err());
    sketch.unfinished.clone().or_else(|| Some(refused?.1.clone()))
}
