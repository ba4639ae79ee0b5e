//! The best play, by working back from the end of the battle.

use super::GAMES;
use super::advice::Payoff;
use super::graph::{Graph, Line, MOST_WEIGHT, NodeId, Span};
use super::meter::{Halt, Meter, Unsolvable};
use super::position::Foe;
use crate::battle::piles::ListPiles;
use crate::battle::{CardId, Ending, Game, Param, Standing};
use crate::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A chance of 1. It leaves room to multiply by a node's weight.
const SURE: u64 = (1 << 63) / MOST_WEIGHT as u64;
const ONE_HP: u64 = SURE / (limits::NUMBER as u64).next_power_of_two();
/// Values this close differ by rounding alone. For a chance, it is 1 in 10¹².
const SAME_CHANCE: u64 = SURE >> 40;
const SAME_HEALTH: u64 = 8;
/// Deeper states are put off, and solved from an empty stack.
const MOST_DEPTH: u32 = 200;
const LINE_WORK: u64 = 8;
const STATE_WORK: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The optimal player's own: among equal chances, the most health left.
    WinsThenHealth,
    /// The same chances, found sooner, since a sure win ends the search.
    Wins,
}

#[derive(Clone, Copy, Default)]
struct Value {
    wins: u64,
    /// The mean health left, a loss counting 0. Where health is no goal, the chance of reaching the turn limit.
    rest: u64,
}

impl From<Value> for Payoff {
    fn from(Value { wins, rest }: Value) -> Payoff {
        Payoff { wins: games(wins), health: (1000 * rest + ONE_HP / 2) / ONE_HP }
    }
}

/// What a position leaves out.
#[derive(Clone, Copy)]
pub(super) struct Vitals {
    pub turn: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
}

impl Vitals {
    fn of(&Standing { turn, player_hp, enemy_hp, .. }: &Standing) -> Vitals {
        Vitals { turn, player_hp, enemy_hp }
    }

    /// `place` is a node or a choice. Neither the cap on states nor that on health lets the fields overlap.
    fn key(self, place: u32) -> u64 {
        u64::from(place) << 40 | u64::from(self.player_hp) << 20 | u64::from(self.enemy_hp)
    }
}

const CHOICE: u32 = 1 << 23;
const _: () = assert!(limits::NUMBER < 1 << 20 && 2 * limits::STATES < CHOICE as u64);

enum Stop {
    Halted(Halt),
    TooDeep(NodeId, Vitals),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halted(halt)
    }
}

/// One game, solved as far as has been asked. Its answers hold for any health of either side.
pub struct Optimal {
    pub(super) graph: Graph,
    game: Game,
    foe: Foe,
    goal: Goal,
    /// By turn, which keeps each table small enough to grow without a long stall.
    values: Vec<FxHashMap<u64, Value>>,
    put_off: Vec<(NodeId, Vitals)>,
    meter: Rc<Meter>,
    most_work: u64,
}

impl Drop for Optimal {
    fn drop(&mut self) {
        self.meter.release(self.values.iter().map(FxHashMap::len).sum());
    }
}

impl Optimal {
    pub fn new(game: &Game, goal: Goal, meter: &Rc<Meter>) -> Result<Optimal, Unsolvable> {
        let (graph, turns) = (Graph::new(game, None, meter)?, game.params[Param::TurnLimit].max(1) as usize);
        let (foe, values) = (Foe::new(game), vec![FxHashMap::default(); turns]);
        Ok(Optimal {
            graph,
            game: game.clone(),
            foe,
            goal,
            values,
            put_off: Vec::new(),
            meter: meter.clone(),
            most_work: u64::MAX,
        })
    }

    /// It gives up once its meter has come to this much work.
    #[must_use]
    pub fn with_limit(mut self, work: u64) -> Optimal {
        self.most_work = work;
        self
    }

    pub fn covers(&self, game: &Game) -> bool {
        self.game.differs_only_in_health(game)
    }

