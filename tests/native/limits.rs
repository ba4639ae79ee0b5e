//! Each limit, just inside and just past its bound. Planning is enough: a refusal comes before any work.

use ashlab::api;
use ashlab_analysis::{coupling, measure, region, scan};
use ashlab_schema::spec::Spec;
use ashlab_testing::{COUPLING, LOOP, REGION, SCAN, changed, config, spec, verdict};
use serde_json::{Value, json};

fn book_spec() -> Spec {
    Spec::read(&spec()).unwrap()
}

#[test]
fn spec_limits() {
    for (path, inside, past, refusal) in [
        ("params.enemyHp", json!(1_000_000), json!(1_000_001), "outOfRange"),
        ("params.turnLimit", json!(1000), json!(1001), "outOfRange"),
        ("deck", json!(vec!["jab"; 200]), json!(vec!["jab"; 201]), "wrongLength"),
        ("script", json!(vec!["e"; 20_000]), json!(vec!["e"; 20_001]), "wrongLength"),
    ] {
        let run = |value| verdict(api::run_spec(&changed(spec(), json!({ path: value })), &Value::Null));
        assert_eq!((run(inside), run(past)), ("ok".to_owned(), format!("{refusal} at {path}")));
    }
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let most = 1_000_000;
    let cards = json!([{ "id": "wall", "cost": 0, "damage": 0, "block": most }]);
    let script = [vec!["p0"; 200], vec!["e"]].concat().repeat(99);
    let changes = json!({ "cards": cards, "deck": vec!["wall"; 200], "script": script, "params.handSize": most,
        "params.playerHp": most, "params.enemyAttack": most, "params.turnLimit": 1000 });
    let seen = api::observe(&changed(spec(), changes), &json!({ "seeds": [1, 2] })).unwrap();
    assert_eq!(seen["sums"], json!({ "dealt": 0, "played": 2 * 200 * 99, "turn": 200, "playerHp": 2 * most }));

    let term = 1_000_000_000;
    let state = (1_i64 << 53) - 1;
    let extremes = json!({ "regimes": { "divergent": term, "critical": -term, "convergent": -999 },
        "injection": -term, "x0": state, "turns": 10_000 });
    let report = api::feedback(&spec(), &config(LOOP, extremes)).unwrap();
    let overflows: Vec<_> = (0..3).map(|index| report["regimes"][index]["overflowAt"].clone()).collect();
    assert_eq!(overflows, [json!(1), json!(1), Value::Null]);
}

#[test]
fn sweep_limits() {
    let plane = |row: (&str, u32, u32), col: (&str, u32, u32), seeds: u32| {
        let axis = |(param, from, to)| json!({ "param": param, "from": from, "to": to, "step": 1 });
        let options = json!({ "row": axis(row), "col": axis(col), "seeds": { "from": 1, "count": seeds } });
        verdict(measure::win_plane(&book_spec(), &options))
    };
    assert_eq!(plane(("enemyHp", 1, 500), ("enemyAttack", 1, 500), 1), "ok");
    assert_eq!(plane(("enemyHp", 1, 501), ("enemyAttack", 1, 500), 1), "tooManyCells at row");
    assert_eq!(plane(("enemyHp", 40, 100), ("enemyAttack", 2, 30), 1_000_000), "ok");
    assert_eq!(plane(("playerHp", 40, 100), ("enemyAttack", 2, 30), 1_000_000), "ok");
    assert_eq!(plane(("enemyHp", 40, 100), ("enemyAttack", 2, 30), 1_000_001), "outOfRange at seeds.count");
    assert_eq!(plane(("energyMax", 1, 500), ("handSize", 1, 500), 1_000_000), "tooMuchWork at seeds");
    assert_eq!(plane(("enemyHp", 1, 2), ("enemyHp", 1, 2), 1), "duplicate at col.param");
    assert_eq!(plane(("turnLimit", 1, 1001), ("enemyHp", 1, 2), 1), "outOfRange at row.to");
}

#[test]
fn a_coarse_step_does_not_hide_the_cells_that_are_refined() {
    let wide = json!({ "grid.col.to": 1_000_000, "grid.col.step": 500_000 });
    assert_eq!(verdict(region::plan(&book_spec(), &config(REGION, wide))), "tooManyCells at grid");
    let long = json!({ "boundary.to": 1_000_000, "boundary.coarseStep": 500_000 });
    assert_eq!(verdict(scan::plan(&book_spec(), &config(SCAN, long))), "tooManyCells at boundary");
    let pools = json!({ "grid.row.step": 1, "grid.col.to": 4000, "subPools": 24 });
    assert_eq!(verdict(region::plan(&book_spec(), &config(REGION, pools))), "tooManyCells at subPools");
}

#[test]
fn every_preset_admits_a_million_seeds() {
    let million = json!({ "freshSeeds": 1_000_000 });
    assert_eq!(verdict(region::plan(&book_spec(), &config(REGION, million.clone()))), "ok");
    assert_eq!(verdict(scan::plan(&book_spec(), &config(SCAN, million.clone()))), "ok");
    assert_eq!(verdict(coupling::plan(&book_spec(), &config(COUPLING, million))), "ok");
}

#[test]
fn file_limits() {
    let padded = |size: usize| {
        let mut bytes = spec().to_string().into_bytes();
        bytes.resize(size, b' ');
        verdict(api::load_spec(&bytes))
    };
    assert_eq!((padded(1 << 20), padded((1 << 20) + 1)), ("ok".into(), "fileTooLarge at ".into()));
    let nested = |depth: usize| {
        let note = format!("{}{}", "[".repeat(depth - 1), "]".repeat(depth - 1));
        verdict(api::load_spec(spec().to_string().replacen('{', &format!("{{\"x\":{note},"), 1).as_bytes()))
    };
    assert_eq!([nested(64), nested(65), nested(100_000)], ["ok", "tooDeep at ", "tooDeep at "]);
}
