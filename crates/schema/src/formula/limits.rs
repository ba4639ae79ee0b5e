//! Every bound on a formula's text. Within them the longest single run takes about 20 million operations.

pub const CHARACTERS: usize = 20_000;
/// Brackets, `-`, `^` and `not` inside one another.
pub const NESTING: usize = 32;
pub const NAME: usize = 40;
pub const LABEL: usize = 80;
pub const KNOBS: usize = 32;
pub const STOCKS: usize = 32;
pub const LETS: usize = 200;
pub const LISTS: usize = 32;
/// Entries in one list.
pub(crate) const ENTRIES: usize = 1_000;
/// Digits after a decimal point.
pub(crate) const DECIMALS: usize = 15;
/// Operators and calls in the whole text.
pub const OPERATIONS: usize = 2_000;
pub(crate) const TURNS: i64 = 10_000;
