//! A text means what it says on paper, or is refused with the cause.

use super::run;
use ashlab::api;
use ashlab_testing::{assert_holds, read};
use ashlab_text::{Lang, errors};
use serde_json::{Value, json};

const HEAD: &str = "turns 1\nknob rate = 15 in 0..50\nknob G = 900 in 0..2000\nstock x = 7\nstock out = 0\n";

fn refusal(text: &str) -> Value {
    let error = api::run_formula(&json!({ "formula": text })).expect_err(text);
    assert_ne!(errors::message(Lang::En, &error, None), errors::message(Lang::ZhCn, &error, None));
    json!(error)
}

fn assert_values(cases: &[(&str, i64)]) {
    for (expression, expected) in cases {
        assert_eq!(run(&format!("{HEAD}next out = {expression}"))["stocks"]["out"][1], *expected, "{expression}");
    }
}

/// Each case is an expression, and the part of it that is marked.
fn assert_refused(code: &str, cases: &[(&str, &str)]) {
    for (expression, marked) in cases {
        let found = refusal(&format!("{HEAD}next out = {expression}"));
        assert_holds(&found, &json!({ "code": code, "value": marked, "line": 6 }), expression);
    }
}

#[test]
fn a_row_of_comparisons_means_what_it_does_on_paper() {
    let chained = read("tests/cases/faults/chained.txt");
    assert_holds(&run(&chained), &json!({ "won": false, "turn": 10 }), "from 500");
    assert_holds(&run(&chained.replace("500", "-200")), &json!({ "won": true, "turn": 3 }), "from -200");
    assert_values(&[
        ("5 <= x <= 9", 1),
        ("1 <= x <= 6", 0),
        ("8 <= x <= 9", 0),
        ("9 > x ≥ 7", 1),
        ("1 < 2 < x + 1 < 9", 1),
        ("1 < 2 < x + 2 < 9", 0),
        ("x == 7 == 14 / 2", 1),
        ("not 1 < x < 5", 1),
        ("0 < x < 5 or 6 < x < 9 and 1 < x", 1),
        ("9 < x < 1 / 0", 0),
        ("(1 <= x) <= 6", 1),
        ("(x > 5) == (x > 6)", 1),
        ("ago((x), 0)", 7),
    ]);
    let mixed = [("1 < x > 3", "1 < x > 3"), ("x > 5 == 1", "x > 5 == 1"), ("1 + (x != 1 != 2)", "x != 1 != 2")];
    assert_refused("mixedComparisons", &mixed);
}

#[test]
fn the_middle_of_a_row_is_drawn_once() {
    let draws = |rule: &str| run(&format!("turns 200\nstock x = 0\n{rule}"));
    let apart = draws("let die = roll(1, 6)\nnext x = 2 <= die and die <= 4");
    assert_eq!(draws("next x = 2 <= roll(1, 6) <= 4"), apart);
}

#[test]
fn a_number_is_no_comparison() {
    let cases = [("x == 1 or 2", "2"), ("x == 1 or 0", "0"), ("x > 5 and 10", "10"), ("G and x == 1 or -2", "2")];
    assert_refused("numberAsTest", &cases);
    assert_refused("numberAsTest", &[("x == (1 or 2)", "2"), ("x != (1 or 2 or 3)", "3")]);
    assert_values(&[("x > 5 and 0", 0), ("x > 9 or 1", 1), ("x == 1 or 2 < x", 1), ("x == 1 or rate", 1)]);
}

#[test]
fn a_comma_that_may_be_in_a_number_is_refused() {
    let found = refusal(&read("tests/cases/faults/thousands-comma.txt"));
    assert_holds(&found, &json!({ "code": "splitNumber", "line": 3, "column": 27, "value": "1,000" }), "file");
    assert_refused(
        "splitNumber",
        &[
            ("min(x, 1,500)", "1,500"),
            ("min(x,12,500)", "12,500"),
            ("max(2,500 - x, 0)", "2,500"),
            ("min（x，1，000）", "1，000"),
            ("min(x, 1, 000)", "1, 000"),
            ("min(x, 1,0000)", "1,0000"),
            ("min(x,10,00,000)", "10,00"),
            ("min(100,x*1,05)", "1,05"),
            ("min(100, x * 1,5)", "1,5"),
            ("clamp(x, 1,000)", "1,000"),
            ("roll(1, 1,500)", "1,500"),
            ("x + 1,000", "1,000"),
            ("(x + 2,500)", "2,500"),
            ("x * 1,5", "1,5"),
            ("10 000", "10 000"),
            ("1_000", "1_000"),
        ],
    );
    assert_eq!(refusal("turns 1,000\nstock x = 1")["code"], "splitNumber");
    assert_eq!(refusal("turns 1\nknob k = 5 in 0..1,000\nstock x = 1")["code"], "splitNumber");
    assert_values(&[
        ("max(1,100 - x)", 93),
        ("clamp(x,10,100)", 10),
        ("clamp(x, 10,100)", 10),
        ("if(x,1,100)", 1),
        ("roll(100,100)", 100),
        ("min(x, 1, 500)", 1),
        ("max(x,0,100)", 100),
        ("max(1,2,3)", 3),
        ("max(x,1,-500)", 7),
    ]);
}

