//! The bounds within which no arithmetic here overflows. Callers check their input against them.

/// The largest integer that JavaScript holds exactly.
pub const SAFE_INTEGER: i64 = (1 << 53) - 1;
/// A param or a card's number.
pub const NUMBER: i64 = 1_000_000;
/// The size of an observable of one run, and of a formula's stock.
pub const OBSERVED: i64 = SAFE_INTEGER;
/// A loop's gain or injection, of either sign.
pub(crate) const LOOP_TERM: i64 = 1_000_000_000;
/// Cards in a deck, and kinds of card.
pub const DECK: usize = 200;
pub const BATTLE_TURNS: i64 = 1_000;
pub const LOOP_TURNS: i64 = 10_000;
pub(crate) const DELAY: i64 = 100;
/// Actions in a script, and in a battle's log.
pub const ACTIONS: usize = 20_000;
pub const SEEDS: usize = 1_000_000;
/// Fights in a campaign.
pub(crate) const FIGHTS: i64 = 1_000;
/// Items on offer in a campaign's shop.
pub const SHOP: usize = 64;
/// Items bought in one run of a campaign.
pub(crate) const PURCHASES: usize = 1_000;
/// The total gold earned in one run of a campaign.
pub const WORTH: i64 = 1_000_000_000;
/// Cards played in one turn. It ends the turn of a deck that could loop for ever.
pub const TURN_PLAYS: u32 = 250;
/// Plays that the careful player considers in one turn.
pub(crate) const SEARCH_NODES: u32 = 1_000;
/// States stored by one solve. A state takes about 40 bytes, and other data is counted by its size.
pub const STATES: u64 = 3_000_000;
/// Kinds of card in a deck that is solved, and cards in its hand.
pub const SOLVED_KINDS: usize = 15;
pub const SOLVED_HAND: usize = 32;
/// The work after which a job's searches give up, in the units of [`crate::sweep::Job::work`].
pub(crate) const SEARCH_WORK: u64 = 40_000_000_000;
/// What one run of an author's engine counts as, so that the limit on work admits two million of them.
pub(crate) const EXTERNAL_RUN_WORK: u64 = 10_000;
/// How long one such run may take, unless its host allows more.
pub(crate) const EXTERNAL_RUN_MS: u32 = 10_000;
/// How long one job may keep one core busy, at the engine's measured pace.
pub const EXTERNAL_JOB_MINUTES: u64 = 30;
/// Answers that an engine keeps between jobs. Past this it drops them all.
pub(crate) const EXTERNAL_ANSWERS: usize = 4_000_000;
/// Integers that are kept of an engine's result.
pub(crate) const EXTERNAL_INTEGERS: usize = 64;
