//! The formula language, and the analyses on it.

mod analyses;
mod gain;
pub mod lab;
mod language;
mod mistakes;
mod random;
mod study;
mod traps;

use ashlab::api;
use serde_json::{Value, json};

fn run(text: &str) -> Value {
    api::run_formula(&json!({ "formula": text })).unwrap()
}

/// A fair or unfair coin, until the purse is empty or holds 10.
const RUIN: &str = "turns 10000
knob p = 500 in 0..1000
knob start = 3 in 1..9
stock purse = start
next purse = purse + if(chance(p), 1, -1)
win when purse == 10
lose when purse == 0";
