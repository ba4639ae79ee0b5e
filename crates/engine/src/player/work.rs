//! Estimates a battle's work by counting the steps of a few trials, so that the estimate is the same on every machine.

use super::Player;
use super::fight::Moment;
use super::table::Table;
use crate::battle::{Action, Event, Param, Script};
use std::ops::ControlFlow;

/// A trial stops after the turn in which it reaches this much work. Its remaining turns are extrapolated.
const MAX_TRIAL_WORK: u64 = 30_000;
const SETUP_WORK: u64 = 8;
const SOLVED_OVER_CAREFUL: u64 = 2;

/// Means over some trial battles, rounded up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WorkEstimate {
    /// One unit takes about as long as drawing a card.
    pub(crate) work: u64,
    pub(crate) turns: u64,
}

impl Table<'_> {
    pub(crate) fn measure(&mut self, trials: u32) -> WorkEstimate {
        // SolverChooser is too slow for a trial, so the careful player stands in. The solve is counted separately.
        if self.player.solves() {
            let WorkEstimate { work, turns } = Table::new(self.game, &Player::Careful).measure(trials);
            return WorkEstimate { work: SOLVED_OVER_CAREFUL * work, turns };
        }
        let mut work = 0;
        let mut turns = 0;
        for trial in (0..trials).map(|seed| self.trial(seed)) {
            work += trial.work;
            turns += trial.turns;
        }
        WorkEstimate { work: work.div_ceil(trials.into()), turns: turns.div_ceil(trials.into()) }
    }

    fn trial(&mut self, seed: u32) -> WorkEstimate {
        let reads_hand = self.player.script().is_none();
        let mut steps = SETUP_WORK;
        let mut work = 0;
        let mut held = 0;
        let mut turns_ended = 0;
        let outcome = self.fight_on_lists(seed, |Moment { event, state, effort, .. }| {
            let hand = state.piles.held().len() as u64;
            steps += match event {
                Event::Played { .. } => 1 + hand / 8 + (hand + 1).saturating_sub(held),
                Event::Start | Event::Attacked { .. } => 2 + hand,
                Event::Unaffordable { .. } | Event::Capped | Event::EmptySlot { .. } => 1,
            };
            steps += if reads_hand { 2 + hand } else { 0 };
            work = steps + effort;
            held = hand;
            let Event::Attacked { .. } = event else { return ControlFlow::Continue(()) };
            turns_ended += 1;
            if work < MAX_TRIAL_WORK { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if work < MAX_TRIAL_WORK || outcome.won || outcome.player_hp == 0 {
            return WorkEstimate { work, turns: outcome.turn.into() };
        }
        let turns = self.max_turns().max(1);
        WorkEstimate { work: work * turns / turns.min(turns_ended).max(1), turns }
    }

    fn max_turns(&self) -> u64 {
        let limit = u64::from(self.game.params[Param::TurnLimit]);
        let ends =
            |script: &Script| script.actions().iter().filter(|&&action| action == Action::EndTurn).count() as u64;
        self.player.script().map_or(limit, |script| limit.min(ends(script) + 1))
    }
}
