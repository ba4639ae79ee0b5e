//! The arithmetic of formulas. Operands lie within [`SAFE_INTEGER`] of zero, and so does every result.

use super::Ending;
use super::program::Register;
use crate::limits::SAFE_INTEGER;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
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
    Undefined(Cause),
}

/// Why a line has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    /// By zero.
    Division,
    /// `ago` was asked for a turn that is yet to come.
    Ago,
    /// The range of a `roll` is empty.
    Roll,
    /// The `outOf` of a `chance` is less than 1.
    Odds,
    /// A weight of a `pick` is negative, or all are zero.
    Weights,
    /// It lies outside its list.
    Index,
    /// A whole power has a negative exponent.
    Exponent,
    /// Of a negative number.
    Root,
    /// Of zero or less.
    Logarithm,
}

impl Fault {
    pub(crate) fn on_line(self, line: u32) -> Ending {
        match self {
            Fault::Overflow => Ending::Overflow { line },
            Fault::Undefined(cause) => Ending::Undefined { line, cause },
        }
    }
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
            Operation::Power => power(left, right),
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
        _ => left.checked_div(right).ok_or(Fault::Undefined(Cause::Division)),
    }
}

fn remainder(left: i64, right: i64) -> Result<i64, Fault> {
    divide(left, right).map(|quotient| left - quotient * right)
}

fn power(base: i64, exponent: i64) -> Result<i64, Fault> {
    if exponent < 0 {
        return Err(Fault::Undefined(Cause::Exponent));
    }
    // Past 64, only the parity matters: a base of -1, 0 or 1 repeats, and any other overflows.
    let exponent = exponent.min(64 + exponent % 2) as u32;
    base.checked_pow(exponent).map_or(Err(Fault::Overflow), bounded)
}

/// The register at a position of a list.
pub(super) fn entry(list: &[Register], index: i64) -> Result<Register, Fault> {
    usize::try_from(index).ok().and_then(|index| list.get(index).copied()).ok_or(Fault::Undefined(Cause::Index))
}

/// The sum of a `pick`'s weights.
pub(super) fn total_weight(mut weights: impl Iterator<Item = i64>) -> Result<i64, Fault> {
    let unusable = Fault::Undefined(Cause::Weights);
    let total =
        weights.try_fold(0, |total, weight| if weight < 0 { Err(unusable) } else { bounded(total + weight) })?;
    if total == 0 { Err(unusable) } else { Ok(total) }
}
