use ashlab_testing::{read, report, session, settings, settle, verdict};
use ashlab_workshop::deck::{add_card, import, remove_card};
use serde_json::json;

#[test]
fn edits_are_undone_one_gesture_at_a_time() {
    let mut deck = settings("deck");
    let mut states = vec![deck.inputs().clone()];
    let steps: [&dyn Fn(&mut ashlab_session::settings::Settings); 6] = [
        &|deck| ["1", "12"].iter().for_each(|text| deck.edit("cards.jab.damage", text)),
        &|deck| add_card(deck).unwrap(),
        &|deck| deck.edit("cards.card1.copies", "3"),
        &|deck| deck.edit("cards.card1.name", "新牌"),
        &|deck| remove_card(deck, 0).unwrap(),
        &|deck| drop(import(deck, read("config/decks/starter.json").as_bytes()).unwrap()),
    ];
    for step in steps {
        step(&mut deck);
        states.push(deck.inputs().clone());
    }
    assert_eq!(states[5].spec().as_json()["cards"][4], json!({ "id": "card1", "name": "新牌", "cost": 1 }));
    assert_eq!(
        (
            &states[5].spec().as_json()["cards"][0]["damage"],
            states[5].spec().as_json()["deck"].as_array().unwrap().len()
        ),
        (&json!(12), 13)
    );
    while let Some(state) = states.pop() {
        assert_eq!(*deck.inputs(), state);
        deck.undo();
    }
}

#[test]
fn an_edited_deck_gets_the_planner_unless_a_player_was_chosen() {
    for (overrides, player) in [("", "planner"), ("player=script", "script"), ("player=careful", "careful")] {
        let mut session = session("deck", overrides);
        session.settings.edit("cards.jab.cost", "0");
        settle(&mut session);
        assert_eq!(report(&session)["player"], player);
    }
}

#[test]
fn one_example_leaves_no_rule_behind_for_the_next() {
    let mut both = settings("deck");
    let mut one = settings("deck");
    import(&mut both, read("config/decks/starter.json").as_bytes()).unwrap();
    [&mut both, &mut one]
        .into_iter()
        .for_each(|deck| drop(import(deck, read("config/decks/combo.json").as_bytes()).unwrap()));
    assert_eq!(both.inputs(), one.inputs());
}

#[test]
fn a_full_deck_refuses_another_card() {
    let mut deck = settings("deck");
    deck.edit("cards.jab.copies", "193");
    assert_eq!(verdict(add_card(&mut deck)), "wrongLength at deck");
    deck.edit("cards.guard.copies", "2");
    assert!(deck.has_refusal() && deck.game().order.len() == 200);
}

#[test]
fn centring_puts_the_boundary_in_view() {
    for (lab, pointer) in [
        ("scan", "/fullPoints/2/critical"),
        ("critical", "/slice/critical"),
        ("seek", "/solutions/0"),
        ("region", "/bbox"),
    ] {
        let mut session = session(lab, "player=greedy&params.playerHp=300&cards.jab.damage=20&params.enemyAttack=40");
        assert!(report(&session).pointer(pointer).is_none_or(|found| found.is_null()), "{lab}");
        assert_eq!(session.settings.apply(&session.centred().unwrap()), []);
        settle(&mut session);
        assert!(report(&session).pointer(pointer).is_some_and(|found| !found.is_null()), "{lab}");
    }
}

#[test]
fn a_refused_number_takes_back_the_keys_that_led_to_it() {
    for (texts, damage) in [
        (&["1", "1.", "1.5"][..], 4),
        (&["2", "20", "200", "2000", "20000", "200000", "2000000"], 4),
        (&["1", "1.", "1", "12"], 12),
        (&["450", "x"], 450),
    ] {
        let mut deck = settings("deck");
        for text in texts {
            deck.note_typing("cards.jab.damage", text);
            deck.edit("cards.jab.damage", text);
        }
        assert_eq!(deck.inputs().value_at("cards.jab.damage"), damage, "{texts:?}");
    }
}
