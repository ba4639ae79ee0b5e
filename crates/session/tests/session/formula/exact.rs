//! Exact odds: against known answers, against icepool, and at their limits. `random.rs` checks them by enumeration.

use super::{RUIN, formula, formula_of};
use ashlab::api;
use ashlab_engine::formula::{Cause, Ending, Odds};
use ashlab_engine::solve::Unsolvable;
use ashlab_engine::sweep::{Job, OddsSweep, Slicer, Sweep};
use ashlab_testing::json_file;
use serde_json::{Value, json};

pub(crate) const PITY: &str = "turns 90\nknob base = 6 in 0..100\nstock pulls = 0\nnext pulls = turn
win when chance(base + 60 * max(0, turn - 73))";

pub(crate) const DUEL: &str = "turns 30\nknob health = 60 in 1..99\nstock a = health\nstock b = 60
let left = b - roll(1, 8)\nnext b = left\nnext a = if(left > 0, a - roll(1, 8), a)\nwin when b <= 0\nlose when a <= 0";

fn job(text: &str) -> (OddsSweep, Job) {
    let sweep = OddsSweep(formula(text));
    (sweep.clone(), Job::from_iter([Sweep::Odds(sweep)]))
}

pub(crate) fn solve(text: &str) -> Result<Odds, Unsolvable> {
    let (sweep, job) = job(text);
    let tally = job.run_all();
    job.failure(&tally).map_or_else(|| Ok(sweep.read(job.split(&tally)[0]).unwrap()), Err)
}

