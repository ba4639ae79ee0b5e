//! The game tree of the cards, with transpositions merged. It is built lazily.
//!
//! At a *node*, chance takes a *branch*. That leaves the player a *choice* of *lines*, each of which runs to the end
//! of the turn or to the next thing that chance decides. A blind player's choice has one line.

use super::meter::{Halt, Meter, Unsolvable};
use super::position::{ActionEffect, CardModel, NextStep, Position};
use crate::battle::{Action, CardId, Game};
use crate::blind::Blind;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

/// The largest total weight of a node's branches.
pub(crate) const MAX_WEIGHT: u32 = 1 << 12;
/// The most lines of play for one hand.
const MAX_LINES: usize = 1 << 13;
/// A position's memory, counted in states, and its work.
const POSITION_STATES: usize = 4;
const POSITION_WORK: u64 = 50;

pub(crate) type NodeId = u32;

/// A range of indices into one of the graph's lists.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct IndexRange {
    pub start: u32,
    end: u32,
}

impl IndexRange {
    fn since<T>(start: usize, list: &[T]) -> IndexRange {
        IndexRange { start: start as u32, end: list.len() as u32 }
    }

    pub(crate) fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub branches: IndexRange,
    /// The total weight of its branches. Zero until the node is explored.
    pub weight: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub weight: u32,
    /// The lines, with the most damaging first.
    pub choice: IndexRange,
}

/// A sequence of plays with no chance event in it.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub plays: IndexRange,
    pub dealt: u32,
    /// The block against the attack, if it ends the turn.
    pub block: Option<u32>,
    /// `None` where a script runs out.
    pub next: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub card: CardId,
    /// The line's damage up to and including this play.
    pub dealt: u32,
}

pub(crate) struct Graph {
    pub model: CardModel,
    pub branches: Vec<Branch>,
    pub lines: Vec<Line>,
    pub plays: Vec<Play>,
    positions: IndexMap<Position, Node, FxBuildHasher>,
    choices: FxHashMap<Position, IndexRange>,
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
    pub(crate) const OPENING: NodeId = 0;

    pub(crate) fn new(game: &Game, player: Option<&Blind>, meter: &Rc<Meter>) -> Result<Graph, Unsolvable> {
        let model = CardModel::new(game, player)?;
        let positions = IndexMap::from_iter([(model.opening()?, Node::default())]);
        let (branches, lines, plays, choices) = Default::default();
        Ok(Graph { model, branches, lines, plays, positions, choices, meter: meter.clone(), held: 0 })
    }

    fn position(&self, node: NodeId) -> &Position {
        self.positions.get_index(node as usize).expect("a node has a position").0
    }

    pub(crate) fn rank(&self, node: NodeId) -> u64 {
        self.position(node).rank()
    }

    pub(crate) fn node(&mut self, id: NodeId) -> Result<Node, Halt> {
        if self.positions[id as usize].weight == 0 {
            self.meter.check()?;
            self.positions[id as usize] = self.explore(self.position(id).clone())?;
            self.account();
        }
        Ok(self.positions[id as usize])
    }

    /// Reports the graph's growth to the meter.
    fn account(&mut self) {
        let entries = self.lines.len() + (self.branches.len() + self.plays.len()) / 3;
        let size = POSITION_STATES * (self.positions.len() + self.choices.len()) + entries;
        self.meter.hold(size - self.held);
        self.held = size;
    }

    fn explore(&mut self, position: Position) -> Result<Node, Unsolvable> {
        let start = self.branches.len();
        let outcomes = match self.model.next(&position) {
            NextStep::Reveal(slot) => {
                self.reveal(position, slot).into_iter().map(|(seen, ways)| (seen, None, ways)).collect()
            }
            NextStep::AnyCard => {
                let plays = self.model.actions(&position).into_iter().filter(|&(action, _)| action != Action::EndTurn);
                plays.map(|(action, copies)| (position.clone(), Some(action), copies)).collect()
            }
            NextStep::Take(_) | NextStep::Choose | NextStep::OutOfActions => vec![(position, None, 1)],
        };
        let mut total = 0;
        for (position, first, weight) in outcomes {
            let choice = match self.model.next(&position) {
                NextStep::Choose => self.choice(&position)?,
                _ => self.follow(position, first)?,
            };
            self.branches.push(Branch { weight, choice });
            total += weight;
        }
        Ok(Node { branches: IndexRange::since(start, &self.branches), weight: total })
    }

