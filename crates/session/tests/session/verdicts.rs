//! A verdict is true, on systems that no preset was written for.

use crate::formula::lab::with_formula;
use ashlab::api;
use ashlab_input::link::parse_pairs;
use ashlab_session::Session;
use ashlab_testing::{read, report, session, settings, settle, spec, view};
use ashlab_text::Lang;
use ashlab_text::examples::EXAMPLES;
use serde_json::{Value, json};

const LABS: [&str; 6] = ["coupling", "synergy", "scan", "region", "critical", "seek"];

/// `x` ends at `a` million million, plus `b`.
const RICH: &str = "turns 1
knob a = 5000 in 0..9000
knob b = 3 in 0..9
stock x = 0
next x = a * 1000000000000 + b";

fn fault(name: &str) -> String {
    read(&format!("tests/cases/faults/{name}.txt"))
}

fn example(id: &str) -> String {
    read(&format!("config/formulas/{id}.en.txt"))
}

fn opened(lab: &str, text: &str, rest: &str) -> Session {
    session(lab, &with_formula(text, rest))
}

fn found(lab: &str, text: &str, rest: &str) -> Value {
    report(&opened(lab, text, rest)).clone()
}

#[track_caller]
fn assert_says(session: &Session, words: &str) {
    let verdict = view(session, Lang::En).verdict;
    assert!(verdict.contains(words), "{verdict}");
}

fn last(text: &str, stock: &str, params: Value) -> i64 {
    let run = api::run_formula(&json!({ "formula": text, "params": params })).unwrap();
    run["stocks"][stock].as_array().unwrap().last().unwrap().as_i64().unwrap()
}

fn wins(text: &str, params: Value) -> bool {
    api::run_formula(&json!({ "formula": text, "params": params })).unwrap()["won"] == true
}

/// The formulas that the docs show, as a reader would copy them.
fn documented() -> Vec<String> {
    let between = |page: &str, start: &str, end: &str| {
        read(page).split_once(start).unwrap().1.split_once(end).unwrap().0.to_owned()
    };
    vec![
        between("docs/reference/formulas.md", "```\n", "```"),
        between("docs/reference/formulas.zh-CN.md", "```\n", "```"),
        between("docs/guides/formula-lab.md", "{ formula: \"", "\"").replace("\\n", "\n"),
        between("docs/guides/formula-lab.md", "<script type=\"text/plain\">", "</script>"),
    ]
}

#[test]
fn a_knob_at_the_end_of_its_range_can_be_the_most_sensitive() {
    let farm = found("coupling", &fault("farm"), "");
    assert_eq!([&farm["mostSensitive"], &farm["matrix"]["upkeep"]["gold"]], [&json!("upkeep"), &json!(-925)]);
    let by_one = found("coupling", &fault("farm"), "stepPermille=0");
    assert_eq!([&by_one["mostSensitive"], &by_one["matrix"]["wage"]["gold"]], [&json!("upkeep"), &json!(65)]);
    for nudge in ["", "stepPermille=0&step=10"] {
        assert_eq!(found("coupling", &example("inflation"), nudge)["mostSensitive"], "tax");
    }
    assert_says(&opened("coupling", &fault("farm"), ""), "most sensitive knob is Upkeep per worker");
    assert_says(&opened("coupling", &example("inflation"), ""), "most sensitive knob is Tax");
}

#[test]
fn each_knob_is_nudged_by_a_share_of_its_own_range() {
    let farm = opened("coupling", &fault("farm"), "");
    assert_eq!(report(&farm)["steps"], json!({ "wage": 4, "rate": 6, "upkeep": 1 }));
    let gold = |params| last(&fault("farm"), "gold", params);
    assert_eq!(report(&farm)["matrixDown"]["rate"]["gold"], gold(json!({ "rate": 44 })) - gold(json!({})));
    assert_says(&farm, "Upkeep per worker, by the size of its changes: +1 gives Gold -925");
    assert_eq!(found("coupling", &example("rubber-band"), "")["zeroRows"], json!({}));
}

