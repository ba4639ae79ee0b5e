//! The fast paths against a battle that is written straight from the rules.

use crate::support::{COUPLING, REGION, SCAN, config, seeded, spec};
use ashlab::analysis::{coupling, region, scan};
use ashlab::api;
use ashlab::model::params::NAMES;
use ashlab::model::rng::Rng;
use ashlab::model::spec::Spec;
use ashlab::sweep::Job;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Shuffles eagerly and keeps real lists, unlike the engine.
fn by_the_rules(spec: &Value) -> Value {
    let param = |name: &str| spec["params"][name].as_u64().unwrap();
    let card = |id: &Value| spec["cards"].as_array().unwrap().iter().find(|card| card["id"] == *id).unwrap();
    let mut rng = Rng::new(spec["seed"].as_u64().unwrap() as u32);
    let mut discard: Vec<&Value> = spec["deck"].as_array().unwrap().iter().map(card).collect();
    let (mut draw, mut hand) = (Vec::new(), Vec::new());
    let (mut player_hp, mut enemy_hp, mut played) = (param("playerHp"), param("enemyHp"), 0);
    let (mut turn, mut actions) = (1, spec["script"].as_array().unwrap().iter());
    let ending = 'battle: loop {
        if enemy_hp == 0 || player_hp == 0 {
            break if enemy_hp == 0 { "won" } else { "died" };
        }
        while (hand.len() as u64) < param("handSize") && draw.len() + discard.len() > 0 {
            if draw.is_empty() {
                draw.append(&mut discard);
                for i in (1..draw.len()).rev() {
                    draw.swap(i, ((u64::from(rng.draw()) * (i as u64 + 1)) >> 32) as usize);
                }
            }
            hand.extend(draw.pop());
        }
        let (mut energy, mut block) = (param("energyMax"), 0);
        loop {
            let Some(action) = actions.next() else { break 'battle "outOfActions" };
            let Some(slot) = action.as_str().unwrap().strip_prefix('p') else { break };
            let slot: usize = slot.parse().unwrap();
            if hand.get(slot).is_some_and(|card| card["cost"].as_u64().unwrap() <= energy) {
                let card = hand.remove(slot);
                discard.push(card);
                energy -= card["cost"].as_u64().unwrap();
                block += card["block"].as_u64().unwrap();
                enemy_hp = enemy_hp.saturating_sub(card["damage"].as_u64().unwrap());
                played += 1;
                if enemy_hp == 0 {
                    continue 'battle;
                }
            }
        }
        player_hp = player_hp.saturating_sub(param("enemyAttack").saturating_sub(block));
        if player_hp > 0 && turn >= param("turnLimit") {
            break "turnLimit";
        }
        turn += u64::from(player_hp > 0);
    };
    json!({ "dealt": param("enemyHp") - enemy_hp, "played": played, "turn": turn, "playerHp": player_hp,
        "enemyHp": enemy_hp, "won": enemy_hp == 0, "ending": ending })
}

/// Kinds, decks and hands fall on both sides of what a packed hand holds.
pub fn specs() -> impl Strategy<Value = Value> {
    let cards = prop::collection::vec((0..4, 0..20, 0..8), 1..20);
    let deck = prop_oneof![4 => 0..24_usize, 1 => 190..=200_usize];
    let deck = deck.prop_flat_map(|size| prop::collection::vec(any::<prop::sample::Index>(), size));
    let slot = prop_oneof![8 => 0..4, 1 => 13..18];
    let action = prop_oneof![3 => slot.prop_map(|slot| format!("p{slot}")), 1 => Just("e".to_owned())];
    let params = (0..7, prop_oneof![3 => 0..8, 1 => 14..19], 0..60, 0..90, 0..20, 0..12);
    (cards, deck, prop::collection::vec(action, 0..50), params, any::<u32>()).prop_map(|(cards, deck, script, params, seed)| {
        let deck: Vec<String> = deck.iter().map(|index| format!("c{}", index.index(cards.len()))).collect();
        let card = |(index, (cost, damage, block))| json!({ "id": format!("c{index}"), "cost": cost, "damage": damage, "block": block });
        let cards: Vec<Value> = cards.into_iter().enumerate().map(card).collect();
        json!({ "seed": seed, "cards": cards, "deck": deck, "script": script, "params": {
            "energyMax": params.0, "handSize": params.1, "playerHp": params.2, "enemyHp": params.3,
            "enemyAttack": params.4, "turnLimit": params.5, "rewardGold": 1, "punishHp": 1 } })
    })
}

fn battles(spec: &Value, seeds: std::ops::Range<u32>) -> Vec<Value> {
    let mut spec = spec.clone();
    let battle = |seed| {
        spec["seed"] = json!(seed);
        by_the_rules(&spec)
    };
    seeds.map(battle).collect()
}

fn endings(battles: &[Value]) -> Value {
    let count = |ending: &str| battles.iter().filter(|battle| battle["ending"] == ending).count();
    json!({ "won": count("won"), "died": count("died"), "turnLimit": count("turnLimit"), "outOfActions": count("outOfActions") })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_battle_follows_the_rules(spec in specs()) {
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
        for (row, col) in NAMES.iter().flat_map(|row| NAMES.iter().map(move |col| (*row, *col))).filter(|(row, col)| row != col) {
            let options = json!({ "row": axis(row), "col": axis(col), "seeds": [1, 2, 3, 4] });
            let plane = api::win_plane(&spec, &options).unwrap();
            let mut cell = spec.clone();
            for (r, c) in (0..4).flat_map(|r| (0..4).map(move |c| (r, c))) {
                cell["params"][row] = plane["rowValues"][r].clone();
                cell["params"][col] = plane["colValues"][c].clone();
                prop_assert_eq!(&plane["wins"][r][c], &endings(&battles(&cell, 1..5))["won"], "{} by {}", row, col);
            }
        }
    }

    #[test]
    fn traces_split_the_losses_as_single_battles_do(spec in specs(), swept in 0..6_usize, offset in 1..6_usize) {
        let (swept, fixed) = (NAMES[swept], NAMES[(swept + offset) % 6]);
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
    let jobs: [Job; 3] = [
        region::plan(&spec, &config(REGION, card_axes)).unwrap().job,
        scan::plan(&spec, &config(SCAN, json!({}))).unwrap().job,
        coupling::plan(&spec, &config(COUPLING, json!({}))).unwrap().job,
    ];
    for job in jobs {
        let (mut parts, mut start) = (Vec::new(), 0);
        while start < job.units() {
            let (chunk, mut part) = (job.chunk(start, job.work() / 7), job.empty_tally());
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
