//! A battle written straight from the rules, with none of the engine's short cuts, and random specs to run it on.

use ashlab_engine::chance::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0)
}

fn pick(rng: &mut Rng, count: usize) -> usize {
    ((u64::from(rng.draw()) * count as u64) >> 32) as usize
}

struct Table<'a> {
    rng: Rng,
    draw: Vec<&'a Value>,
    hand: Vec<&'a Value>,
    discard: Vec<&'a Value>,
}

impl Table<'_> {
    fn draw(&mut self, count: u64) {
        for _ in 0..count.min(200) {
            if self.draw.is_empty() {
                self.draw.append(&mut self.discard);
                for i in (1..self.draw.len()).rev() {
                    self.draw.swap(i, pick(&mut self.rng, i + 1));
                }
            }
            self.hand.extend(self.draw.pop());
        }
    }
}

/// For a script, or a random or greedy player.
pub(crate) fn by_the_rules(spec: &Value) -> Value {
    let param = |name: &str| number(&spec["params"][name]);
    let seed = number(&spec["seed"]) as u32;
    let card = |id: &Value| spec["cards"].as_array().unwrap().iter().find(|card| card["id"] == *id).unwrap();
    let discard = spec["deck"].as_array().unwrap().iter().map(card).collect();
    let mut table = Table { rng: Rng::new(seed), draw: Vec::new(), hand: Vec::new(), discard };
    let mut player_rng = Rng::new(seed ^ 0x9E37_79B9);
    let mut player_hp = param("playerHp");
    let mut enemy_hp = param("enemyHp");
    let mut played = 0;
    let mut vulnerable = 0;
    let mut turn = 1;
    let mut script = spec["script"].as_array().into_iter().flatten();
    let mut capped = false;
    let ending = 'battle: loop {
        if enemy_hp == 0 || player_hp == 0 {
            break if enemy_hp == 0 { "won" } else { "died" };
        }
        table.draw(param("handSize").saturating_sub(table.hand.len() as u64));
        let mut energy = param("energyMax");
        let mut block = 0;
        let mut plays = 0;
        loop {
            let playable: Vec<usize> = (0..table.hand.len())
                .filter(|&slot| number(&table.hand[slot]["cost"]) <= energy && plays < 250)
                .collect();
            let slot = match spec["player"].as_str() {
                Some("random" | "greedy") if playable.is_empty() => break,
                Some("random") => playable[pick(&mut player_rng, playable.len())],
                Some("greedy") => {
                    *playable.iter().rev().max_by_key(|&&slot| number(&table.hand[slot]["damage"])).unwrap()
                }
                _ => {
                    let Some(action) = script.next() else { break 'battle "outOfActions" };
                    let Some(slot) = action.as_str().unwrap().strip_prefix('p') else { break };
                    slot.parse().unwrap()
                }
            };
            if playable.contains(&slot) {
                let card = table.hand.remove(slot);
                energy -= number(&card["cost"]);
                enemy_hp = enemy_hp.saturating_sub(number(&card["damage"]) * if vulnerable > 0 { 3 } else { 2 } / 2);
                block += number(&card["block"]);
                vulnerable += number(&card["vulnerable"]);
                energy += number(&card["energy"]);
                table.draw(number(&card["draw"]));
                table.discard.extend(Some(card).filter(|card| card["exhaust"] != true));
                played += 1;
                plays += 1;
                capped |= plays == 250;
                if enemy_hp == 0 {
                    continue 'battle;
                }
            }
        }
        let pattern = spec["enemy"]["pattern"].as_array().filter(|pattern| !pattern.is_empty());
        let share = pattern.map_or(1000, |pattern| number(&pattern[(turn as usize - 1) % pattern.len()]));
        let attack = param("enemyAttack") * share / 1000 + number(&spec["enemy"]["growth"]) * (turn - 1);
        player_hp = player_hp.saturating_sub(attack.saturating_sub(block));
        vulnerable = vulnerable.saturating_sub(1);
        if spec["rules"]["discardHand"] == true {
            table.discard.append(&mut table.hand);
        }
        if player_hp > 0 && turn >= param("turnLimit") {
            break "turnLimit";
        }
        turn += u64::from(player_hp > 0);
    };
    let mut result = json!({ "dealt": param("enemyHp") - enemy_hp, "played": played, "turn": turn, "playerHp": player_hp,
        "enemyHp": enemy_hp, "won": enemy_hp == 0, "ending": ending });
    if capped {
        result["notices"] = json!([{ "code": "turnCapped", "max": 250 }]);
    }
    result
}

