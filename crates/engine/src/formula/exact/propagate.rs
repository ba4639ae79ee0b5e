//! Carries a set of states through some stages.

use super::budget::{Budget, MAX_STATES};
use super::frame::{Frame, Outcomes};
use super::stage::Stage;
use super::states::{RowIndex, States};
use crate::solve::Unsolvable;

/// The work between two chances to pause.
const SLICE_WORK: u64 = 200_000;
/// The work of finding a state's row, and what that grows to in a set too large for the processor's cache.
const MERGE_WORK: u64 = 8;
const UNCACHED_MERGE_WORK: u64 = 40;
const MAX_CACHED_STATES: usize = 30_000;

pub(crate) struct Propagator<'a> {
    pub frame: Frame<'a>,
    /// What the last stage gave.
    pub states: States,
    filling: States,
    index: RowIndex,
    row: Vec<i64>,
    weights: Vec<i64>,
}

impl<'a> Propagator<'a> {
    pub(crate) fn new(frame: Frame<'a>) -> Self {
        Propagator {
            frame,
            states: States::default(),
            filling: States::default(),
            index: RowIndex::default(),
            row: Vec::new(),
            weights: Vec::new(),
        }
    }

    pub(crate) async fn run(&mut self, stages: &[Stage], budget: &mut Budget<'_>) -> Result<(), Unsolvable> {
        for stage in stages {
            self.filling.reset(stage.outputs.len());
            self.index.clear(self.states.len());
            self.row.resize(stage.outputs.len(), 0);
            let mut position = 0;
            while position < self.states.len() {
                let work = self.run_slice(stage, &mut position, budget.left())?;
                budget.spend(work).await?;
            }
            std::mem::swap(&mut self.states, &mut self.filling);
        }
        Ok(())
    }

    /// Goes on from the state at `position`, and gives the work done.
    fn run_slice(&mut self, stage: &Stage, position: &mut usize, most_work: u64) -> Result<u64, Unsolvable> {
        let merge_work = if self.filling.len() > MAX_CACHED_STATES { UNCACHED_MERGE_WORK } else { MERGE_WORK };
        let outcome_work = merge_work + stage.cost + stage.outputs.len() as u64;
        let mut work = 0;
        while *position < self.states.len() && work < SLICE_WORK {
            let (row, probability) = self.states.get(*position);
            *position += 1;
            for (&register, &value) in stage.inputs.iter().zip(row) {
                self.frame.set(register, value);
            }
            let outcomes = stage.draw.as_ref().map(|draw| self.frame.outcomes(draw, &mut self.weights));
            let outcomes = outcomes.unwrap_or(Outcomes::Range(0, 0));
            let count = match outcomes {
                Outcomes::Range(low, high) => (high - low + 1) as u64,
                Outcomes::Weighted(_) => self.weights.len() as u64,
            };
            work = count.saturating_mul(outcome_work).saturating_add(work + row.len() as u64);
            if count > MAX_STATES as u64 || work > most_work {
                return Err(Unsolvable::TooManyStates);
            }
            self.branch(stage, &outcomes, probability)?;
        }
        Ok(work)
    }

    fn branch(&mut self, stage: &Stage, outcomes: &Outcomes, probability: f64) -> Result<(), Unsolvable> {
        // Each outcome starts from the same fault, unless faults are only being watched for.
        let fault = stage.carries_fault.then(|| self.frame.get(self.frame.fault));
        let most_states = Budget::most_states(stage.outputs.len());
        let mut follow = |value: i64, probability: f64| {
            if let Some(draw) = &stage.draw {
                self.frame.set(draw.instruction.result, value);
            }
            if let Some(fault) = fault {
                self.frame.set(self.frame.fault, fault);
            }
            self.frame.execute(&stage.steps);
            for (cell, &register) in self.row.iter_mut().zip(&stage.outputs) {
                *cell = self.frame.get(register);
            }
            self.filling.merge(&mut self.index, &self.row, probability);
            if self.filling.len() > most_states { Err(Unsolvable::TooManyStates) } else { Ok(()) }
        };
        match *outcomes {
            Outcomes::Range(low, high) => {
                let share = probability / (high - low + 1) as f64;
                (low..high + 1).try_for_each(|value| follow(value, share))
            }
            Outcomes::Weighted(total) => {
                let mut possible = (0..).zip(&self.weights).filter(|(_, weight)| **weight > 0);
                possible.try_for_each(|(value, &weight)| follow(value, probability * (weight as f64 / total as f64)))
            }
        }
    }
}
