//! The seeds that a config asks for.

use super::cursor::JsonCursor;
use super::error::{Expected, Problem, Result};
use super::knob::{ANY_INTEGER, Knob, Shape};
use super::limits;
use super::source::ConfigSource;
use ashlab_engine::chance::Seed;
use ashlab_engine::sweep::Seeds;

pub const SEEDS: Knob = Knob::new("seeds", Shape::Seeds);
pub const SEED_POOL: Knob = Knob::new("seedPool", Shape::Seeds);

/// How many of the pool's seeds a scan runs in each cell.
pub const SEEDS_PER_CELL: Knob = Knob::int("cellsPerScan", (1, limits::SEEDS as i64)).slider(1, 64);

/// In place of any seeds: every shuffle, by its probability.
pub const ALL: &str = "all";

/// When above zero, this many fresh seeds replace a config's own pool. So does [`ALL`].
pub const FRESH: Knob = Knob { shape: Shape::SeedCount, ..Knob::int("freshSeeds", (0, limits::SEEDS as i64)).or(0) };

/// By default, far above every seed that the presets were fitted on.
pub const FRESH_FROM: Knob = Knob::int("freshFrom", ANY_INTEGER).or(1_000_001);

/// Every knob that decides which seeds are run.
pub const KNOBS: [Knob; 5] = [SEEDS, SEED_POOL, SEEDS_PER_CELL, FRESH, FRESH_FROM];

/// Some seeds, and the knob that decides how many they are.
#[derive(Clone, Debug)]
pub struct Pool {
    pub seeds: Seeds,
    pub path: &'static str,
}

/// Reads [`ALL`], a list or `{ from, count }`. None may be empty.
pub(crate) fn read(place: &JsonCursor) -> Result<Seeds> {
    if *place.value == ALL {
        Ok(Seeds::All)
    } else if place.value.is_object() {
        let from = place.get("from")?.int(ANY_INTEGER)? as Seed;
        let count = place.get("count")?.int((1, limits::SEEDS as i64))? as usize;
        Ok(Seeds::Run { from, count })
    } else if place.value.is_array() {
        Ok(Seeds::List(place.ints(ANY_INTEGER, (1, limits::SEEDS))?.into_iter().map(|seed| seed as Seed).collect()))
    } else {
        place.refuse(Problem::wrong_type(Expected::Seeds, &place.quoted()))
    }
}

/// Whether a config's seeds are all shuffles.
pub fn asks_all(config: &ConfigSource) -> bool {
    let fresh = config.value_at(FRESH.path);
    let own_are_all = || [SEEDS, SEED_POOL].iter().any(|own| config.value_at(own.path) == ALL);
    fresh == ALL || fresh.as_i64().unwrap_or(0) == 0 && own_are_all()
}

impl Pool {
    /// The seeds at `knob`.
    pub fn read_own(knob: &Knob, config: &JsonCursor) -> Result<Pool> {
        Ok(Pool { seeds: read(&config.get(knob.path)?)?, path: knob.path })
    }

    /// The fresh seeds that a config asks for, if any.
    pub fn read_fresh(config: &JsonCursor) -> Result<Option<Pool>> {
        if config.find(FRESH.path)?.is_some_and(|fresh| *fresh.value == ALL) {
            return Ok(Some(Pool { seeds: Seeds::All, path: FRESH.path }));
        }
        let count = FRESH.read_int(config)? as usize;
        let seeds = Seeds::Run { from: FRESH_FROM.read_int(config)? as Seed, count };
        Ok((count > 0).then_some(Pool { seeds, path: FRESH.path }))
    }

    /// The seeds at `knob`, unless the config asks for fresh ones.
    pub fn read(knob: &Knob, config: &JsonCursor) -> Result<Pool> {
        let own = Pool::read_own(knob, config)?;
        Ok(Pool::read_fresh(config)?.unwrap_or(own))
    }
}
