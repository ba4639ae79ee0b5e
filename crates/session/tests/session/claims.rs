//! A sentence claims only what was computed, and a chart opens on its point.

use ashlab_charts::markup::Node;
use ashlab_input::link::parse_pairs;
use ashlab_labs::download;
use ashlab_session::Session;
use ashlab_session::lesson::Lesson;
use ashlab_testing::{draw, json_file, read, report, session, settle};
use ashlab_text::Lang;
use serde_json::json;

fn words(node: &Node) -> Vec<String> {
    let markup = ashlab_charts::markup::markup(node);
    markup
        .split('<')
        .filter_map(|tag| tag.split_once('>'))
        .map(|(_, text)| text.trim().to_owned())
        .filter(|text| !text.is_empty())
        .collect()
}

/// Every text on one of the view's charts.
fn chart(session: &Session, name: &str) -> Vec<String> {
    let place = session.view(Lang::En).figures.iter().position(|figure| figure.id.name() == name).unwrap();
    words(&draw(session, place, Lang::En, (860.0, 460.0)).svg)
}

fn prose(session: &Session) -> String {
    let view = session.view(Lang::En);
    [view.verdict].into_iter().chain(view.notes.into_iter().map(|note| note.text)).collect::<Vec<_>>().join("\n")
}

fn set(session: &mut Session, overrides: &str) {
    assert_eq!(session.settings.apply(&parse_pairs(overrides)), []);
    settle(session);
}

fn deck_of(table: &str, overrides: &str) -> Session {
    let mut deck = session("deck", "");
    ashlab_workshop::deck::import(&mut deck.settings, table.as_bytes()).unwrap();
    set(&mut deck, overrides);
    deck
}

fn twenty_kinds(overrides: &str) -> Session {
    deck_of(&read("tests/cases/imports/twenty-kinds.csv"), &format!("params.enemyHp=278&{overrides}"))
}

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "no “{expected}” in:\n{text}");
}

#[test]
fn no_flip_is_claimed_only_of_cards_that_were_compared() {
    let uncompared = prose(&twenty_kinds(""));
    assert!(!uncompared.contains("No conclusion flips"));
    assert_says(&uncompared, "The weakest is");
    assert_says(&uncompared, "Cards were judged under this player alone");
    assert_says(&prose(&twenty_kinds("compareCards=true")), "Flips with skill: one more");
    assert_says(&prose(&session("deck", "compareCards=true")), "No conclusion flips");
}

#[test]
fn every_card_is_covered_or_the_cut_is_stated() {
    let mut deck = twenty_kinds("");
    assert!(chart(&deck, "worth").contains(&"The best 6 and worst 6 of 20 cards".to_owned()));
    deck.ask_recheck();
    settle(&mut deck);
    assert_eq!(deck.recheck_lines(Lang::En).iter().filter(|line| line.contains("One more")).count(), 20);
}

#[test]
fn the_verdict_names_the_best_card_and_the_weakest() {
    assert_eq!(
        session("deck", "").view(Lang::En).verdict,
        "Script play wins 1000‰ of 200 battles, so cards are judged by the health that they save. \
         The best card to add is Guard (HP left +1.83). The weakest is Jab (HP left -0.56)."
    );
}

#[test]
fn a_pin_compares_cards_by_one_measure() {
    let mut deck = session("deck", "params.enemyHp=75");
    assert_eq!(report(&deck)["cards"][0]["added"]["winPermille"]["sign"], "falls");
    deck.toggle_pin();
    set(&mut deck, "params.enemyHp=50");
    assert_eq!(report(&deck)["winPermille"], 1000);
    let lines = deck.comparison_lines(Lang::En);
    assert_says(&lines[0], "on the same 200 seeds");
    // At 75 HP one more Guard loses battles, but it saves health in both fights.
    assert!(!lines.iter().any(|line| line.contains("Guard") || line.contains("by win rate")), "{lines:#?}");
}

#[test]
fn a_pin_during_a_run_waits_for_the_comparison() {
    let mut scan = session("scan", "");
    scan.settings.edit("freshSeeds", "20000");
    scan.settings.edit("params.playerHp", "70");
    scan.update();
    scan.toggle_pin();
    assert!(!scan.comparison_lines(Lang::En).concat().contains("no random numbers"));
    settle(&mut scan);
    assert_says(&scan.comparison_lines(Lang::En)[0], "on the same 20000 seeds");
}

#[test]
fn a_battle_played_by_hand_is_compared_as_one_battle() {
    let mut battle = session("battle", "params.enemyHp=9");
    battle.toggle_pin();
    set(&mut battle, "mode=hand&actions=p4,e");
    let lines = battle.comparison_lines(Lang::En);
    assert_eq!(
        lines[..2],
        [
            "Against the pinned battle. One battle says nothing about other shuffles.",
            "Result of this battle: won → still going"
        ]
    );
    assert!(!lines.concat().contains("noise"));
}