/// The careful player has no second implementation, so it gets the engine's own plain path.
pub(crate) fn battles(spec: &Value, seeds: impl IntoIterator<Item = u32>) -> Vec<Value> {
    let mut spec = spec.clone();
    let battle = |seed| {
        spec["seed"] = json!(seed);
        if spec["player"] == "careful" {
            ashlab::api::run_spec(&spec, &Value::Null).unwrap()
        } else {
            by_the_rules(&spec)
        }
    };
    seeds.into_iter().map(battle).collect()
}

pub(crate) fn sum(battles: &[Value], observable: &str) -> i64 {
    let value = |battle: &Value| {
        if observable == "winPermille" {
            1000 * i64::from(battle["won"] == true)
        } else {
            battle[observable].as_i64().unwrap()
        }
    };
    battles.iter().map(value).sum()
}

pub(crate) fn win_rate(spec: &Value, seeds: impl IntoIterator<Item = u32>) -> i64 {
    let battles = battles(spec, seeds);
    sum(&battles, "winPermille") / battles.len() as i64
}

/// The place in a spec that a dial's name stands for.
pub(crate) fn dial<'a>(spec: &'a mut Value, name: &str) -> &'a mut Value {
    match name.split('.').collect::<Vec<_>>()[..] {
        [_, id, field] => {
            &mut spec["cards"].as_array_mut().unwrap().iter_mut().find(|card| card["id"] == id).unwrap()[field]
        }
        ["enemy", field] => &mut spec["enemy"][field],
        _ => &mut spec["params"][name],
    }
}

pub(crate) fn with(spec: &Value, dials: &[(&str, i64)]) -> Value {
    let mut spec = spec.clone();
    dials.iter().for_each(|&(name, value)| *dial(&mut spec, name) = value.into());
    spec
}

/// Half use only the book's rules and a script. Kinds, decks and hands fall on both sides of what packed piles hold.
pub(crate) fn specs() -> impl Strategy<Value = Value> {
    let rare = || prop_oneof![4 => Just(0), 1 => 1..4];
    let cards = prop::collection::vec((0..4, 0..20, 0..8, [rare(), rare(), rare(), rare()]), 1..18);
    let deck = prop_oneof![6 => 0..18_usize, 1 => 190..=200_usize]
        .prop_flat_map(|size| prop::collection::vec(any::<prop::sample::Index>(), size));
    let slot = prop_oneof![8 => 0..4, 1 => 13..18];
    let action = prop_oneof![3 => slot.prop_map(|slot| format!("p{slot}")), 1 => Just("e".to_owned())];
    let params = (0..7, prop_oneof![5 => 0..8, 1 => 14..19], 0..60, 0..90, 0..20, 0..12);
    let player = prop::sample::select(&["script", "random", "greedy", "careful"][..]);
    let rich = prop::option::weighted(0.5, (player, any::<bool>(), prop::collection::vec(0..2500, 0..4), 0..3));
    (cards, deck, prop::collection::vec(action, 0..50), params, any::<u32>(), rich).prop_map(
        |(cards, deck, script, params, seed, rich)| {
            let deck: Vec<String> = deck.iter().map(|index| format!("c{}", index.index(cards.len()))).collect();
            let card = |(index, (cost, damage, block, [draw, energy, vulnerable, exhaust])): (
                usize,
                (i32, i32, i32, [i32; 4]),
            )| match rich {
                Some(_) => {
                    json!({ "id": format!("c{index}"), "cost": cost, "damage": damage, "block": block, "draw": draw,
                "energy": energy, "vulnerable": vulnerable, "exhaust": exhaust > 0 })
                }
                None => json!({ "id": format!("c{index}"), "cost": cost, "damage": damage, "block": block }),
            };
            let cards: Vec<Value> = cards.into_iter().enumerate().map(card).collect();
            let mut spec = json!({ "seed": seed, "cards": cards, "deck": deck, "script": script, "params": {
            "energyMax": params.0, "handSize": params.1, "playerHp": params.2, "enemyHp": params.3,
            "enemyAttack": params.4, "turnLimit": params.5, "rewardGold": 1, "punishHp": 1 } });
            if let Some((player, discard_hand, pattern, growth)) = rich {
                spec["player"] = json!(player);
                spec["rules"] = json!({ "discardHand": discard_hand });
                spec["enemy"] = json!({ "pattern": pattern, "growth": growth });
            }
            spec
        },
    )
}
