//! A chapter stays on the book's figures until the reader changes it, or takes a deck there.

use super::tab::{Profile, TABLE, Tab};
use ashlab_input::link::parse_pairs;
use ashlab_session::command::{Command, Interaction};
use ashlab_session::editor::SavedId;
use ashlab_session::loaded::Borrowing;
use ashlab_testing::json_file;
use ashlab_workshop::WorkshopCommand;
use serde_json::{Value, json};

const LABS: [&str; 5] = ["coupling", "scan", "region", "seek", "deck"];
const CHOP: &str = "cards.chop.damage";

fn set(tab: &mut Tab, lab: &str, pairs: &str) {
    tab.send(lab, Command::Set(parse_pairs(pairs)));
}

#[test]
fn a_change_or_a_reset_in_one_chapter_leaves_the_others_alone() {
    let mut tab = Profile::default().open("", &LABS);
    let book = tab.report("scan");
    set(&mut tab, "coupling", "params.turnLimit=5&operatingPoint.value=70");
    assert_eq!(tab.report("scan"), book);
    set(&mut tab, "scan", "player=greedy");
    assert_eq!(tab.report("region")["refinedArea"], 54);
    tab.reload();
    assert_eq!(LABS.map(|lab| tab.get(lab, "params.turnLimit")), [5, 20, 20, 20, 20]);
    assert_eq!((tab.get("scan", "player"), tab.get("coupling", "player")), (json!("greedy"), Value::Null));
    tab.send("coupling", Command::Reset);
    assert_eq!(tab.get("scan", "player"), "greedy");
}

#[test]
fn going_back_to_the_books_player_leaves_nothing_changed() {
    let mut tab = Profile::default().open("", &["scan"]);
    set(&mut tab, "scan", "player=greedy");
    set(&mut tab, "scan", "player=script&params.turnLimit=20");
    assert_eq!((tab.address().as_str(), tab.lab("scan").can_reset()), ("v=1&lab=scan", false));
}

#[test]
fn a_deck_reaches_only_the_chapters_that_take_it_and_nothing_comes_back() {
    let profile = Profile::default();
    let mut tab = profile.open("", &LABS);
    assert_eq!(tab.lab("scan").borrowing, Borrowing::None);
    tab.paste(TABLE);
    assert_eq!((&tab.lab("scan").borrowing, tab.get("scan", CHOP)), (&Borrowing::Offered, Value::Null));

    tab.send("scan", Command::TakeDeck);
    tab.send("deck", WorkshopCommand::RenameSaved(SavedId(1), "Axes".to_owned()));
    tab.edit("scan", "params.playerHp", "70", Interaction::Choosing);
    tab.type_in("deck", CHOP, "12");
    for _ in 0..2 {
        assert_eq!(tab.lab("scan").borrowing, Borrowing::Taken { name: "Axes".to_owned() });
        assert_eq!([CHOP, "params.playerHp"].map(|path| tab.get("scan", path)), [12, 70]);
        assert_eq!((tab.get("deck", "params.playerHp"), tab.get("region", CHOP)), (json!(60), Value::Null));
        tab.reload();
    }
    assert_eq!(profile.saved_decks().items[0].spec["params"]["playerHp"], 60);
    assert_eq!(profile.open("", &LABS).get("scan", CHOP), Value::Null, "the next visit opens on the book");

    tab.send("scan", Command::Reset);
    assert_eq!([CHOP, "params.playerHp"].map(|path| tab.get("scan", path)), [12, 60]);
    tab.send("scan", Command::LeaveDeck);
    assert_eq!(tab.link("scan"), "v=1&lab=scan");
    tab.go(-1);
    assert_eq!(tab.get("scan", CHOP), 12);
    tab.send("deck", Command::TakeDeck);
    assert_eq!(LABS.map(|lab| tab.get(lab, CHOP)), [12; 5]);
}

