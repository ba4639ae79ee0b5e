//! Runs a job's chunks for a caller that cannot wait long for any of them.

use super::job::{Job, Search, Tally};
use std::ops::Range;

/// It serves one job, and holds the search that it last paused.
#[derive(Default)]
pub struct Slicer(Option<(u64, Search)>);

impl Slicer {
    /// Runs a chunk that came from [`Job::chunk`]. A search stops after about `work`, and gives its progress in per
    /// mille. The same chunk then goes on from there, unless another came between.
    pub fn run(&mut self, job: &Job, chunk: Range<u64>, work: u64, tally: &mut Tally) -> Option<u32> {
        let held = self.0.take().filter(|&(unit, _)| unit == chunk.start).map(|(_, search)| search);
        let Some(mut search) = held.or_else(|| job.search(chunk.start)) else {
            job.run(chunk, tally);
            return None;
        };
        (!search.resume(work, tally)).then(|| self.0.insert((chunk.start, search)).1.progress())
    }
}
