use ashlab::api;
use ashlab_engine::battle::Event;
use ashlab_engine::player::Replay;
use ashlab_schema::spec::Spec;
use ashlab_testing::{changed, json_file, spec, verdict};
use serde_json::{Value, json};

#[test]
fn test_vectors() {
    for case in json_file("tests/cases/battles.json").as_array().unwrap() {
        let mut spec = changed(spec(), json!({ "seed": case["seed"] }));
        spec["params"] = changed(spec["params"].clone(), case["params"].clone());
        let probe = json!(["p0", "p1", "p2", "p3", "e"].repeat(20));
        let actions = if case["actions"] == "probe" { &probe } else { &case["actions"] };
        assert_eq!(api::run_spec(&spec, actions).unwrap(), case["result"], "{case}");
    }
}

#[test]
fn seed_301_deals_the_documented_cards() {
    let names = |hand_size| {
        let spec = Spec::read(&changed(spec(), json!({ "params.handSize": hand_size }))).unwrap();
        let replay = Replay::new(&spec.game, spec.seed, &spec.player);
        replay.frames[0].hand.iter().map(|&card| spec.game.label(card).id.clone()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(5), "jab guard jab jab strike");
    assert_eq!(names(11), "jab guard jab jab strike strike smash bash jab strike smash");
}

#[test]
fn a_replay_says_what_each_action_did() {
    let spec = changed(spec(), json!({ "params.energyMax": 1, "script": ["p0", "p1", "p9", "p0", "e"] }));
    let spec = Spec::read(&spec).unwrap();
    let replay = Replay::new(&spec.game, spec.seed, &spec.player);
    let guard = 1;
    let jab = 2;
    assert_eq!(
        replay.frames.iter().map(|frame| frame.event).collect::<Vec<_>>(),
        [
            Event::Start,
            Event::Played { card: jab, dealt: 4 },
            Event::Unaffordable { card: jab },
            Event::EmptySlot { slot: 9 },
            Event::Played { card: guard, dealt: 0 },
            Event::Attacked { block: 5, lost: 1 },
        ]
    );
}

#[test]
fn seeds_wrap_and_huge_slots_do_nothing() {
    let run = |changes, actions| api::run_spec(&changed(spec(), changes), &actions).unwrap();
    assert_eq!(run(json!({ "seed": (1_i64 << 32) + 301 }), Value::Null), run(json!({}), Value::Null));
    assert_eq!(run(json!({ "seed": -1 }), Value::Null), run(json!({ "seed": u32::MAX }), Value::Null));
    assert_eq!(run(json!({}), json!(["p256", "p99999999999999999999999", "p00"]))["played"], 1);
}

#[test]
fn a_bad_spec_is_refused_by_path() {
    let card = |id, cost| json!({ "id": id, "cost": cost, "damage": 1, "block": 0 });
    for (changes, expected) in [
        (json!({ "params.handSize": -1 }), "outOfRange at params.handSize"),
        (json!({ "params.handSize": 1.5 }), "notInteger at params.handSize"),
        (json!({ "params.handSize": 1e300 }), "outOfRange at params.handSize"),
        (json!({ "params.handSize": null }), "missing at params.handSize"),
        (json!({ "params": [] }), "wrongType at params"),
        (json!({ "deck": ["jab", "jab", "jab", "nope"] }), "unknownName at deck[3]"),
        (json!({ "cards": [card("a", 1), card("a", 2)] }), "duplicate at cards[1].id"),
        (json!({ "cards": [card("a", -1)] }), "outOfRange at cards[0].cost"),
        (json!({ "script": ["e", "p"] }), "badAction at script[1]"),
        (json!({ "script": ["p+1"] }), "badAction at script[0]"),
        (json!({ "script": ["p１"] }), "badAction at script[0]"),
        (json!({ "deck": [] }), "ok"),
    ] {
        assert_eq!(verdict(api::run_spec(&changed(spec(), changes), &Value::Null)), expected);
    }
}
