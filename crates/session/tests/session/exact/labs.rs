//! What the labs make of all shuffles and of the strong players.

use super::*;
use ashlab_charts::markup::markup;
use ashlab_input::link::parse_pairs;
use ashlab_labs::view::Tone;
use ashlab_session::Session;
use ashlab_testing::{draw, read, report, session, settings, settle, spec, view};
use ashlab_text::Lang;

/// The verdict, the notes and the tables.
pub(crate) fn words(session: &Session) -> String {
    let view = view(session, Lang::En);
    let tables = view.tables.iter().flat_map(|table| table.rows.iter().map(|row| row.join(" ")));
    view.notes
        .iter()
        .map(|note| note.text.clone())
        .chain([view.verdict.clone()])
        .chain(tables)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn every_seed_control_offers_all_shuffles_and_doubt_goes() {
    for lab in ["coupling", "synergy", "scan", "critical", "region", "seek", "deck"] {
        let session = session(lab, "freshSeeds=all&view.details=true");
        let panel = session.settings.panel(Lang::En, None);
        assert_eq!(panel.find("freshSeeds").unwrap().options.last().unwrap().0, "all");
        assert!(panel.find("view.details").is_none());
        let figures = 0..view(&session, Lang::En).figures.len();
        let charts = figures.map(|figure| markup(&draw(&session, figure, Lang::En, (860.0, 460.0)).svg));
        let words = charts.fold(words(&session), |words, chart| words + &chart);
        assert!(words.contains("exact for our reconstruction"), "{lab}");
        for doubt in ["annot tell", "95%", "noise", "none seen", "fresh seeds"] {
            assert!(!words.contains(doubt), "{lab} says “{doubt}” in {words}");
        }
        assert!(!session.truth_lines(Lang::En).is_empty(), "{lab}");
    }
}

#[test]
fn an_exact_verdict_names_no_best_card_that_is_worth_nothing() {
    // Only a hand of twelve hits wins. One more hit takes that from 1 in C(26, 12) to 13 in C(27, 12).
    let mut deck = session("deck", "");
    ashlab_workshop::deck::import(&mut deck.settings, b"id,cost,damage,block,count\nhit,0,1,0,12\nwall,0,0,1,14")
        .unwrap();
    let fight = "freshSeeds=all&player=greedy&params.handSize=12&params.enemyHp=12&params.turnLimit=1";
    assert_eq!(deck.settings.apply(&parse_pairs(fight)), []);
    settle(&mut deck);
    let gain = &report(&deck)["cards"][0]["added"]["winPermille"];
    assert_eq!([&gain["sum"], &gain["mean"]], [644_276, 0]);
    let verdict = view(&deck, Lang::En).verdict;
    assert_eq!(verdict, "Greedy play wins <0.1% over all shuffles. No extra card raises the win rate.");

    // The weakest card changes nothing here, and that is no matter of noise.
    let lost = session("deck", "freshSeeds=all&player=random&params.enemyAttack=22&params.enemyHp=80");
    let verdict = view(&lost, Lang::En).verdict;
    assert!(verdict.contains("The best card to add is Guard") && verdict.contains("The weakest"), "{verdict}");
    assert!(!verdict.contains("noise"), "{verdict}");
}

#[test]
fn an_exact_rate_is_rounded_down_wherever_it_is_shown() {
    // The optimal player wins 512,950,938 shuffles in a billion.
    let fight = "player=optimal&freshSeeds=all&params.enemyHp=70&params.enemyAttack=22";
    let deck = session("deck", fight);
    assert_eq!(report(&deck)["winPermille"], 512);
    assert!(view(&deck, Lang::En).verdict.starts_with("Optimal play wins 51.2% over all shuffles."));
    let seek = session("seek", &format!("{fight}&free[0].from=70&free[0].to=70&free[1].from=22&free[1].to=22"));
    assert_eq!(report(&seek)["solutions"][0]["winPermille"], 512);
    let shown = [0, 1, 999_999, 528_999_999, 999_999_999, 1_000_000_000].map(ashlab_text::exact::percent);
    assert_eq!(shown, ["0", "<0.1", "<0.1", "52.8", "99.9", "100"]);
}

#[test]
fn a_lab_says_how_far_its_seeds_were_from_the_truth() {
    assert_eq!(session("scan", "").truth_lines(Lang::En), [""; 0]);
    for link in ["freshSeeds=all", "seedPool=all"] {
        let lines = session("scan", link).truth_lines(Lang::En);
        let [sampled, truth] =
            ["", link].map(|link| report(&session("scan", link))["critical"].as_array().unwrap().clone());
        let wrong: Vec<_> = sampled.iter().zip(&truth).filter(|(sampled, truth)| sampled != truth).collect();
        assert!(
            lines[0].starts_with("The preset's 32 seeds are off the truth by up to") && !wrong.is_empty(),
            "{lines:?}"
        );
        for (sampled, truth) in wrong {
            assert!(
                lines.iter().any(|line| line.ends_with(&format!("{sampled} on those seeds, {truth} in truth"))),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn a_map_shows_each_players_boundary_as_its_own_map_would() {
    let small = "freshSeeds=all&boundary.full2dColFrom=22&boundary.full2dColTo=22&boundary.fixedValues=22";
    let scan = session("scan", &format!("{small}&players=greedy,careful,optimal"));
    let boundaries = &report(&scan)["boundaries"];
    let players = boundaries["players"].as_array().unwrap();
    assert_eq!(players.iter().map(|one| &one["player"]).collect::<Vec<_>>(), ["script", "greedy", "optimal"]);
    for one in players {
        let alone = session("scan", &format!("{small}&player={}", one["player"].as_str().unwrap()));
        assert_eq!(one["critical"], report(&alone)["critical"]);
    }
    // The script falls at 55 and the optimal player at 71, among 61 values.
    assert_eq!(boundaries["skillPermille"], 1000 * (71 - 55) / 61);
    assert_eq!(boundaries["refused"][0]["error"]["code"], "inexactPlayer");
    assert!(words(&scan).contains("Skill decides 26.2% of this map"));
    assert!(number(&report(&session("region", "players=greedy"))["boundaries"]["skillPermille"]) > 100.0);
}

#[test]
fn the_deck_lab_warns_of_a_player_far_below_the_best() {
    let opened = |player: &str| {
        let mut session = Session::new(settings("deck"));
        ashlab_workshop::deck::import(&mut session.settings, read("config/decks/starter.json").as_bytes()).unwrap();
        assert_eq!(session.settings.apply(&parse_pairs(&format!("params.enemyHp=160&player={player}"))), []);
        session.update();
        // The slow players do not hold up the rest.
        assert!(player != "greedy" || report(&session)["gaps"].is_null());
        settle(&mut session);
        session
    };
    let warns = |session: &Session| {
        view(session, Lang::En).notes.iter().any(|note| note.tone == Tone::Warning && note.text.contains("far below"))
    };
    let greedy = opened("greedy");
    let planner = opened("planner");
    let gaps = &report(&greedy)["gaps"];
    let gap = |player: &str| {
        number(&gaps["players"].as_array().unwrap().iter().find(|one| one["player"] == player).unwrap()["gapPermille"])
    };
    assert!(gap("greedy") > 900.0 && gap("planner") < 60.0 && gap("optimal") == 0.0, "{gaps}");
    assert_eq!([warns(&greedy), warns(&planner)], [true, false]);
    let large = api::deck_report(&json_file("tests/cases/decks/deck30.json"), &json!({ "seeds": [1, 2, 3] })).unwrap();
    assert_eq!(large["gaps"]["solved"], false);
}

#[test]
fn a_pasted_deck_gets_the_planner_and_a_stored_spec_keeps_its_player() {
    let table = "id,cost,damage,count\nhit,1,6,8";
    let mut stored = spec();
    stored["deck"] = json!(["jab", "smash"]);
    stored.as_object_mut().unwrap().remove("script");
    for (before, pasted, player) in
        [("", table, "planner"), ("player=careful", table, "careful"), ("", &stored.to_string(), "greedy")]
    {
        let mut session = session("deck", before);
        ashlab_workshop::deck::import(&mut session.settings, pasted.as_bytes()).unwrap();
        assert_eq!(session.settings.inputs().value_at("player"), player);
    }
}
