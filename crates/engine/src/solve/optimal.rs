//! Optimal play, by memoised expectimax over the graph.

use super::GAMES;
use super::advice::Payoff;
use super::enemy::EnemyAttacks;
use super::graph::{Graph, IndexRange, Line, MAX_WEIGHT, NodeId};
use super::meter::{Halt, Meter, Unsolvable};
use crate::battle::piles::ListPiles;
use crate::battle::{CardId, Ending, Game, Param, Standing};
use crate::limits;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A probability of 1, with headroom to multiply by a node's weight.
const CERTAIN: u64 = (1 << 63) / MAX_WEIGHT as u64;
const ONE_HP: u64 = CERTAIN / (limits::NUMBER as u64).next_power_of_two();
/// Values this close differ only by rounding. For a probability that is 1 in 10¹².
const PROBABILITY_TOLERANCE: u64 = CERTAIN >> 40;
const HEALTH_TOLERANCE: u64 = 8;
/// Deeper states are deferred and solved from an empty stack, which bounds the recursion.
const MAX_DEPTH: u32 = 200;
const LINE_WORK: u64 = 8;
const STATE_WORK: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Maximise the win probability, then the health left. The optimal player uses this.
    WinsThenHealth,
    /// Maximise only the win probability. This is faster, since a certain win ends the search.
    Wins,
}

#[derive(Clone, Copy, Default)]
struct Value {
    wins: u64,
    /// The mean health left, with a loss counting 0. Under [`Goal::Wins`], the probability of reaching the turn limit.
    secondary: u64,
}

impl From<Value> for Payoff {
    fn from(Value { wins, secondary }: Value) -> Payoff {
        Payoff { wins: games(wins), health: (1000 * secondary + ONE_HP / 2) / ONE_HP }
    }
}

/// The part of a battle's state that a position leaves out.
#[derive(Clone, Copy)]
pub(super) struct TurnAndHealth {
    pub turn: u32,
    pub player_hp: u32,
    pub enemy_hp: u32,
}

impl TurnAndHealth {
    fn of(standing: &Standing) -> TurnAndHealth {
        // The other fields are part of the position.
        let &Standing { turn, energy: _, block: _, player_hp, enemy_hp, vulnerable: _, plays_left: _ } = standing;
        TurnAndHealth { turn, player_hp, enemy_hp }
    }

    /// Packs a cache key. `place` is a node id, or a choice's first line marked with [`CHOICE_FLAG`]. The limits on
    /// states and health keep the fields from overlapping.
    fn key(self, place: u32) -> u64 {
        u64::from(place) << 40 | u64::from(self.player_hp) << 20 | u64::from(self.enemy_hp)
    }
}

const CHOICE_FLAG: u32 = 1 << 23;
const _: () = assert!(limits::NUMBER < 1 << 20 && 2 * limits::STATES < CHOICE_FLAG as u64);

enum Interrupt {
    Halted(Halt),
    TooDeep(NodeId, TurnAndHealth),
}

impl From<Halt> for Interrupt {
    fn from(halt: Halt) -> Interrupt {
        Interrupt::Halted(halt)
    }
}

/// A solver for one game. It solves lazily, and its cache serves any health of either side.
pub struct Optimal {
    pub(super) graph: Graph,
    game: Game,
    attacks: EnemyAttacks,
    goal: Goal,
    /// One cache per turn, so that none grows large enough to stall on a rehash.
    values: Vec<FxHashMap<u64, Value>>,
    deferred: Vec<(NodeId, TurnAndHealth)>,
    meter: Rc<Meter>,
    max_work: u64,
}

impl Drop for Optimal {
    fn drop(&mut self) {
        self.meter.release(self.values.iter().map(FxHashMap::len).sum());
    }
}

impl Optimal {
    pub fn new(game: &Game, goal: Goal, meter: &Rc<Meter>) -> Result<Optimal, Unsolvable> {
        let graph = Graph::new(game, None, meter)?;
        let turns = game.params[Param::TurnLimit].max(1) as usize;
        let attacks = EnemyAttacks::new(game);
        let values = vec![FxHashMap::default(); turns];
        Ok(Optimal {
            graph,
            game: game.clone(),
            attacks,
            goal,
            values,
            deferred: Vec::new(),
            meter: meter.clone(),
            max_work: u64::MAX,
        })
    }

