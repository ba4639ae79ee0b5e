use crate::oracle::{battles, specs, with};
use ashlab::api;
use ashlab_analysis::exponent::{LOG_BITS, log2};
use ashlab_engine::stats::{Estimate, Sign, wilson};
use ashlab_testing::{COUPLING, REGION, SCAN, changed, config, seeded, session, settle, spec};
use ashlab_text::Lang;
use proptest::prelude::*;
use serde_json::{Value, json};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn pair(value: &Value) -> (i64, i64) {
    (value[0].as_i64().unwrap(), value[1].as_i64().unwrap())
}

#[test]
fn wilson_is_the_float_interval_rounded_outward() {
    for (wins, games) in (1..60)
        .chain([1000, 999_999, 1_000_000])
        .flat_map(|games| (0..=8).map(move |eighths| (games * eighths / 8, games)))
    {
        let rate = wins as f64 / games as f64;
        let count = games as f64;
        let z = 1.96_f64;
        let end = |side: f64| {
            1000.0
                * (rate
                    + z * z / (2.0 * count)
                    + side * z * (rate * (1.0 - rate) / count + z * z / (4.0 * count * count)).sqrt())
                / (1.0 + z * z / count)
        };
        assert_eq!(
            wilson(wins, games),
            ((end(-1.0) + 1e-9).floor() as i64, (end(1.0) - 1e-9).ceil() as i64),
            "{wins} of {games}"
        );
    }
}

#[test]
fn a_paired_interval_uses_students_t() {
    // Half the seeds differ by +100 and half by -100, so the standard error is 100 / sqrt(n - 1).
    for (seeds, t) in
        [(2, 12.7062), (6, 2.5706), (12, 2.2010), (16, 2.1314), (24, 2.0687), (122, 1.9798), (100_000, 1.9600)]
    {
        let (_, high) = Estimate::new(0, 10_000 * seeds, seeds).interval.unwrap();
        let expected = t * 100_000.0 / ((seeds - 1) as f64).sqrt();
        assert!(
            (expected - 1.0..expected * 1.001 + 1.0).contains(&(high as f64)),
            "{seeds}: {high} against {expected}"
        );
    }
    assert_eq!(Estimate::new(0, 0, 16).sign, Sign::NoneSeen);
    assert_eq!((Estimate::new(5, 25, 1).interval, Estimate::new(5, 25, 1).sign), (None, Sign::Unclear));
}

#[test]
fn the_fixed_point_logarithm_is_within_a_millionth() {
    for number in (1..5000).chain([65_535, 65_537, 999_999, 1_000_000, u32::MAX]) {
        assert!(
            (log2(number) as f64 / 2_f64.powi(LOG_BITS as i32) - f64::from(number).log2()).abs() < 1e-6,
            "{number}"
        );
    }
}

/// Over 1,000 pools, how often the interval of each mid-range cell holds its rate on a million other seeds.
fn coverage(strategies: Value, pool_size: u32) -> usize {
    let grid = json!({ "strategies": strategies, "subPools": 1, "robustness": null,
        "grid.row": { "param": "enemyHp", "from": 48, "to": 76, "step": 4 }, "grid.col": { "param": "enemyAttack", "from": 15, "to": 22, "step": 1 } });
    let report = |from: u32, count: u32| {
        api::region_scan(
            &spec(),
            &changed(config(REGION, grid.clone()), json!({ "seedPool": { "from": from, "count": count } })),
        )
        .unwrap()
    };
    let cells = |report: &Value, key: &str| list(&report[key]).iter().flat_map(list).cloned().collect::<Vec<_>>();
    let truths: Vec<i64> =
        cells(&report(5_000_000, 1_000_000), "winPermille").iter().map(|rate| rate.as_i64().unwrap()).collect();
    let middling: Vec<usize> = (0..truths.len()).filter(|&cell| (200..=800).contains(&truths[cell])).collect();
    assert!(middling.len() >= 10);
    let covered = |pool: u32| {
        let intervals = cells(&report(pool * pool_size, pool_size), "intervals");
        // The true rate lies somewhere in the per mille that it was truncated to.
        middling
            .iter()
            .filter(|&&cell| (pair(&intervals[cell]).0..pair(&intervals[cell]).1).contains(&truths[cell]))
            .count()
    };
    let permille = (0..1000).map(covered).sum::<usize>() / middling.len();
    println!("{permille}‰ over {} settings", middling.len());
    permille
}

#[test]
fn intervals_cover_the_million_seed_rate_with_one_strategy() {
    assert!((930..=975).contains(&coverage(json!([{ "handIndex": 0 }]), 32)));
}

#[test]
fn intervals_cover_the_million_seed_rate_with_several() {
    assert!((930..=975).contains(&coverage(config(REGION, json!({}))["strategies"].clone(), 24)));
}

#[test]
fn only_the_two_fitted_pools_are_illustrative() {
    let flag = |changes: Value| {
        let reports = [
            api::coupling_matrix(&spec(), &config(COUPLING, changes.clone())),
            api::region_scan(&spec(), &config(REGION, changes)),
        ];
        reports.map(|report| report.unwrap()["illustrative"].clone())
    };
    assert_eq!(
        (flag(json!({})), flag(json!({ "freshSeeds": 24 }))),
        ([true, true].map(Value::from), [false, false].map(Value::from))
    );
}

