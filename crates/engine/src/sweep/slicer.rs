//! Runs a job in time slices, for a caller that must stay responsive.

use super::job::{Job, Search, Tally};
use std::ops::Range;

/// Serves one job. Holds the paused search, if any, with its unit.
#[derive(Default)]
pub struct Slicer(Option<(u64, Search)>);

impl Slicer {
    /// Runs a chunk from [`Job::chunk`], and returns `None` once it is done. A search pauses after about `work`, and
    /// its progress is returned in per mille. Passing the same chunk again resumes it, unless another chunk ran in
    /// between.
    pub fn run(&mut self, job: &Job, chunk: Range<u64>, work: u64, tally: &mut Tally) -> Option<u32> {
        let held = self.0.take().filter(|&(unit, _)| unit == chunk.start).map(|(_, search)| search);
        let Some(mut search) = held.or_else(|| job.search(chunk.start)) else {
            job.run(chunk, tally);
            return None;
        };
        (!search.resume(work, tally)).then(|| self.0.insert((chunk.start, search)).1.progress())
    }
}
