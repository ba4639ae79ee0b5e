//! The bounds on one template or expression. `docs/reference/templates.md` states them.

/// Steps of the interpreter. Each 64 bytes that it builds also cost one, so this bounds memory too, at about 13 MB.
pub(crate) const STEPS: u64 = 200_000;
pub const SOURCE_BYTES: usize = 64_000;
pub(crate) const OUTPUT_BYTES: usize = 256_000;
/// Nested macro calls and loops.
pub(crate) const RECURSION: usize = 100;
/// What each number, name or list in the value of an expression counts toward [`OUTPUT_BYTES`].
pub(crate) const BYTES_PER_ITEM: usize = 24;