#[test]
fn the_most_sensitive_knob_comes_with_its_measure() {
    let verdict = session("coupling", "operatingPoint.value=54&params.enemyAttack=22").view(Lang::En).verdict;
    assert_says(&verdict, "the most sensitive knob is Hand size, by the number of cells that it moves");
    assert_says(&verdict, "The win rate moves most with Energy");
    assert!(!session("coupling", "").view(Lang::En).verdict.contains("The win rate moves most"));
}

#[test]
fn a_deck_with_unread_effects_has_no_result_until_its_owner_plays_without_them() {
    let table = "name,copies,cost,damage,poison\nHit,6,1,6,0\nTap,3,1,4,\nVenom,2,1,0,5";
    let played_without = |lab: &str| {
        let mut session = session(lab, "params.enemyHp=110");
        ashlab_workshop::deck::import(&mut session.settings, table.as_bytes()).unwrap();
        settle(&mut session);
        assert_eq!(json!(session.conflict)["code"], "unreadEffects");
        assert!(session.current().is_none() && session.view(Lang::En).verdict.starts_with("No win rate yet"));
        let (_, pairs) = session.remedies().remove(0);
        assert_eq!(session.settings.apply(&pairs), []);
        settle(&mut session);
        assert!(session.remedies().is_empty());
        session
    };
    let mut deck = played_without("deck");
    let said = prose(&deck);
    assert_says(&said, "The weakest is Tap");
    assert_says(&said, "Incomplete, so not ranked: †Venom.");
    assert_says(&said, "Incomplete cards: Venom (poison).");
    assert!(chart(&deck, "worth").contains(&"†Venom".to_owned()));
    assert_eq!(deck.view(Lang::En).find_table("worth").unwrap().rows[2][0], "†Venom");
    deck.ask_recheck();
    settle(&mut deck);
    assert_says(deck.recheck_lines(Lang::En).last().unwrap(), "incomplete, so not judged");

    for lab in ["scan", "region", "coupling", "synergy", "critical", "seek", "battle"] {
        assert_says(&prose(&played_without(lab)), "Incomplete cards: Venom (poison).");
    }
}

fn begin_challenge(session: &mut Session) {
    let file = json_file(&format!("config/lessons/{}.json", session.lab().id));
    session.begin_lesson(Lesson::read_all(&file, &session.settings).unwrap().remove(1));
    settle(session);
}

#[test]
fn a_lesson_sets_a_pin_aside() {
    let mut delay = session("delay", "delay.gains=1300");
    delay.toggle_pin();
    begin_challenge(&mut delay);
    assert!(delay.context(Lang::En).ghost.is_none() && delay.comparison_lines(Lang::En).is_empty());
    delay.end_lesson();
    assert_eq!(delay.pinned.as_ref(), Some(delay.settings.inputs()));
}

#[test]
fn each_challenge_shows_and_explains_what_it_asks_about() {
    let [mut delay, mut scan, mut coupling] = ["delay", "scan", "coupling"].map(|lab| session(lab, ""));
    for lab in [&mut delay, &mut scan, &mut coupling] {
        lab.toggle_pin();
        begin_challenge(lab);
        let first_chart = words(&draw(lab, 0, Lang::En, (860.0, 460.0)).svg).concat();
        assert!(!first_chart.contains("Pinned") && lab.comparison_lines(Lang::En).is_empty());
    }
    assert_says(&delay.view(Lang::En).verdict, "turn 16");
    let explanation = delay.attempt.as_ref().unwrap().lesson.explanation.get(Lang::En).to_owned();
    for (gain, words) in [(850, "850 settles on turn"), (800, "is not back until turn")] {
        set(&mut delay, &format!("delay.gains={gain}"));
        assert_says(&explanation, &format!("{words} {}", report(&delay)["series"][0]["settle"]));
    }
    assert_says(&scan.view(Lang::En).verdict, "with 78 cells");
    assert_eq!(coupling.view(Lang::En).figures[0].title, "Each knob -1");
}

#[test]
fn nothing_is_concluded_from_nothing_measured() {
    assert_says(&prose(&session("synergy", "rows=energyMax")), "No pair could be measured");
    assert!(!prose(&session("deck", "cards.jab.copies=193")).contains("No extra card"));
}

#[test]
fn a_downloaded_chart_states_its_settings() {
    let sheet = |session: Session| {
        download::svg(session.lab(), &*session.current().unwrap().outcome, &session.context(Lang::En)).0
    };
    let coupling = sheet(session("coupling", "operatingPoint.value=200&cards.jab.damage=7&freshSeeds=100"));
    for setting in ["Enemy HP at that point: 200", "Jab: damage: 7", "Seeds: 100 fresh seeds"] {
        assert_says(&coupling, setting);
    }
    assert_says(&sheet(session("feedback", "injection=-3")), "Injection c: -3");
    assert_says(&sheet(session("deck", "cards.smash.cost=3")), "Smash: cost: 3");
}