fn wins(odds: &Odds) -> f64 {
    odds.probability(|ending| ending == Ending::Won)
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn the_known_answers() {
    let pity = solve(PITY).unwrap();
    assert_near(pity.last_turn.mean, 62.297_332, 5e-7);
    assert_eq!((pity.last_turn.median(), wins(&pity)), (76, 1.0));
    assert_near(wins(&solve(DUEL).unwrap()), 0.575_319, 5e-7);
    let dice = "turns 1\nstock x = 0\nlet a = roll(1, 6)\nlet b = roll(1, 6)\nlet c = roll(1, 6)\nlet d = roll(1, 6)
next x = a + b + c + d - min(a, b, c, d)";
    assert_near(solve(dice).unwrap().last_values[0].mean, 15869.0 / 1296.0, 1e-12);
    // A gambler with 3 of 10 coins wins 3 times in 10, after 3 × 7 tosses on average.
    let ruin = solve(RUIN).unwrap();
    assert_near(wins(&ruin), 0.3, 1e-12);
    assert_near(ruin.last_turn.mean, 21.0, 1e-10);
}

#[test]
fn ten_dice_problems_agree_with_icepool() {
    let cases = json_file("tests/cases/dice.json");
    assert_eq!(cases.as_array().unwrap().len(), 10);
    for case in cases.as_array().unwrap() {
        let bins = solve(case["formula"].as_str().unwrap()).unwrap().last_values.remove(0).bins;
        let expected: Vec<(i64, f64)> = serde_json::from_value(case["odds"].clone()).unwrap();
        assert_eq!(bins.len(), expected.len(), "{}", case["name"]);
        for (bin, (value, probability)) in bins.iter().zip(expected) {
            assert_eq!((bin.low, bin.high), (value, value), "{}", case["name"]);
            assert_near(bin.probability / probability, 1.0, 1e-12);
        }
    }
}

#[test]
fn sampled_intervals_cover_the_exact_value_95_times_in_100() {
    for text in [PITY, DUEL] {
        let exact = solve(text).unwrap().last_values[0].mean;
        let formula = formula(text);
        let covers = |batch: &u32| {
            let sample = Odds::of_runs(&formula.runs(200 * batch..200 * (batch + 1))).last_values.remove(0);
            (sample.mean - exact).abs() <= sample.margin
        };
        let covered = (0..400).filter(covers).count();
        assert!((366..=392).contains(&covered), "{covered} of 400");
    }
}

#[test]
fn a_fault_has_its_probability_line_and_turn() {
    let odds = solve("turns 3\nstock x = 2\nnext x = x - chance(500)\nlet root = floor(sqrt(x - 1))").unwrap();
    let fault = odds.endings.last().unwrap();
    assert_eq!(fault.ending, Ending::Undefined { line: 4, cause: Cause::Root });
    assert_eq!((fault.probability, fault.earliest_turn), (0.25, 2));
}

#[test]
fn a_solve_pauses_reports_progress_and_ends_the_same() {
    let (_, job) = job(DUEL);
    let mut slicer = Slicer::default();
    let mut tally = job.empty_tally();
    let progress: Vec<u32> = std::iter::from_fn(|| slicer.run(&job, 0..1, 100_000, &mut tally)).collect();
    assert!(progress.len() > 20 && progress.is_sorted() && progress[progress.len() - 1] > 500, "{progress:?}");
    assert_eq!(tally, job.run_all());
}

/// The job's own count of its work, which the time follows.
fn work(text: &str) -> u64 {
    let tally = job(text).1.run_all();
    tally.0[tally.0.len() - 1 - Unsolvable::ALL.len()]
}

#[test]
fn ten_times_the_turns_is_no_more_than_about_ten_times_the_work() {
    let walk = "stock x = 0\nnext x = clamp(x + roll(-2, 2), -20, 20)";
    let counter = "stock pulls = 0\nnext pulls = pulls + 1\nwin when chance(1, 2000)";
    for lines in [walk, counter] {
        let [short, long] = [1000, 10_000].map(|turns| work(&format!("turns {turns}\n{lines}")));
        assert!(long < 11 * short, "{short} and {long}");
    }
}

#[test]
fn too_many_states_are_refused() {
    for lines in ["next x = 1000 * x + roll(0, 999)", "next x = roll(1, 9007199254740991)"] {
        let text = format!("turns 3\nstock x = 0\n{lines}");
        assert_eq!(solve(&text), Err(Unsolvable::TooManyStates));
        assert_eq!(Odds::exact_if_quick(&formula(&text)), None);
        let error = api::observe(&json!({ "formula": text }), &json!({ "seeds": "all" })).unwrap_err();
        assert_eq!(json!(error)["code"], "tooLargeToSolve");
    }
    assert_eq!(Odds::exact_if_quick(&formula(PITY)), solve(PITY).ok());
}

#[test]
fn real_arithmetic_counts_as_more_work() {
    let cost = |expression| formula(&formula_of(expression)).program().turn_cost();
    assert!(cost("x * x") < cost("round(x * x)") && cost("round(x * x)") < cost("round(x ^ x)"));
}

#[test]
fn a_wide_distribution_groups_its_neighbours() {
    let values = solve("turns 0\nstock x = roll(1, 10000)").unwrap().last_values.remove(0);
    assert_eq!((values.bins.len(), values.bins[1].low, values.bins[1].high), (2000, 6, 10));
    assert_eq!(values.deciles, [1001, 5001, 9000]);
    assert_near(values.at_most()[1], 0.001, 1e-12);
    assert_near(values.at_least()[1], 0.9995, 1e-12);
}

#[test]
fn observe_and_win_plane_take_all() {
    let observed = api::observe(&json!({ "formula": PITY }), &json!({ "seeds": "all" })).unwrap();
    ashlab_testing::assert_holds(
        &observed,
        &json!({ "exact": true, "games": 1_000_000_000, "winPermille": 1000 }),
        "pity",
    );
    assert_near(observed["sums"]["pulls"].as_f64().unwrap() / 1e9, 62.297_332, 5e-7);

    let text = "turns 1\nknob p = 0 in 0..4\nknob q = 0 in 0..4\nstock x = -9007199254740991\nwin when chance(p, 4) and chance(q, 4)";
    let axis = |param| json!({ "param": param, "from": 0, "to": 4 });
    let config = json!({ "row": axis("p"), "col": axis("q"), "seeds": "all" });
    let plane = api::win_plane(&json!({ "formula": text }), &config).unwrap();
    let expected: Vec<Value> = (0..5).map(|p| (0..5).map(|q| 62_500_000 * p * q).collect()).collect();
    assert_eq!(plane["wins"], json!(expected));
    let observed = api::observe(&json!({ "formula": text }), &json!({ "seeds": "all" })).unwrap();
    assert_eq!(observed["sums"]["x"], -9_007_199_254_740_991e9);
}
