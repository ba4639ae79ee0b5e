//! A misspelt key or a value that is no number is refused by every function and file. A writer's own keys are not.

use ashlab::api;
use ashlab_labs::Lab;
use ashlab_schema::Result;
use ashlab_testing::{COUPLING, LOOP, REGION, SCAN, changed, config, json_file, read, spec, verdict};
use ashlab_text::{Lang, errors};
use serde_json::{Value, json};

type Function = fn(&Value, &Value) -> Result<Value>;

/// Each function of a spec and a config, with a config that it takes.
fn functions() -> Vec<(Function, Value)> {
    let axis = |param: &str| json!({ "param": param, "from": 10, "to": 11 });
    let preset = |file| config(file, json!({}));
    vec![
        (api::observe, json!({ "seeds": [1] })),
        (api::win_plane, json!({ "seeds": [1], "row": axis("enemyHp"), "col": axis("playerHp") })),
        (api::feedback, preset(LOOP)),
        (api::delay, preset(LOOP)),
        (api::stability_map, preset(LOOP)),
        (api::coupling_matrix, preset(COUPLING)),
        (api::synergy_matrix, preset(COUPLING)),
        (api::phase_scan, preset(SCAN)),
        (api::phase_scan_warn, preset(SCAN)),
        (api::critical_point, preset(SCAN)),
        (api::region_scan, preset(REGION)),
        (api::region_scan_warn, preset(REGION)),
        (api::goal_seek, preset("seek.json")),
        (api::deck_report, preset("deck.json")),
        (api::campaign, preset("campaign.json")),
    ]
}

/// A refused key as `path → nearest`, or else the verdict.
fn slip<T>(result: Result<T>) -> String {
    match result.as_ref().err().map(|error| json!(error)).filter(|error| error["code"] == "unknownKey") {
        Some(error) => format!("{} → {}", error["path"].as_str().unwrap(), error["nearest"].as_str().unwrap()),
        None => verdict(result),
    }
}

fn run(spec: &Value) -> Result<Value> {
    api::run_spec(spec, &Value::Null)
}

fn with_card(fields: Value) -> Value {
    let mut doc = spec();
    doc["cards"][1] = changed(json!({ "id": "jab", "cost": 1 }), fields);
    doc
}

#[test]
fn every_function_refuses_a_slip_in_its_spec_and_in_its_config() {
    let misspelt = changed(spec(), json!({ "params.enemyHP": 70 }));
    for (function, config) in functions() {
        assert_eq!(slip(function(&misspelt, &config)), "params.enemyHP → enemyHp");
        assert_eq!(slip(function(&with_card(json!({ "dmg": 4 })), &config)), "cards[1].dmg → damage");
        assert_eq!(slip(function(&spec(), &changed(config, json!({ "Player": "planner" })))), "Player → player");
    }
    assert_eq!(slip(run(&misspelt)), "params.enemyHP → enemyHp");
    assert_eq!(slip(api::import_deck(&misspelt, b"id,damage\njab,7")), "params.enemyHP → enemyHp");
}

#[test]
fn slips_in_a_spec_are_refused_by_a_function_a_file_and_an_import() {
    for (changes, expected) in [
        (json!({ "Player": "planner" }), "Player → player"),
        (json!({ "palyer": "planner" }), "palyer → player"),
        (json!({ "rule": { "discardHand": true } }), "rule → rules"),
        (json!({ "enemies": { "growth": 1 } }), "enemies → enemy"),
        (json!({ "rules.discard_hand": true }), "rules.discard_hand → discardHand"),
        (json!({ "rules.discard": true }), "rules.discard → discardHand"),
        (json!({ "params.enemyAtk": 9 }), "params.enemyAtk → enemyAttack"),
        (json!({ "params.maxEnergy": 9 }), "params.maxEnergy → energyMax"),
        (json!({ "enemy.grwoth": 1 }), "enemy.grwoth → growth"),
        (json!({ "campaign": { "fights": 3, "taxes": 300 } }), "campaign.taxes → tax"),
        (json!({ "enemyHp": 70 }), "enemyHp → params.enemyHp"),
        (json!({ "enemy.hp": 70 }), "enemy.hp → params.enemyHp"),
        (json!({ "params.discardHand": true }), "params.discardHand → rules.discardHand"),
    ] {
        let doc = changed(spec(), changes);
        assert_eq!(slip(run(&doc)), expected);
        assert_eq!(slip(api::load_spec(doc.to_string().as_bytes())), expected);
        assert_eq!(slip(api::import_deck(&spec(), doc.to_string().as_bytes())), expected);
    }
}

#[test]
fn slips_in_a_card() {
    for (key, nearest) in [
        ("dmg", "damage"),
        ("Damage", "damage"),
        ("dammage", "damage"),
        ("attack", "damage"),
        ("伤害", "damage"),
        ("baseDamage", "damage"),
        ("blk", "block"),
        ("draw_count", "draw"),
        ("vulnerble", "vulnerable"),
    ] {
        assert_eq!(slip(run(&with_card(json!({ key: 4 })))), format!("cards[1].{key} → {nearest}"));
    }
    let file = with_card(json!({ "dmg": 4 })).to_string();
    assert_eq!(api::load_spec(file.as_bytes()).unwrap()["spec"]["cards"][1]["damage"], 4, "a file reads a heading");
}

