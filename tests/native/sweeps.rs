//! The fast paths against a battle that is written straight from the rules.

use crate::oracle::{battles, by_the_rules, dial, specs};
use ashlab::api;
use ashlab_analysis::{compare, coupling, deck, region, scan};
use ashlab_engine::battle::Param;
use ashlab_engine::player::{Blind, Player};
use ashlab_engine::sweep::Job;
use ashlab_schema::spec::Spec;
use ashlab_testing::{COUPLING, REGION, SCAN, config, seeded, spec};
use proptest::prelude::*;
use serde_json::{Value, json};

fn endings(battles: &[Value]) -> Value {
    let count = |ending: &str| battles.iter().filter(|battle| battle["ending"] == ending).count();
    json!({ "won": count("won"), "died": count("died"), "turnLimit": count("turnLimit"), "outOfActions": count("outOfActions") })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_battle_follows_the_rules(spec in specs()) {
        prop_assume!(spec["player"] != "careful");
        prop_assert_eq!(api::run_spec(&spec, &Value::Null).unwrap(), by_the_rules(&spec));
    }

    #[test]
    fn observe_sums_single_battles(spec in specs()) {
        let battles = battles(&spec, 5..25);
        let seen = api::observe(&spec, &json!({ "seeds": { "from": 5, "count": 20 } })).unwrap();
        for key in ["dealt", "played", "turn", "playerHp"] {
            prop_assert_eq!(&seen["sums"][key], battles.iter().map(|battle| battle[key].as_u64().unwrap()).sum::<u64>());
        }
        prop_assert_eq!(&seen["endings"], &endings(&battles));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn traces_equal_single_battles_on_every_pair_of_axes(spec in specs(), from in 0..3_u32) {
        let axis = |param: &str| {
            let step = match param { "enemyHp" | "playerHp" => 17, "handSize" | "enemyAttack" => 5, _ => 2 };
            json!({ "param": param, "from": from, "to": from + 3 * step + 1, "step": step })
        };
        let names = [&Param::ALL.map(Param::name)[..], &["cards.c0.cost", "cards.c0.damage", "cards.c0.draw", "enemy.growth"]].concat();
        for (row, col) in names.iter().flat_map(|row| names.iter().map(move |col| (*row, *col))).filter(|(row, col)| row != col) {
            let options = json!({ "row": axis(row), "col": axis(col), "seeds": [1, 2, 3, 4] });
            let plane = api::win_plane(&spec, &options).unwrap();
            let mut cell = spec.clone();
            for (r, c) in (0..4).flat_map(|r| (0..4).map(move |c| (r, c))) {
                *dial(&mut cell, row) = plane["rowValues"][r].clone();
                *dial(&mut cell, col) = plane["colValues"][c].clone();
                prop_assert_eq!(&plane["wins"][r][c], &endings(&battles(&cell, 1..5))["won"], "{} by {}", row, col);
            }
        }
    }

    #[test]
    fn traces_split_the_losses_as_single_battles_do(spec in specs(), swept in 0..6_usize, offset in 1..6_usize) {
        let (swept, fixed) = (Param::ALL[swept].name(), Param::ALL[(swept + offset) % 6].name());
        let changes = json!({ "boundary.swept": swept, "boundary.fixedParam": fixed, "boundary.from": 0, "boundary.to": 12,
            "boundary.full2dColFrom": 0, "boundary.full2dColTo": 4, "boundary.fixedValues": [30, 9], "cellsPerScan": 4 });
        let scan = scan::plan(&Spec::read(&spec).unwrap(), &config(SCAN, changes)).unwrap().run();
        let mut cell = spec.clone();
        for (row, fixed_value) in [0, 1, 2, 3, 4, 9, 30].into_iter().enumerate() {
            for col in 0..=12 {
                (cell["params"][fixed], cell["params"][swept]) = (json!(fixed_value), json!(col));
                prop_assert_eq!(json!(scan.plane.at(row, col)), endings(&battles(&cell, 301..305)));
            }
        }
    }
}

#[test]
fn chunks_merge_to_the_whole_in_any_order() {
    let spec = Spec::read(&spec()).unwrap();
    let card_axes = json!({ "grid.row": { "param": "handSize", "from": 1, "to": 6, "step": 1 } });
    let grid = |spec: &Spec| scan::plan(spec, &config(SCAN, json!({}))).unwrap().subject.unwrap();
    let jobs: [Job; 5] = [
        deck::plan(&spec, &config("deck.json", json!({}))).unwrap().job,
        compare::plan(&grid(&spec), grid(&Spec { player: Player::Blind(Blind::Greedy), ..spec.clone() })).unwrap().job,
        region::plan(&spec, &config(REGION, card_axes)).unwrap().job,
        scan::plan(&spec, &config(SCAN, json!({}))).unwrap().job,
        coupling::plan(&spec, &config(COUPLING, json!({}))).unwrap().job,
    ];
    for job in jobs {
        let mut parts = Vec::new();
        let mut start = 0;
        while start < job.units() {
            let chunk = job.chunk(start, job.work() / 7);
            let mut part = job.empty_tally();
            start = chunk.end;
            job.run(chunk, &mut part);
            parts.push(part);
        }
        assert!(parts.len() >= 7);
        let mut merged = job.empty_tally();
        parts.iter().rev().for_each(|part| merged.merge(part));
        assert_eq!(merged, job.run_all());
    }
}
