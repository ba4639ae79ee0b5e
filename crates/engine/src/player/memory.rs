//! Caches of the optimal player's solutions and the planner's strategies, shared between battles.

use super::planner::Strategy;
use crate::battle::Game;
use crate::battle::piles::ListPiles;
use crate::solve::{Goal, Halt, Meter, Optimal, Unsolvable};
use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

/// The most values that the planner's strategies may hold in all, at four bytes each.
const MAX_STRATEGY_CELLS: usize = 16_000_000;

#[derive(Default)]
struct Caches {
    meter: Rc<Meter>,
    /// Both lists are in order of use, the most recent last.
    solvers: RefCell<Vec<Optimal>>,
    strategies: RefCell<Vec<Strategy>>,
    halt: Cell<Option<Halt>>,
    piles: RefCell<Option<ListPiles>>,
}

/// Clones share the same caches. Caching saves time, and never changes a move.
#[derive(Clone, Default)]
pub struct Memory(Rc<Caches>);

impl fmt::Debug for Memory {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Memory").finish_non_exhaustive()
    }
}

/// Moves the matching entry to the end, and returns whether there is one.
fn touch<T>(entries: &mut [T], test: impl Fn(&T) -> bool) -> bool {
    entries.iter().rposition(test).map(|at| entries[at..].rotate_left(1)).is_some()
}

impl Memory {
    pub(crate) fn meter(&self) -> &Rc<Meter> {
        &self.0.meter
    }

    /// Piles holding a game's deck. The arrays are reused, since zeroing new ones is slow in wasm.
    pub(super) fn piles(&self, game: &Game) -> RefMut<'_, ListPiles> {
        let mut piles =
            RefMut::map(self.0.piles.borrow_mut(), |piles| piles.get_or_insert_with(|| ListPiles::new(&[])));
        piles.reset(&game.order);
        piles
    }

    /// Makes room under the cap on states.
    pub(crate) fn forget_solutions(&self) {
        self.0.solvers.take();
    }

    /// Runs `battles`. Fails if the solver halted in any of them, since their outcomes are then meaningless.
    pub fn attempt<T>(&self, battles: impl FnOnce() -> T) -> Result<T, Halt> {
        let result = battles();
        self.0.halt.take().map_or(Ok(result), Err)
    }

    /// Like [`Memory::attempt`], retrying after each pause. At the cap on states, it drops earlier solutions and tries
    /// once more before it fails.
    pub(crate) async fn persist<T>(&self, mut battles: impl FnMut() -> T) -> Result<T, Unsolvable> {
        let was_empty = self.0.solvers.borrow().is_empty();
        match self.meter().persist(|| self.attempt(&mut battles)).await {
            Err(Unsolvable::TooManyStates) if !was_empty => {
                self.forget_solutions();
                self.meter().persist(|| self.attempt(&mut battles)).await
            }
            result => result,
        }
    }

    /// Queries the game's solver. `None` once any solver has halted.
    pub(super) fn ask<T>(&self, game: &Game, question: impl FnOnce(&mut Optimal) -> Result<T, Halt>) -> Option<T> {
        let mut solvers = self.0.solvers.borrow_mut();
        let answer = || {
            self.0.halt.get().map_or(Ok(()), Err)?;
            if !touch(&mut solvers, |solver| solver.covers(game)) {
                solvers.push(Optimal::new(game, Goal::WinsThenHealth, self.meter())?);
            }
            let last = solvers.len() - 1;
            question(&mut solvers[last])
        };
        answer().inspect_err(|&halt| self.0.halt.set(Some(halt))).ok()
    }

    pub(super) fn strategy(&self, game: &Game) -> RefMut<'_, Strategy> {
        RefMut::map(self.0.strategies.borrow_mut(), |strategies| {
            if !touch(strategies, |strategy| strategy.covers(game)) {
                strategies.push(Strategy::new(game));
                while strategies.len() > 1 && strategies.iter().map(Strategy::cells).sum::<usize>() > MAX_STRATEGY_CELLS
                {
                    strategies.remove(0);
                }
            }
            let last = strategies.len() - 1;
            &mut strategies[last]
        })
    }
}
