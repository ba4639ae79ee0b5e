//! The best play, for a fight that takes little work to solve. Estimates go most wrong in just such fights.

use super::band::Band;
use crate::battle::piles::ListPiles;
use crate::battle::{Card, CardId, Game, Param, Standing};
use crate::solve::{Goal, Meter, Optimal};
use std::rc::Rc;

/// A fight's size is the deck's ways to lie in three piles, times the cube of its turns.
const MOST_SIZE: u64 = 3_000_000;
/// Plain cards are estimated well, unless the enemy is so frail that every hit counts.
const MOST_PLAIN_SIZE: u64 = 600_000;
const FRAIL: u32 = 32;
const MOST_SPLITS: u64 = 20_000;
const MOST_WORK: u64 = 30_000_000;
/// What it takes to find a line that is already known.
const LOOK_UP_WORK: u64 = 160;
/// Each new pair of healths adds states. Past this many, the next pair starts afresh.
const MOST_STATES: u64 = 1_000_000;
/// A state takes the room of this many of an outlook's cells.
const STATE_CELLS: usize = 10;

pub struct Solution {
    solver: Optimal,
    /// Its own, so that neither a pause nor another solve can halt it.
    meter: Rc<Meter>,
    /// How much of the meter's work has been passed on.
    reported: u64,
    /// Those with which the last battle began.
    healths: [u32; 2],
}

impl Solution {
    /// For a fight of about this many turns.
    pub fn is_worth_trying(game: &Game, turns: u32) -> bool {
        let is_plain = !game.deck().any(Card::sets_up) && game.params[Param::EnemyHp] > FRAIL;
        let most_size = if is_plain { MOST_PLAIN_SIZE } else { MOST_SIZE };
        let splits = game.splits();
        splits <= MOST_SPLITS && splits * u64::from(turns).pow(3) <= most_size
    }

    /// `None` if a fight from the middle of the game's bands is too large. What trying takes is added to `work`.
    pub fn attempt(game: &Game, work: &mut u64) -> Option<Solution> {
        let meter = Rc::<Meter>::default();
        let mut solver = Optimal::new(game, Goal::WinsThenHealth, &meter).ok()?;
        let healths @ [player_hp, enemy_hp] = Band::pair(game).map(Band::middle);
        let solved = meter.within(MOST_WORK, || solver.always_wins(player_hp, enemy_hp));
        let reported = meter.spent();
        *work += reported;
        solved.is_ok().then_some(Solution { solver, meter, reported, healths })
    }

    /// The cards to play, and whether to end the turn after them or to look again.
    pub fn plan(&mut self, game: &Game, standing: &Standing, piles: &ListPiles) -> Option<(Vec<CardId>, bool)> {
        let healths = [game.params[Param::PlayerHp], game.params[Param::EnemyHp]];
        if healths != self.healths && self.meter.states() > MOST_STATES {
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

    /// The work since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        self.meter.spent() - std::mem::replace(&mut self.reported, self.meter.spent())
    }

    pub fn cells(&self) -> usize {
        STATE_CELLS * self.meter.states() as usize
    }
}
