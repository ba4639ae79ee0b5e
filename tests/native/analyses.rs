//! Each later analysis against a brute-force version, on random specs.

use crate::oracle::{battles, dial, specs, sum, win_rate, with};
use ashlab::api;
use ashlab_testing::{COUPLING, LOOP, SCAN, changed, config, json_file, seeded, spec};
use proptest::prelude::*;
use serde_json::{Value, json};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Iterates the delayed loop from a flat history for long enough to see it stop.
fn stability_cell(gain: i64, injection: i64, x0: i64, delay: usize, (num, den): (i64, i64)) -> Value {
    let next = |x: i64| (gain * x / 1000 + injection).clamp(-1 << 40, 1 << 40);
    let fixed: Vec<i64> = (-45_000..45_000).filter(|&x| next(x) == x).collect();
    let mut xs = vec![x0];
    for turn in 0..12_000_usize {
        xs.push(next(xs[turn.saturating_sub(delay)]));
    }
    let distance = |x: i64| Some((x - x.clamp(*fixed.first()?, *fixed.last()?)).abs());
    let last_far = xs.iter().rposition(|&x| distance(x).is_none_or(|far| far * den > distance(x0).unwrap() * num));
    match last_far.map_or(0, |turn| turn + 1) {
        11_900.. => json!({ "class": "notConvergent", "settle": null }),
        settle => json!({ "class": if settle <= 24 { "stable" } else { "tooSlow" }, "settle": settle }),
    }
}

fn first_fall(rates: &[i64], level: i64) -> Option<usize> {
    (1..rates.len()).find(|&at| rates[at - 1] >= level && rates[at] < level)
}

