//! The actions of one battle as a job, so that a slow battle can run off the page's main thread.

use super::cost::Cost;
use crate::battle::{Action, Ending, Outcome};
use crate::chance::Seed;
use crate::limits;
use crate::player::{Memory, Player, Replay};
use crate::system::{Fight, Simulation};
use serde::{Deserialize, Serialize};

/// The counters hold the outcome, and then each action.
const OUTCOME: usize = 7;
/// A play is stored as its slot plus one, and ending the turn as this. A zero ends the list.
const END_TURN: u64 = u64::MAX;
const ENDINGS: [Ending; 4] = [Ending::Won, Ending::Died, Ending::TurnLimit, Ending::OutOfActions];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovesSweep {
    pub fight: Fight,
    pub seed: Seed,
}

impl MovesSweep {
    pub(super) const COUNTERS: usize = OUTCOME + limits::ACTIONS;

    pub(super) fn cost(&self) -> Cost {
        Cost { units: 1, work_per_unit: self.fight.work(1), counters: Self::COUNTERS }
    }

    pub(super) fn run(&self, counters: &mut [u64], memory: &Memory) {
        let Replay { actions, outcome, .. } = Replay::at(self.fight.table().with_memory(memory), self.seed);
        let Outcome { dealt, played, turn, player_hp, enemy_hp, ending, capped, won: _ } = outcome;
        let figures: [u32; OUTCOME] = [dealt, played, turn, player_hp, enemy_hp, ending as u32, capped.into()];
        let moves = actions.into_iter().map(|action| match action {
            Action::Play(slot) => u64::from(slot) + 1,
            Action::EndTurn => END_TURN,
        });
        for (counter, value) in counters.iter_mut().zip(figures.map(u64::from).into_iter().chain(moves)) {
            *counter = value;
        }
    }

    /// Gives the same result as [`Replay::new`], without repeating the player's search.
    pub fn read(&self, counters: &[u64]) -> Replay {
        let (figures, moves) = counters.split_at(OUTCOME);
        let [dealt, played, turn, player_hp, enemy_hp, ending, capped] = std::array::from_fn(|at| figures[at] as u32);
        let ending = ENDINGS[ending as usize];
        let action =
            |&stored: &u64| if stored == END_TURN { Action::EndTurn } else { Action::Play((stored - 1) as u8) };
        let script: Vec<Action> = moves.iter().take_while(|&&stored| stored != 0).map(action).collect();
        Replay {
            outcome: Outcome {
                dealt,
                played,
                turn,
                player_hp,
                enemy_hp,
                won: ending == Ending::Won,
                ending,
                capped: capped != 0,
            },
            ..Replay::new(&self.fight.game, self.seed, &Player::scripted(script.into()))
        }
    }
}