#[test]
fn a_link_from_a_chapter_holds_the_deck_as_that_chapter_has_it() {
    let mut tab = Profile::default().open("", &LABS);
    tab.type_in("deck", "cards.jab.damage", "9");
    tab.send("deck", WorkshopCommand::AddCard);
    tab.send("scan", Command::TakeDeck);
    tab.type_in("scan", "cards.jab.damage", "4");
    let mut receiver = Profile::default().open(&tab.link("scan"), &LABS);
    assert_eq!(receiver.report("scan"), tab.report("scan"));
    assert_eq!(receiver.get("deck", "cards"), tab.get("scan", "cards"));
    assert_eq!(receiver.link("region"), "v=1&lab=region");
}

#[test]
fn a_plain_spec_path_reaches_the_labs_that_its_link_names() {
    let tab = Profile::default().open("v=1&lab=region&params.playerHp=70&scan:boundary.to=90", &LABS);
    assert_eq!(LABS.map(|lab| tab.get(lab, "params.playerHp")), [60, 70, 70, 60, 60]);
}

#[test]
fn a_lab_that_starts_after_a_solution_was_opened_moves_to_it_too() {
    let mut tab = Profile::default().open("", &["seek", "region"]);
    tab.send("seek", Command::OpenSetting(parse_pairs("params.enemyHp=200")));
    tab.start("scan");
    for _ in 0..2 {
        assert_eq!([tab.get("scan", "boundary.from"), tab.get("region", "grid.row.from")], [170, 172]);
        tab.reload();
    }
}

#[test]
fn an_opened_solution_keeps_the_deck_and_all_shuffles() {
    let profile = Profile::default();
    let mut tab = profile.open("", &LABS);
    tab.paste(TABLE);
    tab.send("seek", Command::TakeDeck);
    tab.edit("seek", "freshSeeds", "all", Interaction::Choosing);
    tab.send("seek", Command::OpenSetting(parse_pairs("params.enemyHp=66")));
    assert_eq!(LABS.map(|lab| [CHOP, "params.enemyHp"].map(|path| tab.get(lab, path))), [[9, 66]; 5]);
    assert_eq!(tab.get("deck", "freshSeeds"), "all");
    assert_eq!(profile.saved_decks().items.len(), 1);
}

#[test]
fn a_link_shows_the_same_whatever_a_site_has_done_to_its_presets() {
    const EDITS: &[(&str, &str)] =
        &[(r#""playerHp": 60"#, r#""playerHp": 75"#), (r#""bandHi": 600"#, r#""bandHi": 700"#)];
    let sites = || [Profile::default(), Profile { edits: EDITS, ..Profile::default() }];
    let shown = |tab: &Tab| ["params.playerHp", "target.bandLo", "target.bandHi"].map(|path| tab.get("region", path));
    for (sender, expected) in sites().into_iter().zip([[60, 450, 600], [75, 450, 700]]) {
        let mut tab = sender.open("", &LABS);
        set(&mut tab, "region", "target.bandLo=450");
        for link in [tab.link("region"), tab.address()] {
            for receiver in sites() {
                assert_eq!(shown(&receiver.open(&link, &LABS)), expected, "{link}");
            }
        }
        set(&mut tab, "deck", "params.playerHp=80");
        tab.send("region", Command::TakeDeck);
        tab.reload();
        assert_eq!(shown(&tab), [80, 450, expected[2]]);
        assert_eq!((tab.get("scan", "params.playerHp"), tab.lab("scan").can_reset()), (json!(expected[0]), false));
    }
}

/// Links and lessons hold differences from the presets. Other values need a preset of another name.
#[test]
fn the_presets_that_links_stand_on_never_change() {
    for (name, released) in json_file("tests/compat/v3/presets.json").as_object().unwrap() {
        assert_eq!(json_file(&format!("config/{name}")), *released, "old links would open on other figures: {name}");
    }
}
