//! A lab that is asked for a solve that cannot be had still ends with a number.

use super::labs::words;
use crate::page::tab::Profile;
use ashlab_input::link::parse_pairs;
use ashlab_session::Session;
use ashlab_session::command::Interaction;
use ashlab_testing::{report, session, settle, view};
use ashlab_text::Lang;

const LOOPING: &str = "id,cost,damage,draw,count\ncycle,0,0,1,3\nblaze,1,9,0,1";

/// A hand of 40 is too large to solve, which shows only once the solve has begun.
fn full_hand() -> String {
    format!("deck={}&params.handSize=40", ["jab"; 40].join(","))
}

fn looping(link: &str) -> Session {
    let mut session = session("deck", "");
    ashlab_workshop::deck::import(&mut session.settings, LOOPING.as_bytes()).unwrap();
    assert_eq!(session.settings.apply(&parse_pairs(link)), []);
    settle(&mut session);
    session
}

#[test]
fn a_sample_with_its_interval_stands_in_for_all_shuffles() {
    let close = "params.enemyHp=70&params.enemyAttack=22";
    for (link, cause) in [
        (format!("{close}&player=planner"), "only for the script, random, greedy and optimal"),
        (format!("{close}&player=careful"), "only for the script, random, greedy and optimal"),
        (format!("{}&player=greedy", full_hand()), "too large to solve"),
    ] {
        let sample = session("deck", &format!("{link}&freshSeeds=10000"));
        for all in ["freshSeeds=all", "seeds=all"] {
            let deck = session("deck", &format!("{link}&{all}"));
            assert_eq!(report(&deck), report(&sample));
            let verdict = view(&deck, Lang::En).verdict;
            let interval = &report(&deck)["interval"];
            assert!(verdict.contains(&format!("‰ ({}–{}) of 10000 battles", interval[0], interval[1])), "{verdict}");
            assert!(verdict.ends_with("This is an estimate from a sample of 10000."), "{verdict}");
            assert!(words(&deck).contains(cause) && !words(&deck).contains("no sampling error"));
            assert!(deck.up_to_date().is_some() && deck.truth_lines(Lang::En).is_empty());
        }
    }
}

#[test]
fn every_lab_with_seeds_gives_a_sample_to_a_player_with_no_exact_odds() {
    for lab in ["coupling", "synergy", "scan", "critical", "region", "seek", "deck", "campaign"] {
        let session = session(lab, "freshSeeds=all&player=careful");
        let seeds = session.up_to_date().unwrap().inputs_as_run().value_at("freshSeeds").as_i64().unwrap();
        assert!(seeds >= 1000, "{lab} took {seeds}");
        assert!(view(&session, Lang::En).verdict.ends_with(&format!("from a sample of {seeds}.")), "{lab}");
        assert!(session.context(Lang::En).shows_details() && report(&session).get("exact").is_none(), "{lab}");
        let panel = session.settings.panel(Lang::En, None);
        assert_eq!(panel.find("freshSeeds").unwrap().options.last().unwrap().1, "All shuffles (estimated)");
    }
}

#[test]
fn the_planner_stands_in_for_an_optimal_player_that_cannot_solve_the_fight() {
    for (seeds, counts) in [("0", 200..=200), ("all", 1_000..=10_000)] {
        let link = format!("player=optimal&freshSeeds={seeds}");
        for deck in [looping(&link), session("deck", &format!("{link}&{}", full_hand()))] {
            assert_eq!(report(&deck)["player"], "planner");
            assert!(counts.contains(&report(&deck)["seeds"].as_u64().unwrap()));
            assert!(view(&deck, Lang::En).verdict.contains("The planner stands in for the optimal player."));
        }
    }
}

#[test]
fn a_pin_compares_an_exact_result_with_a_sampled_one_on_the_sample() {
    let mut deck = session("deck", "freshSeeds=all&player=careful");
    deck.toggle_pin();
    assert_eq!(deck.settings.apply(&parse_pairs("player=greedy")), []);
    settle(&mut deck);
    assert_eq!(deck.comparison_lines(Lang::En)[0], "Against the pinned result, on the same 10000 seeds");
}

#[test]
fn a_map_over_all_shuffles_offers_only_rivals_that_have_exact_odds() {
    let offered = |link: &str| -> Vec<String> {
        let scan = session("scan", link);
        let panel = scan.settings.panel(Lang::En, None);
        panel.find("players").unwrap().options.iter().map(|(name, _)| name.clone()).collect()
    };
    assert_eq!(offered("freshSeeds=all"), ["script", "random", "greedy", "optimal"]);
    assert_eq!(offered("").len(), 6);
}

#[test]
fn a_player_that_cannot_solve_the_deck_is_not_saved_into_it() {
    let large =
        format!("id,cost,damage,count\n{}", (1..=16).map(|kind| format!("c{kind},1,{kind},1\n")).collect::<String>());
    for table in [LOOPING, &large] {
        let profile = Profile::default();
        let mut tab = profile.open("", &["deck"]);
        tab.paste(table);
        tab.edit("deck", "player", "greedy", Interaction::Choosing);
        tab.edit("deck", "player", "optimal", Interaction::Choosing);
        assert_eq!(tab.report("deck")["player"], "planner");
        assert!(tab.lab("deck").showing.toast.is_some());

        let mut next_visit = profile.open("", &["deck"]);
        assert_eq!(next_visit.get("deck", "player"), "planner");
        assert_eq!(next_visit.report("deck"), tab.report("deck"));
    }
}
