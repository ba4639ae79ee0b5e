//! Odds over all shuffles, the optimal player and the planner.

mod cases;
mod coach;
mod enumeration;
mod fallback;
mod labs;
mod limits;
mod players;

use ashlab::api;
use ashlab_engine::chance::Rng;
use ashlab_testing::json_file;
use serde_json::{Value, json};

const GAMES: f64 = 1e9;

fn starter() -> Value {
    json_file("config/decks/starter.json")
}

fn observe(spec: &Value, player: &str, seeds: Value) -> Value {
    api::observe(spec, &json!({ "player": player, "seeds": seeds })).unwrap()
}

fn exact(spec: &Value, player: &str) -> Value {
    observe(spec, player, "all".into())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// A game of up to `most_cards` that may use every optional rule. A card that draws costs energy, so none can loop.
fn random_game(seed: u32, most_cards: u32, most_turns: u32) -> Value {
    let mut rng = Rng::new(seed);
    let mut from = |low: u32, high: u32| low + rng.below(high - low + 1);
    let cards: Vec<Value> = (0..from(2, 4))
        .map(|id| {
            let draw = from(0, 2) / 2 * from(1, 2);
            let exhaust = from(0, 4) == 0;
            json!({
                "id": format!("c{id}"), "cost": from(draw.min(1), 2), "damage": from(0, 3) * 3, "block": from(0, 1) * from(1, 6),
                "draw": draw, "energy": u32::from(exhaust) * from(0, 2), "vulnerable": from(0, 3) / 3 * from(1, 2), "exhaust": exhaust,
            })
        })
        .collect();
    let deck: Vec<_> =
        (0..from(2, most_cards)).map(|_| cards[from(1, cards.len() as u32) as usize - 1]["id"].clone()).collect();
    let script: Vec<_> = (0..from(3, 14)).map(|_| ["p0", "p0", "p1", "p2", "e", "e"][from(0, 5) as usize]).collect();
    let pattern: Vec<_> = (0..from(0, 2)).map(|_| from(0, 2000)).collect();
    json!({
        "seed": 1, "cards": cards, "deck": deck, "script": script,
        "params": {
            "energyMax": from(1, 3), "handSize": from(1, 3), "playerHp": from(6, 20), "enemyHp": from(5, 7 * most_turns),
            "enemyAttack": from(2, 9), "turnLimit": from(2, most_turns), "rewardGold": 0, "punishHp": 0,
        },
        "rules": { "discardHand": from(0, 1) == 1 },
        "enemy": { "pattern": pattern, "growth": from(0, 1) },
    })
}