#[test]
fn slips_in_a_config_and_a_formulas_spec() {
    let campaign = |changes| slip(api::campaign(&spec(), &config("campaign.json", changes)));
    assert_eq!(campaign(json!({ "taxes": 300 })), "taxes → tax");
    assert_eq!(campaign(json!({ "taxRate": 300 })), "taxRate → tax");
    assert_eq!(campaign(json!({ "map.row.stpe": 50 })), "map.row.stpe → step");
    assert_eq!(slip(api::observe(&spec(), &json!({ "seeds": [1], "seed": 2 }))), "seed → seeds");
    let mut seek = config("seek.json", json!({}));
    seek["free"][1]["steps"] = 2.into();
    assert_eq!(slip(api::goal_seek(&spec(), &seek)), "free[1].steps → step");
    let file = config(LOOP, json!({ "injektion": 3 })).to_string();
    assert_eq!(
        slip(Lab::find("delay").unwrap().read_config(file.as_bytes(), &mut Vec::new())),
        "injektion → injection"
    );

    let formula = json!({ "formula": "turns 1\nknob G = 1 in 0..9\nstock x = 1\nnext x = G" });
    assert_eq!(slip(api::run_formula(&changed(formula.clone(), json!({ "param.G": 2 })))), "param → params");
    assert_eq!(slip(api::run_formula(&changed(formula, json!({ "Seed": 2 })))), "Seed → seed");
}

#[test]
fn a_writers_own_keys_change_nothing() {
    let own = json!({
        "notes": "x", "author": "me", "version": 2, "$schema": "s", "speed": "fast", "players": 1, "roles": ["a"],
        "deckName": "Mine", "enemyNotes": { "look": "grim" }, "meta": { "Seed": 1 }, "_player": "careful", "params.potions": 3,
    });
    let fields = json!({
        "damage": 4, "text": "Hit", "type": "attack", "attack": true, "rarity": 2, "price": 50, "tags": ["a"],
        "cast": "instant", "upgradedDamage": 6, "goldCost": 50, "note": "x",
    });
    let doc = changed(with_card(fields), own);
    let options = json!({ "seeds": { "from": 1, "count": 50 } });
    let noted = changed(options.clone(), json!({ "comment": "x" }));
    assert_eq!(api::observe(&doc, &noted).unwrap(), api::observe(&spec(), &options).unwrap());
    assert_eq!(run(&api::load_spec(doc.to_string().as_bytes()).unwrap()["spec"]), run(&spec()));
}

#[test]
fn what_is_no_number_is_not_0() {
    for value in [json!(f64::NAN), json!("NaN"), json!("six"), json!(true), json!([6])] {
        assert_eq!(verdict(run(&with_card(json!({ "damage": value })))), "notInteger at cards[1].damage");
        assert_eq!(verdict(run(&changed(spec(), json!({ "enemy.growth": value })))), "notInteger at enemy.growth");
    }
}

#[test]
fn a_download_that_holds_a_slip_still_opens() {
    let mut download = json_file("tests/compat/v1/downloads/deck.json");
    download["spec"]["Player"] = "careful".into();
    download["config"]["compareCard"] = false.into();
    let file = download.to_string();
    assert_eq!(api::load_spec(file.as_bytes()).unwrap()["spec"], download["spec"]);
    assert_eq!(api::import_deck(&spec(), file.as_bytes()).unwrap()["spec"]["cards"], download["spec"]["cards"]);
    assert_eq!(
        Lab::find("deck").unwrap().read_config(file.as_bytes(), &mut Vec::new()).unwrap(),
        download["config"].clone().into()
    );
}

#[test]
fn a_function_plays_without_an_unread_effect_only_when_told_to() {
    let options = json!({ "seeds": [1] });
    let poisonous = json!({ "damage": 4, "poison": 3 });
    assert_eq!(verdict(api::observe(&with_card(poisonous.clone()), &options)), "unreadEffects at cards");
    assert_eq!(verdict(run(&with_card(poisonous.clone()))), "unreadEffects at cards");
    let told = with_card(changed(poisonous, json!({ "ignored": ["poison"] })));
    assert_eq!(api::observe(&told, &options), api::observe(&spec(), &options));
}

#[test]
fn the_message_quotes_both_keys() {
    let file = read("config/play_spec.json").replace("enemyHp", "enemyHP");
    let error = api::load_spec(file.as_bytes()).unwrap_err();
    for lang in [Lang::En, Lang::ZhCn] {
        let said = errors::message(lang, &error, None);
        assert!(said.starts_with("params.enemyHP") && said.contains("“enemyHp”"), "{said}");
    }
}
