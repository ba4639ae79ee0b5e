//! The ways in which the planner may play a fight that it has not solved.

use super::heuristic::{self, Heuristic, HeuristicEvaluator};
use crate::battle::piles::ListPiles;
use crate::battle::{Action, Game, Outcome, State};
use crate::blind::greedy_action;
use crate::player::careful::{self, Careful};
use crate::player::chooser::{Chooser, SearchChooser};
use crate::player::turn::TurnSearch;
use std::mem::take;

pub(crate) enum Style {
    Heuristic(Box<Heuristic>),
    Careful,
    Greedy,
}

/// Reusable buffers for any style's searches.
#[derive(Default)]
pub(crate) struct Searches {
    heuristic: TurnSearch<heuristic::Score>,
    careful: TurnSearch<careful::Score>,
}

impl Searches {
    /// The work of the battle that has just been fought.
    pub(crate) fn take_work(&mut self, outcome: &Outcome) -> u64 {
        let effort = take(&mut self.heuristic.effort) + take(&mut self.careful.effort);
        2 * effort + 8 * u64::from(outcome.played + outcome.turn)
    }
}

/// A style's chooser for one battle.
pub(crate) enum StyleChooser<'a> {
    Heuristic(SearchChooser<'a, HeuristicEvaluator<'a>>),
    Careful(SearchChooser<'a, Careful>),
    Greedy(&'a Game),
}

impl Style {
    pub(crate) fn chooser<'a>(&'a mut self, game: &'a Game, searches: &'a mut Searches) -> StyleChooser<'a> {
        match self {
            Style::Heuristic(heuristic) => {
                StyleChooser::Heuristic(SearchChooser::new(game, &mut searches.heuristic, heuristic.evaluator(game)))
            }
            Style::Careful => StyleChooser::Careful(SearchChooser::new(game, &mut searches.careful, Careful)),
            Style::Greedy => StyleChooser::Greedy(game),
        }
    }

    /// Its memory use, in values of four bytes.
    pub(crate) fn cells(&self) -> usize {
        if let Style::Heuristic(heuristic) = self { heuristic.value_table.cells() } else { 0 }
    }

    /// The work of filling the value table since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        if let Style::Heuristic(heuristic) = self { take(&mut heuristic.value_table.work) } else { 0 }
    }
}

impl Chooser<&mut ListPiles> for StyleChooser<'_> {
    fn choose(&mut self, state: &State<&mut ListPiles>) -> Option<Action> {
        match self {
            StyleChooser::Heuristic(searching) => searching.choose(state),
            StyleChooser::Careful(searching) => searching.choose(state),
            StyleChooser::Greedy(game) => Some(greedy_action(state.hand(*game))),
        }
    }

    fn effort(&self) -> u64 {
        match self {
            StyleChooser::Heuristic(searching) => searching.effort(),
            StyleChooser::Careful(searching) => searching.effort(),
            StyleChooser::Greedy(_) => 0,
        }
    }
}