    /// Makes the solver give up once its meter passes this much work.
    #[must_use]
    pub(crate) fn with_limit(mut self, work: u64) -> Optimal {
        self.max_work = work;
        self
    }

    /// Whether this solver also serves `game`.
    pub(crate) fn covers(&self, game: &Game) -> bool {
        self.game.differs_only_in_health(game)
    }

    /// How many of [`GAMES`] are won, and how many reach the turn limit. Requires [`Goal::Wins`].
    pub(crate) fn endings(&mut self, player_hp: u32, enemy_hp: u32) -> Result<(u64, u64), Halt> {
        if let Some(ending) = Ending::by_health(player_hp, enemy_hp) {
            return Ok((if ending == Ending::Won { GAMES } else { 0 }, 0));
        }
        let value =
            self.solve(|solver| solver.node_value(Graph::OPENING, TurnAndHealth { turn: 1, player_hp, enemy_hp }, 0))?;
        Ok((games(value.wins), games(value.wins + value.secondary) - games(value.wins)))
    }

    /// Whether every shuffle can be won.
    pub(crate) fn always_wins(&mut self, player_hp: u32, enemy_hp: u32) -> Result<bool, Halt> {
        if let Some(ending) = Ending::by_health(player_hp, enemy_hp) {
            return Ok(ending == Ending::Won);
        }
        let opening = TurnAndHealth { turn: 1, player_hp, enemy_hp };
        Ok(self.solve(|solver| solver.node_value(Graph::OPENING, opening, 0))?.wins == CERTAIN)
    }

    /// The cards to play next in a real battle, and whether to end the turn after them. If not, plan again.
    pub fn plan(&mut self, standing: &Standing, piles: &ListPiles) -> Result<(Vec<CardId>, bool), Halt> {
        let position = self.graph.model.position_of(standing, piles)?;
        let choice = self.graph.choice(&position)?;
        let line = self.best_line(choice, TurnAndHealth::of(standing))?;
        Ok((self.graph.plays[line.plays.indices()].iter().map(|play| play.card).collect(), line.block.is_some()))
    }

    /// The payoff before the opening hand is dealt. Requires health on both sides, and [`Goal::WinsThenHealth`].
    pub(crate) fn opening(&mut self, player_hp: u32, enemy_hp: u32) -> Result<Payoff, Halt> {
        let opening = TurnAndHealth { turn: 1, player_hp, enemy_hp };
        self.solve(|solver| solver.node_value(Graph::OPENING, opening, 0)).map(Payoff::from)
    }

    /// The payoff of playing each playable kind of card, or of ending the turn (`None`), with optimal play afterwards.
    /// Requires [`Goal::WinsThenHealth`].
    pub(crate) async fn payoffs(
        &mut self,
        standing: &Standing,
        piles: &ListPiles,
    ) -> Result<Vec<(Option<CardId>, Payoff)>, Unsolvable> {
        let position = self.graph.model.position_of(standing, piles)?;
        let meter = self.meter.clone();
        let status = TurnAndHealth::of(standing);
        let mut payoffs = Vec::new();
        for (action, _) in self.graph.model.actions(&position) {
            let choice = self.graph.follow(position.clone(), Some(action))?;
            let line = self.graph.lines[choice.start as usize];
            let card = self.graph.plays[line.plays.indices()].first().map(|play| play.card);
            let value = meter.persist(|| self.solve(|solver| solver.line_value(line, status, None, 0))).await?;
            payoffs.push((card, value.into()));
        }
        Ok(payoffs)
    }

    pub(super) fn best_line(&mut self, choice: IndexRange, status: TurnAndHealth) -> Result<Line, Halt> {
        let (best, _) = self.solve(|solver| solver.best(choice, status, 0))?;
        Ok(self.graph.lines[best])
    }

    /// Answers `question`, first solving any states that were deferred as too deep.
    fn solve<T>(&mut self, question: impl Fn(&mut Optimal) -> Result<T, Interrupt>) -> Result<T, Halt> {
        loop {
            let answer = match self.deferred.last() {
                Some(&(node, status)) => self.node_value(node, status, 0).map(|_| None),
                None => question(self).map(Some),
            };
            match answer {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => drop(self.deferred.pop()),
                Err(Interrupt::TooDeep(node, status)) => self.deferred.push((node, status)),
                Err(Interrupt::Halted(halt)) => return Err(halt),
            }
        }
    }

    fn cached(&self, place: u32, status: TurnAndHealth) -> Option<Value> {
        self.values[status.turn as usize - 1].get(&status.key(place)).copied()
    }