#[test]
fn a_nudge_that_truncation_swallows_makes_no_knob_inactive() {
    let text = "turns 3\nknob share = 510 in 0..1000\nknob cap = 900 in 0..1000\nstock x = 5\nnext x = min(cap, x + share / 100)";
    let silent = found("coupling", text, "stepPermille=0")["zeroRows"].clone();
    assert_eq!(silent, json!({ "share": "stepTooSmall", "cap": "inactive" }));
    let synergy = found("synergy", text, "stepPermille=0");
    assert_eq!([&synergy["prunable"], &synergy["prunedSearchSize"]], [&json!(["cap"]), &json!(3)]);
}

#[test]
fn a_knob_at_the_top_of_its_range_is_paired_downward() {
    let text = "turns 1\nknob a = 9 in 0..9\nknob b = 2 in 0..9\nstock x = 0\nnext x = a * b";
    let pair = found("synergy", text, "")["pairs"][0].clone();
    // 8 × 3 − 8 × 2 − 9 × 3 + 9 × 2, in thousandths.
    assert_eq!(pair["synergy"]["mean"], -1000);
}

#[test]
fn a_far_larger_change_in_fewer_cells_is_named_too() {
    let text = "turns 1\nknob a = 5 in 0..9\nknob b = 5 in 0..9\nstock x = 0\nstock y = 0\nnext x = 100 + a + 50 * b\nnext y = 100 + a";
    assert_says(&opened("coupling", text, ""), "The largest single change comes from b: +1 gives x +50.");
}

#[test]
fn seek_offers_no_change_when_none_is_needed() {
    let cap = opened("seek", &example("cap"), "");
    assert_eq!(report(&cap)["solutions"][0]["distance"], 0);
    assert_says(&cap, "The current setting already meets the target");

    let seek = |free: Value| {
        let target = json!({ "bandLo": 490, "bandHi": 510 });
        let options = json!({ "free": [free], "observable": "x", "target": target, "seeds": [1] });
        api::goal_seek(&json!({ "formula": example("cap") }), &options).unwrap()
    };
    let stepped_over = seek(json!({ "param": "cap", "from": 100, "to": 1500, "step": 24 }));
    assert_eq!(stepped_over["solutions"][0]["params"], json!({ "cap": 500 }));
    let outside = seek(json!({ "param": "cap", "from": 600, "to": 700 }));
    assert_eq!([&outside["matches"], &outside["currentWinPermille"]], [0, 500]);
}

#[test]
fn a_formulas_area_counts_every_value_of_both_knobs() {
    let farm = fault("farm");
    let band = "target.bandLo=2000&target.bandHi=3000";
    let settings = (0..=300).flat_map(|rate| (0..=10).map(move |upkeep| json!({ "rate": rate, "upkeep": upkeep })));
    assert_eq!(settings.filter(|params| (2000..=3000).contains(&last(&farm, "gold", params.clone()))).count(), 97);
    assert_says(&opened("region", &farm, band), "at step 1 the region's area is 97");
    assert_says(
        &opened("region", &farm, &format!("{band}&grid.row.step=15")),
        "on these 21 rows, with Upkeep per worker at step 1, the region's area is 6",
    );
}

