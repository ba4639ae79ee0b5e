//! Refusals, and where a campaign's rules may stand.

use super::{campaign, seeds};
use ashlab::api;
use ashlab_testing::{changed, spec, verdict};
use serde_json::{Value, json};

#[test]
fn bad_rules_are_refused_by_their_path() {
    let item = |item: Value| json!({ "shop": [{ "price": 1, "add": "jab" }, item] });
    let axis = |param| json!({ "param": param, "from": 0, "to": 100 });
    let rules = [
        (json!({ "fights": null }), "missing at {}fights"),
        (json!({ "fights": 0 }), "outOfRange at {}fights"),
        (json!({ "fights": 1001 }), "outOfRange at {}fights"),
        (json!({ "tax": -1 }), "outOfRange at {}tax"),
        (json!({ "loot": 0.5 }), "notInteger at {}loot"),
        (json!({ "delay": 101 }), "outOfRange at {}delay"),
        (json!({ "shop": {} }), "wrongType at {}shop"),
        (json!({ "shop": vec![json!({ "price": 1, "add": "jab" }); 65] }), "wrongLength at {}shop"),
        (item(json!(3)), "wrongType at {}shop[1]"),
        (item(json!({ "add": "jab" })), "missing at {}shop[1].price"),
        (item(json!({ "price": 0, "add": "jab" })), "outOfRange at {}shop[1].price"),
        (item(json!({ "price": 1 })), "notOneWare at {}shop[1]"),
        (item(json!({ "price": 1, "add": "jab", "remove": "jab" })), "notOneWare at {}shop[1]"),
        (item(json!({ "price": 1, "remove": "nope" })), "unknownName at {}shop[1].remove"),
        (item(json!({ "price": 1, "raise": "loot" })), "unknownName at {}shop[1].raise"),
        (item(json!({ "price": 1, "raise": "playerHp", "bye": 2 })), "unknownName at {}shop[1]"),
        (item(json!({ "price": 1, "raise": "playerHp", "by": 1e7 })), "outOfRange at {}shop[1].by"),
    ];
    let good = json!({ "fights": 3, "headStart": 10, "seeds": [1] });
    for (changes, expected) in rules {
        let config = changed(good.clone(), changes);
        assert_eq!(verdict(api::campaign(&spec(), &config)), expected.replace("{}", ""));
        let in_spec = changed(spec(), json!({ "campaign": config }));
        assert_eq!(verdict(api::observe(&in_spec, &good)), expected.replace("{}", "campaign."));
    }
    for (changes, expected) in [
        (json!({ "headStart": null }), "missing at headStart"),
        (json!({ "seeds": null }), "missing at seeds"),
        (json!({ "preset": "snow" }), "unknownName at preset"),
        (json!({ "fights": 1000, "seeds": seeds(1, 1_000_000) }), "tooMuchWork at seeds"),
        (json!({ "map": { "row": axis("tax"), "col": axis("tax") } }), "duplicate at map.col.param"),
        (json!({ "map": { "row": axis("tax"), "col": axis("loot") } }), "tooManyCells at map"),
        (json!({ "map": { "row": axis("shop[0].price"), "col": axis("loot") } }), "unknownName at map.row.param"),
    ] {
        assert_eq!(verdict(api::campaign(&spec(), &changed(good.clone(), changes))), expected);
    }
}

#[test]
fn every_term_at_its_limit_gives_a_report() {
    let most = 1_000_000;
    let shop = json!([{ "price": most, "raise": "rewardGold", "by": most }, { "price": 1, "add": "smash" }]);
    for (tax, catch_up, head_start) in [(0, 0, 1), (most, 0, 1_000_000_000), (most, most, 1_000_000_000)] {
        let config = json!({
            "fights": 1000, "startGold": 1_000_000_000, "headStart": head_start, "loot": most, "interest": most,
            "tax": tax, "catchUp": catch_up, "delay": 100, "shop": shop, "threeSeries": true, "seeds": [1, 2],
        });
        assert_eq!(campaign(json!({}), &config)["meanWorths"][1000], 1_000_000_000);
    }
}

#[test]
fn a_config_outranks_its_preset_which_outranks_the_specs_campaign() {
    let own = json!({ "campaign": { "fights": 4, "loot": 7 } });
    let rules = |spec_changes: &Value, config: Value| {
        let rules = &campaign(spec_changes.clone(), &changed(config, json!({ "seeds": [1] })))["rules"];
        [rules["fights"].clone(), rules["loot"].clone()]
    };
    assert_eq!(rules(&json!({}), json!({ "defaultPreset": "snowball" })), [12, 500]);
    assert_eq!(rules(&own, json!({ "defaultPreset": "snowball" })), [4, 7]);
    assert_eq!(rules(&own, json!({ "loot": 0 })), [4, 0]);
    assert_eq!(rules(&own, json!({ "preset": "snowball", "loot": 0 })), [12, 0]);
}

#[test]
fn a_spec_file_keeps_its_campaign_and_is_refused_for_a_bad_one() {
    let file = |rules: Value| {
        let cards = json!([{ "id": "12", "cost": 1, "damage": 9 }]);
        api::load_spec(
            changed(spec(), json!({ "cards": cards, "deck": ["12"], "campaign": rules })).to_string().as_bytes(),
        )
    };
    let loaded = file(json!({ "fights": "3", "shop": [{ "price": "5", "add": "12" }] })).unwrap();
    assert_eq!(loaded["spec"]["campaign"], json!({ "fights": 3, "shop": [{ "price": 5, "add": "12" }] }));
    assert_eq!(loaded["notices"], json!([]));
    assert_eq!(verdict(file(json!({ "fights": 3, "lot": 1 }))), "unknownKey at campaign.lot");
    assert_eq!(verdict(file(json!({ "fights": 0 }))), "outOfRange at campaign.fights");
}

#[test]
fn every_shuffle_is_refused_with_the_reason() {
    let map = json!({ "row": { "param": "tax", "from": 0, "to": 1 }, "col": { "param": "loot", "from": 0, "to": 1 } });
    let config = json!({ "preset": "book", "seeds": "all", "map": map });
    let in_spec = changed(spec(), json!({ "campaign": { "fights": 2 } }));
    for (refused, path) in [
        (api::campaign(&spec(), &config), "seeds"),
        (api::campaign(&spec(), &changed(config.clone(), json!({ "seeds": [1], "freshSeeds": "all" }))), "freshSeeds"),
        (api::observe(&in_spec, &config), "seeds"),
    ] {
        let error = refused.unwrap_err();
        let message = ashlab_text::errors::message(ashlab_text::Lang::En, &error, None);
        assert!(error.path == path && message.contains("campaign"), "{message}");
    }
}
