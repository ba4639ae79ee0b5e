//! The book's analyses on a formula, against its runs taken one at a time.

use super::RUIN;
use super::lab::with_formula;
use ashlab::api;
use ashlab_testing::{report, session, view};
use ashlab_text::Lang;
use ashlab_text::examples::EXAMPLES;
use serde_json::{Value, json};

const LABS: [&str; 6] = ["coupling", "synergy", "scan", "region", "critical", "seek"];

/// x ends at 100 − 10a + b·a, and `cap` is never reached.
const PLANE: &str = "turns 10
knob a = 2 in -5..20
knob b = 3 in 0..9
knob cap = 900 in 800..1000
knob spare = 1 in 0..5
stock x = 100
next x = min(cap, x - a + if(turn == 1, a * b, 0))
win when turn == 10 and x >= 50";

fn axis(param: &str, from: i64, to: i64) -> Value {
    json!({ "param": param, "from": from, "to": to })
}

fn point(changes: Value) -> Value {
    let rows = ["a", "b", "cap", "spare"];
    let config = json!({ "operatingPoint": { "param": "a", "value": 2 }, "step": 1, "rows": rows, "seeds": [1, 2] });
    ashlab_testing::changed(config, changes)
}

#[test]
fn a_plane_counts_the_wins_of_single_runs() {
    let options =
        json!({ "row": axis("p", 480, 482), "col": axis("start", 1, 9), "seeds": { "from": 5, "count": 70 } });
    let plane = api::win_plane(&json!({ "formula": RUIN }), &options).unwrap();
    for (row, col) in (0..3).flat_map(|row| (0..9).map(move |col| (row, col))) {
        let spec = |seed| json!({ "formula": RUIN, "params": { "p": 480 + row, "start": 1 + col }, "seed": seed });
        assert_eq!(
            plane["wins"][row][col],
            (5..75).filter(|&seed| api::run_formula(&spec(seed)).unwrap()["won"] == true).count()
        );
    }
}

#[test]
fn coupling_tells_an_unread_knob_from_an_inactive_one() {
    let report =
        api::coupling_matrix(&json!({ "formula": PLANE }), &point(json!({ "observables": ["x", "turn"] }))).unwrap();
    assert_eq!(report["base"], json!({ "x": 86, "turn": 10, "winPermille": 1000 }));
    assert_eq!([&report["matrix"]["a"]["x"], &report["matrix"]["b"]["x"]], [-7, 2]);
    assert_eq!(report["zeroRows"], json!({ "cap": "inactive", "spare": "unread" }));
}

#[test]
fn synergy_finds_the_one_product() {
    let report = api::synergy_matrix(&json!({ "formula": PLANE }), &point(json!({ "observable": "x" }))).unwrap();
    let pairs = report["pairs"].as_array().unwrap().iter().filter(|pair| pair["kind"] != "additive");
    assert_eq!(
        pairs.map(|pair| json!([pair["a"], pair["b"], pair["synergy"]["mean"]])).collect::<Vec<_>>(),
        [json!(["a", "b", 1000])]
    );
}

#[test]
fn scan_region_and_seek_measure_a_stock_or_the_wins() {
    let axes = "boundary.swept=a&boundary.from=-5&boundary.to=20&boundary.coarseStep=5&boundary.fixedParam=b\
        &boundary.full2dColFrom=0&boundary.full2dColTo=9&boundary.fixedValues=0,5";
    let critical =
        |rest: &str| report(&session("scan", &with_formula(PLANE, &format!("{axes}&{rest}"))))["critical"].clone();
    assert_eq!(critical(""), json!([6, 11]));
    assert_eq!(critical("observable=x&bisect.crossPermille=110"), json!([0, -1]));

    let band = "observable=x&target.bandLo=-20&target.bandHi=0";
    let expected =
        (-5..=20).flat_map(|a| (0..=9).map(move |b| 100 - 10 * a + a * b)).filter(|x| (-20..=0).contains(x)).count();
    let grid = "grid.row.param=b&grid.row.from=0&grid.row.to=9&grid.row.step=1&grid.col.param=a&grid.col.from=-5&grid.col.to=20";
    assert_eq!(report(&session("region", &with_formula(PLANE, &format!("{band}&{grid}"))))["refinedArea"], expected);

    let options = json!({ "observable": "x", "free": [axis("a", -5, 20), axis("b", 0, 9)], "target": { "bandLo": -20, "bandHi": 0 }, "seeds": [1] });
    let found = api::goal_seek(&json!({ "formula": PLANE }), &options).unwrap();
    assert_eq!((&found["matches"], &found["solutions"][0]["params"]), (&json!(expected), &json!({ "a": 10, "b": 0 })));
}

