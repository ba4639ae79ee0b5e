//! What cannot be solved is refused by name, and what can may be paused at any point.

use super::*;
use ashlab_analysis::measure;
use ashlab_engine::sweep::Slicer;
use ashlab_schema::spec::Spec;
use ashlab_testing::{changed, spec, verdict};

fn refusal(game: &Value, player: &str, seeds: Value) -> String {
    verdict(api::observe(game, &json!({ "player": player, "seeds": seeds })))
}

#[test]
fn each_obstacle_has_its_own_code() {
    let looping = changed(spec(), json!({ "cards": [{ "id": "a", "cost": 0, "draw": 1 }], "deck": ["a", "a", "a"] }));
    let large = json_file("tests/cases/decks/deck30.json");
    let many_kinds = json_file("tests/cases/decks/careful-200-kinds.json");
    let full_hand = changed(spec(), json!({ "deck": vec!["jab"; 40], "params.handSize": 40 }));
    let formula = json!({ "formula": "turns 1\nstock x = roll(1, 2000000)" });
    assert_eq!(refusal(&looping, "greedy", "all".into()), "deckCanLoop at deck");
    assert_eq!(refusal(&looping, "optimal", json!([1])), "deckCanLoop at deck");
    assert_eq!(refusal(&large, "optimal", json!([1])), "tooLargeToSolve at deck");
    assert_eq!(refusal(&full_hand, "random", "all".into()), "tooLargeToSolve at deck");
    assert_eq!(refusal(&spec(), "careful", "all".into()), "inexactPlayer at player");
    assert_eq!(refusal(&spec(), "planner", "all".into()), "inexactPlayer at player");
    assert_eq!(refusal(&formula, "greedy", "all".into()), "tooLargeToSolve at formula");
    assert_eq!(
        verdict(api::run_spec(&changed(full_hand.clone(), json!({ "player": "optimal" })), &json!(null))),
        "tooLargeToSolve at deck"
    );
    for game in [looping, large, full_hand, changed(many_kinds, json!({ "params.turnLimit": 5 }))] {
        assert_eq!(refusal(&game, "planner", json!([1, 2])), "ok");
    }
}

#[test]
fn the_longest_battle_needs_no_deep_stack() {
    let endless =
        json!({ "deck": ["jab", "guard"], "params.turnLimit": 1000, "params.enemyHp": 4000, "params.enemyAttack": 0 });
    let solve = move || exact(&changed(spec(), endless), "optimal");
    let seen = std::thread::Builder::new().stack_size(500_000).spawn(solve).unwrap().join().unwrap();
    assert_eq!([&seen["wins"], &seen["sums"]["turn"]], [&json!(1_000_000_000), &json!(1_000_000_000_000_u64)]);
}

#[test]
fn pausing_changes_neither_the_answer_nor_the_work() {
    let game = Spec::read(&changed(spec(), json!({ "params.enemyHp": 70, "params.enemyAttack": 22 }))).unwrap();
    let row = json!({ "param": "enemyAttack", "from": 20, "to": 21 });
    let col = json!({ "param": "enemyHp", "from": 65, "to": 70 });
    let some = json!({ "from": 1, "count": 300 });
    for (player, seeds) in
        [("random", json!("all")), ("optimal", json!("all")), ("optimal", some.clone()), ("planner", some)]
    {
        let options = json!({ "player": player, "seeds": seeds, "row": row, "col": col });
        for job in [measure::observe(&game, &options).unwrap().job, measure::win_plane(&game, &options).unwrap().job] {
            let mut slicer = Slicer::default();
            let mut tally = job.empty_tally();
            let mut pauses = 0;
            for unit in (0..job.units()).rev() {
                while slicer.run(&job, unit..unit + 1, 5000, &mut tally).is_some() {
                    pauses += 1;
                }
            }
            assert!(pauses > 1, "{player}");
            assert_eq!(tally, job.run_all(), "{player}");
        }
    }
}
