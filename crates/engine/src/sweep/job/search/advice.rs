//! Advice on a single battle. It is a sweep so that a worker can work it out.

use crate::battle::{Action, Game, Script};
use crate::chance::Seed;
use crate::limits;
use crate::player::Memory;
use crate::solve::{self, Advice, Unsolvable};
use serde::{Deserialize, Serialize};

/// Zero stands for no action, and ends a list.
fn encode(action: Action) -> u64 {
    if let Action::Play(slot) = action { 2 + u64::from(slot) } else { 1 }
}

fn decode(code: u64) -> Option<Action> {
    (code > 0).then(|| code.checked_sub(2).map_or(Action::EndTurn, |slot| Action::Play(slot as u8)))
}

/// The chances that each move had, in a battle that took these actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdviceSweep {
    pub game: Game,
    pub seed: Seed,
    pub actions: Script,
}

/// A move's counters are pairs of an action and its chance: every card of a hand, and ending the turn.
const MOVE: usize = 2 * (limits::SOLVED_HAND + 1);

impl AdviceSweep {
    pub(in crate::sweep) fn counters(&self) -> usize {
        1 + MOVE * (self.actions.actions().len() + 1)
    }

    pub(super) async fn search(&self, memory: &Memory, counters: &mut [u64]) -> Result<(), Unsolvable> {
        let advice = solve::advise(&self.game, self.seed, self.actions.actions(), memory.meter()).await?;
        counters[0] = advice.before_deal;
        for (places, options) in counters[1..].chunks_mut(MOVE).zip(advice.moves) {
            let pairs = options.into_iter().flat_map(|(action, chance)| [encode(action), chance]);
            places.iter_mut().zip(pairs).for_each(|(place, value)| *place = value);
        }
        Ok(())
    }

    pub fn read(&self, counters: &[u64]) -> Advice {
        let options = |places: &[u64]| places.chunks(2).map_while(|pair| Some((decode(pair[0])?, pair[1]))).collect();
        let moves = counters[1..].chunks(MOVE).take_while(|places| places[0] > 0).map(options).collect();
        Advice { before_deal: counters[0], moves }
    }
}