    /// How many of [`GAMES`] are won, and how many reach the turn limit. The goal is [`Goal::Wins`].
    pub fn endings(&mut self, player_hp: u32, enemy_hp: u32) -> Result<(u64, u64), Halt> {
        if enemy_hp == 0 || player_hp == 0 {
            return Ok((if enemy_hp == 0 { GAMES } else { 0 }, 0));
        }
        let value = self.settle(|solver| solver.at_node(Graph::OPENING, Vitals { turn: 1, player_hp, enemy_hp }, 0))?;
        Ok((games(value.wins), games(value.wins + value.rest) - games(value.wins)))
    }

    /// Whether every shuffle can be won.
    pub fn always_wins(&mut self, player_hp: u32, enemy_hp: u32) -> Result<bool, Halt> {
        let opening = Vitals { turn: 1, player_hp, enemy_hp };
        Ok(enemy_hp == 0
            || player_hp > 0 && self.settle(|solver| solver.at_node(Graph::OPENING, opening, 0))?.wins == SURE)
    }

    /// The cards to play in a real battle, and whether to end the turn after them or to look again.
    pub fn plan(&mut self, standing: &Standing, piles: &ListPiles) -> Result<(Vec<CardId>, bool), Halt> {
        let position = self.graph.drill.position_of(standing, piles)?;
        let choice = self.graph.choice(&position)?;
        let line = self.best_line(choice, Vitals::of(standing))?;
        Ok((self.graph.plays[line.plays.indices()].iter().map(|play| play.card).collect(), line.block.is_some()))
    }

    /// Before the opening hand is dealt, where both sides have health. The goal is [`Goal::WinsThenHealth`].
    pub fn opening(&mut self, player_hp: u32, enemy_hp: u32) -> Result<Payoff, Halt> {
        let opening = Vitals { turn: 1, player_hp, enemy_hp };
        self.settle(|solver| solver.at_node(Graph::OPENING, opening, 0)).map(Payoff::from)
    }

    /// Each kind of card that can be played in a real battle, and `None` for ending the turn, with the best play after it.
    /// The goal is [`Goal::WinsThenHealth`].
    pub async fn payoffs(
        &mut self,
        standing: &Standing,
        piles: &ListPiles,
    ) -> Result<Vec<(Option<CardId>, Payoff)>, Unsolvable> {
        let position = self.graph.drill.position_of(standing, piles)?;
        let (meter, vitals) = (self.meter.clone(), Vitals::of(standing));
        let mut payoffs = Vec::new();
        for (action, _) in self.graph.drill.actions(&position) {
            let choice = self.graph.follow(position.clone(), Some(action))?;
            let line = self.graph.lines[choice.start as usize];
            let card = self.graph.plays[line.plays.indices()].first().map(|play| play.card);
            let value = meter.persist(|| self.settle(|solver| solver.along(line, vitals, None, 0))).await?;
            payoffs.push((card, value.into()));
        }
        Ok(payoffs)
    }

    pub(super) fn best_line(&mut self, choice: Span, vitals: Vitals) -> Result<Line, Halt> {
        let (best, _) = self.settle(|solver| solver.best(choice, vitals, 0))?;
        Ok(self.graph.lines[best])
    }

    fn settle<T>(&mut self, question: impl Fn(&mut Optimal) -> Result<T, Stop>) -> Result<T, Halt> {
        loop {
            let answer = match self.put_off.last() {
                Some(&(node, vitals)) => self.at_node(node, vitals, 0).map(|_| None),
                None => question(self).map(Some),
            };
            match answer {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => drop(self.put_off.pop()),
                Err(Stop::TooDeep(node, vitals)) => self.put_off.push((node, vitals)),
                Err(Stop::Halted(halt)) => return Err(halt),
            }
        }
    }

    fn known(&self, place: u32, vitals: Vitals) -> Option<Value> {
        self.values[vitals.turn as usize - 1].get(&vitals.key(place)).copied()
    }

