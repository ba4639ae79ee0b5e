//! Powers, and the real arithmetic inside roundings.

use super::{assert_undefined, assert_values, formula, formula_of, mistake};
use ashlab_engine::formula::{Cause, Ending};
use ashlab_testing::seeded;
use proptest::prelude::*;

#[test]
fn the_formulas_of_real_games() {
    assert_values(&[
        ("round(4 * 1.07 ^ 100)", 3471),
        ("round(15 * 1.15 ^ 100)", 17_614_702),
        ("round(1000000 / (1 + 10 ^ (-200 / 400)))", 759_747),
        ("floor(150 * sqrt(4000000000000000 / 10 ^ 15))", 300),
        ("floor((27000000000000 / 10 ^ 12) ^ (1 / 3))", 3),
        ("round(1000 * exp(1)) + round(1000 * ln(2))", 2718 + 693),
    ]);
}

#[test]
fn powers_bind_tighter_than_a_sign_and_to_the_right() {
    assert_values(&[
        ("-2 ^ 2", -4),
        ("(-2) ^ 3", -8),
        ("2 ^ 3 ^ 2", 512),
        ("2 * x ^ 2 + 1", 99),
        ("pow(x, 2) + 0 ^ 0", 50),
        ("x……2", 49),
        ("(-1) ^ 9007199254740991", -1),
        ("2 ^ 52", 1 << 52),
        ("round(1000 * 2 ^ -2)", 250),
        ("floor(3 ^ 33 / 2)", 3_i64.pow(33) / 2),
    ]);
}

#[test]
fn inside_a_rounding_nothing_is_truncated() {
    assert_values(&[
        ("ceil(x / 2) * 100 + floor(-x / 2)", 396),
        ("round(2.5) * 10 + round(-2.5)", 27),
        ("round(15 / 100 * x * 100)", 105),
        ("round(10 * (7.5 % 2))", 15),
        ("round(10 * clamp(x / 2, 0.5, 3.2) + abs(-0.6) + min(0.2, 1) + max(0.1, 0))", 33),
        ("floor(if(x / 2 > 3, 1.5, sqrt(-1)))", 1),
        ("floor(3 < x / 2 < 3.6) + floor(0.5 and not 0.0)", 2),
        ("floor(4 < x / 2 < ln(0)) + floor(0.5 or 1 / 0)", 1),
        ("floor(floor(x / 2) / 2 * 10)", 15),
        // An index is whole wherever it stands.
        ("round(drops[x / 4] * 1.5)", 15),
    ]);
}

#[test]
fn rounding_error_is_forgiven_and_nothing_else() {
    assert_values(&[
        ("ceil(100 * 1.1)", 110),
        ("ceil(100 * 1.1 ^ 2)", 121),
        ("floor((1.001 - 1) * 1000)", 1),
        ("floor(0.3 - 0.1 - 0.2)", 0),
        ("floor(0.1 + 0.2 == 0.3)", 1),
        ("floor(1000 ^ (1 / 3)) + floor(ln(1000) / ln(10))", 13),
        ("floor(log10(1000)) + ceil(log2(8))", 6),
        ("round(1.005 * 100)", 101),
        ("floor(999999999999999 / 1000000000000000)", 0),
        ("ceil(1 / 1000000000000000) + ceil(exp(-40))", 2),
        ("floor(9007199254740991 / 2)", (1 << 52) - 1),
        ("floor(sqrt(10000000000000 * 10 - 1))", 9_999_999),
    ]);
}

#[test]
fn decimals_round_as_exact_fractions_do() {
    proptest!(seeded(2000), |(amount in -100_000..100_000_i64, cents in 1..400_i64, power in 1..4_u32)| {
        let (top, bottom) = (amount * cents.pow(power), 100_i64.pow(power));
        let term = format!("{amount} * {}.{:02} ^ {power}", cents / 100, cents % 100);
        assert_values(&[
            (&format!("floor({term})"), top.div_euclid(bottom)),
            (&format!("ceil({term})"), -(-top).div_euclid(bottom)),
            (&format!("round({term})"), (2 * top + top.signum() * bottom) / (2 * bottom)),
        ]);
    });
}

#[test]
fn a_value_that_does_not_exist_ends_the_run() {
    assert_undefined(Cause::Root, &["floor(sqrt(-x))", "floor((-8) ^ (1 / 3))", "floor(0 * sqrt(-1))"]);
    assert_undefined(Cause::Logarithm, &["floor(ln(0))", "ceil(log10(-1))", "round(log2(x - 7))"]);
    assert_undefined(Cause::Division, &["floor(1 / (0.3 - 0.1 - 0.2))", "floor(0 ^ -1)", "floor(1.5 % 0)"]);
    assert_undefined(Cause::Exponent, &["2 ^ -1"]);
    for expression in ["2 ^ 53", "x ^ 9007199254740991", "floor(2 ^ 53)", "floor(1 / exp(1000))"] {
        assert_eq!(formula(&formula_of(expression)).run(1).ending, Ending::Overflow { line: 4 }, "{expression}");
    }
}

#[test]
fn a_real_value_outside_a_rounding_is_shown_rewritten() {
    for (expression, rewritten) in [
        ("0.9 * x # decay", "round(0.9 * x)"),
        ("-sqrt(x) + 1", "round(-sqrt(x) + 1)"),
        ("min(x, 1.5)", "round(min(x, 1.5))"),
        ("x + roll(1, x * 1.5)", "x + roll(1, round(x * 1.5))"),
        ("max(1, # at least\n  x ^ 0.5)", "round(max(1, x ^ 0.5))"),
    ] {
        let found = mistake(&formula_of(expression));
        assert_eq!(found["code"], "fraction");
        assert_eq!(found["rewritten"], format!("next out = {rewritten}"));
        formula(&formula_of(rewritten));
    }
    for alone in ["0.9", "x * chance(0.6)"] {
        let found = mistake(&formula_of(alone));
        assert!(found["code"] == "fraction" && found["rewritten"].is_null(), "{found}");
    }
    assert_eq!(mistake(&formula_of("round(0.1234567890123456)"))["code"], "tooPrecise");
    assert_eq!(mistake(&formula_of("round(1.5, 2)"))["code"], "wrongArguments");
}

#[test]
fn a_fraction_lost_before_a_power_or_a_rounding_is_refused() {
    let head = "turns 1\nknob G = 1150 in 1000..1300\nstock x = 1\n";
    for lines in ["next x = (G / 1000) ^ turn", "next x = x ^ (3 / 2)", "let r = G / 1000\nnext x = ceil(x * r)"] {
        assert_eq!(mistake(&format!("{head}{lines}"))["code"], "lostFraction", "{lines}");
    }
    assert_eq!(formula(&format!("{head}next x = ceil(15 * (G / 1000) ^ turn)")).run(1).stocks, [[1, 18]]);
}

#[test]
fn the_new_words_are_still_free_as_names() {
    let text =
        "turns 1\nknob pow = 2 in 0..9\nstock round = 1\nstock list = 2\nstock floor = 3\nlet exp = 4\nlet pick = 5
next round = round + list * floor + exp + pick + floor(floor / pow)";
    assert_eq!(formula(text).run(1).stocks[0], [1, 17]);
}
