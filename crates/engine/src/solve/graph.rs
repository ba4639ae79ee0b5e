//! Every way that the cards can go, built as far as it is asked for.
//!
//! At a *node*, chance takes a *branch*. That leaves the player a *choice* of *lines*, each of which runs to the end
//! of the turn or to the next thing that chance decides. A blind player's choice has one line.

use super::meter::{Halt, Meter, Unsolvable};
use super::position::{Drill, Effect, Next, Position};
use crate::battle::{Action, CardId, Game};
use crate::blind::Blind;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

/// The most that a node's weights add up to.
pub const MOST_WEIGHT: u32 = 1 << 12;
/// The most ways to play one hand.
const MOST_LINES: usize = 1 << 13;
/// A position takes the room of this many states, and this much work.
const POSITION_STATES: usize = 4;
const POSITION_WORK: u64 = 50;

pub type NodeId = u32;

/// Some neighbouring entries of one of the graph's lists.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Span {
    pub start: u32,
    end: u32,
}

impl Span {
    fn since<T>(start: usize, list: &[T]) -> Span {
        Span { start: start as u32, end: list.len() as u32 }
    }

    pub fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub branches: Span,
    /// Of all its branches. Zero until it has been explored.
    pub weight: u32,
}

#[derive(Clone, Copy)]
pub struct Branch {
    pub weight: u32,
    /// The lines, with the most damaging first.
    pub choice: Span,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub plays: Span,
    pub dealt: u32,
    /// The block against the attack, if it ends the turn.
    pub block: Option<u32>,
    /// `None` where a script runs out.
    pub next: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub struct Play {
    pub card: CardId,
    /// By the line so far.
    pub dealt: u32,
}

pub struct Graph {
    pub drill: Drill,
    pub branches: Vec<Branch>,
    pub lines: Vec<Line>,
    pub plays: Vec<Play>,
    positions: IndexMap<Position, Node, FxBuildHasher>,
    choices: FxHashMap<Position, Span>,
    meter: Rc<Meter>,
    held: usize,
}

impl Drop for Graph {
    fn drop(&mut self) {
        self.meter.release(self.held);
    }
}

impl Graph {
    /// The node before the opening hand is seen.
    pub const OPENING: NodeId = 0;

    pub fn new(game: &Game, player: Option<&Blind>, meter: &Rc<Meter>) -> Result<Graph, Unsolvable> {
        let drill = Drill::new(game, player)?;
        let positions = IndexMap::from_iter([(drill.opening()?, Node::default())]);
        let (branches, lines, plays, choices) = Default::default();
        Ok(Graph { drill, branches, lines, plays, positions, choices, meter: meter.clone(), held: 0 })
    }

    fn position(&self, node: NodeId) -> &Position {
        self.positions.get_index(node as usize).expect("a node has a position").0
    }

    pub fn rank(&self, node: NodeId) -> u64 {
        self.position(node).rank()
    }

    pub fn node(&mut self, id: NodeId) -> Result<Node, Halt> {
        if self.positions[id as usize].weight == 0 {
            self.meter.check()?;
            self.positions[id as usize] = self.explore(self.position(id).clone())?;
            self.account();
        }
        Ok(self.positions[id as usize])
    }

    fn account(&mut self) {
        let entries = self.lines.len() + (self.branches.len() + self.plays.len()) / 3;
        let size = POSITION_STATES * (self.positions.len() + self.choices.len()) + entries;
        self.meter.hold(size - self.held);
        self.held = size;
    }

    fn explore(&mut self, position: Position) -> Result<Node, Unsolvable> {
        let start = self.branches.len();
        let outcomes = match self.drill.next(&position) {
            Next::Reveal(slot) => {
                self.reveal(position, slot).into_iter().map(|(seen, ways)| (seen, None, ways)).collect()
            }
            Next::AnyCard => {
                let plays = self.drill.actions(&position).into_iter().filter(|&(action, _)| action != Action::EndTurn);
                plays.map(|(action, copies)| (position.clone(), Some(action), copies)).collect()
            }
            Next::Take(_) | Next::Choose | Next::OutOfActions => vec![(position, None, 1)],
        };
        let mut total = 0;
        for (position, first, weight) in outcomes {
            let choice = match self.drill.next(&position) {
                Next::Choose => self.choice(&position)?,
                _ => self.follow(position, first)?,
            };
            self.branches.push(Branch { weight, choice });
            total += weight;
        }
        Ok(Node { branches: Span::since(start, &self.branches), weight: total })
    }

