//! A campaign's gain across two of its dials.

use super::cost::{Cost, mean_work};
use super::doubt::{self, DOUBT_COUNTERS, Reading};
use super::grid::Side;
use super::head_start::{HeadStartSweep, tally_lead};
use crate::player::Memory;
use crate::system::Simulation;
use crate::system::campaign::Campaign;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The most jackknife groups in one cell.
const MAX_GROUPS: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GainMapSweep {
    /// The sweep that each cell varies.
    pub centre: HeadStartSweep,
    pub rows: Side,
    pub cols: Side,
}

impl GainMapSweep {
    pub(super) fn cells(&self) -> usize {
        self.rows.values().len() * self.cols.values().len()
    }

    fn groups(&self) -> usize {
        MAX_GROUPS.min(self.centre.seeds.count())
    }

    fn campaign_at(&self, cell: usize) -> Campaign {
        let mut campaign = self.centre.campaign.clone();
        let width = self.cols.values().len();
        campaign.set(self.rows.dial, self.rows.values()[cell / width]);
        campaign.set(self.cols.dial, self.cols.values()[cell % width]);
        campaign
    }

    /// A unit is both runs of one seed in one cell.
    pub(super) fn cost(&self) -> Cost {
        let work = |cell, trials| self.campaign_at(cell).work_with(self.centre.head_start, trials);
        Cost {
            units: self.cells() as u64 * self.centre.seeds.count() as u64,
            work_per_unit: mean_work(self.cells(), work).saturating_mul(2),
            counters: self.counters(),
        }
    }

    /// A cell's counters are its doubt counts, then its groups' leads.
    fn counters_per_cell(&self) -> usize {
        DOUBT_COUNTERS + 2 * self.groups()
    }

    pub(super) fn counters(&self) -> usize {
        self.counters_per_cell() * self.cells()
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64], memory: &Memory) {
        let HeadStartSweep { seeds, head_start, .. } = &self.centre;
        for unit in units {
            let cell = (unit / seeds.count() as u64) as usize;
            let position = (unit % seeds.count() as u64) as usize;
            let campaign = self.campaign_at(cell);
            let seed = seeds.get(position);
            let runs =
                [0, *head_start].map(|gold| campaign.play(seed, gold, |encounter| encounter.fight_out(memory).into()));
            let [plain, ahead] = &runs;
            let gaps: Vec<i64> = ahead.worths.iter().zip(&plain.worths).map(|(ahead, plain)| ahead - plain).collect();
            let (doubt_counts, groups) = counters[cell * self.counters_per_cell()..].split_at_mut(DOUBT_COUNTERS);
            doubt::tally(&runs, &mut doubt_counts.as_chunks_mut().0[0]);
            tally_lead(&gaps, &mut groups.as_chunks_mut().0[position % MAX_GROUPS]);
        }
    }

    /// Row by row.
    pub fn read(&self, counters: &[u64]) -> Vec<Vec<Reading>> {
        let read_cell = |(cell, counters): (usize, &[u64])| {
            let (doubt_counts, groups) = counters.split_at(DOUBT_COUNTERS);
            self.centre.reading(&self.campaign_at(cell), groups.as_chunks().0, doubt_counts.as_chunks().0[0])
        };
        let readings: Vec<_> = counters.chunks(self.counters_per_cell()).enumerate().map(read_cell).collect();
        readings.chunks(self.cols.values().len()).map(<[_]>::to_vec).collect()
    }
}
