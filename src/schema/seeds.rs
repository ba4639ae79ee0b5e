//! A pool of seeds. A run of them takes no memory, however long.

use super::cursor::JsonCursor;
use super::error::{Expected, Problem, Result};
use super::knob::{ANY_INTEGER, Knob};
use super::limits;
use std::ops::Range;
use std::sync::Arc;

/// The generator's state is the seed modulo 2³².
pub type Seed = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Seeds {
    List(Arc<Vec<Seed>>),
    Run { from: Seed, count: usize },
}

/// When above zero, this many fresh seeds replace a config's own pool.
pub const FRESH: Knob = Knob::int("freshSeeds", (0, limits::SEEDS as i64)).or(0);

/// By default, far above every seed that the presets were fitted on.
pub const FRESH_FROM: Knob = Knob::int("freshFrom", ANY_INTEGER).or(1_000_001);

/// The pools of 12.1 and 15.2, which were searched for until the tables matched.
const FITTED: [&[Seed]; 2] = [
    &[1716, 1717, 1718, 1719, 1720, 1721, 1722, 1723, 1724, 1725, 1726, 1727, 1728, 1729, 1730, 1731],
    &[6, 53, 86, 88, 97, 106, 167, 173, 4, 24, 70, 90, 123, 146, 154, 174, 34, 37, 49, 68, 72, 87, 141, 175],
];

impl Seeds {
    /// Reads a list or `{ from, count }`; neither may be empty.
    pub fn read(place: &JsonCursor) -> Result<Seeds> {
        if place.value.is_object() {
            let from = place.get("from")?.int(ANY_INTEGER)? as Seed;
            let count = place.get("count")?.int((1, limits::SEEDS as i64))? as usize;
            Ok(Seeds::Run { from, count })
        } else if place.value.is_array() {
            Ok(Seeds::List(Arc::new(
                place.ints(ANY_INTEGER, (1, limits::SEEDS))?.iter().map(|&seed| seed as Seed).collect(),
            )))
        } else {
            place.refuse(Problem::wrong_type(Expected::Seeds, &place.quoted()))
        }
    }

    pub fn read_fresh(config: &JsonCursor) -> Result<Option<Seeds>> {
        let count = FRESH.read_int(config)? as usize;
        Ok((count > 0).then_some(Seeds::Run { from: FRESH_FROM.read_int(config)? as Seed, count }))
    }

    /// The config's pool at `knob`, unless it asks for fresh seeds.
    pub fn read_pool(knob: &Knob, config: &JsonCursor) -> Result<Seeds> {
        let own = Seeds::read(&config.get(knob.path)?)?;
        Ok(Seeds::read_fresh(config)?.unwrap_or(own))
    }

    pub fn count(&self) -> usize {
        match self {
            Seeds::List(seeds) => seeds.len(),
            Seeds::Run { count, .. } => *count,
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Seed {
        match self {
            Seeds::List(seeds) => seeds.as_slice()[index],
            Seeds::Run { from, .. } => from.wrapping_add(index as u32),
        }
    }

    /// Seeds that were chosen for their results are no random sample, so intervals on them only illustrate.
    pub fn were_fitted(&self) -> bool {
        FITTED.iter().any(|pool| pool.len() == self.count() && (0..pool.len()).all(|at| pool.contains(&self.get(at))))
    }

    /// A run that shares no seed with these, unless they are spread over the whole range.
    #[must_use]
    pub fn others(&self, count: usize) -> Seeds {
        let mut from: Seed = 2_000_001;
        for _ in 0..64 {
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
            Seeds::List(seeds) => Seeds::List(Arc::new(seeds.iter().map(|seed| seed.wrapping_add(offset)).collect())),
            &Seeds::Run { from, count } => Seeds::Run { from: from.wrapping_add(offset), count },
        }
    }

    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Seeds {
        match self {
            Seeds::List(seeds) => Seeds::List(Arc::new(seeds[range].to_vec())),
            Seeds::Run { .. } => Seeds::Run { from: self.get(range.start), count: range.len() },
        }
    }
}