#[test]
fn every_analysis_opens_on_every_example_and_speaks_of_no_battle() {
    for (example, lab) in EXAMPLES.iter().flat_map(|example| LABS.map(|lab| (example, lab))) {
        let opened = session(lab, &with_formula(example.text(Lang::En), ""));
        let measures_a_stock = lab != "critical" && !example.text(Lang::En).contains("win when");
        for (lang, of_battles, of_wins) in [
            (Lang::En, ["battle", "script", "enemy", "card"], "win rate"),
            (Lang::ZhCn, ["阵亡", "脚本", "敌人", "牌"], "胜率"),
        ] {
            let outcome = &opened.current().unwrap().outcome;
            let view = view(&opened, lang);
            let notes = view.notes.iter().map(|note| note.text.clone());
            let tables = view.tables.iter().map(|table| table.head.concat() + &table.title);
            let (svg, _) = ashlab_labs::download::svg(opened.lab(), &**outcome, &opened.context(lang));
            let said =
                [view.verdict.clone(), svg].into_iter().chain(notes).chain(tables).collect::<String>().to_lowercase();
            for word in of_battles.into_iter().chain(measures_a_stock.then_some(of_wins)) {
                let found = said.match_indices(word).find(|(at, _)| !said[..*at].ends_with("de"));
                assert!(
                    found.is_none(),
                    "{lab} on {} says {:?}",
                    example.id,
                    found.map(|(at, _)| said[at..].chars().take(60).collect::<String>())
                );
            }
        }
    }
}

#[test]
fn a_stopped_run_is_reported() {
    let text = "turns 9\nknob a = 2 in 1..30\nknob b = 1 in 0..3\nstock x = 1\nnext x = x * a + 0 / b";
    let codes =
        |notices: &Value| notices.as_array().into_iter().flatten().map(|one| one["code"].clone()).collect::<Value>();
    let observe = |params| {
        codes(
            &api::observe(&json!({ "formula": text, "params": params }), &json!({ "seeds": [1] })).unwrap()["notices"],
        )
    };
    assert_eq!(
        [observe(json!({})), observe(json!({ "a": 11 })), observe(json!({ "b": 0 }))],
        [json!([]), json!([]), json!(["runsStopped"])]
    );
    for lab in ["coupling", "synergy", "scan", "region", "seek"] {
        let opened = session(lab, &with_formula(text, "params.a=10"));
        assert_eq!(codes(&report(&opened)["notices"]), json!(["runsStopped"]), "{lab}");
    }
}

#[test]
fn too_much_work_is_refused_before_it_starts() {
    let text = format!(
        "turns 10000\nknob a = 0 in 0..400\nknob b = 0 in 0..400\nstock x = 0\nnext x = roll(a, 999){}",
        " + b".repeat(1900)
    );
    let options = json!({ "row": axis("a", 0, 400), "col": axis("b", 0, 400), "seeds": [1] });
    assert_eq!(ashlab_testing::verdict(api::win_plane(&json!({ "formula": text }), &options)), "tooMuchWork at row");
}

#[test]
fn no_odd_formula_makes_an_analysis_panic() {
    const HUGE: &str = "-9007199254740991..9007199254740991";
    for knobs in [
        String::new(),
        "knob a = 3 in 3..3".to_owned(),
        "knob a = 3 in 3..3\nknob b = 0 in 0..0".to_owned(),
        "knob a = -7 in -9..-1\nknob b = -2 in -3..5".to_owned(),
        format!("knob a = -9007199254740991 in {HUGE}\nknob b = 9007199254740991 in {HUGE}"),
        "knob enemyHp = 1 in 0..3\nknob a = 1 in 0..3".to_owned(),
    ] {
        let a = if knobs.is_empty() { "1" } else { "a" };
        for rules in [
            format!("stock x = {a} * roll(-1, 1)\nwin when x > 0"),
            format!("stock playerHp = 1 / 0 + {a}"),
            format!("stock x = -{a}"),
        ] {
            for lab in LABS {
                let mut opened = ashlab_session::Session::new(ashlab_testing::settings(lab));
                let pairs = [("formula".to_owned(), format!("turns 1\n{knobs}\n{rules}"))];
                assert_eq!(opened.settings.apply(&pairs), []);
                ashlab_testing::settle(&mut opened);
                let is_enough = !knobs.is_empty();
                assert_eq!(opened.conflict.is_none(), is_enough, "{lab} on {pairs:?}: {:?}", opened.conflict);
                assert!(!opened.settings.panel(Lang::En, None).groups.is_empty());
                if let Some(current) = opened.up_to_date() {
                    let (svg, _) =
                        ashlab_labs::download::svg(opened.lab(), &*current.outcome, &opened.context(Lang::En));
                    assert!(!svg.contains("NaN"), "{lab} on {pairs:?}");
                }
            }
        }
    }
}

#[test]
fn recorded_calls_give_the_same_results() {
    for call in ashlab_testing::json_file("tests/compat/v2/formula-calls.json").as_array().unwrap() {
        let name = call["name"].as_str().unwrap();
        let spec = &call["args"][0];
        let options = &call["args"][1];
        let result = match name {
            "run_formula" => api::run_formula(spec),
            "observe" => api::observe(spec, options),
            "win_plane" => api::win_plane(spec, options),
            "coupling_matrix" => api::coupling_matrix(spec, options),
            _ => api::goal_seek(spec, options),
        };
        ashlab_testing::assert_holds(&result.unwrap(), &call["result"], name);
    }
}