#[test]
fn more_seeds_settle_cells_and_narrow_critical_points() {
    let unsure = |seeds| {
        api::region_scan(&spec(), &config(REGION, json!({ "freshSeeds": seeds }))).unwrap()["unsureArea"].as_u64()
    };
    assert!(unsure(10_000) < unsure(24).map(|cells| cells / 4));
    let range = |seeds| {
        pair(
            &api::phase_scan(&spec(), &config(SCAN, json!({ "freshSeeds": seeds }))).unwrap()["slices"][3]["criticalRange"],
        )
    };
    assert!(range(32).0 < range(100_000).0 && range(100_000).0 == range(100_000).1 && range(100_000).1 <= range(32).1);
}

#[test]
fn a_pinned_result_is_compared_on_the_same_seeds() {
    let compared = |lab, edits: &[(&str, &str)]| {
        let mut session = session(lab, "");
        session.toggle_pin();
        edits.iter().for_each(|(path, text)| session.settings.edit(path, text));
        settle(&mut session);
        session.comparison_lines(Lang::En).join("\n")
    };
    assert!(compared("scan", &[("params.playerHp", "70")]).contains("which exceeds noise\nCritical point at"));
    assert!(compared("region", &[("target.bandLo", "550")]).contains("none seen in 24 seeds\nArea: 54 → 20"));
    assert!(compared("region", &[("freshSeeds", "100")]).ends_with("none seen in 100 seeds"));
    assert!(
        compared("coupling", &[("params.playerHp", "61")])
            .contains("HP left: +1.00 (+1.00 to +1.00), which exceeds noise")
    );
    assert!(
        compared("coupling", &[("deck", "strike,smash,smash,guard,bash,strike,jab,jab,jab,jab,strike")])
            .contains("within noise")
    );
    assert!(compared("feedback", &[("x0", "3")]).contains("no random numbers"));
}

#[test]
fn a_rerun_says_which_conclusions_held_until_a_knob_moves() {
    let mut session = session("scan", "");
    session.ask_recheck();
    settle(&mut session);
    let lines = session.recheck_lines(Lang::En);
    assert!(
        lines[0].starts_with("On 10000 fresh seeds")
            && lines.contains(&"✓ Critical point at Enemy attack 18: 65".to_owned()),
        "{lines:?}"
    );
    session.settings.edit("params.playerHp", "70");
    settle(&mut session);
    assert!(session.recheck_lines(Lang::En).is_empty());
}

fn estimate(differences: &[i64]) -> Value {
    json!(Estimate::new(
        differences.iter().sum(),
        differences.iter().map(|one| (one * one) as u64).sum(),
        differences.len() as u64
    ))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn effects_are_paired_seed_by_seed(spec in specs()) {
        let changes = json!({ "seeds": { "from": 1, "count": 9 }, "rows": ["cards.c0.damage", "handSize"], "probeTurns": 4 });
        let report = api::coupling_matrix(&spec, &config(COUPLING, changes)).unwrap();
        let mut base = changed(with(&spec, &[("enemyHp", 70)]), json!({ "script": (["p0", "p1", "p2", "p3", "e"].repeat(4)) }));
        for row in ["cards.c0.damage", "handSize"] {
            let value = crate::oracle::dial(&mut base, row).as_i64().unwrap();
            let pairs = battles(&with(&base, &[(row, value + 1)]), 1..10).into_iter().zip(battles(&base, 1..10));
            let differences: Vec<i64> = pairs.map(|(moved, still)| moved["dealt"].as_i64().unwrap() - still["dealt"].as_i64().unwrap()).collect();
            prop_assert_eq!(&report["effects"][row]["dealt"], &estimate(&differences));
        }
    }

    #[test]
    fn strategies_that_share_a_seed_count_as_one_draw(spec in specs()) {
        let spec = changed(spec, json!({ "player": "script" }));
        let grid = json!({ "seedPool": { "from": 1, "count": 12 }, "grid.row": { "param": "enemyHp", "from": 10, "to": 50, "step": 20 },
            "grid.col": { "param": "enemyAttack", "from": 5, "to": 6, "step": 1 } });
        let report = api::region_scan(&spec, &config(REGION, grid)).unwrap();
        for (row, col) in (0..3).flat_map(|row| [(row, 0), (row, 1)]) {
            let cell = with(&spec, &[("enemyHp", 10 + 20 * row), ("enemyAttack", 5 + col)]);
            let script = |slot| changed(cell.clone(), json!({ "script": ([vec![format!("p{slot}"); 4], vec!["e".to_owned()]].concat().into_iter().cycle().take(25).collect::<Vec<_>>()) }));
            let shares: Vec<f64> = (1..13).map(|seed| (0..5).filter(|&slot| battles(&script(slot), [seed])[0]["won"] == true).count() as f64 * 200.0).collect();
            let mean = shares.iter().sum::<f64>() / 12.0;
            let half = 2.201 * (shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / 11.0 / 12.0).sqrt();
            let (low, high) = pair(&report["intervals"][row as usize][col as usize]);
            let near = |end: i64, exact: f64| (end as f64 - exact.clamp(0.0, 1000.0)).abs() <= 2.0;
            let agrees = if half > 0.0 { near(low, mean - half) && near(high, mean + half) } else { high - low > 200 };
            prop_assert!(agrees, "{}..{} against {} ± {}", low, high, mean, half);
        }
    }
}
