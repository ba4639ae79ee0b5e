//! Battle by battle: sums of the observables at a few settings, all on the same seeds.

use super::job::Cost;
use super::plane::Endings;
use crate::model::action::Script;
use crate::model::battle::{Battle, Piles};
use crate::model::hand::{Hand, ListHand, PackedHand};
use crate::model::params::{Param, Params};
use crate::model::seeds::Seeds;
use crate::model::spec::Deck;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct PointSweep {
    pub deck: Arc<Deck>,
    pub points: Vec<Params>,
    pub script: Script,
    pub seeds: Seeds,
}

/// Sums over every seed at one setting.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observation {
    pub endings: Endings,
    pub dealt: u64,
    pub played: u64,
    pub turn: u64,
    pub player_hp: u64,
}

/// Four endings, then four sums.
const COUNTERS: usize = 8;

impl PointSweep {
    /// One observation for each point.
    pub fn read(counters: &[u64]) -> Vec<Observation> {
        let read = |&[won, died, turn_limit, out_of_actions, dealt, played, turn, player_hp]: &[u64; COUNTERS]| {
            Observation { endings: Endings { won, died, turn_limit, out_of_actions }, dealt, played, turn, player_hp }
        };
        counters.as_chunks().0.iter().map(read).collect()
    }

    /// A unit is one seed at every point, so a chunk holds whole pairs for a paired comparison.
    pub(super) fn cost(&self) -> Cost {
        let work =
            |params: &Params| self.script.extent(params[Param::TurnLimit]).0 + self.deck.order().len() as u64 + 1;
        Cost {
            units: self.seeds.count() as u64,
            work_per_unit: self.points.iter().map(work).sum(),
            counters: self.points.len() * COUNTERS,
        }
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64]) {
        let seeds = units.start as usize..units.end as usize;
        for (params, counters) in self.points.iter().zip(counters.as_chunks_mut().0) {
            observe(&self.deck, params, &self.script, &self.seeds, seeds.clone(), counters);
        }
    }
}

/// Adds one setting's battles to its counters.
pub(super) fn observe(
    deck: &Deck,
    params: &Params,
    script: &Script,
    seeds: &Seeds,
    positions: Range<usize>,
    counters: &mut [u64; COUNTERS],
) {
    let run = if PackedHand::fits(deck, params[Param::HandSize]) { fight::<PackedHand> } else { fight::<ListHand> };
    run(deck, params, script, seeds, positions, counters);
}

fn fight<H: Hand>(
    deck: &Deck,
    params: &Params,
    script: &Script,
    seeds: &Seeds,
    positions: Range<usize>,
    counters: &mut [u64; COUNTERS],
) {
    let mut piles = Piles::default();
    for position in positions {
        let outcome =
            Battle::<H>::start(deck, params, seeds.get(position), &mut piles).fight(script.player(), |_, _| {});
        counters[outcome.ending as usize] += 1;
        counters[4] += u64::from(outcome.dealt);
        counters[5] += u64::from(outcome.played);
        counters[6] += u64::from(outcome.turn);
        counters[7] += u64::from(outcome.player_hp);
    }
}
