//! Sets of seeds. A consecutive run is stored as a range.

use crate::chance::Seed;
use crate::solve::GAMES;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

/// Never empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seeds {
    List(Arc<[Seed]>),
    Run {
        from: Seed,
        count: usize,
    },
    /// All shuffles, weighted by probability. Counts as [`GAMES`] seeds, though none is played.
    All,
}

/// The seeds of chapters 12.1 and 15.2, which were found by searching until the book's tables matched.
const FITTED: [&[Seed]; 2] = [
    &[1716, 1717, 1718, 1719, 1720, 1721, 1722, 1723, 1724, 1725, 1726, 1727, 1728, 1729, 1730, 1731],
    &[6, 53, 86, 88, 97, 106, 167, 173, 4, 24, 70, 90, 123, 146, 154, 174, 34, 37, 49, 68, 72, 87, 141, 175],
];

impl Seeds {
    pub fn is_all(&self) -> bool {
        *self == Seeds::All
    }

    pub fn count(&self) -> usize {
        match self {
            Seeds::List(seeds) => seeds.len(),
            Seeds::Run { count, .. } => *count,
            Seeds::All => GAMES as usize,
        }
    }

    pub fn get(&self, index: usize) -> Seed {
        match self {
            Seeds::List(seeds) => seeds[index],
            Seeds::Run { from, .. } => from.wrapping_add(index as u32),
            Seeds::All => index as Seed,
        }
    }

    /// The seeds at these positions, in blocks. Browsers switch to optimised wasm only between calls, so a long run
    /// must be split into many calls.
    pub(crate) fn blocks(&self, positions: Range<usize>) -> impl Iterator<Item = Vec<Seed>> {
        const BLOCK: usize = 128;
        let starts = positions.clone().step_by(BLOCK);
        starts.map(move |start| (start..positions.end.min(start + BLOCK)).map(|at| self.get(at)).collect())
    }

    /// Whether these are fitted seeds. Those are not a random sample, so their intervals are only illustrative.
    pub fn were_fitted(&self) -> bool {
        FITTED.iter().any(|pool| pool.len() == self.count() && (0..pool.len()).all(|at| pool.contains(&self.get(at))))
    }

    /// A run of `count` seeds that is disjoint from these, unless these are spread over the whole range.
    #[must_use]
    pub fn others(&self, count: usize) -> Seeds {
        let mut from: Seed = 2_000_001;
        for _ in (0..64).take_while(|_| !self.is_all()) {
            match (0..self.count())
                .map(|at| self.get(at).wrapping_sub(from))
                .filter(|&offset| (offset as usize) < count)
                .max()
            {
                Some(offset) => from = from.wrapping_add(offset + 1),
                None => break,
            }
        }
        Seeds::Run { from, count }
    }

    #[must_use]
    pub fn shifted(&self, offset: Seed) -> Seeds {
        match self {
            Seeds::List(seeds) => Seeds::List(seeds.iter().map(|seed| seed.wrapping_add(offset)).collect()),
            &Seeds::Run { from, count } => Seeds::Run { from: from.wrapping_add(offset), count },
            Seeds::All => Seeds::All,
        }
    }

    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Seeds {
        match self {
            Seeds::List(seeds) => Seeds::List(seeds[range].into()),
            Seeds::Run { .. } => Seeds::Run { from: self.get(range.start), count: range.len() },
            Seeds::All => Seeds::All,
        }
    }
}