fn float_slope(rates: &[i64], critical: usize, window: std::ops::RangeInclusive<usize>) -> Option<f64> {
    let rises = window
        .filter(|&delta| delta <= critical)
        .map(|delta| (delta as f64, (rates[critical - delta] - rates[critical]) as f64));
    let logs: Vec<(f64, f64)> =
        rises.filter(|&(_, rise)| rise > 0.0).map(|(delta, rise)| (delta.ln(), rise.ln())).collect();
    let mean = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    (logs.len() > 1).then(|| {
        1000.0 * logs.iter().map(|(x, y)| (x - mean) * y).sum::<f64>()
            / logs.iter().map(|(x, _)| (x - mean).powi(2)).sum::<f64>()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn stability(gain in prop_oneof![-1100..1100_i64, 850..1010_i64], injection in -40..40_i64, x0 in -300..300_i64, delay in 0..4_usize, num in 0..4_i64) {
        let changes = json!({ "stability.gains": [gain], "stability.delays": [delay], "stability.shrinkNum": num, "stability.shrinkDen": 4,
            "perturb.gain": gain, "perturb.delays": [delay], "injection": injection, "x0": x0 });
        let (report, cell) = (api::stability_map(&spec(), &config(LOOP, changes)).unwrap(), |gain| stability_cell(gain, injection, x0, delay, (num, 4)));
        prop_assert_eq!(&report["map"]["cells"][0][0], &cell(gain));
        let scaled = [90, 95, 100, 105, 110].map(|scale| cell(gain * scale / 100));
        prop_assert_eq!(&report["scaled"]["cells"][0], &json!(scaled));
        prop_assert_eq!(&report["robust"][0], scaled.iter().all(|one| one["class"] == scaled[2]["class"]));
    }

    #[test]
    fn critical(spec in specs()) {
        let along = json!({ "cellsPerScan": 10, "slice": { "param": "enemyHp", "fixed": { "playerHp": 40 }, "from": 0, "to": 45, "step": 1 },
            "exponentSweep": { "from": 0, "to": 45, "step": 1 }, "robustness.altPoolOffsets": [100], "grid.row.to": 45, "grid.col.to": 4 });
        let report = api::critical_point(&spec, &config(SCAN, along)).unwrap();
        let rates = |offset: u32| (0..=45).map(|hp| win_rate(&with(&spec, &[("enemyHp", hp), ("playerHp", 40)]), 301 + offset..311 + offset)).collect::<Vec<_>>();
        let (own, other) = (rates(0), rates(100));
        let critical = first_fall(&own, 500);
        prop_assert_eq!(&report["map"]["winPermille"][1][0], win_rate(&with(&spec, &[("enemyHp", 45), ("enemyAttack", 2)]), 301..311));
        prop_assert_eq!((&report["slice"]["winPermille"], &report["slice"]["critical"]), (&json!(own), &json!(critical)));
        prop_assert_eq!(&report["susceptibility"], &own.iter().map(|w| w * (1000 - w) / 1000).collect::<Value>());
        prop_assert_eq!(report["largestDrop"]["permille"].as_i64(), own.windows(2).map(|pair| pair[0] - pair[1]).max().filter(|&fall| fall > 0));
        for fit in list(&report["exponent"]["windows"]) {
            let exact = critical.and_then(|at| float_slope(&own, at, fit["from"].as_u64().unwrap() as usize..=fit["to"].as_u64().unwrap() as usize));
            prop_assert_eq!(fit["slopePermille"].is_null(), exact.is_none());
            prop_assert!((fit["slopePermille"].as_f64().unwrap_or(0.0) - exact.unwrap_or(0.0)).abs() <= 0.501);
        }
        let warned = |code: &str| list(&report["warnings"]).iter().any(|warning| warning["code"] == code);
        let drifts = match (critical, first_fall(&other, 500)) {
            (Some(one), Some(other)) => one.abs_diff(other) > 2,
            (one, other) => one != other,
        };
        let slopes = [&report["exponent"]["main"], &report["pools"][0]].map(|fit| fit["slopePermille"].as_i64());
        prop_assert_eq!(warned("criticalDrift"), drifts);
        prop_assert_eq!(warned("winSpread"), own.iter().zip(&other).any(|(one, other)| one.abs_diff(*other) > 80));
        prop_assert_eq!(warned("exponentDrift"), slopes[0].zip(slopes[1]).map_or(slopes[0] != slopes[1], |(one, other)| one.abs_diff(other) > 500));
    }

    #[test]
    fn synergy(spec in specs(), observable in prop::sample::select(&["dealt", "playerHp", "winPermille"][..])) {
        let rows = ["energyMax", "handSize", "cards.c0.block", "turnLimit", "rewardGold"];
        let changes = json!({ "seeds": [1, 2, 3, 4, 5], "rows": rows, "observable": observable, "operatingPoint.value": 40, "probeTurns": 4 });
        let report = api::synergy_matrix(&spec, &config(COUPLING, changes)).unwrap();
        let base = changed(with(&spec, &[("enemyHp", 40)]), json!({ "script": (["p0", "p1", "p2", "p3", "e"].repeat(4)) }));
        let run = |nudged: &[&str], change: i64| {
            let moved: Vec<_> = nudged.iter().map(|&name| (name, (dial(&mut base.clone(), name).as_i64().unwrap() + change).max(0))).collect();
            let seen = |battle: Value| ["dealt", "played", "turn", "playerHp", "winPermille"].map(|key| (key, sum(std::slice::from_ref(&battle), key)));
            battles(&with(&base, &moved), 1..6).into_iter().flat_map(seen).collect::<Vec<_>>()
        };
        let total = |nudged: &[&str]| run(nudged, 1).iter().filter(|(key, _)| *key == observable).map(|(_, value)| value).sum::<i64>();
        prop_assert_eq!(list(&report["pairs"]).len(), 10);
        for pair in list(&report["pairs"]) {
            let (a, b) = (pair["a"].as_str().unwrap(), pair["b"].as_str().unwrap());
            let (synergy, apart) = (total(&[a, b]) - total(&[a]) - total(&[b]) + total(&[]), total(&[a]) + total(&[b]) - 2 * total(&[]));
            prop_assert_eq!(&pair["synergy"]["sum"], synergy);
            prop_assert_eq!(&pair["kind"], if synergy == 0 { "additive" } else if synergy * apart < 0 { "cancelling" } else { "reinforcing" });
        }
        let idle = |&&a: &&&str| [1, -1].iter().all(|&change| run(&[a], change) == run(&[], 0)) && rows.iter().all(|&b| a == b || run(&[a, b], 1) == run(&[b], 1));
        let prunable: Vec<&&str> = rows.iter().filter(idle).collect();
        prop_assert_eq!((&report["prunable"], &report["prunedSearchSize"]), (&json!(prunable), &json!(3_u32.pow(5 - prunable.len() as u32))));
    }

    #[test]
    fn deck(spec in specs()) {
        let report = api::deck_report(&spec, &json!({ "seeds": { "from": 1, "count": 6 } })).unwrap();
        let own = battles(&spec, 1..7);
        prop_assert_eq!(&report["winPermille"], win_rate(&spec, 1..7));
        for (key, observable) in [("turns", "turn"), ("health", "playerHp")] {
            let held = |bin: &Value| own.iter().filter(|battle| (bin["from"].as_u64()..=bin["to"].as_u64()).contains(&battle[observable].as_u64())).count();
            prop_assert!(list(&report[key]).iter().all(|bin| bin["won"].as_u64().unwrap() + bin["lost"].as_u64().unwrap() == held(bin) as u64));
            prop_assert_eq!(list(&report[key]).iter().map(held).sum::<usize>(), 6);
        }
        prop_assert_eq!(list(&report["cards"]).iter().map(|card| card["plays"].as_i64().unwrap()).sum::<i64>(), sum(&own, "played"));
        for card in list(&report["cards"]).iter().take(3) {
            let (deck, change) = (list(&spec["deck"]), |deck: Vec<Value>| sum(&battles(&changed(spec.clone(), json!({ "deck": deck })), 1..7), "playerHp") - sum(&own, "playerHp"));
            let removed = deck.iter().rposition(|id| *id == card["id"]).map(|at| change([&deck[..at], &deck[at + 1..]].concat()));
            prop_assert_eq!(card["removed"]["playerHp"]["sum"].as_i64(), removed);
            prop_assert_eq!(card["added"]["playerHp"]["sum"].as_i64(), (deck.len() < 200).then(|| change([deck, &[card["id"].clone()]].concat())));
        }
        for skill in list(&report["players"]) {
            prop_assert_eq!(&skill["winPermille"], win_rate(&changed(spec.clone(), json!({ "player": skill["player"] })), 1..7));
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn seek(spec in specs(), low in 0..900_i64) {
        let names = ["handSize", "enemyHp", "cards.c0.cost", "enemyAttack"];
        let free = json!([{ "param": names[0], "from": 2, "to": 4 }, { "param": names[1], "from": 5, "to": 45, "step": 10 },
            { "param": names[2], "from": 0, "to": 1 }, { "param": names[3], "from": 4, "to": 20, "step": 8 }]);
        let report = api::goal_seek(&spec, &json!({ "free": free, "target": { "bandLo": low, "bandHi": low + 100 }, "seeds": [1, 2, 3, 4, 5] })).unwrap();
        let mut cells = vec![Vec::new()];
        for (name, (from, to, step)) in names.into_iter().zip([(2, 4, 1), (5, 45, 10), (0, 1, 1), (4, 20, 8)]) {
            let own = dial(&mut spec.clone(), name).as_i64().unwrap();
            let values: Vec<i64> = (from..=to).filter(|&value| (value - from) % step == 0 || value == own).collect();
            cells = cells.iter().flat_map(|cell| values.iter().map(|&value| [cell.clone(), vec![value]].concat())).collect();
        }
        let mut all = Vec::new();
        for values in cells {
            let setting: Vec<_> = names.into_iter().zip(values).collect();
            let distance: i64 = setting.iter().map(|(name, value)| (dial(&mut spec.clone(), name).as_i64().unwrap() - value).abs()).sum();
            let rate = win_rate(&with(&spec, &setting), 1..6);
            all.push(((low - rate).max(rate - low - 100).max(0), distance, setting, rate));
        }
        all.sort();
        let matches = all.iter().filter(|(gap, ..)| *gap == 0).count();
        prop_assert_eq!((&report["matches"], list(&report["solutions"]).len()), (&json!(matches), matches.min(20)));
        let listed = if matches == 0 { std::slice::from_ref(&report["closestMiss"]) } else { list(&report["solutions"]) };
        for (found, (_, distance, setting, rate)) in listed.iter().zip(&all) {
            prop_assert_eq!((&found["distance"], &found["winPermille"]), (&json!(distance), &json!(rate)));
            prop_assert!(setting.iter().all(|(name, value)| found["params"][name] == *value));
        }
        let fresh = win_rate(&with(&spec, &all[0].2), 2_000_001..2_001_001);
        prop_assert_eq!((&listed[0]["freshWinPermille"], &listed[0]["holds"]), (&json!(fresh), &json!((low..=low + 100).contains(&fresh))));
    }
}

#[test]
fn the_presets_slice_is_a_cliff_and_a_slice_along_health_is_not() {
    let cliff = |changes| api::critical_point(&spec(), &config(SCAN, changes)).unwrap()["exponent"]["cliff"].clone();
    let along_health =
        json!({ "freshSeeds": 2000, "slice.param": "enemyHp", "slice.to": 100, "exponentSweep.to": 100 });
    assert_eq!([cliff(json!({})), cliff(along_health)], [true, false]);
}

#[test]
fn a_rerun_off_the_grid_gives_what_single_battles_give() {
    let first = api::goal_seek(&spec(), &json_file("config/seek.json")).unwrap()["solutions"][0].take();
    let setting = ["enemyHp", "enemyAttack"].map(|name| (name, first["params"][name].as_i64().unwrap()));
    assert_eq!(first["freshWinPermille"], win_rate(&with(&spec(), &setting), 2_000_001..2_001_001));
}

#[test]
fn a_solution_that_fresh_seeds_reject_is_marked_and_kept() {
    let report = api::goal_seek(&spec(), &json_file("config/seek.json")).unwrap();
    assert_eq!(report["matches"], list(&report["solutions"]).len());
    assert!(list(&report["solutions"]).iter().any(|solution| solution["holds"] == false));
}

#[test]
fn a_dead_card_and_a_flip_with_skill_are_flagged() {
    // Blocking every attack wins in the end, and racing loses.
    let cards = json!([{ "id": "hit", "cost": 2, "damage": 9 }, { "id": "wall", "cost": 2, "damage": 5, "block": 20 }, { "id": "dead", "cost": 9 }]);
    let changes =
        json!({ "cards": cards, "deck": ["hit", "hit", "wall", "dead"], "params.enemyAttack": 20, "player": "greedy" });
    let report = api::deck_report(
        &changed(spec(), changes),
        &json!({ "seeds": { "from": 1, "count": 50 }, "compareCards": true }),
    )
    .unwrap();
    assert_eq!(report["neverPlayed"], json!(["wall", "dead"]));
    assert_eq!((&report["flips"][0]["card"], &report["flips"][0]["helps"]), (&Value::Null, &json!("careful")));
}
