//! Every bound on input. Within them no arithmetic overflows and no allocation is large.

/// The largest integer that JavaScript holds exactly.
pub const SAFE_INTEGER: i64 = (1 << 53) - 1;
/// A param or a card's number.
pub const NUMBER: i64 = 1_000_000;
/// A loop's gain or injection, of either sign.
pub const LOOP_TERM: i64 = 1_000_000_000;
pub const DECK: usize = 200;
pub const BATTLE_TURNS: i64 = 1_000;
pub const LOOP_TURNS: i64 = 10_000;
pub const ACTIONS: usize = 20_000;
pub const DELAY: i64 = 100;
pub const HISTORY: usize = 128;
pub const CELLS: u64 = 250_000;
/// Cells times the parts of a seed pool that are tallied apart.
pub const TALLIED_CELLS: u64 = 4_000_000;
pub const SEEDS: usize = 1_000_000;
/// Actions simulated, cards shuffled and trace turns read, at their worst case.
pub const WORK: u64 = 10_000_000_000;
pub const FILE_BYTES: usize = 1 << 20;
pub const NESTING: usize = 64;
/// Characters in a card's id or name.
pub const NAME: usize = 200;
/// Cards played in one turn. It ends the turn of a deck that could loop for ever.
pub const TURN_PLAYS: u32 = 250;
/// Plays that the careful player considers in one turn.
pub const SEARCH_NODES: u32 = 1_000;
/// `path=value` pairs in one link or attribute.
pub const OVERRIDES: usize = 2_000;