#[test]
fn a_stock_counts_in_full_however_large() {
    let coupling = found("coupling", RICH, "stepPermille=0&freshSeeds=10000");
    assert_eq!(coupling["base"]["x"], 5_000_000_000_000_003_i64);
    assert_eq!([&coupling["matrix"]["a"]["x"], &coupling["matrix"]["b"]["x"]], [1_000_000_000_000_i64, 1]);
    assert_eq!(
        coupling["effects"]["a"]["x"]["interval"],
        json!([1_000_000_000_000_000_i64, 1_000_000_000_000_000_i64])
    );
    assert_eq!([&coupling["zeroRows"], &coupling["baseSums"]["x"]], [&json!({}), &json!(5.000_000_000_000_003e19)]);

    let matches = |level: i64| {
        let free = json!([{ "param": "a", "from": 0, "to": 9000 }]);
        let target = json!({ "bandLo": level, "bandHi": level + 3 });
        let options = json!({ "free": free, "observable": "x", "target": target, "seeds": [1, 2] });
        api::goal_seek(&json!({ "formula": RICH }), &options).unwrap()["solutions"].clone()
    };
    assert_eq!(matches(1_000_000_000), json!([]));
    assert_eq!(matches(8_000_000_000_000_000)[0]["params"], json!({ "a": 8000 }));
}

#[test]
fn a_large_stocks_interval_is_that_of_the_small_one_scaled() {
    let half_width = |scale: i64| {
        let text = format!("turns 1\nknob a = 0 in 0..1\nstock x = 0\nnext x = a * roll(-9, 9) * {scale}");
        let interval = found("coupling", &text, "freshSeeds=10000")["effects"]["a"]["x"]["interval"].clone();
        (interval[1].as_f64().unwrap() - interval[0].as_f64().unwrap()) / scale as f64
    };
    assert!((half_width(1_000_000_000_000_000) / half_width(1_000_000) - 1.0).abs() < 1e-5);
}

#[test]
fn a_run_that_overflows_meets_no_target() {
    // From a = 2 on it overflows, and at 2 it last held 2⁵².
    let text = "turns 60\nknob a = 1 in 1..3\nstock x = 1\nnext x = x * a";
    let band = "target.bandLo=2&target.bandHi=9007199254740991";
    assert_eq!(found("seek", text, band)["matches"], 0);
    assert_eq!(found("region", text, band)["refinedArea"], 0);
}

#[test]
fn a_pin_compares_what_is_measured() {
    let compared = |lab: &str, text: &str, change: &str| {
        let mut lab = opened(lab, text, "");
        lab.toggle_pin();
        assert_eq!(lab.settings.apply(&parse_pairs(change)), []);
        settle(&mut lab);
        lab.comparison_lines(Lang::En)[1].clone()
    };
    let sum = |gift: &str| {
        format!(
            "turns 1\nknob a = 1 in 0..90\nknob b = 1 in 0..50\nknob c = 0 in 0..1\nstock gold = 0\nnext gold = {gift} * (a + b + 7 * c)"
        )
    };
    for lab in ["scan", "region", "seek", "coupling"] {
        for (gift, difference) in [("1", "+7.00"), ("1000000000000", "+7000000000000")] {
            let line = compared(lab, &sum(gift), "params.c=1");
            assert!(line.contains(difference), "{lab}: {line}");
        }
    }
}

#[test]
fn one_knob_is_enough_for_every_lab() {
    let text = "turns 10\nknob pay = 2 in 0..40\nstock gold = 0\nnext gold = gold + pay\nwin when gold >= 170";
    assert_eq!(found("scan", text, "")["critical"], json!([17]));
    assert_says(&opened("scan", text, ""), "The win rate rises through 500‰ at pay 17.");
    assert_says(&opened("critical", text, ""), "The win rate rises through 500‰ at pay 17. It is a cliff");
    let region = found("region", text, "target.bandLo=1000&target.bandHi=1000");
    assert_eq!(region["refinedArea"], (17..=40).count());

    // Its pity makes every run a win, whatever the knob, so the labs ask how soon.
    let pity = fault("one-knob");
    assert!(found("scan", &pity, "")["critical"][0].is_i64());
    assert!(found("region", &pity, "")["refinedArea"].as_i64() > Some(0));

    // Here the knob does not even decide that.
    let pity = pity.replace("win when got", "win when turn == 90");
    assert_eq!(found("scan", &pity, "")["slices"][0]["winPermille"], json!(vec![1000; 101]));
    assert_eq!(found("critical", &pity, "")["slice"]["critical"], Value::Null);
    assert_eq!(found("region", &pity, "")["refinedArea"], 0);
    assert_says(&opened("scan", &pity, ""), "cross 500‰ between 0 and 100");
    assert_says(&opened("region", &pity, ""), "In no cell is the win rate 400–600‰");
    assert_says(&opened("critical", &pity, ""), "does not cross 500‰");
}

