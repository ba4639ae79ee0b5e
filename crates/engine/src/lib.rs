//! The simulations behind ashlab. Integers only, with no JSON, wording, clock or I/O.
#![deny(clippy::float_arithmetic)]
