//! The exact odds and means of one game.

use super::enemy::EnemyAttacks;
use super::flow::{Flow, Transitions, WeightedState};
use super::graph::{Graph, IndexRange, Line};
use super::meter::{Halt, Meter, Unsolvable};
use super::optimal::{Goal, Optimal, TurnAndHealth};
use super::probability::{Mass, PROBABILITY_ONE};
use crate::battle::{Ending, Game, Param, Standing};
use crate::blind::Blind;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The distribution of a battle's outcomes.
#[derive(Debug, Default)]
pub(crate) struct Odds {
    /// In the order of [`Ending`].
    pub(crate) endings: [Mass; 4],
    pub(crate) dealt: Mass,
    pub(crate) played: Mass,
    pub(crate) turn: Mass,
    pub(crate) player_hp: Mass,
    /// By card id, the mean number of plays.
    pub(crate) plays: Vec<Mass>,
    /// By whether the battle was won, and its last turn.
    pub(crate) turns: BTreeMap<(bool, u32), Mass>,
    /// By whether the battle was won, and the health left.
    pub(crate) health: BTreeMap<(bool, u32), Mass>,
}

impl Odds {
    /// `player` is `None` for the optimal player.
    pub(crate) async fn of(game: &Game, player: Option<&Blind>, meter: &Rc<Meter>) -> Result<Odds, Unsolvable> {
        let mut odds = Odds { plays: vec![Mass::default(); game.kinds() + 1], ..Odds::default() };
        let health = game.params[Param::PlayerHp];
        let enemy_hp = game.params[Param::EnemyHp];
        if let Some(ending) = Standing::opening(&game.params).ending() {
            odds.end(ending, 1, WeightedState { health, dealt: 0, probability: PROBABILITY_ONE });
            return Ok(odds);
        }
        let policy = match player {
            Some(_) => Policy::Blind(Graph::new(game, player, meter)?),
            None => Policy::Optimal(Optimal::new(game, Goal::WinsThenHealth, meter)?),
        };
        let mut flow = Flow::new(OddsPass { policy, attacks: EnemyAttacks::new(game), enemy_hp, odds }, health, meter);
        while meter.persist(|| flow.run_turn()).await? {}
        let mut odds = flow.transitions.odds;
        odds.plays.iter().for_each(|&plays| odds.played += plays);
        Ok(odds)
    }

    fn end(&mut self, ending: Ending, turn: u32, WeightedState { health, dealt, probability }: WeightedState) {
        let won = ending == Ending::Won;
        let mass = Mass::of(probability, 1);
        self.endings[ending as usize] += mass;
        self.dealt += Mass::of(probability, dealt);
        self.turn += Mass::of(probability, turn);
        self.player_hp += Mass::of(probability, health);
        *self.turns.entry((won, turn)).or_default() += mass;
        *self.health.entry((won, health)).or_default() += mass;
    }
}

/// How the player's lines are chosen.
#[allow(clippy::large_enum_variant, reason = "a solve has only one")]
enum Policy {
    Blind(Graph),
    Optimal(Optimal),
}

/// The forward pass for one game. A state's `health` is the player's health.
struct OddsPass {
    policy: Policy,
    attacks: EnemyAttacks,
    enemy_hp: u32,
    odds: Odds,
}

impl Transitions for OddsPass {
    fn graph(&mut self) -> &mut Graph {
        match &mut self.policy {
            Policy::Blind(graph) => graph,
            Policy::Optimal(solver) => &mut solver.graph,
        }
    }

    fn choose(&mut self, choice: IndexRange, turn: u32, state: WeightedState) -> Result<Line, Halt> {
        let status = TurnAndHealth { turn, player_hp: state.health, enemy_hp: self.enemy_hp - state.dealt };
        match &mut self.policy {
            Policy::Blind(graph) => Ok(graph.lines[choice.start as usize]),
            Policy::Optimal(solver) => solver.best_line(choice, status),
        }
    }

    fn advance(&mut self, line: &Line, turn: u32, mut state: WeightedState) -> Option<WeightedState> {
        for play in line.plays.indices() {
            let play = self.graph().plays[play];
            self.odds.plays[usize::from(play.card)] += Mass::of(state.probability, 1);
            if state.dealt + play.dealt >= self.enemy_hp {
                self.odds.end(Ending::Won, turn, WeightedState { dealt: self.enemy_hp, ..state });
                return None;
            }
        }
        state.dealt += line.dealt;
        let Some(block) = line.block else { return Some(state) };
        let (health, ending) = self.attacks.resolve(turn, state.health, block);
        state.health = health;
        let Some(ending) = ending else { return Some(state) };
        self.odds.end(ending, turn, state);
        None
    }

    fn run_out(&mut self, line: &Line, turn: u32, state: WeightedState) {
        self.odds.end(Ending::OutOfActions, turn + u32::from(line.block.is_some()), state);
    }
}
