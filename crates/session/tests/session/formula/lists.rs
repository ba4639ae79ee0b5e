//! Lists, `pick`, finer odds, and statements that go on for several lines.

use super::{assert_undefined, assert_values, formula, formula_of, mistake};
use ashlab_engine::formula::Cause;
use ashlab_testing::assert_holds;
use serde_json::json;

fn draws(expression: &str, seeds: u32) -> Vec<i64> {
    formula(&formula_of(expression)).runs(0..seeds).iter().map(|run| run.stocks[1][1]).collect()
}

#[test]
fn a_list_is_counted_from_zero_and_may_read_knobs() {
    assert_values(&[("drops[0] + drops[x - 5]", 250), ("drops【1】", 10), ("if(x < 3, drops[x], -1)", -1)]);
    assert_undefined(Cause::Index, &["drops[3]", "drops[-1]", "drops[4294967296]"]);
    for entries in ["(k), 2 * k, a[0]", "[k, 2 * k,\n a[0]]", "【k，2 * k，a【0】】", "k,\n\n 2 * k, # two\n a[0]"]
    {
        let text =
            format!("turns 1\nstock x = b[1]\nlist a = -1\nlist b = {entries}\nknob k = 3 in 0..9\nnext x = b[2]");
        let mut formula = formula(&text);
        formula.set_knob(0, 4);
        assert_eq!(formula.run(1).stocks, [[8, -1]], "{entries}");
    }
}

#[test]
fn a_misused_list_is_a_mistake() {
    for (line, code) in [
        ("let a = drops", "needsIndex"),
        ("let a = x[0]", "notAList"),
        ("let a = drop[0]", "unknownName"),
        ("next drops = 1", "notAStock"),
        ("list a = x", "notInList"),
        ("list a = roll(1, 6)", "notInList"),
        ("list a = a[0]", "notInList"),
        ("list a = 1,000, 2", "splitNumber"),
        ("list a = 1,500, 2,500", "splitNumber"),
        ("list a = 0.5, 1", "fraction"),
        ("let a = pick(1)", "wrongArguments"),
    ] {
        assert_holds(&mistake(&format!("{}\n{line}", formula_of("0"))), &json!({ "code": code, "line": 6 }), line);
    }
    let long = |count| format!("turns 0\nstock x = 0\nlist a = {}", vec!["1"; count].join(","));
    formula(&long(1000));
    assert_eq!(mistake(&long(1001))["code"], "tooMany");
}

#[test]
fn a_pick_follows_its_weights() {
    let picks = draws("pick(70,0,25,5)", 20_000);
    for (position, weight) in [70, 0, 25, 5].into_iter().enumerate() {
        let count = picks.iter().filter(|&&pick| pick == position as i64).count();
        assert!(count.abs_diff(200 * weight) <= 30 * weight.isqrt() * 2, "{count} of {position}");
    }
    assert_eq!(draws("pick(drops)", 200), draws("pick(0, 10, 250)", 200));
    assert_undefined(Cause::Weights, &["pick(0, 0)", "pick(5, -1)"]);
}

#[test]
fn finer_odds_share_the_luck_of_per_mille() {
    assert_eq!(draws("chance(1, 4)", 2000), draws("chance(250)", 2000));
    let hits: i64 = draws("chance(6, 10000)", 100_000).iter().sum();
    assert!((35..=85).contains(&hits), "{hits}");
    assert_undefined(Cause::Odds, &["chance(1, 0)"]);
}

#[test]
fn a_line_with_an_open_bracket_goes_on() {
    assert_values(&[("min(x, # (the stock\n\n  3) + (1\n + drops[\n1]\n)", 14)]);
    let place = |expression| {
        let found = mistake(&formula_of(expression));
        json!([found["code"], found["line"], found["column"], found["length"]])
    };
    assert_eq!(place("min(x, # 注\n  y)"), json!(["unknownName", 5, 3, 1]));
    assert_eq!(place("min(x, 3"), json!(["unexpected", 4, 20, 0]));
    assert_eq!(place("(3 /\n2) * x"), json!(["lostFraction", 4, 13, 3]));
    assert_eq!(formula("turns 1\nstock stock = 2 \"(\"\nnext stock = (1 +\nstock * 2)").run(1).stocks, [[2, 5]]);
}
