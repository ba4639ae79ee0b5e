//! The ways in which the planner may play a fight that it has not solved.

use super::estimate::{self, Estimate, Estimator};
use crate::battle::piles::ListPiles;
use crate::battle::{Action, Game, Outcome, State};
use crate::blind::strongest;
use crate::player::careful::{self, Careful};
use crate::player::chooser::{Chooser, Searching};
use crate::player::turn::TurnSearch;
use std::mem::take;

pub enum Style {
    Estimate(Box<Estimate>),
    Careful,
    Greedy,
}

/// The room that any style's searches need.
#[derive(Default)]
pub struct Searches {
    estimate: TurnSearch<estimate::Merit>,
    careful: TurnSearch<careful::Merit>,
}

impl Searches {
    /// The work of the battle that has just been fought.
    pub fn take_work(&mut self, outcome: &Outcome) -> u64 {
        let effort = take(&mut self.estimate.effort) + take(&mut self.careful.effort);
        2 * effort + 8 * u64::from(outcome.played + outcome.turn)
    }
}

/// A style, in one battle.
pub enum StyleChooser<'a> {
    Estimate(Searching<'a, Estimator<'a>>),
    Careful(Searching<'a, Careful>),
    Greedy(&'a Game),
}

impl Style {
    pub fn chooser<'a>(&'a mut self, game: &'a Game, searches: &'a mut Searches) -> StyleChooser<'a> {
        match self {
            Style::Estimate(estimate) => {
                StyleChooser::Estimate(Searching::new(game, &mut searches.estimate, estimate.judge(game)))
            }
            Style::Careful => StyleChooser::Careful(Searching::new(game, &mut searches.careful, Careful)),
            Style::Greedy => StyleChooser::Greedy(game),
        }
    }

    /// The room that it takes, in values of four bytes.
    pub fn cells(&self) -> usize {
        if let Style::Estimate(estimate) = self { estimate.outlook.cells() } else { 0 }
    }

    /// The work of solving the simplified fight since this was last asked.
    pub fn take_work(&mut self) -> u64 {
        if let Style::Estimate(estimate) = self { take(&mut estimate.outlook.work) } else { 0 }
    }
}

impl Chooser<&mut ListPiles> for StyleChooser<'_> {
    fn choose(&mut self, state: &State<&mut ListPiles>) -> Option<Action> {
        match self {
            StyleChooser::Estimate(searching) => searching.choose(state),
            StyleChooser::Careful(searching) => searching.choose(state),
            StyleChooser::Greedy(game) => Some(strongest(state.hand(*game))),
        }
    }

    fn effort(&self) -> u64 {
        match self {
            StyleChooser::Estimate(searching) => searching.effort(),
            StyleChooser::Careful(searching) => searching.effort(),
            StyleChooser::Greedy(_) => 0,
        }
    }
}
