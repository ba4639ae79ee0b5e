//! The knobs of 15.2.

use crate::intervals::TargetBand;
use crate::level;
use crate::skill;
use ashlab_engine::battle::{Action, Script};
use ashlab_engine::system::{Observable, System};
use ashlab_schema::axis::{Axis, AxisKnobs, check_cells};
use ashlab_schema::axis_knobs;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, NUMBER, PERMILLE, Shape};
use ashlab_schema::seeds::{self, Pool};
use ashlab_schema::{Result, limits, script};
use serde::Serialize;
use std::ops::Range;

pub use crate::intervals::{BAND_HI, BAND_LO};
pub use ashlab_schema::seeds::SEED_POOL;

pub static ROW: AxisKnobs = axis_knobs!("grid.row");
pub static COL: AxisKnobs = axis_knobs!("grid.col");
pub const SPREAD_MAX: Knob = Knob::int("target.spreadMax", PERMILLE).slider(0, 500);
pub const SUB_POOLS: Knob = Knob::int("subPools", (1, 1000)).slider(1, 8);
pub const STRATEGIES: Knob = Knob { shape: Shape::Strategies, ..Knob::ints("strategies", NUMBER, (1, 32)) };
pub const SLOTS_PER_TURN: Knob = Knob::int("slotsPerTurn", (0, limits::DECK as i64)).slider(1, 8);
pub const TURNS: Knob = Knob::int("turns", (0, limits::BATTLE_TURNS)).slider(1, 20);
pub const BAND_WIDTHS: Knob = Knob::ints("robustness.bandWidths", (0, 2000), (0, 32));
pub const SEED_COUNTS: Knob = Knob::ints("robustness.seedCounts", (1, limits::SEEDS as i64), (0, 32));
pub const LARGE_FRACTION: Knob = Knob::int("robustness.largeFracPermille", PERMILLE);
#[rustfmt::skip]
pub static KNOBS: &[&Knob] = &[
    &BAND_LO, &BAND_HI, &SPREAD_MAX, &ROW.param, &ROW.from, &ROW.to, &ROW.step, &COL.param, &COL.from, &COL.to, &COL.step,
    &SEED_POOL, &seeds::FRESH, &seeds::FRESH_FROM, &SUB_POOLS, &STRATEGIES, &SLOTS_PER_TURN, &TURNS, &BAND_WIDTHS, &SEED_COUNTS,
    &LARGE_FRACTION, &level::OBSERVABLE, &skill::PLAYERS,
];

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    #[serde(flatten)]
    pub band: TargetBand,
    pub(crate) spread_max: i64,
}

pub struct Config {
    pub row: Axis,
    pub col: Axis,
    pub(crate) target: Target,
    pub(crate) measure: Observable,
    pub(crate) pool: Pool,
    /// At least one, and no more than there are seeds.
    pub(crate) sub_pools: usize,
    /// The spec's system; or, where that follows a script, the same under each strategy.
    pub(crate) systems: Vec<System>,
    pub(crate) band_widths: Vec<i64>,
    pub(crate) seed_counts: Vec<usize>,
    pub(crate) large_fraction: i64,
}

impl Config {
    pub fn read(system: &System, config: &JsonCursor) -> Result<Config> {
        let (row, col) = Axis::read_plane(system, config, &ROW, &COL)?;
        check_cells(&[row, col], "grid")?;
        let measure = level::read_measure(system, config)?;
        let band = TargetBand::read(measure, config)?;
        let systems = read_systems(system, config)?;
        let pool = Pool::read(&SEED_POOL, config)?;
        let (lowest, highest) = level::range(measure);
        let spread_max = Knob { range: (0, limits::SAFE_INTEGER.min(highest - lowest)), ..SPREAD_MAX };
        let sub_pools = Knob { range: (1, SUB_POOLS.range.1.min(pool.seeds.count() as i64)), ..SUB_POOLS };
        let (band_widths, seed_counts, large_fraction) = match config.find("robustness")? {
            Some(_) => {
                (BAND_WIDTHS.read_ints(config)?, SEED_COUNTS.read_ints(config)?, LARGE_FRACTION.read_int(config)?)
            }
            None => (Vec::new(), Vec::new(), PERMILLE.1),
        };
        let sub_pools = sub_pools.read_int(config)? as usize;
        // All shuffles cannot be split, and have no first few.
        let (sub_pools, seed_counts) = if pool.seeds.is_all() { (1, Vec::new()) } else { (sub_pools, seed_counts) };
        Ok(Config {
            row,
            col,
            target: Target { band, spread_max: spread_max.read_int(config)? },
            measure,
            pool,
            sub_pools,
            systems,
            band_widths,
            seed_counts: seed_counts.into_iter().map(|count| count as usize).collect(),
            large_fraction,
        })
    }

    /// The seed positions of each sub-pool. Uneven pools keep every seed.
    pub fn pools(&self) -> impl Iterator<Item = Range<usize>> {
        let seeds = self.pool.seeds.count();
        let pools = self.sub_pools;
        (0..pools).map(move |pool| pool * seeds / pools..(pool + 1) * seeds / pools)
    }

    /// The pool, cut wherever a sub-pool or a seed count ends, so that each battle is fought once.
    pub fn segments(&self) -> Vec<Range<usize>> {
        let mut segments = Vec::new();
        for mut pool in self.pools() {
            while let Some(&cut) = self.seed_counts.iter().filter(|&&cut| pool.start < cut && cut < pool.end).min() {
                segments.push(pool.start..cut);
                pool.start = cut;
            }
            segments.push(pool);
        }
        segments
    }
}

pub(super) fn read_systems(system: &System, config: &JsonCursor) -> Result<Vec<System>> {
    let strategies =
        if script::is_played(system, &STRATEGIES, config)? { read_strategies(config)? } else { Vec::new() };
    let mut systems: Vec<System> = strategies.into_iter().map(|script| system.with_script(script)).collect();
    systems.retain(|system| system.script().is_some());
    Ok(if systems.is_empty() { vec![system.clone()] } else { systems })
}

/// Each strategy tries one position in the hand over and over.
fn read_strategies(config: &JsonCursor) -> Result<Vec<Script>> {
    let slots = SLOTS_PER_TURN.read_int(config)? as usize;
    let turns = TURNS.read_int(config)? as usize;
    let strategy = |hand_index: i64| {
        let mut turn = vec![Action::Play(u8::try_from(hand_index).unwrap_or(u8::MAX)); slots];
        turn.push(Action::EndTurn);
        script::repeat(&turn, turns, TURNS.path)
    };
    STRATEGIES.read_hand_indexes(config)?.into_iter().map(strategy).collect()
}
