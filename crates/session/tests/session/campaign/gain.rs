//! What the head start measures, and how far that can be trusted.

use super::{campaign, number, seeds};
use ashlab_analysis::plan::Progress;
use ashlab_engine::player::Player;
use ashlab_testing::{assert_holds, changed, json_file, spec};
use serde_json::{Value, json};

/// Each known case's changes to the spec, its config and its report.
fn cases() -> Vec<[Value; 3]> {
    let case = |case: &Value| {
        let params = changed(spec()["params"].take(), case["params"].clone());
        [json!({ "player": "greedy", "params": params }), case["config"].clone(), case["report"].clone()]
    };
    json_file("tests/cases/campaign.json")["cases"].as_array().unwrap().iter().map(case).collect()
}

#[test]
fn the_known_answers_hold() {
    for (index, [spec_changes, config, report]) in cases().into_iter().enumerate() {
        assert_holds(&campaign(spec_changes, &config), &report, &format!("cases[{index}]"));
    }
}

#[test]
fn a_linear_loop_with_large_amounts_reads_within_5_per_mille() {
    // No tax here is ever more than its drop, which would end the loop's linearity.
    for (interest, tax) in [(0, 0), (5, 0), (100, 0), (300, 0), (0, 10), (0, 100), (0, 500), (60, 20), (20, 60)] {
        let config = json!({ "fights": 16, "startGold": 10_000, "headStart": 1000, "interest": interest, "tax": tax, "seeds": seeds(1, 8) });
        let report = campaign(json!({ "player": "greedy", "params.rewardGold": 100_000 }), &config);
        let gain = number(&report["gainPermille"]);
        let truth = 1000 + interest - tax;
        assert!((gain - truth).abs() <= 5, "{gain} for {truth}");
        assert_eq!(report["warnings"], json!([]));
        let regime = ["convergent", "critical", "divergent"][((truth - 1000).signum() + 1) as usize];
        assert_eq!(report["regime"], regime, "at {truth}");
    }
}

#[test]
fn the_interval_covers_the_many_seed_gain_93_times_in_100() {
    const POOLS: usize = 400;
    let presets = ["snowball", "catchUp", "lateCatchUp"].map(|preset| [json!({}), json!({ "preset": preset })]);
    let known = cases().into_iter().skip(3).map(|[spec_changes, config, _]| [spec_changes, config]);
    for [spec_changes, config] in presets.into_iter().chain(known) {
        let on = |seeds| campaign(spec_changes.clone(), &changed(config.clone(), json!({ "seeds": seeds })));
        let many = on(seeds(10_000_000, 100_000));
        // Not the truncated gain, which would flatter an interval that is rounded outward.
        let gaps: Vec<f64> = many["gapSums"].as_array().unwrap().iter().map(|gap| number(gap) as f64).collect();
        let truth = 1000.0 * gaps[1..].iter().sum::<f64>() / gaps[..gaps.len() - 1].iter().sum::<f64>();
        // The last is more than the interval leaves out one by one.
        for size in [32, 200, 300] {
            let covers = |&pool: &usize| {
                let interval = &on(seeds(1 + pool * size, size))["gainInterval"];
                interval.is_array() && (number(&interval[0]) as f64..=number(&interval[1]) as f64).contains(&truth)
            };
            let covered = (0..POOLS).filter(covers).count();
            println!("G = {truth:.1}, {size} seeds: {covered} of {POOLS}");
            assert!(100 * covered >= 93 * POOLS, "{covered} of {POOLS} pools of {size}, for {config}");
        }
    }
}

#[test]
fn each_preset_makes_its_point_while_most_fights_are_won() {
    for player in ["script", "greedy", "careful"] {
        let run = |preset| campaign(json!({ "player": player }), &json!({ "preset": preset, "seeds": seeds(1, 200) }));
        for (preset, regime) in [
            ("noFeedback", "critical"),
            ("snowball", "divergent"),
            ("catchUp", "convergent"),
            ("lateCatchUp", "convergent"),
            ("book", "divergent"),
        ] {
            let report = run(preset);
            assert_eq!((&report["regime"], &report["warnings"]), (&json!(regime), &json!([])), "{preset}, {player}");
            assert!(report["wins"].as_array().unwrap().iter().all(|wins| number(wins) > 150), "{preset}, {player}");
        }
        let gap = |preset, fight: usize| number(&run(preset)["meanGaps"][fight]);
        assert!(gap("snowball", 12) > 250 && gap("catchUp", 3) < 90 && gap("catchUp", 12) < 50, "{player}");
        assert!(gap("lateCatchUp", 3) > 130 && gap("lateCatchUp", 12) < 50, "{player}");
    }
}

#[test]
fn the_book_preset_plays_the_three_series_of_7_1() {
    let config = json!({ "preset": "book", "seeds": seeds(1, 200) });
    let series = campaign(json!({}), &config)["series"].take();
    for (index, [.., known]) in cases().into_iter().take(3).enumerate() {
        let expected = json!({ "gainPermille": 1100 - 100 * index, "worths": known["worthSums"], "agrees": true });
        assert_holds(&series[index], &expected, "series");
    }
    assert_eq!(campaign(json!({ "params.enemyHp": 75 }), &config)["series"][0]["agrees"], false);
}

