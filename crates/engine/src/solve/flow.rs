//! Carries chance forward through a graph, turn by turn, merging the battles that meet.

use super::graph::{Graph, Line, NodeId, Span};
use super::meter::{Halt, Meter};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// A chance of 1.
pub const WHOLE: u64 = 1 << 62;
const PARCEL_WORK: u64 = 12;

/// The battles that are alike in all that is still to come.
#[derive(Clone, Copy)]
pub struct Parcel {
    /// Whatever the course makes of it.
    pub health: u32,
    pub dealt: u32,
    pub chance: u64,
}

/// What becomes of the battles.
pub trait Course {
    fn graph(&mut self) -> &mut Graph;
    fn choose(&mut self, choice: Span, turn: u32, parcel: Parcel) -> Result<Line, Halt>;
    /// Takes battles along a line. Gives those that go on.
    fn advance(&mut self, line: &Line, turn: u32, parcel: Parcel) -> Option<Parcel>;
    /// Ends the battles that a line took to the end of a script.
    fn run_out(&mut self, line: &Line, turn: u32, parcel: Parcel);
}

#[derive(Default)]
struct Heap {
    parcels: Vec<Parcel>,
    /// How many there were after the last merge.
    merged: usize,
}

impl Heap {
    /// Gives how many fewer there are.
    fn merge(&mut self) -> usize {
        let before = self.parcels.len();
        self.parcels.sort_unstable_by_key(|parcel| u64::from(parcel.health) << 32 | u64::from(parcel.dealt));
        self.parcels.dedup_by(|later, kept| {
            let is_alike = (later.health, later.dealt) == (kept.health, kept.dealt);
            kept.chance += if is_alike { later.chance } else { 0 };
            is_alike
        });
        self.merged = self.parcels.len();
        before - self.merged
    }
}

/// The battles of one turn that have not been moved on.
#[derive(Default)]
struct Waiting {
    /// By node.
    heaps: Vec<Heap>,
    /// Lowest rank first, so that a node is left only once all its battles have arrived.
    queue: BinaryHeap<Reverse<(u64, NodeId)>>,
}

pub struct Flow<C> {
    pub course: C,
    turn: u32,
    /// This turn's, and the next one's.
    waiting: [Waiting; 2],
    /// The node being left, and the battles still there.
    leaving: (NodeId, Vec<Parcel>),
    lines: Vec<Line>,
    holding: Holding,
}

/// The parcels, as they count towards the cap on states.
struct Holding(Rc<Meter>, usize);

impl Holding {
    fn change(&mut self, added: usize, removed: usize) {
        self.0.hold(added);
        self.0.release(removed);
        self.1 = self.1 + added - removed;
    }
}

impl Drop for Holding {
    fn drop(&mut self) {
        self.0.release(self.1);
    }
}

impl<C: Course> Flow<C> {
    pub fn new(course: C, health: u32, meter: &Rc<Meter>) -> Flow<C> {
        let (leaving, mut holding) = (vec![Parcel { health, dealt: 0, chance: WHOLE }], Holding(meter.clone(), 0));
        holding.change(1, 0);
        let (waiting, lines) = Default::default();
        Flow { course, turn: 1, waiting, leaving: (Graph::OPENING, leaving), lines, holding }
    }

    /// Goes on to the end of a turn, and says whether any battle is left.
    pub fn run_turn(&mut self) -> Result<bool, Halt> {
        loop {
            self.leave()?;
            let Some(Reverse((_, node))) = self.waiting[0].queue.pop() else { break };
            let mut heap = std::mem::take(&mut self.waiting[0].heaps[node as usize]);
            self.holding.change(0, heap.merge());
            self.leaving = (node, heap.parcels);
        }
        self.waiting.swap(0, 1);
        self.turn += 1;
        Ok(!self.waiting[0].queue.is_empty())
    }

    fn leave(&mut self) -> Result<(), Halt> {
        let node = self.course.graph().node(self.leaving.0)?;
        while let Some(&parcel) = self.leaving.1.last() {
            self.holding.0.check()?;
            // Choosing may pause, so it all comes before any chance is moved.
            self.lines.clear();
            for branch in node.branches.indices() {
                let choice = self.course.graph().branches[branch].choice;
                self.lines.push(self.course.choose(choice, self.turn, parcel)?);
            }
            self.leaving.1.pop();
            let (each, odd) = (parcel.chance / u64::from(node.weight), (parcel.chance % u64::from(node.weight)) as u32);
            let (mut weight, mut given) = (0, 0);
            for (index, branch) in node.branches.indices().enumerate() {
                // Rounding the running total loses nothing, so the endings add up to exactly 1.
                weight += self.course.graph().branches[branch].weight;
                let due = each * u64::from(weight) + u64::from(odd * weight / node.weight);
                self.send(self.lines[index], Parcel { chance: due - given, ..parcel });
                given = due;
            }
            self.holding.change(0, 1);
            self.holding.0.charge(PARCEL_WORK * self.lines.len() as u64);
        }
        Ok(())
    }

    fn send(&mut self, line: Line, parcel: Parcel) {
        let Some(parcel) = self.course.advance(&line, self.turn, parcel).filter(|parcel| parcel.chance > 0) else {
            return;
        };
        let ends_turn = line.block.is_some();
        let Some(next) = line.next else { return self.course.run_out(&line, self.turn, parcel) };
        let Waiting { heaps, queue } = &mut self.waiting[usize::from(ends_turn)];
        if heaps.len() <= next as usize {
            heaps.resize_with(next as usize + 1, Heap::default);
        }
        let heap = &mut heaps[next as usize];
        if heap.parcels.is_empty() {
            queue.push(Reverse((self.course.graph().rank(next), next)));
        }
        heap.parcels.push(parcel);
        let removed = if heap.parcels.len() > 3 * heap.merged + 64 { heap.merge() } else { 0 };
        self.holding.change(1, removed);
    }
}