#[test]
fn intervals_and_corrections_wait_to_be_asked_for() {
    for (lab, name, detail) in [
        ("feedback", "states", "Repelling band [-129, -120]"),
        ("coupling", "up", "±"),
        ("synergy", "pairs", "±"),
        ("scan", "plane", "Cannot tell yet"),
        ("region", "coarse", "Cannot tell yet"),
        ("critical", "slice", "95% interval"),
        ("seek", "rates", "95% interval"),
        ("deck", "worth", "95% interval"),
    ] {
        assert!(!chart(&session(lab, ""), name).concat().contains(detail), "{lab}");
        assert_says(&chart(&session(lab, "view.details=true"), name).concat(), detail);
    }
}

#[test]
fn a_map_says_why_battles_are_lost() {
    let has = |session: &Session, name, label: &str| chart(session, name).contains(&label.to_owned());
    for (lab, name) in [("scan", "plane"), ("region", "coarse")] {
        let scripted = session(lab, "");
        let greedy = session(lab, "player=greedy");
        assert!(has(&scripted, name, "Script runs out") && has(&scripted, name, "Player dies"));
        assert!(!has(&greedy, name, "Script runs out"));
    }
    assert!(has(&session("scan", "params.turnLimit=3"), "plane", "Turns run out"));
}

#[test]
fn each_region_map_counts_its_own_dots() {
    let region = session("region", "");
    assert!(chart(&region, "coarse").contains(&"Also stable: 9".to_owned()));
    assert!(chart(&region, "refined").contains(&"Also stable: 18".to_owned()));
}

#[test]
fn the_band_can_be_seen_close_up_or_with_the_other_curves_hidden() {
    let band = chart(&session("feedback", ""), "band");
    assert!(["From 100", "From 131", "111", "120"].iter().all(|text| band.contains(&(*text).to_owned())), "{band:?}");
    let alone = chart(&session("feedback", "view.curves=convergent"), "states");
    assert!(
        alone.contains(&"G = 900".to_owned())
            && !alone.contains(&"G = 1100".to_owned())
            && !alone.contains(&"200".to_owned())
    );
}

#[test]
fn a_diverging_loop_is_drawn_up_to_its_overflow() {
    assert_says(&chart(&session("feedback", "turns=1000"), "states").concat(), "overflows on turn 330");
}

#[test]
fn synergy_names_its_columns_and_leaves_out_idle_knobs() {
    let pairs = chart(&session("synergy", ""), "pairs");
    assert_eq!(pairs.iter().filter(|text| *text == "0").count(), 4);
    assert!(pairs.contains(&"Energy".to_owned()) && pairs.contains(&"3 idle knobs left out".to_owned()));
}

#[test]
fn no_check_of_any_lab_leaves_a_blank_unfilled() {
    for lab in ashlab_labs::LABS {
        let mut lab = session(lab.id, "");
        lab.toggle_pin();
        lab.ask_recheck();
        settle(&mut lab);
        for lang in [Lang::En, Lang::ZhCn] {
            let said = [lab.recheck_lines(lang), lab.comparison_lines(lang)].concat().concat();
            assert!(!said.contains('{'), "{said}");
        }
    }
}

#[test]
fn a_slope_that_ends_in_one_small_step_is_no_cliff() {
    let pity = crate::formula::lab::with_formula(&read("config/formulas/pity.en.txt"), "");
    let gentle = session("critical", &pity);
    assert_eq!(report(&gentle)["exponent"]["cliff"], true);
    assert!(!prose(&gentle).contains("cliff"), "{}", prose(&gentle));
    assert_says(&prose(&gentle), "one step makes most of the change");
    assert_says(&prose(&session("critical", "")), "It is a cliff: one step, from 17 to 18");
}

#[test]
fn the_verdict_names_ties_and_the_measure_by_which_no_card_helps() {
    let tied = deck_of("name,copies,cost,damage\nA,3,1,9\nB,3,1,9\nC,3,1,2\nD,3,1,2", "params.enemyHp=140");
    let verdict = tied.view(Lang::En).verdict;
    assert_says(&verdict, "Level with it: B. The weakest is C");
    assert!(verdict.ends_with("Level with it: D."), "{verdict}");
    assert_says(&prose(&session("deck", "params.enemyHp=120")), "No extra card raises the win rate");
}

#[test]
fn a_fate_that_the_delays_do_not_share_names_its_delay() {
    let verdict = |history| {
        session("delay", &format!("delay.gains=1000&injection=0&delay.history={history}")).view(Lang::En).verdict
    };
    assert_eq!(verdict("60,66,72"), "At G = 1000 and d = 4 the state repeats a pattern between 60 and 72.");
    assert_eq!(verdict("60,60,60"), "At G = 1000 the state stops at 60.");
}