#[test]
fn a_gain_that_cannot_be_trusted_says_why() {
    let tax = json!({ "fights": 16, "startGold": 100, "headStart": 10, "tax": 100, "seeds": seeds(1, 8) });
    for (changes, warning) in [
        (json!({}), json!({ "code": "headStartRounded" })),
        (json!({ "tax": 0, "catchUp": 50 }), json!({ "code": "headStartRounded" })),
        (json!({ "tax": 0, "enemyGrowth": 500 }), json!({ "code": "gapStalled", "fight": 2 })),
        (
            json!({ "tax": 0, "interest": 9000, "headStart": 1000 }),
            json!({ "code": "worthCapped", "max": 1_000_000_000 }),
        ),
    ] {
        let report = campaign(json!({}), &changed(tax.clone(), changes));
        assert_eq!((&report["warnings"], &report["regime"]), (&json!([warning]), &json!("unclear")));
    }
    let alone = campaign(json!({}), &changed(tax, json!({ "seeds": [1] })));
    assert_holds(&alone, &json!({ "gainPermille": 818, "gainInterval": null, "regime": "unclear" }), "one seed");
}

#[test]
fn a_linear_campaign_is_given_its_true_regime_or_none() {
    let mut named = 0;
    let mut doubted = 0;
    for (interest, tax) in [(0, 0), (3, 0), (9, 0), (100, 0), (0, 4), (0, 30), (0, 100), (50, 50), (55, 50), (20, 60)] {
        for (start, head_start, loot) in [0, 100, 5000].into_iter().flat_map(|start| {
            [1, 10, 30, 100, 1000].into_iter().flat_map(move |lead| [0, 500].map(|loot| (start, lead, loot)))
        }) {
            let config = json!({ "fights": 12, "startGold": start, "headStart": head_start, "loot": loot, "interest": interest, "tax": tax, "seeds": seeds(1, 8) });
            let report = campaign(json!({ "player": "greedy", "params.rewardGold": 1000 }), &config);
            if report["regime"] == "unclear" {
                doubted += 1;
                continue;
            }
            named += 1;
            let gain = number(&report["gainPermille"]);
            let truth = 1000 + interest - tax;
            assert!((gain - truth).abs() <= 6, "{gain} for {config}");
            let regime = ["convergent", "critical", "divergent"][((truth - 1000).signum() + 1) as usize];
            let is_near = report["regime"] == "critical" && (truth - 1000).abs() <= 10;
            assert!(report["regime"] == regime || is_near, "{} for {config}", report["regime"]);
        }
    }
    assert!(named > 150 && doubted > 20, "{named} named, {doubted} doubted");
}

#[test]
fn a_cell_of_the_map_is_doubted_as_its_own_campaign_is() {
    let config = json!({ "fights": 16, "startGold": 100, "headStart": 10, "seeds": seeds(1, 8) });
    let axes = json!({ "row": { "param": "tax", "from": 0, "to": 100, "step": 100 }, "col": { "param": "enemyGrowth", "from": 0, "to": 500, "step": 500 } });
    let map = campaign(json!({}), &changed(config.clone(), json!({ "map": axes })))["map"].take();
    assert_eq!(map["regimes"], json!([["critical", "unclear"], ["unclear", "unclear"]]));
    assert_eq!(map["doubts"], json!([[[], ["gapStalled"]], [["headStartRounded"], ["gapStalled"]]]));
}

#[test]
fn any_player_can_run_a_campaign() {
    for player in Player::NAMES {
        let config = json!({ "preset": "snowball", "fights": 2, "player": player, "seeds": [1, 2] });
        assert_eq!(campaign(json!({ "params.enemyHp": 20 }), &config)["wins"], json!([2, 2]), "{player}");
    }
}

#[test]
fn chunks_in_any_order_give_the_same_report() {
    let map = json!({ "row": { "param": "tax", "from": 0, "to": 400, "step": 200 }, "col": { "param": "delay", "from": 0, "to": 3 }, "seeds": 40 });
    let config = json!({ "preset": "lateCatchUp", "threeSeries": true, "seeds": seeds(1, 300), "map": map });
    let plan =
        ashlab_analysis::campaign::plan(ashlab_schema::spec::SystemSpec::read(&spec()).unwrap(), &config).unwrap();
    let mut tally = plan.job.empty_tally();
    for start in (0..plan.job.units()).step_by(37).collect::<Vec<_>>().into_iter().rev() {
        let mut part = plan.job.empty_tally();
        plan.job.run(start..plan.job.units().min(start + 37), &mut part);
        tally.merge(&part);
    }
    let Progress::Done(report) = plan.finish(&tally) else { panic!("a campaign has one stage") };
    assert_eq!(json!(report), campaign(json!({}), &config));
}
