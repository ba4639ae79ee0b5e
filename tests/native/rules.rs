//! Battles worked out by hand for each optional rule and each player, and what holds on any deck.

use crate::oracle::{specs, win_rate};
use ashlab::api;
use ashlab_engine::battle::{Event, Game, Param, State, piles::ListPiles};
use ashlab_engine::chance::{Chance, Rng};
use ashlab_engine::player::{Careful, Moment, Player, Table, TurnSearch};
use ashlab_schema::spec::Spec;
use ashlab_testing::{assert_holds, changed, json_file, seeded, spec};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::ops::ControlFlow;

/// `copies` of one card, so that no shuffle matters. The player has 60 HP and 3 energy; the enemy 100 and 6 attack.
#[track_caller]
fn check(card: Value, copies: usize, changes: Value, actions: &str, expected: Value) {
    let deck =
        json!({ "cards": [changed(card, json!({ "id": "a" }))], "deck": vec!["a"; copies], "params.enemyHp": 100 });
    let actions = if actions.is_empty() { Value::Null } else { actions.split(' ').collect() };
    assert_holds(&api::run_spec(&changed(changed(spec(), deck), changes), &actions).unwrap(), &expected, "result");
}

#[test]
fn draw_comes_before_the_card_is_discarded() {
    let card = json!({ "cost": 0, "damage": 1, "draw": 1 });
    // Alone, the card finds nothing to draw. Two of them draw each other for ever.
    check(card.clone(), 1, json!({}), "p0 p0 p0", json!({ "played": 1 }));
    check(card, 2, json!({ "params.handSize": 1 }), "p0 p0 p0 p0 p0", json!({ "played": 5 }));
    // A draw may pass the hand size.
    check(json!({ "cost": 1, "draw": 3 }), 5, json!({ "params.handSize": 1 }), "p0 p2", json!({ "played": 2 }));
}

#[test]
fn energy_comes_after_the_cost_and_does_not_carry_over() {
    check(json!({ "cost": 4, "energy": 9 }), 5, json!({}), "p0", json!({ "played": 0 }));
    // 3, then 2 after a play, then 1, which is too little.
    check(json!({ "cost": 2, "energy": 1 }), 5, json!({}), "p0 p0 p0 e p0 p0 p0", json!({ "played": 4 }));
}

#[test]
fn vulnerable_comes_after_damage_adds_up_and_falls_by_one_a_turn() {
    let card = json!({ "cost": 1, "damage": 5, "vulnerable": 1 });
    check(card.clone(), 5, json!({}), "p0 p0", json!({ "dealt": 5 + 7 }));
    check(card.clone(), 5, json!({}), "p0 p0 e p0", json!({ "dealt": 5 + 7 + 7 }));
    check(card, 5, json!({}), "p0 p0 e e p0", json!({ "dealt": 5 + 7 + 5 }));
}

#[test]
fn an_exhausted_card_never_returns() {
    check(json!({ "cost": 1, "exhaust": true }), 2, json!({}), "p0 p0 e p0 e p0", json!({ "played": 2 }));
    check(json!({ "cost": 1, "exhaust": false }), 2, json!({}), "p0 p0 e p0 e p0", json!({ "played": 4 }));
}

#[test]
fn a_discarded_hand_makes_room_for_new_cards() {
    // Seed 301 deals jab guard jab jab strike, and then strike smash bash jab strike.
    let dealt = |discard| {
        api::run_spec(&changed(spec(), json!({ "rules.discardHand": discard })), &json!(["e", "p1"])).unwrap()["dealt"]
            .clone()
    };
    assert_eq!([dealt(false), dealt(true)], [0, 18]);
}

#[test]
fn the_attack_follows_its_pattern_and_grows() {
    let enemy = json!({ "params.enemyAttack": 7, "enemy": { "pattern": [500, 0, 2000], "growth": 2 } });
    check(json!({ "cost": 1 }), 1, enemy, "e e e e", json!({ "playerHp": 60 - (3 + 2 + (14 + 4) + (3 + 6)) }));
}

#[test]
fn a_deck_that_loops_for_ever_is_capped_with_a_notice() {
    let notices = json!([{ "code": "turnCapped", "max": 250 }]);
    for player in ["random", "greedy", "careful"] {
        let changes = json!({ "player": player, "params.turnLimit": 3 });
        check(
            json!({ "cost": 0, "draw": 1 }),
            6,
            changes,
            "",
            json!({ "played": 750, "ending": "turnLimit", "notices": notices }),
        );
    }
    let looping = changed(spec(), json!({ "cards": [{ "id": "a", "cost": 0, "draw": 1 }], "deck": ["a", "a"] }));
    assert_eq!(api::load_spec(looping.to_string().as_bytes()).unwrap()["notices"], notices);
}

/// One turn with every card in hand.
fn one_turn(player: &str, enemy_hp: u32, cards: Value) -> Value {
    let deck: Value = cards.as_array().unwrap().iter().map(|card| card["id"].clone()).collect();
    let changes =
        json!({ "cards": cards, "deck": deck, "player": player, "params.enemyHp": enemy_hp, "params.turnLimit": 1 });
    api::run_spec(&changed(spec(), changes), &Value::Null).unwrap()
}

