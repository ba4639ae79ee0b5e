//! Results besides the current one: a cell's examples, its ghost, a comparison with a pinned one, and a rerun.

use super::{Finished, Pending, Purpose};
use crate::schedule::run_inline;
use crate::{OnDemand, Session};
use ashlab_analysis::{compare, examples};
use ashlab_engine::PLAYS_GAMES;
use ashlab_input::overrides::Inputs;
use ashlab_schema::card::CARDS;
use ashlab_schema::limits;
use ashlab_schema::seeds::{self, FRESH, FRESH_FROM};
use ashlab_text::Lang;

const RECHECK_SEEDS: usize = 10_000;
/// Past every seed that the seed control offers.
const RECHECK_FROM: u32 = 4_000_001;

impl Session {
    /// Pins the current result, or unpins the pinned one.
    pub fn toggle_pin(&mut self) {
        self.pinned = self.current.as_ref().filter(|_| self.pinned.is_none()).map(|current| current.inputs.clone());
        self.ghost = self.current.clone().filter(|_| self.pinned.is_some());
        self.comparison = OnDemand::Unwanted;
        self.update();
    }

    pub fn ask_recheck(&mut self) {
        self.recheck = OnDemand::Wanted;
        run_inline(self);
    }

    /// The pinned settings on the current seeds, or else the starting ones. The start is no baseline for other cards.
    pub(super) fn ghost_inputs(&self) -> Option<Inputs> {
        let (Some(mut pinned), Some(current)) = (self.pinned.clone(), &self.current) else {
            return (self.current.is_none() || !self.settings.is_changed(CARDS.path))
                .then(|| self.settings.start().clone());
        };
        for knob in &seeds::KNOBS {
            if pinned.value(knob) != current.inputs.value(knob) {
                pinned.set(knob, current.inputs.value(knob));
            }
        }
        Some(pinned)
    }

    fn plan_examples(&self) -> Option<Pending> {
        let current = self.current.as_ref().filter(|_| PLAYS_GAMES)?;
        let cell = current.outcome.selected_cell(&self.context(Lang::default()))?;
        if self.examples.as_ref().is_some_and(|examples| examples.cell == cell) {
            return None;
        }
        let plan = examples::plan(cell).map(|examples| Finished::Examples(Box::new(examples)));
        Some(Pending::new(Purpose::Examples, plan, current.inputs.clone()))
    }

    fn plan_sample(&self) -> Option<Pending> {
        let inputs =
            self.sample_inputs().filter(|inputs| self.sample.as_ref().is_none_or(|(known, _)| known != inputs))?;
        self.plan(Purpose::Sample, inputs).ok()
    }

    /// Where only one side could be solved, both are run on the other's sample.
    fn plan_comparison(&self) -> Option<Pending> {
        let current = self.current.as_ref().filter(|_| PLAYS_GAMES)?;
        let pinned = self.ghost.as_ref()?.subject.as_ref()?;
        let subject = current.subject.as_ref()?;
        let seeds = if subject.seeds.is_all() { &pinned.seeds } else { &subject.seeds };
        let plan = compare::plan(pinned, subject.on(seeds.clone())).ok()?;
        Some(Pending::new(Purpose::Comparison, plan.map(Finished::Compared), current.inputs.clone()))
    }

    pub(super) fn plan_extra(&mut self) -> Option<Pending> {
        if let Some(pending) = self.plan_examples().or_else(|| self.plan_sample()) {
            return Some(pending);
        }
        let wanted = self.ghost_inputs().filter(|inputs| self.unsolvable_ghost.as_ref() != Some(inputs));
        self.ghost = self.ghost.take().filter(|ghost| Some(&ghost.inputs) == wanted.as_ref());
        if let Some(Ok(pending)) =
            wanted.filter(|_| self.ghost.is_none()).map(|inputs| self.plan(Purpose::Ghost, inputs))
        {
            return Some(pending);
        }
        let current = self.current.clone()?;
        if let Some(follow_up) = current.outcome.follow_up() {
            return Some(Pending::new(
                Purpose::FollowUp,
                follow_up.map(|()| Finished::Completed),
                current.inputs.clone(),
            ));
        }
        // With no seeds on one side, there is nothing to pair.
        if self.pinned.is_some() && self.ghost.as_ref().is_some_and(|pinned| pinned.subject.is_none()) {
            self.comparison = OnDemand::Unwanted;
        }
        if matches!(self.comparison, OnDemand::Wanted) {
            match self.plan_comparison() {
                Some(pending) => return Some(pending),
                None => self.comparison = OnDemand::TooHeavy,
            }
        }
        let seeds = &current.subject.as_ref().filter(|_| matches!(self.recheck, OnDemand::Wanted))?.seeds;
        if seeds.is_all() {
            self.recheck = OnDemand::Unwanted;
            return None;
        }
        let seeds = seeds.count();
        let mut inputs = current.inputs_as_run().clone();
        let mut count = (10 * seeds).clamp(RECHECK_SEEDS, limits::SEEDS);
        inputs.set(&FRESH_FROM, i64::from(RECHECK_FROM));
        while count >= seeds {
            inputs.set(&FRESH, count as i64);
            match self.plan(Purpose::Recheck, inputs.clone()) {
                Ok(pending) => return Some(pending),
                Err(_) => count /= 4,
            }
        }
        self.recheck = OnDemand::TooHeavy;
        None
    }
}
