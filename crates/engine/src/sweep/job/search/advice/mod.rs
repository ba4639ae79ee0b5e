//! What each move in a single battle was worth. It is a sweep so that a worker can work it out.

mod rollout;

use crate::battle::piles::ListPiles;
use crate::battle::{Action, CardId, Game, Param, Script, State};
use crate::chance::{Rng, Seed};
use crate::player::{Memory, Player, Table};
use crate::solve::{Advice, Choice, Goal, Method, Optimal, Payoff, Unsolvable};
use crate::sweep::cost::TRIALS;
use rollout::Rollouts;
use serde::{Deserialize, Serialize};

/// A battle that took these actions. It has a position before each, and one after the last if it goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdviceSweep {
    pub game: Game,
    pub seed: Seed,
    pub actions: Script,
    /// How many of the first positions are not judged.
    pub skipped: usize,
    pub method: Method,
}

/// A payoff and its noise take this many counters: first those before the deal, then those of each choice.
const ROW: usize = 4;
type Row = [u64; ROW];

fn row(payoff: Payoff, noise: Payoff) -> Row {
    [payoff.wins, payoff.health, noise.wins, noise.health]
}

/// Copies of a card are one move. `None` ends the turn.
fn card_of(state: &State, action: Action) -> Option<CardId> {
    if let Action::Play(slot) = action { Some(state.piles.held()[usize::from(slot)]) } else { None }
}

impl AdviceSweep {
    fn positions(&self) -> impl Iterator<Item = State> {
        let game = &self.game;
        let mut rng = Rng::new(self.seed);
        let opening = State::start(game, ListPiles::new(&game.order), &mut rng);
        let mut actions = self.actions.actions().iter();
        let next = move |state: &State| {
            let mut state = state.clone();
            let step = state.apply(game, *actions.next()?, &mut rng);
            step.ending.is_none().then_some(state)
        };
        std::iter::successors(opening.standing.ending().is_none().then_some(opening), next).skip(self.skipped)
    }

    fn rows(&self) -> usize {
        1 + self.positions().map(|state| state.legal_actions(&self.game).count()).sum::<usize>()
    }

    /// At most about the work of playing on once from every choice.
    pub fn rollout_work(&self) -> u64 {
        self.rows() as u64 * Table::new(&self.game, &Player::Planner).measure(TRIALS).work
    }

    pub(super) fn player(&self) -> Player {
        match self.method {
            Method::Solve { .. } => Player::Optimal,
            Method::Rollouts { .. } => Player::Planner,
        }
    }

    pub(in crate::sweep) fn counters(&self) -> usize {
        ROW * self.rows()
    }

    pub(super) async fn search(&self, memory: &Memory, counters: &mut [u64]) -> Result<(), Unsolvable> {
        let rows = match self.method {
            _ if self.positions().next().is_none() => return Ok(()),
            Method::Solve { most_work } => self.solve(most_work, memory).await?,
            Method::Rollouts { battles } => self.roll_out(battles, memory).await?,
        };
        counters.copy_from_slice(rows.as_flattened());
        Ok(())
    }

    async fn solve(&self, most_work: u64, memory: &Memory) -> Result<Vec<Row>, Unsolvable> {
        let meter = memory.meter();
        let params = self.game.params;
        let mut solver = Optimal::new(&self.game, Goal::WinsThenHealth, meter)?.with_limit(most_work);
        let opening = meter.persist(|| solver.opening(params[Param::PlayerHp], params[Param::EnemyHp])).await?;
        let mut rows = vec![row(opening, Payoff::default())];
        for state in self.positions() {
            let payoffs = solver.payoffs(&state.standing, &state.piles).await?;
            for action in state.legal_actions(&self.game) {
                let found = payoffs.iter().find(|&&(card, _)| card == card_of(&state, action));
                rows.push(row(found.map_or_else(Payoff::default, |&(_, payoff)| payoff), Payoff::default()));
            }
        }
        Ok(rows)
    }

    async fn roll_out(&self, battles: u32, memory: &Memory) -> Result<Vec<Row>, Unsolvable> {
        let mut rollouts = Rollouts::new(&self.game, battles, memory);
        memory.meter().expect_steps(self.positions().count());
        let mut rows = vec![row(rollouts.opening().await?, Payoff::default())];
        for state in self.positions() {
            rows.extend(rollouts.choices(&state).await?.iter().map(|choice| row(choice.payoff, choice.noise)));
            memory.meter().finish_step();
        }
        Ok(rows)
    }

    pub fn read(&self, counters: &[u64]) -> Advice {
        let mut payoffs = counters.as_chunks().0.iter().map(|&[wins, health]| Payoff { wins, health });
        let mut next = || payoffs.next().unwrap_or_default();
        let [before_deal, _] = [next(), next()];
        let mut choice = |action| Choice { action, payoff: next(), noise: next() };
        let choices = self.positions().map(|state| state.legal_actions(&self.game).map(&mut choice).collect());
        Advice { before_deal, choices: choices.collect() }
    }
}
