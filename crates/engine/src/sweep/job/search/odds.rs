//! One formula's exact odds in full, as a sweep of one unit.

use super::formula::expect_solves;
use crate::formula::{Formula, MAX_BINS, Odds};
use crate::solve::{Meter, Unsolvable};
use serde::{Deserialize, Serialize};

/// Upper bounds on the serialised size of the parts of [`Odds`], in counters.
const PER_SERIES_TURN: usize = 6;
const PER_BIN: usize = 4;
const PER_ENDING: usize = 3;
const PER_HEADER: usize = 16;

/// Only one unit writes its counters, so they can hold the bytes of the result: adding zeros leaves those as they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OddsSweep(pub Formula);

impl OddsSweep {
    pub(in crate::sweep::job) fn counters(&self) -> usize {
        let program = self.0.program();
        let turns = program.turns() as usize + 1;
        let stock = turns * PER_SERIES_TURN + MAX_BINS * PER_BIN + PER_HEADER;
        // An operation can overflow, or be undefined for one of a few causes.
        let endings = (3 + 4 * program.operations()) * PER_ENDING;
        program.stocks().len() * stock + turns * (PER_BIN + 1) + endings + PER_HEADER
    }

    pub(super) async fn search(&self, meter: &Meter, counters: &mut [u64]) -> Result<(), Unsolvable> {
        expect_solves(&self.0, 1, meter);
        let odds = Odds::exact(&self.0, meter).await?;
        let mut bytes = vec![0; size_of_val(counters)];
        postcard::to_slice(&odds, &mut bytes).map_err(|_| Unsolvable::TooManyStates)?;
        for (counter, &word) in counters.iter_mut().zip(bytes.as_chunks().0) {
            *counter = u64::from_le_bytes(word);
        }
        Ok(())
    }

    /// `None` unless the sweep has been run.
    pub fn read(&self, counters: &[u64]) -> Option<Odds> {
        let bytes: Vec<u8> = counters.iter().flat_map(|counter| counter.to_le_bytes()).collect();
        postcard::from_bytes(&bytes).ok().filter(|odds: &Odds| !odds.endings.is_empty())
    }
}