#[test]
fn a_percent_sign_is_not_read_as_a_remainder() {
    let found = refusal(&read("tests/cases/faults/percent.txt"));
    assert_holds(&found, &json!({ "code": "percent", "line": 3, "column": 18, "value": "15%" }), "file");
    assert_refused(
        "percent",
        &[
            ("x*15%-2", "15%"),
            ("x * 15 % - 2", "15 %"),
            ("x * 15％ -2", "15％"),
            ("x * rate% - 2", "rate%"),
            ("15% x", "15%"),
            ("15% (x + 1)", "15%"),
            ("15% of x", "15%"),
            ("x * 15%", "15%"),
            ("chance(50%)", "50%"),
            ("x * 900‰", "900‰"),
        ],
    );
    assert_values(&[("x % -2", 1), ("x%-2", 1), ("x % - 2", 1), ("17%5", 2), ("100%x", 2), ("x% 4 # 15% - 2", 3)]);
    assert_eq!(run("turns 0\nstock x = 1 \"15% - 2\"")["stocks"]["x"], json!([1]));
}

#[test]
fn a_rate_that_truncation_would_spoil_is_refused() {
    let found = refusal(&read("tests/cases/faults/constant-fraction.txt"));
    assert_holds(&found, &json!({ "code": "lostFraction", "line": 3, "column": 25, "value": "15 / 100" }), "file");
    assert_refused(
        "lostFraction",
        &[
            ("chance(1 / 3)", "1 / 3"),
            ("3 / 2 * x", "3 / 2"),
            ("x * (107 / 100)", "107 / 100"),
            ("x * (1 + (1 + 2) / 2)", "(1 + 2) / 2"),
            ("x / (5 / 2)", "5 / 2"),
            ("x * if(x > 1, 3 / 2, 1)", "3 / 2"),
            ("x + rate / 100", "rate / 100"),
            ("G / 1000 * x", "G / 1000"),
            ("1 / x * G", "1 / x"),
            ("x * (1 - 1 / rate)", "1 / rate"),
            ("x * ((100 + rate) / 100)", "(100 + rate) / 100"),
            ("3 / 2 * half\nlet half = 1", "3 / 2"),
        ],
    );
    let through_a_let = refusal(&format!("{HEAD}next out = x * growth\nlet growth = 3 / 2"));
    assert_holds(&through_a_let, &json!({ "code": "lostFraction", "line": 7 }), "let");
    assert_values(&[
        ("x * 115 / 100", 8),
        ("x * (100 + rate) / 100", 8),
        ("x * (10 / 2)", 35),
        ("x + 7 / 2", 10),
        ("x / 2 * 3", 9),
        ("rate / 10 * x", 7),
        ("G / 100 * 100", 900),
        ("0 / 5", 0),
        ("1 / x + 3", 3),
        ("(x + 7 / 2) * 2", 20),
    ]);
}

#[test]
fn bounds_in_the_wrong_order_are_refused() {
    assert_refused("wrongArguments", &[("clamp(x, 100, 0)", "clamp"), ("clamp(x, 5, -5)", "clamp")]);
    assert_values(&[("clamp(x, -5, 5)", 5), ("clamp(x, 3, 3)", 3)]);
}

#[test]
fn a_word_processors_line_break_ends_a_comment() {
    for end in ['\u{B}', '\u{85}', '\u{2028}', '\u{2029}'] {
        assert_eq!(run(&format!("turns 1\nstock x = 1 # one{end}next x = 2"))["stocks"]["x"], json!([1, 2]));
    }
}

#[test]
fn invisible_marks_in_pasted_text_are_passed_over() {
    assert_values(&[("\u{202A}x + 1\u{202C}", 8), ("\u{200E}x\u{2060} * 2", 14)]);
}
