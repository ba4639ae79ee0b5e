//! The arithmetic of formulas. Operands lie within [`SAFE_INTEGER`] of zero, and so does every result.

use crate::limits::SAFE_INTEGER;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    Overflow,
    Undefined,
}

impl Operation {
    #[inline(always)]
    pub(super) fn on(self, left: i64, right: i64) -> Result<i64, Fault> {
        match self {
            Operation::Add => bounded(left + right),
            Operation::Subtract => bounded(left - right),
            Operation::Multiply => multiply(left, right),
            Operation::Divide => divide(left, right),
            Operation::Remainder => remainder(left, right),
            Operation::Min => Ok(left.min(right)),
            Operation::Max => Ok(left.max(right)),
            Operation::Less => Ok((left < right).into()),
            Operation::AtMost => Ok((left <= right).into()),
            Operation::Equal => Ok((left == right).into()),
            Operation::Unequal => Ok((left != right).into()),
            Operation::And => Ok(((left != 0) & (right != 0)).into()),
            Operation::Or => Ok((left | right != 0).into()),
        }
    }
}

pub(super) fn bounded(value: i64) -> Result<i64, Fault> {
    if (-SAFE_INTEGER..=SAFE_INTEGER).contains(&value) { Ok(value) } else { Err(Fault::Overflow) }
}

fn multiply(left: i64, right: i64) -> Result<i64, Fault> {
    // WebAssembly checks a 64-bit product through a slow 128-bit one, and most values are small.
    match (i32::try_from(left), i32::try_from(right)) {
        (Ok(_), Ok(_)) => bounded(left * right),
        _ => bounded(left.saturating_mul(right)),
    }
}

fn divide(left: i64, right: i64) -> Result<i64, Fault> {
    // Many processors divide 32 bits several times as fast as 64.
    match (i32::try_from(left), i32::try_from(right)) {
        (Ok(left), Ok(right @ 1..)) => Ok((left / right).into()),
        _ => left.checked_div(right).ok_or(Fault::Undefined),
    }
}

fn remainder(left: i64, right: i64) -> Result<i64, Fault> {
    divide(left, right).map(|quotient| left - quotient * right)
}
