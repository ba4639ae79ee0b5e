//! The formula language, and the analyses on it.

mod analyses;
mod enumeration;
mod exact;
mod gain;
pub(crate) mod lab;
mod language;
mod lists;
mod mistakes;
mod odds;
mod random;
mod reals;
mod summary;
mod traps;

use ashlab::api;
use ashlab_engine::formula::{Cause, Ending, Formula};
use ashlab_schema::formula::compile;
use serde_json::{Value, json};

fn run(text: &str) -> Value {
    api::run_formula(&json!({ "formula": text })).unwrap()
}

/// A formula in which `x` is 7, and `out` takes the value of an expression on line 4.
fn formula_of(expression: &str) -> String {
    format!("turns 1\nstock x = 7\nstock out = 0\nnext out = {expression}\nlist drops = 0, 10, 250")
}

fn assert_values(cases: &[(&str, i64)]) {
    for (expression, expected) in cases {
        assert_eq!(run(&formula_of(expression))["stocks"]["out"][1], *expected, "{expression}");
    }
}

fn formula(text: &str) -> Formula {
    Formula::new(compile(text).unwrap_or_else(|mistake| panic!("{mistake:?} in\n{text}")))
}

fn assert_undefined(cause: Cause, expressions: &[&str]) {
    for expression in expressions {
        let run = formula(&formula_of(expression)).run(1);
        assert_eq!((run.ending, run.turn), (Ending::Undefined { line: 4, cause }, 0), "{expression}");
    }
}

fn mistake(text: &str) -> Value {
    json!(compile(text).map(drop).expect_err(text))
}

/// A fair or unfair coin, until the purse is empty or holds 10.
const RUIN: &str = "turns 10000
knob p = 500 in 0..1000
knob start = 3 in 1..9
stock purse = start
next purse = purse + if(chance(p), 1, -1)
win when purse == 10
lose when purse == 0";
