//! A campaign's gain across two of its dials.

use super::cost::{Cost, mean_work};
use super::grid::Side;
use super::head_start::{HeadStartSweep, read_gain, tally_lead};
use crate::player::Memory;
use crate::stats::Gain;
use crate::system::Simulation;
use crate::system::campaign::Campaign;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A cell's interval leaves out its seeds in at most this many groups.
const MOST_GROUPS: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GainMapSweep {
    /// What every cell starts from.
    pub centre: HeadStartSweep,
    pub rows: Side,
    pub cols: Side,
}

impl GainMapSweep {
    pub(super) fn cells(&self) -> usize {
        self.rows.values().len() * self.cols.values().len()
    }

    fn groups(&self) -> usize {
        MOST_GROUPS.min(self.centre.seeds.count())
    }

    fn campaign_at(&self, cell: usize) -> Campaign {
        let (mut campaign, width) = (self.centre.campaign.clone(), self.cols.values().len());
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

    pub(super) fn counters(&self) -> usize {
        2 * self.groups() * self.cells()
    }

    pub(super) fn run(&self, units: Range<u64>, counters: &mut [u64], memory: &Memory) {
        let (HeadStartSweep { seeds, head_start, .. }, groups) = (&self.centre, counters.as_chunks_mut().0);
        for unit in units {
            let (cell, position) = ((unit / seeds.count() as u64) as usize, (unit % seeds.count() as u64) as usize);
            let (campaign, seed) = (self.campaign_at(cell), seeds.get(position));
            let [plain, ahead] =
                [0, *head_start].map(|gold| campaign.play(seed, gold, |bout| bout.fight_out(memory).into()));
            let gaps: Vec<i64> = ahead.iter().zip(plain).map(|(ahead, plain)| ahead - plain).collect();
            tally_lead(&gaps, &mut groups[cell * self.groups() + position % MOST_GROUPS]);
        }
    }

    /// Row by row.
    pub fn read(&self, counters: &[u64]) -> Vec<Vec<Option<Gain>>> {
        let gains: Vec<_> = counters.as_chunks().0.chunks(self.groups()).map(read_gain).collect();
        gains.chunks(self.cols.values().len()).map(<[_]>::to_vec).collect()
    }
}
