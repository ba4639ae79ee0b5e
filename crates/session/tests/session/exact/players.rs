//! How well the optimal player and the planner play, and what they may know.

use super::*;
use ashlab_engine::player::{Memory, Player, Replay, Table};
use ashlab_schema::spec::Spec;
use ashlab_testing::{changed, spec};
use std::collections::HashMap;

fn rate(seen: &Value) -> f64 {
    number(&seen["wins"]) / number(&seen["games"])
}

fn seeds(count: u32) -> Value {
    json!({ "from": 1, "count": count })
}

#[test]
fn no_player_beats_the_optimal_one_who_wins_its_odds_on_seeds() {
    let mut ahead = 0;
    for game in (0..120).map(|seed| random_game(seed, 9, 7)) {
        let best = rate(&exact(&game, "optimal"));
        let noise = 4.5 * (best * (1.0 - best) / 2000.0).sqrt() + 1e-3;
        for player in ["script", "random", "greedy"] {
            assert!(rate(&exact(&game, player)) <= best + 1e-9, "{player} in {game}");
        }
        for player in ["careful", "planner"] {
            assert!(rate(&observe(&game, player, seeds(2000))) <= best + noise, "{player} in {game}");
        }
        assert!((rate(&observe(&game, "optimal", seeds(2000))) - best).abs() <= noise, "{game}");
        ahead += usize::from(best > rate(&exact(&game, "greedy")) + 0.01);
    }
    assert!(ahead >= 10, "skill counted in only {ahead} games");
}

#[test]
fn neither_sees_the_order_of_the_draw_pile() {
    let combo = changed(
        json_file("config/decks/combo.json"),
        json!({ "params.enemyHp": 40, "params.turnLimit": 4, "deck": ["study", "flurry", "flurry", "defend", "defend", "defend", "sunder", "blaze"] }),
    );
    for doc in [changed(spec(), json!({ "params.enemyHp": 70, "params.enemyAttack": 22 })), starter(), combo] {
        for player in [Player::Optimal, Player::Planner] {
            // By all that has been seen so far: the move, and the futures that it was made in.
            let mut moves = HashMap::new();
            let memory = Memory::default();
            let mut games = [(); 2].map(|()| Spec::read(&doc).unwrap().game);
            games[1].order.reverse();
            let mut futures_differed = 0;
            for seed in 0..1500 {
                let table = Table::new(&games[seed as usize % 2], &player).with_memory(&memory);
                let replay = memory.attempt(|| Replay::at(table, seed)).unwrap();
                let hands: Vec<_> = replay.frames.iter().map(|frame| frame.hand.clone()).collect();
                for (step, &action) in replay.actions.iter().enumerate() {
                    let (known, future) = moves.entry(hands[..=step].to_vec()).or_insert((action, hands.clone()));
                    assert_eq!(*known, action, "{} on seed {seed}", player.name());
                    futures_differed += usize::from(*future != hands);
                }
            }
            assert!(futures_differed > 1000, "{futures_differed}");
        }
    }
}

#[test]
fn a_cell_is_played_as_it_would_be_alone() {
    let row = json!({ "param": "enemyHp", "from": 40, "to": 85, "step": 15 });
    let col = json!({ "param": "enemyAttack", "from": 16, "to": 22, "step": 6 });
    for player in ["planner", "optimal"] {
        let plane =
            api::win_plane(&spec(), &json!({ "player": player, "seeds": seeds(60), "row": row, "col": col })).unwrap();
        for (row, col) in (0..4).flat_map(|row| [(row, 0), (row, 1)]) {
            let game = changed(
                spec(),
                json!({ "params.enemyHp": 40 + 15 * row, "params.enemyAttack": 16 + 6 * col, "player": player }),
            );
            assert_eq!(plane["wins"][row][col], observe(&game, player, seeds(60))["wins"]);
            let alone = api::run_spec(&changed(game.clone(), json!({ "seed": 1 })), &json!(null)).unwrap();
            assert_eq!(alone["playerHp"], observe(&game, player, seeds(1))["sums"]["playerHp"]);
        }
    }
}

#[test]
fn the_planner_wins_on_the_starter_deck() {
    let growing = json!({ "params.enemyHp": 110, "params.enemyAttack": 6, "enemy": { "growth": 3 } });
    for (changes, least) in [(json!({}), 0.99), (json!({ "params.enemyHp": 160 }), 0.94), (growing, 0.69)] {
        let won = rate(&observe(&changed(starter(), changes), "planner", seeds(10_000)));
        assert!(won >= least, "{won} against {least}");
    }
}

#[test]
fn the_planner_wins_no_less_as_the_attack_weakens_and_more_than_simple_play() {
    let mut against_stronger = 0.0;
    for attack in (0..=8).rev() {
        let game = changed(json_file("tests/cases/faults/planner-deck.json"), json!({ "params.enemyAttack": attack }));
        let [planner, careful, greedy] =
            ["planner", "careful", "greedy"].map(|player| rate(&observe(&game, player, seeds(1000))));
        assert!(planner >= against_stronger - 0.02, "{planner} at attack {attack}, and {against_stronger} above it");
        assert!(planner > careful.max(greedy), "{planner}, {careful} and {greedy} at attack {attack}");
        against_stronger = planner.max(against_stronger);
    }
    assert!(against_stronger > 0.75, "{against_stronger}");
}

#[test]
fn the_planner_beats_careful_play_at_any_scale() {
    let mut huge = changed(
        starter(),
        json!({ "params.enemyHp": 800_000, "params.playerHp": 300_000, "params.enemyAttack": 55_000 }),
    );
    for card in huge["cards"].as_array_mut().unwrap() {
        for key in ["damage", "block"] {
            card[key] = (5000 * card[key].as_u64().unwrap()).into();
        }
    }
    let long = changed(starter(), json!({ "params.enemyHp": 1600, "params.playerHp": 600, "params.turnLimit": 1000 }));
    for game in [huge, long] {
        let [careful, planner] = ["careful", "planner"].map(|player| rate(&observe(&game, player, seeds(400))));
        assert!(planner > careful + 0.4, "{careful} {planner}");
    }
}