    fn store(&mut self, place: u32, status: TurnAndHealth, value: Value, lines: usize) -> Value {
        self.values[status.turn as usize - 1].insert(status.key(place), value);
        self.meter.hold(1);
        self.meter.charge(STATE_WORK + LINE_WORK * lines as u64);
        value
    }

    fn node_value(&mut self, id: NodeId, status: TurnAndHealth, depth: u32) -> Result<Value, Interrupt> {
        if let Some(value) = self.cached(id, status) {
            return Ok(value);
        }
        if depth > MAX_DEPTH {
            return Err(Interrupt::TooDeep(id, status));
        }
        self.meter.check()?;
        if self.meter.spent() > self.max_work {
            return Err(Halt::Failed(Unsolvable::TooMuchWork).into());
        }
        let node = self.graph.node(id)?;
        let mut sum = Value::default();
        let mut lines = 0;
        for branch in node.branches.indices() {
            let branch = self.graph.branches[branch];
            let place = CHOICE_FLAG | branch.choice.start;
            let count = branch.choice.indices().len();
            // If the hand is kept, many draws lead to the same choice, so it is cached. Otherwise caching only wastes
            // memory.
            let value = if self.game.discard_hand || count == 1 {
                lines += count;
                self.best(branch.choice, status, depth)?.1
            } else if let Some(value) = self.cached(place, status) {
                value
            } else {
                let (_, value) = self.best(branch.choice, status, depth)?;
                self.store(place, status, value, count)
            };
            sum.wins += u64::from(branch.weight) * value.wins;
            sum.secondary += u64::from(branch.weight) * value.secondary;
        }
        let mean = Value { wins: sum.wins / u64::from(node.weight), secondary: sum.secondary / u64::from(node.weight) };
        Ok(self.store(id, status, mean, lines + node.branches.indices().len()))
    }

    /// The best line's index and value. Ties go to the first line, which deals the most, so a lost battle is still
    /// played sensibly.
    fn best(&mut self, choice: IndexRange, status: TurnAndHealth, depth: u32) -> Result<(usize, Value), Interrupt> {
        let first = choice.start as usize;
        let mut best = (first, self.line_value(self.graph.lines[first], status, None, depth)?);
        for index in choice.indices().skip(1) {
            let Value { wins, secondary } = best.1;
            if wins == CERTAIN && (self.goal == Goal::Wins || secondary == ONE_HP * u64::from(status.player_hp)) {
                break;
            }
            let value =
                self.line_value(self.graph.lines[index], status, (wins == CERTAIN).then_some(secondary), depth)?;
            let is_better = if value.wins.abs_diff(wins) > PROBABILITY_TOLERANCE {
                value.wins > wins
            } else {
                self.goal == Goal::WinsThenHealth && value.secondary > secondary + HEALTH_TOLERANCE
            };
            if is_better {
                best = (index, value);
            }
        }
        Ok(best)
    }

    /// `to_beat` is the health left by a certain win found earlier. A line that cannot leave more is pruned.
    fn line_value(
        &mut self,
        line: Line,
        mut status: TurnAndHealth,
        to_beat: Option<u64>,
        depth: u32,
    ) -> Result<Value, Interrupt> {
        let counts_health = self.goal == Goal::WinsThenHealth;
        if line.dealt >= status.enemy_hp {
            return Ok(Value {
                wins: CERTAIN,
                secondary: u64::from(counts_health) * ONE_HP * u64::from(status.player_hp),
            });
        }
        status.enemy_hp -= line.dealt;
        if let Some(block) = line.block {
            match self.attacks.resolve(status.turn, status.player_hp, block) {
                (left, None) => (status.turn, status.player_hp) = (status.turn + 1, left),
                (_, Some(Ending::TurnLimit)) if !counts_health => return Ok(Value { wins: 0, secondary: CERTAIN }),
                (_, Some(_)) => return Ok(Value::default()),
            }
        }
        match line.next {
            Some(next) if to_beat.is_none_or(|health| ONE_HP * u64::from(status.player_hp) > health) => {
                self.node_value(next, status, depth + 1)
            }
            _ => Ok(Value::default()),
        }
    }
}

fn games(chance: u64) -> u64 {
    ((u128::from(chance) * u128::from(GAMES) + u128::from(CERTAIN / 2)) / u128::from(CERTAIN)) as u64
}
