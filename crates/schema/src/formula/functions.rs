//! The functions of the language.

use super::mistake::{Kind, Located};
use super::spelling::nearest;
use ashlab_engine::formula::{RealFunction, Rounding};

/// Each function, and how it is called.
const FUNCTIONS: [(&str, &str); 18] = [
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("clamp", "clamp(x, lo, hi)"),
    ("if", "if(test, a, b)"),
    ("ago", "ago(stock, n)"),
    ("roll", "roll(lo, hi)"),
    ("chance", "chance(p) / chance(p, outOf)"),
    ("pick", "pick(w0, w1, …)"),
    ("pow", "pow(a, n)"),
    ("floor", "floor(x)"),
    ("ceil", "ceil(x)"),
    ("round", "round(x)"),
    ("sqrt", "sqrt(x)"),
    ("ln", "ln(x)"),
    ("log10", "log10(x)"),
    ("log2", "log2(x)"),
    ("exp", "exp(x)"),
];

pub(crate) fn usage(function: &str) -> Option<&'static str> {
    FUNCTIONS.iter().find(|(name, _)| *name == function).map(|(_, usage)| *usage)
}

/// The mistake in a call that fits no function.
pub(crate) fn misused(function: &str) -> Located<'_> {
    let allowed = FUNCTIONS.map(|(name, _)| name.to_owned()).to_vec();
    match usage(function) {
        Some(usage) => Kind::WrongArguments { usage }.at(function),
        None => Kind::UnknownFunction { nearest: nearest(function, &allowed), allowed }.at(function),
    }
}

pub(crate) fn rounding(function: &str) -> Option<Rounding> {
    match function {
        "floor" => Some(Rounding::Floor),
        "ceil" => Some(Rounding::Ceil),
        "round" => Some(Rounding::Nearest),
        _ => None,
    }
}

/// A function that only real arithmetic has.
pub(crate) fn real(function: &str) -> Option<RealFunction> {
    match function {
        "sqrt" => Some(RealFunction::Sqrt),
        "ln" => Some(RealFunction::Ln),
        "log10" => Some(RealFunction::Log10),
        "log2" => Some(RealFunction::Log2),
        "exp" => Some(RealFunction::Exp),
        _ => None,
    }
}

pub(crate) fn is_draw(function: &str) -> bool {
    matches!(function, "roll" | "chance" | "pick")
}

/// Whether its result is real where its arguments are.
pub(crate) fn passes_reals(function: &str) -> bool {
    matches!(function, "min" | "max" | "abs" | "clamp" | "if" | "pow") || real(function).is_some()
}
