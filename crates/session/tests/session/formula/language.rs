use super::{RUIN, run};
use ashlab::api;
use ashlab_engine::formula::{Ending, Run};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula;
use ashlab_testing::{json_file, verdict};
use serde_json::{Value, json};

const LOOP: &str = "turns 16
knob G = 900 in 0..2000
knob c = 12 in 0..40
knob d = 0 in 0..6
stock x = 100
next x = G * ago(x, d) / 1000 + c";

fn with(text: &str, params: Value) -> Value {
    api::run_formula(&json!({ "formula": text, "params": params })).unwrap()
}

fn runs(text: &str, params: Value, seeds: u32) -> Vec<Run> {
    formula::read(&JsonCursor::root(&json!({ "formula": text, "params": params }))).unwrap().runs(0..seeds)
}

#[test]
fn the_series_of_7_1() {
    let regimes = json_file("tests/cases/book.json")["feedback"]["report"]["regimes"].take();
    assert_eq!(regimes.as_array().unwrap().len(), 3);
    for regime in regimes.as_array().unwrap() {
        let expected = json!({ "stocks": { "x": regime["xs"] }, "turn": 16, "won": false, "ending": "turnLimit" });
        assert_eq!(with(LOOP, json!({ "G": regime["gainPermille"] })), expected);
    }
}

#[test]
fn the_series_of_7_2_from_a_flat_history() {
    for (gain, delay) in [900, 1100].into_iter().flat_map(|gain| [0, 1, 2, 4].map(|delay| (gain, delay))) {
        let arguments = [gain, 12, 16, 100, delay].map(Value::from);
        let [gain, injection, turns, start, delay] = &arguments;
        let expected = api::run_loop(gain, injection, turns, start, delay, &Value::Null).unwrap();
        assert_eq!(with(LOOP, json!({ "G": gain, "d": delay }))["stocks"]["x"], expected);
    }
}

#[test]
fn the_printed_series_of_7_2() {
    let text = LOOP.replace("16", "20").replace("= 100", "= 60").replace("x = G", "x = if(turn <= 2, x + 6, G") + ")";
    let printed = json_file("tests/cases/book.json")["delay"]["report"]["series"].take();
    assert_eq!(printed.as_array().unwrap().len(), 8);
    for series in printed.as_array().unwrap() {
        assert_eq!(with(&text, json!({ "G": series["gain"], "d": series["delay"] }))["stocks"]["x"], series["xs"]);
    }
}

#[test]
fn values_follow_the_reference() {
    for (expression, expected) in [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("100 / 10 / 5", 2),
        ("-7 / 2", -3),
        ("7 / -2", -3),
        ("-7 % 3", -1),
        ("7 % -3", 1),
        ("- -3 * -2", -6),
        ("1 + 1 == 2", 1),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 0 and 0", 1),
        ("5 and -3", 1),
        ("0 or 7", 1),
        ("min(4, 2, 9) + max(1, 5) + abs(-10)", 17),
        ("clamp(15, 0, 10) + clamp(-5, 1, 10)", 11),
        ("if(0, 1 / 0, 4) + (0 and 1 / 0) + (1 or 1 / 0)", 5),
        ("roll(6, 6) + chance(1000) + chance(0) + chance(-5)", 7),
        ("9007199254740991 / 3 * 3", 9_007_199_254_740_990_i64),
        ("（１＋２）×３≥9", 1),
        ("max（1，2）《 3", 1),
    ] {
        assert_eq!(
            run(&format!("turns 1\nstock x = 0\nnext x = {expression}"))["stocks"]["x"][1],
            expected,
            "{expression}"
        );
    }
}

#[test]
fn stocks_change_together_and_then_the_ends_are_tried() {
    let text = "turns 9\nstock a = 1\nstock b = 2\nstock still = 5\nlet old = a\nnext a = b\nnext b = a";
    let report = run(&format!("{text}\nlose when turn == 2\nwin when a < old and ago(a, 0) == old"));
    let stocks = json!({ "a": [1, 2, 1], "b": [2, 1, 2], "still": [5, 5, 5] });
    assert_eq!(report, json!({ "stocks": stocks, "turn": 2, "won": true, "ending": "won" }));
    assert_eq!(run(&format!("{text}\nlose when a == 2"))["ending"], "lost");
    assert_eq!(run(&format!("{text}\nlose when 1 / 0\nwin when 1"))["ending"], "won");
}

#[test]
fn a_fault_ends_the_run_and_names_its_line() {
    for (rule, ending, turn) in [
        ("next x = x * 1000000", "overflow", 2),
        ("next x = 9007199254740991 + x - 1", "overflow", 0),
        ("next x = 9007199254740991 * 9007199254740991", "overflow", 0),
        ("next x = 1 / (3 - turn)", "undefined", 2),
        ("let unread = 1 % 0", "undefined", 0),
        ("next x = ago(x, 1 - turn)", "undefined", 1),
        ("next x = roll(turn, 4)", "undefined", 4),
        ("win when 0 / (turn - 2)", "undefined", 2),
    ] {
        let report = run(&format!("turns 9\n\nstock x = 1\n{rule}"));
        assert_eq!((&report["ending"], &report["turn"], &report["line"]), (&json!(ending), &json!(turn), &json!(4)));
        assert_eq!(report["stocks"]["x"].as_array().unwrap().len(), turn + 1, "{rule}");
    }
    let expected = json!({ "stocks": { "x": [] }, "turn": 0, "won": false, "ending": "undefined", "line": 2 });
    assert_eq!(run("turns 9\nstock x = 1 / 0"), expected);
}