    fn remember(&mut self, place: u32, vitals: Vitals, value: Value, lines: usize) -> Value {
        self.values[vitals.turn as usize - 1].insert(vitals.key(place), value);
        self.meter.hold(1);
        self.meter.charge(STATE_WORK + LINE_WORK * lines as u64);
        value
    }

    fn at_node(&mut self, id: NodeId, vitals: Vitals, depth: u32) -> Result<Value, Stop> {
        if let Some(value) = self.known(id, vitals) {
            return Ok(value);
        }
        if depth > MOST_DEPTH {
            return Err(Stop::TooDeep(id, vitals));
        }
        self.meter.check()?;
        if self.meter.spent() > self.most_work {
            return Err(Halt::Failed(Unsolvable::TooMuchWork).into());
        }
        let (node, mut sum, mut lines) = (self.graph.node(id)?, Value::default(), 0);
        for branch in node.branches.indices() {
            let branch = self.graph.branches[branch];
            let (place, count) = (CHOICE | branch.choice.start, branch.choice.indices().len());
            // Where cards stay in the hand, many draws lead to each one. Otherwise storing it would only take room.
            let value = if self.game.discard_hand || count == 1 {
                lines += count;
                self.best(branch.choice, vitals, depth)?.1
            } else if let Some(value) = self.known(place, vitals) {
                value
            } else {
                let (_, value) = self.best(branch.choice, vitals, depth)?;
                self.remember(place, vitals, value, count)
            };
            sum.wins += u64::from(branch.weight) * value.wins;
            sum.rest += u64::from(branch.weight) * value.rest;
        }
        let mean = Value { wins: sum.wins / u64::from(node.weight), rest: sum.rest / u64::from(node.weight) };
        Ok(self.remember(id, vitals, mean, lines + node.branches.indices().len()))
    }

    /// Among equals it keeps the first line, which deals the most. So a lost battle is still fought.
    fn best(&mut self, choice: Span, vitals: Vitals, depth: u32) -> Result<(usize, Value), Stop> {
        let first = choice.start as usize;
        let mut best = (first, self.along(self.graph.lines[first], vitals, None, depth)?);
        for index in choice.indices().skip(1) {
            let Value { wins, rest } = best.1;
            if wins == SURE && (self.goal == Goal::Wins || rest == ONE_HP * u64::from(vitals.player_hp)) {
                break;
            }
            let value = self.along(self.graph.lines[index], vitals, (wins == SURE).then_some(rest), depth)?;
            let is_better = if value.wins.abs_diff(wins) > SAME_CHANCE {
                value.wins > wins
            } else {
                self.goal == Goal::WinsThenHealth && value.rest > rest + SAME_HEALTH
            };
            if is_better {
                best = (index, value);
            }
        }
        Ok(best)
    }

    /// A line that leaves no more health than a sure win does, `to_beat`, is not looked into.
    fn along(&mut self, line: Line, mut vitals: Vitals, to_beat: Option<u64>, depth: u32) -> Result<Value, Stop> {
        let counts_health = self.goal == Goal::WinsThenHealth;
        if line.dealt >= vitals.enemy_hp {
            return Ok(Value { wins: SURE, rest: u64::from(counts_health) * ONE_HP * u64::from(vitals.player_hp) });
        }
        vitals.enemy_hp -= line.dealt;
        if let Some(block) = line.block {
            match self.foe.strike(vitals.turn, vitals.player_hp, block) {
                (left, None) => (vitals.turn, vitals.player_hp) = (vitals.turn + 1, left),
                (_, Some(Ending::TurnLimit)) if !counts_health => return Ok(Value { wins: 0, rest: SURE }),
                (_, Some(_)) => return Ok(Value::default()),
            }
        }
        match line.next {
            Some(next) if to_beat.is_none_or(|health| ONE_HP * u64::from(vitals.player_hp) > health) => {
                self.at_node(next, vitals, depth + 1)
            }
            _ => Ok(Value::default()),
        }
    }
}

fn games(chance: u64) -> u64 {
    ((u128::from(chance) * u128::from(GAMES) + u128::from(SURE / 2)) / u128::from(SURE)) as u64
}
