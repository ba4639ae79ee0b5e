//! Each limit that a knob can reach holds in a link and in an attribute. `tests/support/limits.mjs` has the same list
//! for the functions.

use super::tab::{Profile, load_with_preset};
use ashlab_input::link::{Pairs, write_pairs};
use ashlab_session::loaded::Status;
use ashlab_text::{Lang, errors};
use serde_json::json;

const REFUSALS: [&str; 4] = ["out of range", "and needs from", "the limit is", "too much work"];

/// `shared` goes with both the value `inside` the limit and the one `past` it.
fn check(lab: &'static str, path: &str, [inside, past]: [&str; 2], shared: &[(&str, &str)]) {
    for (value, is_allowed) in [(inside, true), (past, false)] {
        let changes = shared.iter().copied().chain([(path, value)]);
        let pairs: Pairs = changes.map(|(path, text)| (path.to_owned(), text.to_owned())).collect();
        let linked = Profile::default().open(&format!("v=1&lab={lab}&{}", write_pairs(&pairs)), &[lab]);
        let mut embedded = Profile::default().open("", &[]);
        embedded.add(lab, load_with_preset(lab, pairs));
        for mut tab in [linked, embedded] {
            let loaded = tab.settled(lab);
            let session = &loaded.session;
            if is_allowed {
                assert_eq!(loaded.status(), Status::Ready, "{path}");
            } else {
                let refusals = loaded.alerts.errors.iter().map(|input| &input.error).chain(&session.conflict);
                let said: String = refusals.map(|error| errors::message(Lang::En, error, None)).collect();
                assert!(REFUSALS.iter().any(|words| said.contains(words)), "{path}: {said}");
            }
            assert!(!session.view(Lang::En).figures.is_empty(), "{path}");
        }
    }
}

fn repeat(item: &str, count: usize) -> String {
    vec![item; count].join(",")
}

#[test]
fn limits_of_the_spec() {
    let card = |damage: i64| json!([{ "id": "a", "cost": 0, "damage": damage }]).to_string();
    let cards =
        |count| json!(Vec::from_iter((0..count).map(|at| json!({ "id": format!("c{at}"), "cost": 1 })))).to_string();
    check("scan", "params.playerHp", ["1000000", "1000001"], &[]);
    check("scan", "cards", [&card(1_000_000), &card(1_000_001)], &[("deck", "a")]);
    check("scan", "cards", [&cards(200), &cards(201)], &[("deck", "c0")]);
    check("scan", "deck", [&repeat("jab", 200), &repeat("jab", 201)], &[]);
    check("scan", "params.turnLimit", ["1000", "1001"], &[("player", "greedy")]);
    check("scan", "script", [&repeat("e", 20_000), &repeat("e", 20_001)], &[]);
}

#[test]
fn limits_of_the_loops() {
    check("feedback", "turns", ["10000", "10001"], &[]);
    check("delay", "delay.delays", ["100", "101"], &[]);
    check("delay", "delay.history", [&repeat("1", 128), &repeat("1", 129)], &[]);
}

#[test]
fn the_limit_on_cells() {
    check("scan", "boundary.to", ["539", "540"], &[("boundary.full2dColTo", "501")]);
}

#[test]
fn the_limit_on_seeds() {
    check("scan", "freshSeeds", ["1000000", "1000001"], &[]);
}

#[test]
fn the_limit_on_work() {
    check("scan", "freshSeeds", ["74", "1000000"], &[("player", "careful"), ("params.turnLimit", "1000")]);
}
