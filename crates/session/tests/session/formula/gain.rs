//! The lab's gain and verdict are true of small stocks as well as large ones.

use super::lab::with_formula;
use ashlab_analysis::formula::{Analysis, analyse};
use ashlab_engine::formula::Formula;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::compile;
use ashlab_testing::{assert_holds, read, report, seeded, session, view};
use ashlab_text::Lang;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

fn analysed(formula: &Formula, config: Value) -> Analysis {
    analyse(formula, 1, &JsonCursor::root(&config)).unwrap().run()
}

fn studied(text: &str, head_start: i64) -> Value {
    let formula = Formula::new(compile(text).unwrap());
    json!(analysed(&formula, json!({ "headStart": head_start, "runs": 20 })).report())
}

fn verdict(text: &str, lang: Lang) -> String {
    view(&session("formula", &with_formula(text, "")), lang).verdict.clone()
}

#[test]
fn the_automatic_head_start_does_not_end_the_game_at_once() {
    let climb = |goal| format!("turns 30\nstock x = 1500\nnext x = x + 1\nwin when x >= {goal}");
    for (goal, head_start, turns_followed) in [(9000, 1000, 30), (1700, 100, 30), (1520, 10, 10), (1501, 1000, 1)] {
        let report = studied(&climb(goal), 0);
        assert_eq!(report["headStart"], head_start, "{goal}");
        assert_eq!(report["gapsPermille"], json!(vec![1000; turns_followed + 1]), "{goal}");
    }
    assert_eq!(studied(&read("config/formulas/elo.en.txt"), 0)["headStart"], 100);
}

#[test]
fn a_small_stock_has_its_loops_gain() {
    let text = read("tests/cases/faults/small-stock.txt");
    for (gain, regime, words) in [(950, "convergent", "fades"), (1020, "divergent", "widens")] {
        let text = text.replace("950", &gain.to_string());
        let lab = session("formula", &with_formula(&text, ""));
        assert_holds(report(&lab), &json!({ "gainPermille": gain, "regime": regime }), &text);
        assert!(verdict(&text, Lang::En).ends_with(&format!("{words} on average: its gain is {gain}‰.")));
        // A cap or an end that the runs stay clear of changes nothing.
        let capped = text.replace("+ 50", "+ 50\nwin when gold > 2000").replace("next gold =", "let g =");
        assert_eq!(studied(&format!("{capped}\nnext gold = clamp(g, 0, 1500)"), 0)["gainPermille"], gain);
    }
}

#[test]
fn a_linear_loop_reads_its_gain_or_names_no_regime() {
    let size = || (0..13_u32, -9..=9_i64).prop_map(|(power, digit)| digit * 10_i64.pow(power));
    let gains = prop_oneof![3 => 0..2000_i64, 3 => 990..1011_i64, 1 => -1500..0_i64];
    let rules = select(vec![
        "G * x / 1000 + c",
        "(G * x + 1000 * c) / 1000",
        "x + (G - 1000) * x / 1000 + c",
        "x - x * (1000 - G) / 10 / 100 + c",
        "x / 1000 * G + c",
        "G * x / 1000 + c + roll(-20, 20)",
        "G * (x + turn) / 1000 + c * chance(300)",
        "roll(G * x / 1000 - 5, G * x / 1000 + 5) + c",
    ]);
    let turns = prop_oneof![9 => 1..120, 1 => 120..3000];
    let head_starts = select(vec![0, 0, 0, 1, 7, 1_000_000]);
    let cases = (gains, size(), size(), rules, turns, head_starts);
    proptest!(seeded(1000), |((gain, start, injection, rule, turns, head_start) in cases)| {
        let head = format!("turns {turns}\nknob G = {gain} in -2000..2000\nlet c = {injection}\nstock x = {start}");
        let text = format!("{head}\nnext x = {rule}");
        let report = studied(&text, head_start);
        let regime = ["convergent", "critical", "divergent"][((gain - 1000).signum() + 1) as usize];
        if report["regime"].is_null() {
            // Only a lead that changes sign, or a run that overflows at once, may go unmeasured.
            prop_assert!(gain < 0 || report["turn"] == 0, "{}", text);
            let lab = session("formula", &with_formula(&text, &format!("headStart={head_start}&runs=20")));
            let said = &view(&lab, Lang::En).verdict;
            prop_assert!(said.contains("turns into a lag") || said.contains("passes ±"), "{}: {}", text, said);
            prop_assert!(!said.contains("on average"), "{}: {}", text, said);
        } else {
            prop_assert_eq!((&report["gainPermille"], &report["regime"]), (&json!(gain), &json!(regime)), "{}", text);
        }
    });
}

