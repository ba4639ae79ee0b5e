//! Every bound on input. Within them no arithmetic overflows and no allocation is large.

pub use ashlab_engine::limits::*;

pub const HISTORY: usize = 128;
pub const CELLS: u64 = 250_000;
/// Cells times the parts of a seed pool that are tallied apart.
pub const TALLIED_CELLS: u64 = 4_000_000;
/// Cells in a map of a campaign's gain.
pub const GAIN_CELLS: u64 = 2_500;
/// In the units of [`ashlab_engine::sweep::Job::work`].
pub const WORK: u64 = 20_000_000_000;
pub const FILE_BYTES: usize = 1 << 20;
pub(crate) const NESTING: usize = 64;
/// Characters in a card's id or name.
pub const NAME: usize = 200;
/// `path=value` pairs in one link or attribute.
pub const OVERRIDES: usize = 2_000;
