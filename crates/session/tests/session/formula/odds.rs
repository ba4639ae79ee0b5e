//! The lab's odds: means, distributions and the curve, exact and sampled.

use super::exact::{DUEL, PITY, assert_near};
use super::lab::with_formula;
use ashlab::api;
use ashlab_labs::view::Tone;
use ashlab_session::Session;
use ashlab_testing::{assert_holds, read, report, session, view};
use ashlab_text::Lang;
use serde_json::{Value, json};

fn lab(text: &str, rest: &str) -> Session {
    session("formula", &with_formula(text, rest))
}

fn example(name: &str, rest: &str) -> Session {
    lab(&read(&format!("config/formulas/{name}.en.txt")), rest)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn a_pity_counter_opens_on_how_long_it_takes() {
    let lab = example("soft-pity", "");
    let english = view(&lab, Lang::En);
    let said = "A run takes 62.3 pulls on average. Half end within 76, and nine in ten within 80. Every run is won. \
        These odds are exact.";
    assert_eq!((english.verdict.as_str(), english.figures[0].id.name()), (said, "duration"));
    assert!(view(&lab, Lang::ZhCn).verdict.starts_with("平均要 62.3 抽；"));
    let report = report(&lab);
    assert_holds(report, &json!({ "exact": true, "winPermille": 1000, "winProbability": 1 }), "pity");
    assert_near(number(&report["means"]["pulls"][90]), 62.297_332, 5e-7);
    assert_eq!(report["distributions"]["turn"]["mean"], report["means"]["pulls"][90]);
}

#[test]
fn a_distribution_gives_at_least_and_at_most() {
    let lab = lab("turns 2\nstock x = 0\nnext x = x + roll(1, 2)", "threshold=3");
    let expected = json!({
        "mean": 3, "median": 3, "values": [2, 3, 4], "probabilities": [0.25, 0.5, 0.25], "atLeast": [1, 0.75, 0.25],
        "atMost": [0.25, 0.75, 1], "atLeastPermille": 750, "atMostPermille": 750,
    });
    assert_holds(&report(&lab)["distributions"]["x"], &expected, "two coins");
    assert_eq!(report(&lab)["means"]["x"], json!([0, 1.5, 3]));
    assert_eq!(view(&lab, Lang::En).find_table("values").unwrap().rows[0], ["2", "250‰", "1000‰", "250‰"]);
    let said = "The odds that “x” ends at 3 or more are 750‰, and at 3 or less, 750‰.";
    assert!(view(&lab, Lang::En).verdict.contains(said));
}

#[test]
fn a_sample_has_intervals_around_the_exact_figures() {
    let [exact, sampled] = ["runs=all", "runs=1000"].map(|rest| report(&lab(DUEL, rest)).clone());
    assert_eq!(
        [&exact["exact"], &sampled["exact"], &exact["meanIntervals"]],
        [&json!(true), &json!(false), &Value::Null]
    );
    let covers =
        |interval: &Value, value: &Value| (number(&interval[0])..=number(&interval[1])).contains(&number(value));
    assert!(covers(&sampled["meanIntervals"]["a"][10], &exact["means"]["a"][10]));
    assert!(covers(&sampled["winInterval"], &exact["winPermille"]));
    assert!(covers(&sampled["distributions"]["turn"]["meanInterval"], &exact["distributions"]["turn"]["mean"]));
    assert!(view(&lab(DUEL, "runs=1000"), Lang::En).verdict.ends_with("This is an estimate from 1000 runs."));
}

#[test]
fn the_curve_holds_every_observable_and_the_readers_value() {
    let lab = lab(
        "turns 1\nknob spare = 0 in 0..1\nknob p = 333 in 0..1000\nstock x = 0\nnext x = 2 * chance(p)\nwin when x",
        "",
    );
    let curve = &report(&lab)["curve"];
    assert_holds(curve, &json!({ "knob": "p", "exact": true }), "curve");
    let values = curve["values"].as_array().unwrap();
    assert!(values.contains(&json!(333)) && values[0] == 0 && values[values.len() - 1] == 1000);
    assert_eq!(&curve["means"]["winPermille"], &curve["values"]);
    for (at, value) in values.iter().enumerate() {
        assert_near(number(&curve["means"]["x"][at]), number(value) / 500.0, 1e-9);
    }
}

#[test]
fn a_curve_is_sampled_where_its_far_end_is_too_large() {
    let lab = lab("turns 3\nknob sides = 2 in 1..100000\nstock x = 0\nnext x = x + roll(1, sides)", "");
    assert_holds(report(&lab), &json!({ "exact": true, "curve": { "exact": false } }), "dice");
}

#[test]
fn a_slow_solve_waits_to_be_asked_for_and_one_too_large_falls_back_on_seeds() {
    let slow = "turns 40\nstock x = 0\nnext x = x + roll(1, 100)";
    assert_eq!(report(&lab(slow, ""))["exact"], false);
    assert!(view(&lab(slow, ""), Lang::En).notes.iter().any(|note| note.text.contains("“Every outcome”")));
    assert_holds(
        report(&lab(slow, "runs=all")),
        &json!({ "exact": true, "distributions": { "x": { "mean": 2020 } } }),
        slow,
    );

    let large = lab("turns 3\nstock x = 0\nnext x = x + roll(1, 5000000)", "runs=all");
    assert_holds(
        report(&large),
        &json!({ "exact": false, "runs": 10_000, "refusal": { "code": "tooLargeToSolve" } }),
        "large",
    );
    assert!(view(&large, Lang::En).verdict.ends_with("too large to solve. This is an estimate from 10000 runs."));
    assert!(
        view(&large, Lang::En).notes.iter().any(|note| note.tone == Tone::Warning && note.text.contains("too large"))
    );
}

#[test]
fn the_lab_says_how_likely_an_error_is() {
    let lab = lab("turns 3\nlist steps = 1, 1\nstock x = 0\nnext x = x + steps[x] * chance(500)", "view.percent=true");
    let said =
        "Line 4 reads outside its list, at the earliest after 2 turns. The odds that a run stops on an error are 25%.";
    assert!(view(&lab, Lang::En).verdict.starts_with(said), "{}", view(&lab, Lang::En).verdict);
    let fault = json!({ "ending": "undefined", "line": 4, "cause": "index", "probability": 0.25, "earliestTurn": 2 });
    assert_eq!(report(&lab)["endings"][1], fault);
}

#[test]
fn an_author_names_the_axes_and_asks_for_percentages() {
    let lab = example("soft-pity", "view.percent=true&view.valueTitle=Spent&view.observable=winPermille");
    let (svg, _) = ashlab_labs::download::svg(lab.lab(), &*lab.current().unwrap().outcome, &lab.context(Lang::En));
    for title in ["Pulls →", "↑ Spent", "Base odds (%) →", "Your value, 0.6", "↑ Win rate (%)", "↑ Odds (%)"]
    {
        assert!(svg.contains(title), "{title}");
    }
}

#[test]
fn the_new_examples_do_what_their_comments_say() {
    assert!(number(&report(&example("soft-pity", "params.step=0"))["winProbability"]) < 0.5);
    let is_walled = |rest, turn: usize| {
        let stocks = report(&example("idle", rest))["stocks"].clone();
        number(&stocks["cost"][turn]) > number(&stocks["income"][turn])
    };
    assert!(!is_walled("", 20) && is_walled("", 40) && !is_walled("params.growth=1070", 40));
    let [fast, slow] = ["", "params.K=16"].map(|rest| report(&example("elo", rest)).clone());
    assert_eq!([&fast["exact"], &slow["exact"]], [true, true]);
    assert!(number(&slow["distributions"]["turn"]["mean"]) > 1.5 * number(&fast["distributions"]["turn"]["mean"]));
}

#[test]
fn a_formula_that_is_always_won_is_scanned_by_its_length() {
    let scan = session("scan", &with_formula(&read("config/formulas/soft-pity.en.txt"), ""));
    assert_eq!(scan.settings.inputs().value_at("observable"), "turn");
}

#[test]
fn every_analysis_takes_all_and_speaks_of_no_shuffle() {
    let text = "turns 6\nknob p = 500 in 0..1000\nknob goal = 3 in 1..6\nstock x = 0\nnext x = x + chance(p)\nwin when x >= goal";
    for name in ["coupling", "synergy", "scan", "region", "critical", "seek"] {
        let opened = session(name, &with_formula(text, "freshSeeds=all"));
        assert_eq!(report(&opened)["exact"], true, "{name}");
        let view = view(&opened, Lang::En);
        let notes = view.notes.iter().map(|note| note.text.clone()).chain(opened.truth_lines(Lang::En));
        for said in notes.chain([view.verdict.clone()]) {
            assert!(!said.contains("shuffle") && !said.contains("battle"), "{name}: {said}");
        }
    }
    let free = json!([{ "param": "base", "from": 0, "to": 100 }]);
    let options =
        json!({ "observable": "turn", "free": free, "target": { "bandLo": 62, "bandHi": 62 }, "seeds": "all" });
    let found = api::goal_seek(&json!({ "formula": PITY }), &options).unwrap();
    assert_eq!((&found["matches"], &found["solutions"][0]["params"]), (&json!(1), &json!({ "base": 6 })));
}

#[test]
fn an_analysis_too_large_to_solve_says_so_and_takes_seeds() {
    let text = "turns 2\nknob k = 1 in 0..9\nstock x = 0\nnext x = x + k + roll(1, 5000000)";
    let view = view(&session("coupling", &with_formula(text, "freshSeeds=all")), Lang::En);
    assert!(view.notes.iter().any(|note| note.text.starts_with("This formula is too large to solve.")));
    let error = api::observe(&json!({ "formula": text }), &json!({ "seeds": "all" })).unwrap_err();
    assert_holds(&json!(error), &json!({ "code": "tooLargeToSolve", "path": "formula", "max": 1_000_000 }), text);
}
