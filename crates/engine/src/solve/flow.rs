//! The forward pass: propagates probability through a graph, turn by turn.

use super::graph::{Graph, IndexRange, Line, NodeId};
use super::meter::{Halt, Meter, Reservation};
use super::probability::{PROBABILITY_ONE, Splitter};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// The work of sending one state down one branch.
const BRANCH_WORK: u64 = 12;

/// States merged because their futures are identical, with their total probability.
#[derive(Clone, Copy)]
pub(crate) struct WeightedState {
    /// The player's health, or an index that stands for it. [`Transitions`] decides which.
    pub health: u32,
    pub dealt: u32,
    pub probability: u64,
}

/// How states move along the graph's lines, and how their endings are recorded.
pub(crate) trait Transitions {
    fn graph(&mut self) -> &mut Graph;
    /// Picks the player's line. It may pause, and is then asked again.
    fn choose(&mut self, choice: IndexRange, turn: u32, state: WeightedState) -> Result<Line, Halt>;
    /// Moves a state along a line. Returns `None` if its battle ends.
    fn advance(&mut self, line: &Line, turn: u32, state: WeightedState) -> Option<WeightedState>;
    /// Records a state whose script has run out.
    fn run_out(&mut self, line: &Line, turn: u32, state: WeightedState);
}

/// The states at one node.
#[derive(Default)]
struct Bucket {
    states: Vec<WeightedState>,
    /// The number of states after the last merge.
    merged: usize,
}

impl Bucket {
    /// Merges equal states, and returns how many that removed.
    fn merge(&mut self) -> usize {
        let before = self.states.len();
        self.states.sort_unstable_by_key(|state| u64::from(state.health) << 32 | u64::from(state.dealt));
        self.states.dedup_by(|later, kept| {
            let is_equal = (later.health, later.dealt) == (kept.health, kept.dealt);
            kept.probability += if is_equal { later.probability } else { 0 };
            is_equal
        });
        self.merged = self.states.len();
        before - self.merged
    }
}

/// The states of one turn that are still to be expanded.
#[derive(Default)]
struct Frontier {
    /// By node.
    buckets: Vec<Bucket>,
    /// Lowest rank first, so that a node is expanded only after all its states have arrived.
    queue: BinaryHeap<Reverse<(u64, NodeId)>>,
}

pub(crate) struct Flow<T> {
    pub transitions: T,
    turn: u32,
    /// For this turn and the next.
    frontiers: [Frontier; 2],
    /// The node being expanded, and its remaining states.
    expanding: (NodeId, Vec<WeightedState>),
    lines: Vec<Line>,
    reservation: Reservation,
    meter: Rc<Meter>,
}

impl<T: Transitions> Flow<T> {
    pub(crate) fn new(transitions: T, health: u32, meter: &Rc<Meter>) -> Flow<T> {
        let mut reservation = Reservation::new(meter);
        reservation.add(1);
        Flow {
            transitions,
            turn: 1,
            frontiers: Default::default(),
            expanding: (Graph::OPENING, vec![WeightedState { health, dealt: 0, probability: PROBABILITY_ONE }]),
            lines: Vec::new(),
            reservation,
            meter: meter.clone(),
        }
    }

    /// Runs to the end of the turn. Returns whether any battle continues.
    pub(crate) fn run_turn(&mut self) -> Result<bool, Halt> {
        loop {
            self.expand()?;
            let Some(Reverse((_, node))) = self.frontiers[0].queue.pop() else { break };
            let mut bucket = std::mem::take(&mut self.frontiers[0].buckets[node as usize]);
            self.reservation.remove(bucket.merge());
            self.expanding = (node, bucket.states);
        }
        self.frontiers.swap(0, 1);
        self.turn += 1;
        Ok(!self.frontiers[0].queue.is_empty())
    }

    fn expand(&mut self) -> Result<(), Halt> {
        let node = self.transitions.graph().node(self.expanding.0)?;
        while let Some(&state) = self.expanding.1.last() {
            self.meter.check()?;
            // Choosing may pause, so make every choice before moving any probability.
            self.lines.clear();
            for branch in node.branches.indices() {
                let choice = self.transitions.graph().branches[branch].choice;
                self.lines.push(self.transitions.choose(choice, self.turn, state)?);
            }
            self.expanding.1.pop();
            let mut splitter = Splitter::new(state.probability, node.weight);
            for (index, branch) in node.branches.indices().enumerate() {
                let probability = splitter.share(self.transitions.graph().branches[branch].weight);
                self.send(self.lines[index], WeightedState { probability, ..state });
            }
            self.reservation.remove(1);
            self.meter.charge(BRANCH_WORK * self.lines.len() as u64);
        }
        Ok(())
    }

    fn send(&mut self, line: Line, state: WeightedState) {
        let Some(state) = self.transitions.advance(&line, self.turn, state).filter(|state| state.probability > 0)
        else {
            return;
        };
        let ends_turn = line.block.is_some();
        let Some(next) = line.next else { return self.transitions.run_out(&line, self.turn, state) };
        let Frontier { buckets, queue } = &mut self.frontiers[usize::from(ends_turn)];
        if buckets.len() <= next as usize {
            buckets.resize_with(next as usize + 1, Bucket::default);
        }
        let bucket = &mut buckets[next as usize];
        if bucket.states.is_empty() {
            queue.push(Reverse((self.transitions.graph().rank(next), next)));
        }
        bucket.states.push(state);
        self.reservation.add(1);
        if bucket.states.len() > 3 * bucket.merged + 64 {
            self.reservation.remove(bucket.merge());
        }
    }
}
