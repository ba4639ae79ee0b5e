//! One interface for the players' ways of choosing actions.

use super::turn::{Evaluator, TurnSearch};
use crate::battle::piles::ListPiles;
use crate::battle::{Action, CardId, Game, Standing, State};

/// Chooses a battle's actions.
pub(crate) trait Chooser<P> {
    /// `None` if it has no action left.
    fn choose(&mut self, state: &State<P>) -> Option<Action>;

    fn effort(&self) -> u64 {
        0
    }
}

impl<P, F: FnMut(&State<P>) -> Option<Action>> Chooser<P> for F {
    fn choose(&mut self, state: &State<P>) -> Option<Action> {
        self(state)
    }
}

pub(crate) struct SearchChooser<'a, E: Evaluator> {
    game: &'a Game,
    search: &'a mut TurnSearch<E::Score>,
    evaluator: E,
}

impl<'a, E: Evaluator> SearchChooser<'a, E> {
    pub(crate) fn new(game: &'a Game, search: &'a mut TurnSearch<E::Score>, evaluator: E) -> Self {
        search.new_battle(game);
        SearchChooser { game, search, evaluator }
    }
}

impl<E: Evaluator> Chooser<&mut ListPiles> for SearchChooser<'_, E> {
    fn choose(&mut self, state: &State<&mut ListPiles>) -> Option<Action> {
        Some(self.search.act(self.game, state, &mut self.evaluator))
    }

    fn effort(&self) -> u64 {
        self.search.effort
    }
}

/// Follows the solver's best line to its end, and then asks for the next.
pub(crate) struct SolverChooser<F> {
    /// Returns a line's cards, and whether the turn ends after them.
    best_line: F,
    /// The remaining steps, in reverse order. `None` ends the turn.
    plan: Vec<Option<CardId>>,
}

impl<F: FnMut(&Standing, &ListPiles) -> Option<(Vec<CardId>, bool)>> SolverChooser<F> {
    pub(crate) fn new(best_line: F) -> Self {
        SolverChooser { best_line, plan: Vec::new() }
    }
}

impl<F: FnMut(&Standing, &ListPiles) -> Option<(Vec<CardId>, bool)>> Chooser<&mut ListPiles> for SolverChooser<F> {
    fn choose(&mut self, State { standing, piles }: &State<&mut ListPiles>) -> Option<Action> {
        if self.plan.is_empty() {
            let (cards, ends_turn) = (self.best_line)(standing, piles)?;
            self.plan.extend(ends_turn.then_some(None).into_iter().chain(cards.into_iter().rev().map(Some)));
        }
        let Some(card) = self.plan.pop()? else { return Some(Action::EndTurn) };
        Some(Action::Play(piles.held().iter().position(|&held| held == card)? as u8))
    }
}

/// Uses `first` until it has no answer, and `then` for the rest of the battle.
pub(crate) struct Fallback<A, B> {
    pub first: Option<A>,
    pub then: B,
}

impl<P, A: Chooser<P>, B: Chooser<P>> Chooser<P> for Fallback<A, B> {
    fn choose(&mut self, state: &State<P>) -> Option<Action> {
        if let Some(first) = &mut self.first {
            match first.choose(state) {
                None => self.first = None,
                action => return action,
            }
        }
        self.then.choose(state)
    }

    fn effort(&self) -> u64 {
        self.then.effort()
    }
}