#[test]
fn where_nothing_is_divided_the_gap_is_that_between_two_runs() {
    let text = |start: i64| {
        format!(
            "turns 30\nstock x = {start}\nstock y = 3\nlet step = if(x % 3 == 0 or chance(10 * x), roll(0, abs(y)), -2)
            next x = clamp(x + step + ago(y, abs(x) % 4) - y, -50, 90)\nnext y = (x * y + 1) % 11\nwin when x > 80"
        )
    };
    for start in 0..40 {
        let series = |start| Formula::new(compile(&text(start)).unwrap()).run(1).stocks.remove(0);
        let gaps: Vec<i64> = series(start + 5).iter().zip(series(start)).map(|(a, b)| 200 * (a - b)).collect();
        let formula = Formula::new(compile(&text(start)).unwrap());
        assert_eq!(analysed(&formula, json!({ "headStart": 5, "runs": 1 })).lead.gaps, gaps, "from {start}");
    }
}

#[test]
fn a_stall_names_truncation_as_its_cause() {
    let text = read("tests/cases/faults/idle-stall.txt");
    let said = "Within 100 turns, “Cost” stays at 4 because division truncates (without truncation it would reach 3471). \
        Truncation aside, a head start in “Cost” widens on average: its gain is 1070‰.";
    assert_eq!(verdict(&text, Lang::En), said);
    assert!(verdict(&text, Lang::ZhCn).contains("一直是 4，这是除法截断造成的（不截断会到 3471）"));
    let lost_rate = verdict("turns 20\nstock x = 50\nstock r = 15\nnext x = x * (1 + r / 100)", Lang::En);
    assert!(lost_rate.contains("it would reach 818") && !lost_rate.contains("Truncation aside"), "{lost_rate}");

    for (start, rule, untruncated) in [
        (4, "x * 1001 / 1000", json!(4)),
        (4, "x * roll(107, 107) / 100", json!(3471)),
        (50, "x - x / 100", json!(18)),
        (100, "900 * x / 1000 + 12", json!(120)),
        (4, "x", json!(null)),
        (4, "x * 100 / 100", json!(null)),
        (1000, "x / 2", json!(null)),
        (100, "min(500, x * 107 / 100)", json!(null)),
    ] {
        let report = studied(&format!("turns 100\nstock x = {start}\nnext x = {rule}"), 0);
        assert_eq!(
            (&report["behaviours"]["x"]["kind"], &report["untruncated"]["x"]),
            (&json!("settles"), &untruncated),
            "{rule}"
        );
    }
}

#[test]
fn compound_interest_does_not_drift() {
    let kind = |turns, start, rule: &str| {
        studied(&format!("turns {turns}\nstock x = {start}\nnext x = {rule}"), 0)["behaviours"]["x"]["kind"].take()
    };
    for turns in [6, 10, 12, 30, 100] {
        for (start, rate) in [(100, 10), (100, 20), (100, 50), (1000, 5), (-1000, 30), (1_000_000, 1)] {
            assert_eq!(kind(turns, start, &format!("x + x * {rate} / 1000")), "runsAway", "{start}, {rate}‰, {turns}");
        }
    }
    assert_eq!(kind(40, 1000, "x * 1010 / 1000 + roll(0, 20)"), "runsAway");
    for steady in ["x + 12", "x + 25 * turn / (turn + 2)", "x + roll(0, 20)", "1000 + 7 * turn / 3"] {
        assert_eq!(kind(40, 1000, steady), "drifts", "{steady}");
    }
    let hidden = verdict("turns 20\nstock x = 100\nnext x = x * 102 / 100", Lang::En);
    assert!(hidden.contains("compounds to 140, at a pace that truncation keeps even (without it, 149)"), "{hidden}");
}
