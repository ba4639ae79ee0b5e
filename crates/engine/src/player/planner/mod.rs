//! The planner. It practises a fight, and plays it in the style that does best in trial battles. That is mostly to play
//! each turn for the best outlook in a simplified fight. A small fight whose result is in doubt it solves.
//!
//! It uses shuffles of its own, so it knows what each pile holds and nothing of the real order.

mod band;
mod estimate;
mod features;
mod gain;
mod outlook;
mod practice;
mod solution;
mod style;
mod training;
mod trial;
mod worths;

pub use style::Searches;

use super::chooser::{Chooser, Relay, Solving};
use crate::battle::piles::ListPiles;
use crate::battle::{Card, Enemy, Game, Param};
use band::Band;
use estimate::Estimate;
use solution::Solution;
use std::ops::Range;
use style::Style;
use training::Training;
use trial::Trial;

/// What judging a line adds to the cost of trying it.
const JUDGING_EFFORT: u64 = 8;

/// It seldom pays to keep a card that could be played, unless it exhausts or blocks an attack that varies.
fn never_holds(game: &Game, card: &Card) -> bool {
    let Game { params: _, order: _, discard_hand, enemy: Enemy { pattern, growth: _ }, cards: _, labels: _ } = game;
    let &Card { cost: _, damage: _, block, draw: _, energy: _, vulnerable: _, exhaust } = card;
    !exhaust && (*discard_hand || block == 0 || pattern.is_empty())
}

/// How the planner plays a fight, and those that differ from it only by a little health.
pub struct Strategy {
    /// With the top health of each band. Nothing is taken from the real ones, so it is the same whichever came first.
    game: Game,
    /// For each position that is not solved.
    style: Style,
    /// The enemy healths at which to solve. The solve waits until one is met, and empties this if it fails.
    doubtful: Range<u32>,
    solution: Option<Solution>,
    work: u64,
}

impl Strategy {
    pub fn new(real: &Game) -> Strategy {
        let mut game = real.clone();
        [game.params[Param::PlayerHp], game.params[Param::EnemyHp]] = Band::pair(real).map(|band| band.top);
        // Sorted, so that not even the order in which the spec lists the deck plays a part.
        let mut sorted = game.clone();
        sorted.order.sort_unstable();

        let Training { horizon, lesson, earlier, length, work } = Training::new(&sorted);
        let estimate = |lesson| Style::Estimate(Box::new(Estimate::new(&game, horizon, lesson)));
        let rivals = earlier.map(estimate).into_iter().chain([Style::Careful, Style::Greedy]);
        let mut trial = Trial::new(&sorted);
        let mut style = trial.best(estimate(lesson), rivals);
        let doubtful = if Solution::is_worth_trying(&game, length) { trial.in_doubt(&mut style) } else { 0..0 };
        Strategy { game, style, doubtful, solution: None, work: work + trial.work }
    }

    pub fn covers(&self, game: &Game) -> bool {
        Band::pair(&self.game) == Band::pair(game) && self.game.differs_only_in_health(game)
    }

    /// For one battle of a game that it covers.
    pub fn chooser<'a, 'p>(
        &'a mut self,
        game: &'a Game,
        searches: &'a mut Searches,
    ) -> impl Chooser<&'p mut ListPiles> {
        let is_in_doubt = self.doubtful.contains(&game.params[Param::EnemyHp]);
        if is_in_doubt && self.solution.is_none() {
            self.solution = Solution::attempt(&self.game, &mut self.work);
            if self.solution.is_none() {
                self.doubtful = 0..0;
            }
        }
        let solution = self.solution.as_mut().filter(|_| is_in_doubt);
        let first = solution.map(|solution| Solving::new(move |standing, piles| solution.plan(game, standing, piles)));
        Relay { first, then: self.style.chooser(game, searches) }
    }

    /// The room that it takes, in values of four bytes.
    pub fn cells(&self) -> usize {
        self.style.cells() + self.solution.as_ref().map_or(0, Solution::cells)
    }

    /// The work of practising and solving since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        let solving = self.solution.as_mut().map_or(0, Solution::take_work);
        std::mem::take(&mut self.work) + self.style.take_work() + solving
    }
}
