//! Judges a move by letting the planner play on from it, where the fight is too large to solve.

use super::card_of;
use crate::battle::{Action, Ending, Game, State};
use crate::chance::{Rng, Seed};
use crate::player::{Memory, Player, Table};
use crate::solve::{Choice, GAMES, Payoff, Unsolvable};

/// Far from the seeds that a reader plays, so that no rollout knows the real shuffle.
const FIRST_SEED: Seed = 0xC0AC_0000;
/// A battle has about a hundred comparisons, so the usual two would find mistakes in the best play.
const STANDARD_ERRORS: u64 = 3;

/// The health left after each battle, or `None` for a loss.
struct Sample(Vec<Option<u32>>);

impl Sample {
    /// `total` gets what a battle adds to a measure, and sums the sample's.
    fn per_battle(&self, total: impl Fn(fn(Option<u32>) -> u64) -> u64) -> Payoff {
        let battles = self.0.len().max(1) as u64;
        Payoff {
            wins: GAMES * total(|end| end.is_some().into()) / battles,
            health: 1000 * total(|end| end.unwrap_or(0).into()) / battles,
        }
    }

    fn payoff(&self) -> Payoff {
        self.per_battle(|measure| self.0.iter().map(|&end| measure(end)).sum())
    }

    /// How far apart luck could put the payoffs of two equally good moves, on the same shuffles.
    fn noise(&self, other: &Sample) -> Payoff {
        self.per_battle(|measure| {
            let squares =
                self.0.iter().zip(&other.0).map(|(&own, &other)| measure(own).abs_diff(measure(other)).pow(2));
            (STANDARD_ERRORS.pow(2) * squares.sum::<u64>()).isqrt()
        })
    }
}

pub(crate) struct Rollouts<'a> {
    game: &'a Game,
    table: Table<'a>,
    battles: u32,
    memory: &'a Memory,
}

impl<'a> Rollouts<'a> {
    pub(crate) fn new(game: &'a Game, battles: u32, memory: &'a Memory) -> Rollouts<'a> {
        Rollouts { game, table: Table::new(game, &Player::Planner).with_memory(memory), battles, memory }
    }

    async fn sample(&mut self, battle: impl Fn(&mut Table, Seed) -> Option<u32>) -> Result<Sample, Unsolvable> {
        let mut ends = Vec::new();
        for seed in (FIRST_SEED..).take(self.battles as usize) {
            ends.push(self.memory.persist(|| battle(&mut self.table, seed)).await?);
        }
        Ok(Sample(ends))
    }

    pub(crate) async fn opening(&mut self) -> Result<Payoff, Unsolvable> {
        let sample = self.sample(|table, seed| {
            let outcome = table.fight(seed);
            outcome.won.then_some(outcome.player_hp)
        });
        Ok(sample.await?.payoff())
    }

    async fn after(&mut self, state: &State, action: Action) -> Result<Sample, Unsolvable> {
        let game = self.game;
        let battle = |table: &mut Table, seed| {
            let mut state = state.clone();
            let mut rng = Rng::new(seed);
            if let Some(ending) = state.apply(game, action, &mut rng).ending {
                return (ending == Ending::Won).then_some(state.standing.player_hp);
            }
            let outcome = table.fight_on(&state, rng.state());
            outcome.won.then_some(outcome.player_hp)
        };
        self.sample(battle).await
    }

    /// One for each legal action. The leftmost copy of a card stands for the others.
    pub(crate) async fn choices(&mut self, state: &State) -> Result<Vec<Choice>, Unsolvable> {
        let mut samples: Vec<(_, Sample)> = Vec::new();
        let mut moves = Vec::new();
        for action in state.legal_actions(self.game) {
            let card = card_of(state, action);
            let known = samples.iter().position(|&(known, _)| known == card);
            moves.push((action, known.unwrap_or(samples.len())));
            if known.is_none() {
                samples.push((card, self.after(state, action).await?));
            }
        }
        let best = samples.iter().map(|(_, sample)| sample).max_by_key(|sample| sample.payoff().rank());
        let choice = |(action, at): (Action, usize)| {
            let (_, sample) = &samples[at];
            Choice { action, payoff: sample.payoff(), noise: sample.noise(best.unwrap_or(sample)) }
        };
        Ok(moves.into_iter().map(choice).collect())
    }
}