    /// Turns up a card, and for a player who reads them all, as many more as the weights have room for.
    fn reveal(&self, position: Position, mut slot: u8) -> IndexMap<Position, u32, FxBuildHasher> {
        let mut outcomes = IndexMap::from_iter([(position, 1)]);
        loop {
            for (before, ways) in std::mem::take(&mut outcomes) {
                for (card, copies) in before.state.piles.candidates() {
                    *outcomes.entry(self.drill.reveal(&before, slot, card)).or_default() += ways * copies;
                    self.meter.charge(POSITION_WORK / 2);
                }
            }
            let common = outcomes.values().fold(0, |common, &ways| gcd(common, ways));
            outcomes.values_mut().for_each(|ways| *ways /= common);
            // The outcomes differ in their cards, but not in the size of any pile.
            let piles = outcomes.keys().next().map(|outcome| outcome.state.piles).unwrap_or_default();
            let has_room = outcomes.values().sum::<u32>() * piles.candidate_count() <= MOST_WEIGHT;
            match piles.first_face_down() {
                Some(next) if has_room && self.drill.reads_hand() => slot = next,
                _ => return outcomes,
            }
        }
    }

    fn intern(&mut self, position: Position) -> NodeId {
        let entry = self.positions.entry(position);
        let id = entry.index() as NodeId;
        entry.or_default();
        id
    }

    /// The one line that takes `first`, if given, and goes on for as long as the player's next action is certain.
    pub fn follow(&mut self, mut position: Position, mut first: Option<Action>) -> Result<Span, Unsolvable> {
        let (start, mut dealt) = (self.plays.len(), 0);
        let (block, goes_on) = loop {
            let action = match first.take().map_or_else(|| self.drill.next(&position), Next::Take) {
                Next::Take(action) => action,
                Next::OutOfActions => break (None, false),
                Next::Reveal(_) | Next::AnyCard | Next::Choose => break (None, true),
            };
            self.meter.charge(POSITION_WORK / 4);
            match self.drill.apply(&mut position, action)? {
                Effect::None => {}
                Effect::Played { card, dealt: more } => {
                    dealt += more;
                    self.plays.push(Play { card, dealt });
                }
                Effect::EndedTurn { block } => {
                    break (Some(block), !matches!(self.drill.next(&position), Next::OutOfActions));
                }
            }
        };
        self.meter.charge(POSITION_WORK);
        let next = goes_on.then(|| self.intern(position));
        self.lines.push(Line { plays: Span::since(start, &self.plays), dealt, block, next });
        Ok(Span::since(self.lines.len() - 1, &self.lines))
    }

    /// The lines that a free player might take, with a hand that is all face up.
    pub fn choice(&mut self, position: &Position) -> Result<Span, Unsolvable> {
        if let Some(&known) = self.choices.get(position) {
            return Ok(known);
        }
        let mut search = LineSearch::default();
        search.extend(&self.drill, position, 0)?;
        self.meter.charge(3 * POSITION_WORK * search.found.len() as u64);
        search.found.sort_by_key(|line| (Reverse(line.dealt), Reverse(line.block.unwrap_or(u32::MAX))));
        // By destination, the most block so far. A later line deals no more, so it must block more to be of use.
        let mut most_block = FxHashMap::default();
        let start = self.lines.len();
        for Found { plays, dealt, block, end } in search.found {
            if most_block.get(&(end, block.is_some())).is_none_or(|&most| block > most) {
                most_block.insert((end, block.is_some()), block);
                let (first_play, next) = (self.plays.len(), Some(self.intern(search.ends[end].clone())));
                self.plays.extend(plays);
                self.lines.push(Line { plays: Span::since(first_play, &self.plays), dealt, block, next });
            }
        }
        let choice = Span::since(start, &self.lines);
        self.choices.insert(position.clone(), choice);
        self.account();
        Ok(choice)
    }
}

struct Found {
    plays: Vec<Play>,
    dealt: u32,
    block: Option<u32>,
    /// Its place in [`LineSearch::ends`].
    end: usize,
}

/// Tries every order of a hand's cards, but each position only once.
#[derive(Default)]
struct LineSearch {
    plays: Vec<Play>,
    seen: FxHashSet<(Position, u32)>,
    ends: IndexSet<Position, FxBuildHasher>,
    found: Vec<Found>,
}

impl LineSearch {
    fn extend(&mut self, drill: &Drill, position: &Position, dealt: u32) -> Result<(), Unsolvable> {
        if self.found.len() > MOST_LINES {
            return Err(Unsolvable::TooManyStates);
        }
        if position.state.piles.unseen() > 0 {
            self.record(position.clone(), dealt, None);
            return Ok(());
        }
        for (action, _) in drill.actions(position) {
            let mut next = position.clone();
            match drill.apply(&mut next, action)? {
                Effect::EndedTurn { block } => self.record(next, dealt, Some(block)),
                Effect::Played { card, dealt: more } if self.seen.insert((next.clone(), dealt + more)) => {
                    self.plays.push(Play { card, dealt: dealt + more });
                    self.extend(drill, &next, dealt + more)?;
                    self.plays.pop();
                }
                Effect::Played { .. } | Effect::None => {}
            }
        }
        Ok(())
    }

    fn record(&mut self, end: Position, dealt: u32, block: Option<u32>) {
        self.found.push(Found { plays: self.plays.clone(), dealt, block, end: self.ends.insert_full(end).0 });
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
