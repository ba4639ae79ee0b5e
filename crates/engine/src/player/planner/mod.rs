//! The planner. It learns a heuristic by self-play, and compares it with the careful and greedy players in trial
//! battles. The heuristic usually wins: it plays each turn for the best value in a simplified fight. Small fights whose
//! result is uncertain are solved exactly.
//!
//! It trains on its own shuffles, so it knows what each pile holds but not the real order.

mod band;
mod exact;
mod features;
mod heuristic;
mod reward;
mod self_play;
mod style;
mod tournament;
mod training;
mod value_table;
mod weights;

pub(crate) use style::Searches;

use super::chooser::{Chooser, Fallback, SolverChooser};
use crate::battle::piles::ListPiles;
use crate::battle::{Card, Enemy, Game, Param};
use band::HealthBand;
use exact::ExactPolicy;
use heuristic::Heuristic;
use std::ops::Range;
use style::Style;
use tournament::Tournament;
use training::Training;

/// The extra work of scoring a line.
const SCORING_EFFORT: u64 = 8;

/// It seldom pays to keep a card that could be played, unless it exhausts or blocks an attack that varies.
fn never_holds(game: &Game, card: &Card) -> bool {
    let Game { params: _, order: _, discard_hand, enemy: Enemy { pattern, growth: _ }, cards: _, labels: _ } = game;
    let &Card { cost: _, damage: _, block, draw: _, energy: _, vulnerable: _, exhaust } = card;
    !exhaust && (*discard_hand || block == 0 || pattern.is_empty())
}

/// How the planner plays a fight, and those that differ from it only by a little health.
pub(crate) struct Strategy {
    /// Has the top health of each band, so the strategy is the same whichever game in the bands came first.
    game: Game,
    /// Used wherever the fight is not solved exactly.
    style: Style,
    /// The enemy healths at which to solve exactly. The solve is lazy, and a failure empties this range.
    uncertain: Range<u32>,
    exact: Option<ExactPolicy>,
    work: u64,
}

impl Strategy {
    pub(crate) fn new(real: &Game) -> Strategy {
        let mut game = real.clone();
        [game.params[Param::PlayerHp], game.params[Param::EnemyHp]] = HealthBand::pair(real).map(|band| band.top);
        // Sorted, so that not even the order in which the spec lists the deck plays a part.
        let mut sorted = game.clone();
        sorted.order.sort_unstable();

        let Training { horizon, model, earlier, length, work } = Training::new(&sorted);
        let heuristic = |model| Style::Heuristic(Box::new(Heuristic::new(&game, horizon, model)));
        let rivals = earlier.map(heuristic).into_iter().chain([Style::Careful, Style::Greedy]);
        let mut tournament = Tournament::new(&sorted);
        let mut style = tournament.best(heuristic(model), rivals);
        let uncertain =
            if ExactPolicy::is_worth_trying(&game, length) { tournament.uncertain_range(&mut style) } else { 0..0 };
        Strategy { game, style, uncertain, exact: None, work: work + tournament.work }
    }

    pub(crate) fn covers(&self, game: &Game) -> bool {
        HealthBand::pair(&self.game) == HealthBand::pair(game) && self.game.differs_only_in_health(game)
    }

    /// A chooser for one battle of a game that this strategy covers.
    pub(crate) fn chooser<'a, 'p>(
        &'a mut self,
        game: &'a Game,
        searches: &'a mut Searches,
    ) -> impl Chooser<&'p mut ListPiles> {
        let is_uncertain = self.uncertain.contains(&game.params[Param::EnemyHp]);
        if is_uncertain && self.exact.is_none() {
            self.exact = ExactPolicy::attempt(&self.game, &mut self.work);
            if self.exact.is_none() {
                self.uncertain = 0..0;
            }
        }
        let exact = self.exact.as_mut().filter(|_| is_uncertain);
        let first = exact.map(|exact| SolverChooser::new(move |standing, piles| exact.plan(game, standing, piles)));
        Fallback { first, then: self.style.chooser(game, searches) }
    }

    /// Its memory use, in values of four bytes.
    pub(crate) fn cells(&self) -> usize {
        self.style.cells() + self.exact.as_ref().map_or(0, ExactPolicy::cells)
    }

    /// The work of training and solving since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        let solving = self.exact.as_mut().map_or(0, ExactPolicy::take_work);
        std::mem::take(&mut self.work) + self.style.take_work() + solving
    }
}