    /// Reveals a card. For a player who reads the hand, reveals more while the weights fit [`MAX_WEIGHT`].
    fn reveal(&self, position: Position, mut slot: u8) -> IndexMap<Position, u32, FxBuildHasher> {
        let mut outcomes = IndexMap::from_iter([(position, 1)]);
        loop {
            for (before, ways) in std::mem::take(&mut outcomes) {
                for (card, copies) in before.state.piles.candidates() {
                    *outcomes.entry(self.model.reveal(&before, slot, card)).or_default() += ways * copies;
                    self.meter.charge(POSITION_WORK / 2);
                }
            }
            let common = outcomes.values().fold(0, |common, &ways| gcd(common, ways));
            outcomes.values_mut().for_each(|ways| *ways /= common);
            // The outcomes differ in their cards, but not in the size of any pile.
            let piles = outcomes.keys().next().map(|outcome| outcome.state.piles).unwrap_or_default();
            let has_room = outcomes.values().sum::<u32>() * piles.candidate_count() <= MAX_WEIGHT;
            match piles.first_face_down() {
                Some(next) if has_room && self.model.reads_hand() => slot = next,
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
    pub(crate) fn follow(
        &mut self,
        mut position: Position,
        mut first: Option<Action>,
    ) -> Result<IndexRange, Unsolvable> {
        let start = self.plays.len();
        let mut dealt = 0;
        let (block, goes_on) = loop {
            let action = match first.take().map_or_else(|| self.model.next(&position), NextStep::Take) {
                NextStep::Take(action) => action,
                NextStep::OutOfActions => break (None, false),
                NextStep::Reveal(_) | NextStep::AnyCard | NextStep::Choose => break (None, true),
            };
            self.meter.charge(POSITION_WORK / 4);
            match self.model.apply(&mut position, action)? {
                ActionEffect::None => {}
                ActionEffect::Played { card, dealt: more } => {
                    dealt += more;
                    self.plays.push(Play { card, dealt });
                }
                ActionEffect::EndedTurn { block } => {
                    break (Some(block), !matches!(self.model.next(&position), NextStep::OutOfActions));
                }
            }
        };
        self.meter.charge(POSITION_WORK);
        let next = goes_on.then(|| self.intern(position));
        self.lines.push(Line { plays: IndexRange::since(start, &self.plays), dealt, block, next });
        Ok(IndexRange::since(self.lines.len() - 1, &self.lines))
    }

    /// The optimal player's undominated lines from a position whose hand is all face up.
    pub(crate) fn choice(&mut self, position: &Position) -> Result<IndexRange, Unsolvable> {
        if let Some(&known) = self.choices.get(position) {
            return Ok(known);
        }
        let mut search = LineSearch::default();
        search.extend(&self.model, position, 0)?;
        self.meter.charge(3 * POSITION_WORK * search.found.len() as u64);
        search.found.sort_by_key(|line| (Reverse(line.dealt), Reverse(line.block.unwrap_or(u32::MAX))));
        // The most block so far, by destination. Later lines deal no more damage, so they are dominated unless they
        // block more.
        let mut most_block = FxHashMap::default();
        let start = self.lines.len();
        for FoundLine { plays, dealt, block, end } in search.found {
            if most_block.get(&(end, block.is_some())).is_none_or(|&most| block > most) {
                most_block.insert((end, block.is_some()), block);
                let first_play = self.plays.len();
                let next = Some(self.intern(search.ends[end].clone()));
                self.plays.extend(plays);
                self.lines.push(Line { plays: IndexRange::since(first_play, &self.plays), dealt, block, next });
            }
        }
        let choice = IndexRange::since(start, &self.lines);
        self.choices.insert(position.clone(), choice);
        self.account();
        Ok(choice)
    }
}

struct FoundLine {
    plays: Vec<Play>,
    dealt: u32,
    block: Option<u32>,
    /// An index into [`LineSearch::ends`].
    end: usize,
}

/// Tries every order of a hand's cards, but each position only once.
#[derive(Default)]
struct LineSearch {
    plays: Vec<Play>,
    seen: FxHashSet<(Position, u32)>,
    ends: IndexSet<Position, FxBuildHasher>,
    found: Vec<FoundLine>,
}

impl LineSearch {
    fn extend(&mut self, model: &CardModel, position: &Position, dealt: u32) -> Result<(), Unsolvable> {
        if self.found.len() > MAX_LINES {
            return Err(Unsolvable::TooManyStates);
        }
        if position.state.piles.unseen() > 0 {
            self.record(position.clone(), dealt, None);
            return Ok(());
        }
        for (action, _) in model.actions(position) {
            let mut next = position.clone();
            match model.apply(&mut next, action)? {
                ActionEffect::EndedTurn { block } => self.record(next, dealt, Some(block)),
                ActionEffect::Played { card, dealt: more } if self.seen.insert((next.clone(), dealt + more)) => {
                    self.plays.push(Play { card, dealt: dealt + more });
                    self.extend(model, &next, dealt + more)?;
                    self.plays.pop();
                }
                ActionEffect::Played { .. } | ActionEffect::None => {}
            }
        }
        Ok(())
    }

    fn record(&mut self, end: Position, dealt: u32, block: Option<u32>) {
        self.found.push(FoundLine { plays: self.plays.clone(), dealt, block, end: self.ends.insert_full(end).0 });
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
