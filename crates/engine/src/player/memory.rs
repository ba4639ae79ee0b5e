//! What the optimal player and the planner have worked out, kept from one battle to the next.

use super::planner::Strategy;
use crate::battle::Game;
use crate::battle::piles::ListPiles;
use crate::solve::{Goal, Halt, Meter, Optimal, Unsolvable};
use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

/// How many values the planner's strategies may come to hold together, at four bytes each.
const MOST_STRATEGY_CELLS: usize = 16_000_000;

#[derive(Default)]
struct Store {
    meter: Rc<Meter>,
    /// In both lists, the one used last is last.
    solvers: RefCell<Vec<Optimal>>,
    strategies: RefCell<Vec<Strategy>>,
    halt: Cell<Option<Halt>>,
    piles: RefCell<Option<ListPiles>>,
}

/// Its clones share what it holds. It saves time, and never changes a move.
#[derive(Clone, Default)]
pub struct Memory(Rc<Store>);

impl fmt::Debug for Memory {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Memory").finish_non_exhaustive()
    }
}

/// Moves the entry that passes the test to the end, and says whether there is one.
fn recall<T>(entries: &mut [T], test: impl Fn(&T) -> bool) -> bool {
    entries.iter().rposition(test).map(|at| entries[at..].rotate_left(1)).is_some()
}

impl Memory {
    pub fn meter(&self) -> &Rc<Meter> {
        &self.0.meter
    }

    /// Piles that hold a game's deck. Their arrays outlast the battle, since clearing new ones is slow in wasm.
    pub(super) fn piles(&self, game: &Game) -> RefMut<'_, ListPiles> {
        let mut piles =
            RefMut::map(self.0.piles.borrow_mut(), |piles| piles.get_or_insert_with(|| ListPiles::new(&[])));
        piles.reset(&game.order);
        piles
    }

    /// Makes room under the cap on states.
    pub fn forget_solutions(&self) {
        self.0.solvers.take();
    }

    /// Fights some battles. If the optimal player could not go on in one, they were left unfinished and mean nothing.
    pub fn attempt<T>(&self, battles: impl FnOnce() -> T) -> Result<T, Halt> {
        let result = battles();
        self.0.halt.take().map_or(Ok(result), Err)
    }

    /// The same, again after each pause. Earlier solutions give way before the cap on states is blamed.
    pub async fn persist<T>(&self, mut battles: impl FnMut() -> T) -> Result<T, Unsolvable> {
        let was_empty = self.0.solvers.borrow().is_empty();
        match self.meter().persist(|| self.attempt(&mut battles)).await {
            Err(Unsolvable::TooManyStates) if !was_empty => {
                self.forget_solutions();
                self.meter().persist(|| self.attempt(&mut battles)).await
            }
            result => result,
        }
    }

    /// Asks a game's solver. `None` once it has halted.
    pub(super) fn ask<T>(&self, game: &Game, question: impl FnOnce(&mut Optimal) -> Result<T, Halt>) -> Option<T> {
        let mut solvers = self.0.solvers.borrow_mut();
        let answer = || {
            self.0.halt.get().map_or(Ok(()), Err)?;
            if !recall(&mut solvers, |solver| solver.covers(game)) {
                solvers.push(Optimal::new(game, Goal::WinsThenHealth, self.meter())?);
            }
            let last = solvers.len() - 1;
            question(&mut solvers[last])
        };
        answer().inspect_err(|&halt| self.0.halt.set(Some(halt))).ok()
    }

    pub(super) fn strategy(&self, game: &Game) -> RefMut<'_, Strategy> {
        RefMut::map(self.0.strategies.borrow_mut(), |strategies| {
            if !recall(strategies, |strategy| strategy.covers(game)) {
                strategies.push(Strategy::new(game));
                while strategies.len() > 1
                    && strategies.iter().map(Strategy::cells).sum::<usize>() > MOST_STRATEGY_CELLS
                {
                    strategies.remove(0);
                }
            }
            let last = strategies.len() - 1;
            &mut strategies[last]
        })
    }
}