#[test]
fn text_from_any_keyboard_reads_the_same() {
    let typed = "\u{FEFF}turns　２\r\nknob 增益 ＝ －2 in －5。。5 “增益（‰）”＃注\rstock 金币＝3\t\"a “b” #1\"\nnext 金币＝金币＊增益";
    assert_eq!(run(typed)["stocks"], json!({ "金币": [3, -6, 12] }));
    let program = formula::compile(typed).unwrap();
    assert_eq!(program.knobs()[0].label.as_deref(), Some("增益（‰）"));
    assert_eq!(program.stocks()[0].label.as_deref(), Some("a “b” #1"));
    assert_eq!(
        run("turns 0\nstock स्वास्थ्य = 1\nstock roll = roll(2, 2)")["stocks"],
        json!({ "स्वास्थ्य": [1], "roll": [2] })
    );
}

#[test]
fn a_spec_is_checked_by_path() {
    let check = |spec: Value| verdict(api::run_formula(&spec));
    assert_eq!(check(json!({})), "missing at formula");
    assert_eq!(check(json!({ "formula": 3 })), "wrongType at formula");
    assert_eq!(check(json!({ "formula": LOOP, "params": [] })), "wrongType at params");
    assert_eq!(check(json!({ "formula": LOOP, "params": { "G": 2001 } })), "outOfRange at params.G");
    assert_eq!(check(json!({ "formula": LOOP, "params": { "g": 1 } })), "unknownName at params.g");
    assert_eq!(check(json!({ "formula": LOOP, "seed": 0.5 })), "notInteger at seed");
}

#[test]
fn a_gamblers_ruin_matches_its_closed_form() {
    const SEEDS: u32 = 40_000;
    for (p, start) in [(500, 3), (450, 5), (600, 1), (520, 8)] {
        let up = f64::from(p) / 1000.0;
        let purse = f64::from(start);
        let odds = (1.0 - up) / up;
        let chance = if p == 500 { purse / 10.0 } else { (1.0 - odds.powf(purse)) / (1.0 - odds.powi(10)) };
        let length = if p == 500 { purse * (10.0 - purse) } else { (purse - 10.0 * chance) / (1.0 - 2.0 * up) };

        let runs = runs(RUIN, json!({ "p": p, "start": start }), SEEDS);
        let count = f64::from(SEEDS);
        let won = runs.iter().filter(|run| run.ending == Ending::Won).count() as f64 / count;
        assert!((won - chance).abs() < 3.5 * (chance * (1.0 - chance) / count).sqrt(), "{won} for {chance}");
        let mean = runs.iter().map(|run| f64::from(run.turn)).sum::<f64>() / count;
        let variance = runs.iter().map(|run| (f64::from(run.turn) - mean).powi(2)).sum::<f64>() / count;
        assert!((mean - length).abs() < 3.5 * (variance / count).sqrt(), "{mean} turns for {length}");
    }
}

#[test]
fn rolls_are_uniform_and_independent() {
    // Two calls in a turn and one in the next, as one of 216 outcomes; then a range too wide for 32 bits.
    for (faces, roll) in [
        (216, "x % 6 * 36 + roll(0, 5) * 6 + roll(0, 5)"),
        (216, "roll(0, 9007199254740991) % 216"),
        (216, "roll(0, 216 * 20000000 - 1) / 20000000"),
    ] {
        let mut counts = vec![0.0; faces];
        for run in runs(&format!("turns 2\nstock x = 0\nnext x = {roll}"), json!({}), 100 * faces as u32) {
            counts[run.stocks[0][2] as usize] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|count: &f64| (count - 100.0).powi(2) / 100.0).sum();
        // The middle 99.8% for 215 degrees of freedom.
        assert!((156.0..285.0).contains(&chi_squared), "{chi_squared} for {roll}");
    }
}

#[test]
fn two_settings_share_their_luck() {
    let text = "turns 50\nknob on = 0 in 0..1\nknob p = 300 in 0..1000\nstock a = 0\nstock b = 0\nstock hit = 0
        next a = if(on, roll(1, 6), 0)\nnext b = roll(1, 1000)\nnext hit = chance(p)";
    let base = with(text, json!({}));
    let other = with(text, json!({ "on": 1, "p": 600 }));
    assert_eq!(base["stocks"]["b"], other["stocks"]["b"]);
    assert!((0..=50).all(|turn| base["stocks"]["hit"][turn].as_i64() <= other["stocks"]["hit"][turn].as_i64()));
    assert_ne!(base["stocks"]["hit"], other["stocks"]["hit"]);
    assert_eq!(run(&format!("# roll(1, 2)\n\n{text}")), base);
    assert_ne!(api::run_formula(&json!({ "formula": text, "seed": 2 })).unwrap(), base);
}
