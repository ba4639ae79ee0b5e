//! A pool of seeds. A run of them takes no memory, however long.

use super::error::{Expected, Problem, Result};
use super::knob::{ANY_INTEGER, Knob};
use super::limits;
use super::read::Place;
use std::ops::Range;

/// The generator's state is the seed modulo 2³².
pub type Seed = u32;

#[derive(Clone, Debug, PartialEq)]
pub enum Seeds {
    List(Vec<Seed>),
    Run { from: Seed, count: usize },
}

/// When above zero, this many fresh seeds replace a config's own pool.
pub const FRESH: Knob = Knob::int("freshSeeds", (0, limits::SEEDS as i64)).or(0);

/// Far above every seed that the presets were fitted on.
pub const FIRST_FRESH: Seed = 1_000_001;

impl Seeds {
    /// Reads a list or `{ from, count }`; neither may be empty.
    pub fn read(place: &Place) -> Result<Seeds> {
        if place.value.is_object() {
            let from = place.get("from")?.int(ANY_INTEGER)? as Seed;
            let count = place.get("count")?.int((1, limits::SEEDS as i64))? as usize;
            Ok(Seeds::Run { from, count })
        } else if place.value.is_array() {
            Ok(Seeds::List(place.ints(ANY_INTEGER, (1, limits::SEEDS))?.iter().map(|&seed| seed as Seed).collect()))
        } else {
            place.refuse(Problem::WrongType { expected: Expected::Seeds })
        }
    }

    pub fn read_fresh(config: &Place) -> Result<Option<Seeds>> {
        let count = FRESH.read_int(config)? as usize;
        Ok((count > 0).then_some(Seeds::Run { from: FIRST_FRESH, count }))
    }

    /// The config's pool at `knob`, unless it asks for fresh seeds.
    pub fn read_pool(knob: &Knob, config: &Place) -> Result<Seeds> {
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
            Seeds::List(seeds) => seeds[index],
            Seeds::Run { from, .. } => from.wrapping_add(index as u32),
        }
    }

    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Seeds {
        match self {
            Seeds::List(seeds) => Seeds::List(seeds[range].to_vec()),
            Seeds::Run { .. } => Seeds::Run { from: self.get(range.start), count: range.len() },
        }
    }
}