#[test]
fn a_formula_with_no_knob_is_told_so() {
    for lab in LABS {
        let mut opened = Session::new(settings(lab));
        assert_eq!(opened.settings.apply(&parse_pairs(&with_formula("turns 1\nstock x = 1", ""))), []);
        settle(&mut opened);
        assert_eq!(json!(opened.conflict)["code"], "noKnob", "{lab}");
    }
}

#[test]
fn a_scan_finds_a_rise_where_single_runs_do() {
    let text = &documented()[0];
    let scan = found("scan", text, "");
    assert!(scan["critical"][0].is_i64());
    for point in scan["scanPoints"].as_array().unwrap().iter().filter(|point| point["critical"].is_i64()) {
        let at = point["critical"].as_i64().unwrap();
        assert_eq!([at - 1, at].map(|gain| wins(text, json!({ "G": gain, "d": point["fixed"] }))), [false, true]);
    }
    assert_eq!(scan["agree"], true);
}

#[test]
fn a_boundary_far_from_the_knobs_own_value_is_found() {
    let text = "turns 1\nknob price = 10 in 0..1000000\nstock x = price\nwin when x < 765432";
    assert_eq!(found("scan", text, "")["critical"], json!([765_432]));
}

#[test]
fn every_shipped_and_documented_formula_opens_in_every_lab_and_has_a_boundary() {
    for text in EXAMPLES.iter().map(|example| example.text(Lang::En).to_owned()).chain(documented()) {
        for lab in LABS {
            assert_eq!(opened(lab, &text, "").conflict, None, "{lab} on {text}");
        }
        let scan = found("scan", &text, "");
        // In Rubber band the better player wins more often than not, however strong the band.
        let has_boundary = text != example("rubber-band");
        assert_eq!(scan["critical"].as_array().unwrap().iter().any(Value::is_i64), has_boundary, "{text}");
        assert_eq!(scan["agree"], true, "{text}");
    }
}

#[test]
fn a_lab_centres_on_a_setting_that_it_is_given() {
    let setting = parse_pairs("params.enemyHp=153&params.enemyAttack=3");
    let shown = |lab: &str| {
        let mut lab = session(lab, "params.enemyHp=153&params.enemyAttack=3");
        let moves = lab.settings.to_show(&setting);
        assert_eq!(lab.settings.apply(&moves), []);
        assert_eq!(lab.settings.to_show(&setting), moves);
        settle(&mut lab);
        assert_eq!(lab.conflict, None);
        report(&lab).clone()
    };
    let middle = |values: &Value| values[(values.as_array().unwrap().len() - 1) / 2].clone();
    let scan = shown("scan");
    assert_eq!([middle(&scan["slices"][0]["values"]), scan["scanPoints"][0]["fixed"].clone()], [153, 3]);
    let region = shown("region");
    assert_eq!([middle(&region["rowValues"]), region["colValues"][1].clone()], [153, 3]);
    let critical = shown("critical");
    assert_eq!([middle(&critical["map"]["rowValues"]), critical["slice"]["values"][2].clone()], [153, 3]);
    let at_setting = ashlab_testing::changed(spec(), json!({ "params.enemyHp": 153, "params.enemyAttack": 3 }));
    let seeds = json!({ "seeds": { "from": 301, "count": 32 } });
    assert_eq!(critical["slice"]["winPermille"][2], api::observe(&at_setting, &seeds).unwrap()["winPermille"]);
    assert_eq!(shown("coupling")["operatingPoint"], json!({ "enemyHp": 153 }));
}