#[test]
fn greedy_takes_the_biggest_hit_and_careful_the_kill_or_else_the_block() {
    let cards = json!([{ "id": "big", "cost": 3, "damage": 12 }, { "id": "mark", "cost": 1, "damage": 2, "vulnerable": 1 },
        { "id": "hit", "cost": 2, "damage": 8 }, { "id": "wall", "cost": 1, "block": 6 }]);
    assert_holds(&one_turn("greedy", 14, cards.clone()), &json!({ "dealt": 12, "playerHp": 54 }), "greedy");
    assert_holds(&one_turn("careful", 14, cards.clone()), &json!({ "won": true, "played": 2 }), "kill");
    assert_holds(&one_turn("careful", 15, cards), &json!({ "dealt": 8, "playerHp": 60 }), "block");
}

#[test]
fn the_examples_load_clean_and_skill_pays() {
    for name in ["starter", "combo"] {
        let example = json_file(&format!("config/decks/{name}.json"));
        assert_eq!(api::load_spec(example.to_string().as_bytes()).unwrap()["notices"], json!([]));
        let rate = |player| win_rate(&changed(example.clone(), json!({ "player": player })), 0..300);
        assert!(rate("random") + 100 < rate("careful").max(rate("greedy")), "{name}");
    }
}

/// The best `(kills, blocked, dealt)` over every order of every subset of a hand.
fn best_turn(game: &Game, hand: &[u8], (energy, vulnerable, block, dealt): (u32, u32, u32, u32)) -> (bool, u32, u32) {
    if dealt >= game.params[Param::EnemyHp] {
        return (true, 0, 0);
    }
    let playable = (0..hand.len()).filter(|&slot| game.card(hand[slot]).cost <= energy);
    let then = |slot: usize| {
        let card = game.card(hand[slot]);
        let rest = [&hand[..slot], &hand[slot + 1..]].concat();
        let state = (
            energy - card.cost + card.energy,
            vulnerable + card.vulnerable,
            block + card.block,
            dealt + card.damage_when(vulnerable),
        );
        best_turn(game, &rest, state)
    };
    playable.map(then).fold((false, block.min(game.attack(1)), dealt), Ord::max)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_card_is_created_or_lost_and_no_play_overspends(doc in specs()) {
        let Spec { seed, game, player, .. } = Spec::read(&doc).unwrap();
        let (mut exhausted, mut deck) = (Vec::new(), game.order.clone());
        deck.sort_unstable();
        Table::new(&game, &player).fight_on_lists(seed, |Moment { event, state, .. }| {
            match event {
                Event::Played { card, .. } if game.card(card).exhaust => exhausted.push(card),
                Event::Played { .. } | Event::Start | Event::Attacked { .. } => {}
                Event::Unaffordable { .. } | Event::Capped | Event::EmptySlot { .. } => assert!(player.script().is_some()),
            }
            let mut all = [state.piles.held(), state.piles.draw_pile(), state.piles.discard_pile(), &exhausted].concat();
            all.sort_unstable();
            assert_eq!(all, deck);
            // Energy is unsigned, so an overspend would wrap, or panic in this build.
            assert!(state.standing.energy < 1000);
            ControlFlow::Continue(())
        });
    }

    #[test]
    fn careful_plays_the_best_turn_there_is(doc in specs()) {
        let mut doc = changed(doc, json!({ "params.turnLimit": 1, "params.handSize": 5, "params.playerHp": 500 }));
        doc["cards"].as_array_mut().unwrap().iter_mut().for_each(|card| card["draw"] = json!(0));
        let Spec { seed, game, .. } = Spec::read(&doc).unwrap();
        let (start, outcome) = (opening(&game, seed), Player::Careful.run(&game, seed));
        let played = if outcome.won { (true, 0, 0) } else { (false, game.attack(1) - (500 - outcome.player_hp), outcome.dealt) };
        prop_assert_eq!(played, best_turn(&game, start.piles.held(), (start.standing.energy, 0, 0, 0)));
    }

    #[test]
    fn careful_does_not_see_the_draw_order(doc in specs()) {
        let Spec { seed, game, .. } = Spec::read(&doc).unwrap();
        let dealt = opening(&game, seed);
        let first_action = |hidden: Vec<u8>| {
            let stacked: Vec<u8> = hidden.into_iter().chain(dealt.piles.held().iter().rev().copied()).collect();
            let (state, mut careful) = (State::start(&game, ListPiles::new(&stacked), &mut FromTheTop), TurnSearch::default());
            assert_eq!(state.piles.held(), dealt.piles.held());
            careful.new_battle(&game);
            careful.act(&game, &state, &mut Careful)
        };
        let hidden = || dealt.piles.draw_pile().iter().copied();
        prop_assert_eq!(first_action(hidden().collect()), first_action(hidden().rev().collect()));
    }
}

fn opening(game: &Game, seed: u32) -> State {
    State::start(game, ListPiles::new(&game.order), &mut Rng::new(seed))
}

struct FromTheTop;

impl Chance for FromTheTop {
    fn pick(&mut self, size: u32) -> u32 {
        size - 1
    }
}
