//! The knobs of the `campaign` function.

use ashlab_engine::system::System;
use ashlab_engine::system::campaign::{Campaign, Term};
use ashlab_schema::axis::{Axis, AxisKnobs, check_count};
use ashlab_schema::axis_knobs;
use ashlab_schema::campaign::preset::{Base, DEFAULT_PRESET, PRESET, Preset};
use ashlab_schema::campaign::shop::SHOP;
use ashlab_schema::campaign::{self, term_knob};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::seeds::{FRESH, FRESH_FROM, SEEDS};
use ashlab_schema::{Result, limits};

pub const HEAD_START: Knob = Knob::int("headStart", (0, limits::WORTH)).slider(1, 300);
/// Whether to run the three loops of 7.1 as well. Like the terms, it takes its default from the preset.
pub const THREE_SERIES: Knob = Knob::new("threeSeries", Shape::Flag);
/// Sells nothing, and leaves `shop` as it is written.
pub const SHOP_CLOSED: Knob = Knob::flag("shopClosed");
pub const MAP_SHOW: Knob = Knob::new("map.show", Shape::Flag);
pub static MAP_ROW: AxisKnobs = axis_knobs!("map.row");
pub static MAP_COL: AxisKnobs = axis_knobs!("map.col");
/// The map runs on this many of the first seeds.
pub const MAP_SEEDS: Knob = Knob::int("map.seeds", (1, limits::SEEDS as i64)).slider(8, 200).or(32);

pub static KNOBS: &[&Knob] = &[
    &PRESET,
    &DEFAULT_PRESET,
    &term_knob(Term::Loot),
    &term_knob(Term::Interest),
    &term_knob(Term::CatchUp),
    &term_knob(Term::Tax),
    &term_knob(Term::Delay),
    &term_knob(Term::EnemyGrowth),
    &term_knob(Term::StartGold),
    &term_knob(Term::Fights),
    &SHOP,
    &SHOP_CLOSED,
    &HEAD_START,
    &THREE_SERIES,
    &SEEDS,
    &FRESH,
    &FRESH_FROM,
    &MAP_SHOW,
    &MAP_ROW.param,
    &MAP_ROW.from,
    &MAP_ROW.to,
    &MAP_ROW.step,
    &MAP_COL.param,
    &MAP_COL.from,
    &MAP_COL.to,
    &MAP_COL.step,
    &MAP_SEEDS,
];

/// A knob with the default that it has over a base.
pub fn over(base: &Base, knob: &Knob) -> Knob {
    let default = match Term::ALL.into_iter().find(|&term| term_knob(term) == *knob) {
        Some(term) => Some(base.campaign.as_ref().map_or(0, |campaign| campaign.terms[term])),
        None if *knob == HEAD_START => base.campaign.is_some().then_some(Preset::HEAD_START),
        None if *knob == THREE_SERIES => Some((base.preset == Some(Preset::Book)).into()),
        None => knob.default,
    };
    Knob { default, ..*knob }
}

/// How the shop differs from the preset's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shop {
    Unchanged,
    Edited,
    Closed,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) preset: Option<Preset>,
    pub campaign: Campaign,
    pub shop: Shop,
    pub head_start: i64,
    pub(crate) three_series: bool,
}

impl Rules {
    pub fn read(system: &System, config: &JsonCursor) -> Result<Rules> {
        let base = Base::read(system, config)?;
        let mut campaign = campaign::read(config, &base.fight, base.campaign.as_ref())?;
        let shop = if SHOP_CLOSED.read_flag(config)? && !campaign.shop.is_empty() {
            campaign.shop.clear();
            Shop::Closed
        } else if base.preset.is_some_and(|preset| preset.campaign(&base.fight).shop != campaign.shop) {
            Shop::Edited
        } else {
            Shop::Unchanged
        };
        Ok(Rules {
            preset: base.preset,
            campaign,
            shop,
            head_start: over(&base, &HEAD_START).read_int(config)?,
            three_series: over(&base, &THREE_SERIES).read_flag(config)?,
        })
    }
}

pub(super) struct MapAxes {
    pub rows: Axis,
    pub cols: Axis,
    pub seeds: usize,
}

impl MapAxes {
    /// A map is hundreds of campaigns, so there is none unless the config has one, and does not hide it.
    pub(crate) fn find(campaign: &Campaign, config: &JsonCursor) -> Result<Option<MapAxes>> {
        if !MAP_SHOW.or(config.find("map")?.is_some().into()).read_flag(config)? {
            return Ok(None);
        }
        let (rows, cols) = Axis::read_pair(&campaign.clone().into(), config, &MAP_ROW, &MAP_COL)?;
        let count = |axis: Axis| ((axis.to() - axis.from()) / axis.step()) as u64 + 1;
        check_count(count(rows).saturating_mul(count(cols)), limits::GAIN_CELLS, "map")?;
        Ok(Some(MapAxes { rows, cols, seeds: MAP_SEEDS.read_int(config)? as usize }))
    }
}
