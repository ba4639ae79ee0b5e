//! What the examples are said to teach, and the words that a series earns.

use ashlab_engine::formula::{Behaviour, Ending, Formula, Summary};
use ashlab_engine::stats::Regime;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula;
use serde_json::{Value, json};

fn example(name: &str) -> String {
    ashlab_testing::read(&format!("config/formulas/{name}.en.txt"))
}

fn summarised(text: &str, params: Value) -> (Formula, Vec<u32>, Summary) {
    let formula = formula::read(&JsonCursor::root(&json!({ "formula": text, "params": params }))).unwrap();
    let seeds: Vec<u32> = (1..).take(formula.most_seeds_summarised().min(200)).collect();
    let summary = Summary::new(&formula, &seeds, None);
    (formula, seeds, summary)
}

fn kind(text: &str, params: Value) -> String {
    let behaviour = json!(summarised(text, params).2.trends[0].behaviour);
    let marks = ["exact", "slowing", "swinging"].into_iter().filter(|mark| behaviour[mark] == true);
    [behaviour["kind"].as_str().unwrap()].into_iter().chain(marks).collect::<Vec<_>>().join(" ")
}

fn win_permille(name: &str, params: Value) -> usize {
    5 * summarised(&example(name), params).2.count(|ending| ending == Ending::Won)
}

#[test]
fn a_series_is_named_for_what_it_does() {
    for (turns, start, rule, expected) in [
        (16, 100, "900 * x / 1000 + 12", "settles"),
        (16, 100, "x + 12", "drifts"),
        (16, 100, "1100 * x / 1000 + 12", "runsAway"),
        (30, 100, "x", "settles"),
        (3, 100, "x + 1", "brief"),
        (30, 1_000_000, "700 * x / 1000", "settles"),
        (30, 1_000_000, "950 * x / 1000", "drifts slowing"),
        (30, 0, "x - turn", "runsAway"),
        (60, 0, "turn / 10", "drifts"),
        (59, 0, "turn / 10", "drifts"),
        (40, 0, "x + if(turn % 2, 7, -2)", "drifts"),
        (30, 0, "(x + 1) % 7", "cycles exact"),
        (30, 5, "-x", "cycles exact"),
        (30, 100, "-1100 * x / 1000", "runsAway swinging"),
        (30, 100_000, "-900 * x / 1000", "damps"),
        (30, 100, "x * x", "runsAway"),
        (100, 0, "x + roll(-5, 5)", "spreads"),
        (100, 0, "x + roll(0, 5)", "drifts"),
        (100, 0, "roll(0, 1000)", "settles"),
        (100, 0, "x / 2 + roll(0, 100)", "settles"),
        (40, 100, "x * roll(1000, 1200) / 1000", "runsAway"),
        (60, 0, "if(turn % 10 < 5, 100, 0) + roll(0, 20)", "cycles"),
    ] {
        assert_eq!(kind(&format!("turns {turns}\nstock x = {start}\nnext x = {rule}"), json!({})), expected, "{rule}");
    }
}

#[test]
fn a_head_start_measures_a_linear_loops_gain() {
    for (gain, regime) in [(900, Regime::Convergent), (1000, Regime::Critical), (1100, Regime::Divergent)] {
        for luck in [0, 50] {
            let noise = if luck > 0 { "+ roll(-50, 50)" } else { "" };
            let rate = format!("({gain} {noise})");
            let (formula, seeds, summary) =
                summarised(&format!("turns 16\nstock x = 1000000\nnext x = {rate} * x / 1000 + 12"), json!({}));
            let measured = summary.follow_fitting_lead(&formula, &seeds, 0).gain.unwrap();
            let (low, high) = measured.interval.unwrap();
            assert!(low <= gain && gain <= high && high - low <= 4, "{measured:?} for {gain}");
            assert_eq!(measured.regime(), regime);
        }
    }
}

#[test]
fn each_example_does_what_its_comments_say() {
    let last = |name, params| *summarised(&example(name), params).2.odds.series[0].median.last().unwrap();
    assert_eq!([last("cap", json!({})), last("cap", json!({ "cap": 600, "c": 0 }))], [500, 600]);
    assert_eq!(last("cap", json!({ "G": 950 })), last("cap", json!({ "G": 950, "cap": 1500 })));
    let free = summarised(&example("cap"), json!({})).2.trends[1].behaviour;
    assert!(matches!(free, Some(Behaviour::RunsAway { .. })));

    for (name, params, expected) in [
        ("cap", json!({}), "settles"),
        ("inflation", json!({}), "drifts"),
        ("inflation", json!({ "fee": 100 }), "settles"),
        ("inflation", json!({ "tax": 60 }), "settles"),
        ("inflation", json!({ "tax": 60, "drops": 200 }), "settles"),
        ("overshoot", json!({}), "damps"),
        ("overshoot", json!({ "delay": 0 }), "settles"),
        ("overshoot", json!({ "pull": 445 }), "cycles"),
        ("overshoot", json!({ "pull": 500 }), "runsAway swinging"),
        ("rubber-band", json!({ "band": 0 }), "drifts"),
        ("rubber-band", json!({}), "settles"),
        ("pity", json!({}), "drifts"),
    ] {
        assert_eq!(kind(&example(name), params.clone()), expected, "{name} at {params}");
    }
    assert!(win_permille("rubber-band", json!({ "band": 0 })) > 950);
    assert!((500..800).contains(&win_permille("rubber-band", json!({ "band": 500 }))));
    assert!((200..800).contains(&win_permille("pity", json!({}))));
    assert_eq!(win_permille("pity", json!({ "pity": 30, "rate": 0 })), 1000);
    assert_eq!(win_permille("pity", json!({ "pity": 31, "rate": 0 })), 0);
}

#[test]
fn an_example_is_the_same_program_in_both_languages() {
    let rules = |text: String| -> Vec<String> {
        let code = text.lines().filter_map(|line| line.split(['#', '"']).next()).map(str::trim);
        code.filter(|line| !line.is_empty()).map(str::to_owned).collect()
    };
    for name in ["cap", "inflation", "overshoot", "rubber-band", "pity", "soft-pity", "idle", "elo"] {
        assert_eq!(rules(example(name)), rules(ashlab_testing::read(&format!("config/formulas/{name}.zh-CN.txt"))));
    }
}

#[test]
fn the_band_is_the_deciles_of_the_runs() {
    let (formula, ..) = summarised("turns 1\nstock x = roll(0, 999)", json!({}));
    for count in [1, 2, 3, 10, 11, 200] {
        let seeds: Vec<u32> = (0..count).collect();
        let mut values: Vec<i64> = seeds.iter().map(|&seed| formula.run(seed).stocks[0][0]).collect();
        values.sort_unstable();
        let series = &Summary::new(&formula, &seeds, None).odds.series[0];
        let size = values.len();
        let expected = [size / 10, size / 2, size - 1 - size / 10].map(|rank| values[rank]);
        assert_eq!([series.low[0], series.median[0], series.high[0]], expected, "{count} seeds");
    }
}
