//! Optimal play for fights that are cheap to solve, which is where the heuristic errs most.

use super::band::HealthBand;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Game, Param, Standing};
use crate::solve::{Goal, Meter, Optimal};
use std::rc::Rc;

/// A fight's size is [`Game::splits`] times the cube of its turns.
const MAX_SIZE: u64 = 3_000_000;
/// The heuristic plays plain cards well, unless the enemy has so little health that every hit counts.
const MAX_PLAIN_SIZE: u64 = 600_000;
const LOW_ENEMY_HP: u32 = 32;
const MAX_SPLITS: u64 = 20_000;
const MAX_WORK: u64 = 30_000_000;
/// The work of looking up a line that is already solved.
const LOOK_UP_WORK: u64 = 160;
/// Each new pair of healths adds states. Past this many, the next pair starts afresh.
const MAX_STATES: u64 = 1_000_000;
/// One solver state takes as much memory as this many cells of a value table.
const STATE_CELLS: usize = 10;

pub(crate) struct ExactPolicy {
    solver: Optimal,
    /// A separate meter, so that neither a pause nor another solve can halt this one.
    meter: Rc<Meter>,
    /// How much of the meter's work has been reported.
    reported: u64,
    /// The starting healths of the last battle.
    healths: [u32; 2],
}

impl ExactPolicy {
    /// `turns` is the fight's expected length.
    pub(crate) fn is_worth_trying(game: &Game, turns: u32) -> bool {
        let is_plain = !game.deck().any(Card::sets_up) && game.params[Param::EnemyHp] > LOW_ENEMY_HP;
        let max_size = if is_plain { MAX_PLAIN_SIZE } else { MAX_SIZE };
        let splits = game.splits();
        splits <= MAX_SPLITS && splits * u64::from(turns).pow(3) <= max_size
    }

    /// Solves the fight at the middle of its health bands. `None` if that takes too much work. Adds its work to `work`.
    pub(crate) fn attempt(game: &Game, work: &mut u64) -> Option<ExactPolicy> {
        let meter = Rc::<Meter>::default();
        let mut solver = Optimal::new(game, Goal::WinsThenHealth, &meter).ok()?;
        let healths @ [player_hp, enemy_hp] = HealthBand::pair(game).map(HealthBand::middle);
        let solved = meter.within(MAX_WORK, || solver.always_wins(player_hp, enemy_hp));
        let reported = meter.spent();
        *work += reported;
        solved.is_ok().then_some(ExactPolicy { solver, meter, reported, healths })
    }

    /// The cards to play next, and whether to end the turn after them.
    pub(crate) fn plan(&mut self, game: &Game, standing: &Standing, piles: &ListPiles) -> Option<(Vec<CardId>, bool)> {
        let healths = [game.params[Param::PlayerHp], game.params[Param::EnemyHp]];
        if healths != self.healths && self.meter.states() > MAX_STATES {
            let unreported = self.take_work();
            let meter = Rc::default();
            self.solver = Optimal::new(game, Goal::WinsThenHealth, &meter).ok()?;
            self.meter = meter;
            self.meter.charge(unreported);
            self.reported = 0;
        }
        self.healths = healths;
        self.meter.charge(LOOK_UP_WORK);
        self.solver.plan(standing, piles).ok()
    }

    /// The work since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        self.meter.spent() - std::mem::replace(&mut self.reported, self.meter.spent())
    }

    pub(crate) fn cells(&self) -> usize {
        STATE_CELLS * self.meter.states() as usize
    }
}
