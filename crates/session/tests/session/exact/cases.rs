//! Known answers, and that every analysis gives the same odds.

use super::*;
use ashlab_testing::{COUPLING, REGION, SCAN, changed, config, spec};

#[test]
fn the_books_deck_has_the_oracles_odds() {
    for case in json_file("tests/cases/exact.json")["book"].as_array().unwrap() {
        let params = &case["params"];
        let game = changed(
            spec(),
            json!({ "params.enemyHp": params["enemyHp"], "params.enemyAttack": params["enemyAttack"] }),
        );
        let player = case["player"].as_str().unwrap();
        let seen = exact(&game, case["player"].as_str().unwrap());
        assert_eq!([&seen["exact"], &seen["games"]], [&json!(true), &json!(1_000_000_000)]);
        assert!((number(&seen["wins"]) - number(&case["wins"])).abs() <= 1.0, "{case}: {seen}");
        assert_eq!(seen["interval"], json!([seen["winPermille"], seen["winPermille"]]));
        // A script that runs out keeps its health, which the oracle counts as none.
        if player != "script" {
            let health = number(&seen["sums"]["playerHp"]) / GAMES;
            assert!((health - number(&case["meanHpLossAsZero"])).abs() < 1e-6, "{case}: {seen}");
        }
    }
}

#[test]
fn the_true_critical_points_are_the_oracles() {
    let cases = json_file("tests/cases/exact.json");
    let scripted = api::phase_scan(&spec(), &config(SCAN, json!({ "seedPool": "all" }))).unwrap();
    assert_eq!([&scripted["critical"], &scripted["exact"]], [&cases["scanCriticals"], &json!(true)]);
    let attacks = [18, 22, 26, 30];
    let changes = json!({ "freshSeeds": "all", "player": "optimal", "boundary.fixedValues": attacks, "boundary.full2dColFrom": 30 });
    let optimal = api::phase_scan(&spec(), &config(SCAN, changes)).unwrap();
    assert_eq!(optimal["critical"], json!(attacks.map(|attack| &cases["optimalCriticals"][attack.to_string()])));
}

#[test]
fn a_growing_enemy_costs_the_known_health() {
    let case = &json_file("tests/cases/exact.json")["growingEnemy"];
    for (player, lost) in case["meanHealthLost"].as_object().unwrap() {
        let left = number(&exact(&case["spec"], player)["sums"]["playerHp"]) / GAMES;
        assert!((80.0 - left - number(lost)).abs() < 1e-6, "{player}: {left}");
    }
}

#[test]
fn a_plane_holds_the_odds_of_each_of_its_cells() {
    let axes =
        [("enemyAttack", 0, 9), ("playerHp", 0, 12), ("turnLimit", 0, 5), ("handSize", 0, 3), ("enemy.growth", 0, 70)];
    for seed in 0..40 {
        let game = random_game(seed, 7, 6);
        let (dial, from, to) = axes[seed as usize % axes.len()];
        let path = if dial.contains('.') { dial.to_owned() } else { format!("params.{dial}") };
        for player in ["script", "random", "greedy", "optimal"] {
            let row = json!({ "param": "enemyHp", "from": 0, "to": 30, "step": 6 });
            let col = json!({ "param": dial, "from": from, "to": to });
            let plane =
                api::win_plane(&game, &json!({ "player": player, "seeds": "all", "row": row, "col": col })).unwrap();
            for (row, col) in (0..6).flat_map(|row| (0..=to).step_by(1 + to / 5).map(move |col| (row, col))) {
                let alone = exact(&changed(game.clone(), json!({ "params.enemyHp": 6 * row, &path: col })), player);
                assert!(
                    (number(&plane["wins"][row][col]) - number(&alone["wins"])).abs() <= 1.0,
                    "{player} {row} {col} {game}"
                );
            }
        }
    }
}

#[test]
fn a_long_fight_is_solved_setting_by_setting_to_the_same_odds() {
    let row = json!({ "param": "enemyAttack", "from": 6, "to": 14 });
    let col = json!({ "param": "enemyHp", "from": 120, "to": 121 });
    let plane =
        api::win_plane(&starter(), &json!({ "player": "random", "seeds": "all", "row": row, "col": col })).unwrap();
    let alone = exact(&changed(starter(), json!({ "params.enemyHp": 121 })), "random");
    assert!((1e7..99e7).contains(&number(&alone["wins"])));
    assert!((number(&plane["wins"][5][1]) - number(&alone["wins"])).abs() <= 1.0);
}

#[test]
fn every_analysis_takes_all_shuffles_and_leaves_no_doubt() {
    type Function = fn(&Value, &Value) -> ashlab_schema::Result<Value>;
    let functions: [(Function, &str); 7] = [
        (api::coupling_matrix, COUPLING),
        (api::synergy_matrix, COUPLING),
        (api::phase_scan, SCAN),
        (api::critical_point, SCAN),
        (api::region_scan, REGION),
        (api::goal_seek, "seek.json"),
        (api::deck_report, "deck.json"),
    ];
    for (function, file) in functions {
        let [sampled, exact] = [json!(0), json!("all")]
            .map(|seeds| function(&spec(), &config(file, json!({ "freshSeeds": seeds }))).unwrap());
        assert_eq!(
            [&sampled["exact"], &exact["exact"], &exact["seeds"]],
            [&json!(null), &json!(true), &json!(1_000_000_000)]
        );
        assert!(sampled.as_object().unwrap().keys().all(|key| exact.get(key).is_some()), "{file}");
        assert!(!exact.to_string().contains("cannotTell") && !exact.to_string().contains("unclear"), "{file}");
    }
}

#[test]
fn a_deck_reports_bins_add_up_to_its_games() {
    let report = api::deck_report(&starter(), &json!({ "seeds": "all" })).unwrap();
    let total =
        |bins: &str, key: &str| report[bins].as_array().unwrap().iter().map(|bin| number(&bin[key])).sum::<f64>();
    for bins in ["turns", "health"] {
        assert_eq!(
            [total(bins, "won"), total(bins, "won") + total(bins, "lost")],
            [number(&report["endings"]["won"]), GAMES]
        );
    }
    assert!((total("cards", "plays") - number(&exact(&starter(), "greedy")["sums"]["played"])).abs() <= 2.0);
}
