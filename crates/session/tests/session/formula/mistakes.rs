use ashlab::api;
use ashlab_schema::formula::{compile, limits};
use ashlab_text::{Lang, errors};
use serde_json::{Value, json};

const HEAD: &str = "turns 5\nknob gain = 1 in 0..9\nstock 金币 = 1\n";

fn refusal(text: &str) -> Value {
    let error = api::run_formula(&json!({ "formula": text })).unwrap_err();
    assert_ne!(errors::message(Lang::En, &error, None), errors::message(Lang::ZhCn, &error, None));
    json!(error)
}

#[test]
fn a_mistake_has_its_code_line_and_column() {
    for (line, code, column, detail) in [
        ("next 金币 = 金币 * gian", "unknownName", 16, json!({ "nearest": "gain", "length": 4, "path": "formula" })),
        ("next 金币＝（金帀＋1）", "unknownName", 10, json!({ "nearest": "金币" })),
        ("next 银币 = 1", "unknownName", 6, json!({ "nearest": "金币" })),
        ("let a = q", "unknownName", 9, json!({ "nearest": "", "allowed": ["turn", "gain", "金币"] })),
        ("let a = mxa(1, 2)", "unknownFunction", 9, json!({ "nearest": "max" })),
        ("  Stock y = 1", "unknownStatement", 3, json!({ "nearest": "stock" })),
        ("next gain = 1", "notAStock", 6, json!({})),
        ("let a = ago(gain, 1)", "notAStock", 13, json!({})),
        ("let a = ago(1, 1)", "wrongArguments", 9, json!({ "usage": "ago(stock, n)" })),
        ("let a = min(1)", "wrongArguments", 9, json!({})),
        ("let a = 1 +", "unexpected", 12, json!({ "expected": "value", "length": 0 })),
        ("let a = 1 + # more", "unexpected", 13, json!({ "expected": "value", "length": 0 })),
        ("let a = 1 + * 2", "unexpected", 13, json!({ "expected": "value", "value": "*" })),
        ("let a = min(1, )", "unexpected", 16, json!({ "expected": "value" })),
        ("let a = (1 + 2", "unexpected", 15, json!({ "expected": "closingBracket" })),
        ("let a = 2 gain", "unexpected", 11, json!({ "expected": "operator", "value": "gain" })),
        ("let a = 1；", "unexpected", 10, json!({ "value": "；" })),
        ("let 2a = 1", "unexpected", 5, json!({ "expected": "name" })),
        ("win when 金币 = 3", "unexpected", 13, json!({ "expected": "comparison" })),
        ("win if 1", "unexpected", 5, json!({ "expected": "when" })),
        ("knob k = 1", "unexpected", 11, json!({ "expected": "in" })),
        ("knob k = 1 in 0-5", "unexpected", 16, json!({ "expected": "dots" })),
        ("stock y = 1 \"open", "unexpected", 18, json!({ "expected": "closingQuote" })),
        ("let a = 0.9 * gain", "fraction", 9, json!({})),
        ("knob k = 7 in 0..5", "outOfRange", 10, json!({ "min": 0, "max": 5 })),
        ("knob k = 1 in 5..0", "reversedRange", 15, json!({})),
        ("let a = 9007199254740992", "outOfRange", 9, json!({})),
        ("let gain = 1", "duplicate", 5, json!({ "first": 2 })),
        ("turns 6", "duplicate", 1, json!({ "first": 1 })),
        ("let turn = 1", "reservedName", 5, json!({})),
        ("let a = a + 1", "notYetKnown", 9, json!({ "declared": 4 })),
        ("stock y = 金币", "notAtStart", 11, json!({})),
    ] {
        let found = refusal(&format!("{HEAD}{line}"));
        ashlab_testing::assert_holds(&found, &json!({ "code": code, "line": 4, "column": column }), line);
        ashlab_testing::assert_holds(&found, &detail, line);
    }
    assert_eq!(refusal("")["code"], "noTurns");
    assert_eq!(refusal("turns 3")["code"], "noStock");
    assert_eq!(refusal("turns 10001\nstock x = 1")["code"], "outOfRange");
}

#[test]
fn a_message_says_where_and_what_to_write() {
    let error = api::run_formula(&json!({ "formula": format!("{HEAD}let a = gian") })).unwrap_err();
    let english = "formula: line 4, column 9: nothing here is called “gian”. Did you mean “gain”?";
    assert_eq!(errors::message(Lang::En, &error, None), english);
    assert!(
        errors::message(Lang::ZhCn, &error, None)
            .ends_with("第 4 行第 9 列，这里没有叫“gian”的名称。是不是想写“gain”？")
    );
}

/// Each limit admits a text that reaches it and refuses the next, within WebAssembly's stack of 1 MiB.
#[test]
fn the_limits_are_exact() {
    fn nest(open: &str, close: &str, depth: usize) -> String {
        format!("{HEAD}let a = {}1{}", open.repeat(depth), close.repeat(depth))
    }
    fn lines(line: &str, count: usize) -> String {
        (0..count).fold("turns 1\n".to_owned(), |text, at| text + &line.replace('@', &format!("n{at}")) + "\n")
    }
    type Write = fn(usize) -> String;
    let cases: [(&str, usize, Write); 14] = [
        ("tooDeep", limits::NESTING, |n| nest("(", ")", n)),
        ("tooDeep", limits::NESTING, |n| nest("1 or 1 and 1 < 1 + 1 * abs(", ")", n)),
        ("tooDeep", limits::NESTING, |n| nest("1 or 1 and 1 < 1 + 1 * ceil(", ")", n)),
        ("tooDeep", limits::NESTING, |n| nest("1 ^ ", "", n)),
        ("tooMany", limits::LISTS, |n| lines("list @ = 0", n) + "stock x = 0"),
        ("tooDeep", limits::NESTING, |n| nest("-", "", n)),
        ("tooDeep", limits::NESTING, |n| nest("not ", "", n)),
        ("tooMany", limits::OPERATIONS, |n| nest("1+", "", n)),
        ("tooMany", limits::KNOBS, |n| lines("knob @ = 0 in 0..1", n) + "stock x = 0"),
        ("tooMany", limits::STOCKS, |n| lines("stock @ = 0", n)),
        ("tooMany", limits::LETS, |n| lines("let @ = 0", n) + "stock x = 0"),
        ("tooLong", limits::NAME, |n| format!("{HEAD}let {} = 1", "名".repeat(n))),
        ("tooLong", limits::LABEL, |n| format!("{HEAD}stock x = 1 \"{}\"", "名".repeat(n))),
        ("textTooLong", limits::CHARACTERS, |n| HEAD.to_owned() + &"\r\n".repeat(n - HEAD.chars().count())),
    ];
    let check = move || {
        for (code, limit, text) in cases {
            assert_eq!(compile(&text(limit)).map(drop), Ok(()), "{code}");
            assert_eq!(refusal(&text(limit + 1))["code"], code);
            assert!(compile(&text(limit.max(9_000) + 1)).is_err());
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}
