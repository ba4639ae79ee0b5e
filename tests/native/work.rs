//! The limit on work: what it admits, what it refuses, and whether its advice can be followed.

use ashlab::api;
use ashlab_analysis::{coupling, critical, deck, measure, region, scan, seek};
use ashlab_schema::spec::Spec;
use ashlab_schema::{Problem, Result};
use ashlab_testing::{COUPLING, REGION, SCAN, changed, config, json_file, spec, verdict};
use ashlab_text::{Lang, errors};
use serde_json::{Value, json};

fn deck30(changes: Value) -> Spec {
    Spec::read(&changed(json_file("tests/cases/decks/deck30.json"), changes)).unwrap()
}

#[test]
fn jobs_of_a_few_seconds_are_admitted() {
    let million = json!({ "seeds": { "from": 1, "count": 1_000_000 } });
    assert_eq!(verdict(measure::observe(&deck30(json!({})), &million)), "ok");
    let careful = deck30(json!({ "player": "careful" }));
    assert_eq!(verdict(scan::plan(&careful, &config(SCAN, json!({ "freshSeeds": 100 })))), "ok");
    let longer = deck30(json!({ "player": "careful", "params.turnLimit": 25 }));
    assert_eq!(verdict(seek::plan(&longer, &config("seek.json", json!({})))), "ok");
}

#[test]
fn a_turn_limit_that_no_battle_reaches_costs_nothing() {
    let work = |limit: u32| {
        let spec = deck30(json!({ "player": "careful", "params.turnLimit": limit }));
        measure::observe(&spec, &json!({ "seeds": [1] })).unwrap().job.work()
    };
    assert_eq!(work(20), work(1000));
}

#[test]
fn an_hour_of_searching_is_refused() {
    let endless = Spec::read(&json_file("tests/cases/decks/careful-200-kinds.json")).unwrap();
    let observe = |count: u32| verdict(measure::observe(&endless, &json!({ "seeds": { "from": 1, "count": count } })));
    assert_eq!([observe(1), observe(500)], ["ok", "tooMuchWork at seeds"]);
    let refused =
        scan::plan(&endless, &config(SCAN, json!({ "boundary.from": 999_000, "boundary.to": 999_100 }))).err().unwrap();
    assert!(matches!(refused.problem, Problem::TooMuchWorkPerSeed { .. }) && refused.path == "boundary", "{refused:?}");
}

#[test]
fn dividing_the_seeds_as_advised_is_enough() {
    type Planner = fn(&Spec, &Value) -> Result<()>;
    let analyses: [(&str, Planner); 6] = [
        (SCAN, |spec, config| scan::plan(spec, config).map(drop)),
        (SCAN, |spec, config| critical::plan(spec, config).map(drop)),
        (REGION, |spec, config| region::plan(spec, config).map(drop)),
        (COUPLING, |spec, config| coupling::plan(spec, config).map(drop)),
        ("seek.json", |spec, config| seek::plan(spec, config).map(drop)),
        ("deck.json", |spec, config| deck::plan(spec, config).map(drop)),
    ];
    let careful = deck30(json!({ "player": "careful", "params.handSize": 8, "params.energyMax": 6 }));
    for (file, plan) in analyses {
        let on = |seeds: u64| plan(&careful, &config(file, json!({ "freshSeeds": seeds })));
        let refused = on(999_983).unwrap_err();
        let Problem::TooMuchWork { times } = refused.problem else { panic!("{refused:?}") };
        assert_eq!(refused.path, "freshSeeds");
        assert_eq!([verdict(on(999_983 / times)), verdict(on(999_983_u64.div_ceil(times)))], ["ok", "ok"], "{file}");
        assert_eq!(verdict(on(999_983_u64.div_ceil(times - 1))), "tooMuchWork at freshSeeds", "{file}");
    }
}

#[test]
fn a_config_cannot_stand_in_for_a_stage() -> Result<()> {
    let planted = api::goal_seek(&spec(), &config("seek.json", json!({ "_found": [999_999, 0] })))?;
    assert_eq!(planted, api::goal_seek(&spec(), &config("seek.json", json!({})))?);
    Ok(())
}

#[test]
fn a_deck_that_is_too_much_work_is_told_what_helps() {
    let on = |changes| {
        let endless = Spec::read(&changed(json_file("tests/cases/decks/careful-200-kinds.json"), changes))?;
        deck::plan(&endless, &json!({ "seeds": [1] })).map(drop)
    };
    let said = errors::message(Lang::En, &on(json!({})).unwrap_err(), None);
    assert!(said.ends_with("Use fewer kinds of card, a smaller hand or a lower turn limit."), "{said}");
    let cards = json!([{ "id": "a", "cost": 0, "damage": 1, "draw": 1 }, { "id": "b", "cost": 9 }]);
    let two_kinds = json!({ "cards": cards, "deck": ([vec!["a"; 2], vec!["b"; 198]].concat()) });
    for changes in [two_kinds, json!({ "params.handSize": 5 }), json!({ "params.turnLimit": 5 })] {
        assert_eq!(verdict(on(changes)), "ok");
    }
}

#[test]
fn a_fight_too_large_to_solve_is_advised_only_on_what_was_chosen() {
    let large = changed(spec(), json!({ "deck": vec!["jab"; 40], "params.handSize": 40, "player": "optimal" }));
    let one_battle = api::run_spec(&large, &Value::Null).unwrap_err();
    let said = errors::of_control(Lang::En, &one_battle, Some("Deck"));
    assert!(said.starts_with("This fight") && !said.contains("shuffles"), "{said}");
    assert!(["health", "turn limit", "planner"].iter().all(|word| said.contains(word)), "{said}");
    assert!(errors::message(Lang::ZhCn, &one_battle, None).starts_with("这场战斗"));
    let all_shuffles = api::observe(&large, &json!({ "seeds": "all" })).unwrap_err();
    assert!(errors::message(Lang::En, &all_shuffles, None).contains("seeds instead of all shuffles"));
}
