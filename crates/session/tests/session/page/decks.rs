use super::tab::{Profile, TABLE, Tab, load};
use ashlab_session::command::{Command, Interaction};
use ashlab_session::editor::SavedId;
use ashlab_session::page::InitialState;
use ashlab_session::platform::Platform;
use ashlab_session::store::{self, Reading, Unsaved};
use ashlab_testing::{json_file, read};
use ashlab_workshop::deck::DeckEditor;
use ashlab_workshop::saved::SavedList;
use ashlab_workshop::{Source, WorkshopCommand, deck, saved_work};
use serde_json::{Value, json};

const DAMAGED_KEY: &str = "ashlab.decks.damaged";

const CHOP: &str = "cards.chop.damage";

/// Each saved deck's id and its first card's damage, the latest first.
fn damages(profile: &Profile) -> Vec<(u32, Value)> {
    profile.saved_decks().items.iter().map(|deck| (deck.id.0, deck.spec["cards"][0]["damage"].clone())).collect()
}

fn with_saved_deck(labs: &[&'static str]) -> (Profile, Tab) {
    let profile = Profile::default();
    let mut tab = profile.open("", labs);
    tab.paste(TABLE);
    tab.type_in("deck", CHOP, "2");
    assert_eq!(damages(&profile), [(1, json!(2))]);
    (profile, tab)
}

#[test]
fn a_passing_keystroke_does_not_adopt_a_saved_deck() {
    let (profile, mut own_tab) = with_saved_deck(&["deck"]);
    let link = own_tab.link("deck") + "&cards.chop.damage=9";
    profile.open(&link, &["deck"]).type_in("deck", CHOP, "20");
    assert_eq!(damages(&profile), [(2, json!(20)), (1, json!(2))]);
    own_tab.visit(&link);
    own_tab.type_in("deck", CHOP, "25");
    assert_eq!(damages(&profile), [(3, json!(25)), (2, json!(20)), (1, json!(2))]);
}

#[test]
fn a_link_to_the_very_same_deck_is_still_another_deck() {
    let (profile, tab) = with_saved_deck(&["deck"]);
    profile.open(&tab.link("deck"), &["deck"]).type_in("deck", CHOP, "7");
    assert_eq!(damages(&profile), [(2, json!(7)), (1, json!(2))]);
}

#[test]
fn edits_go_to_one_deck_through_a_reload_and_a_plain_visit() {
    let (profile, mut tab) = with_saved_deck(&["scan", "deck"]);
    tab.reload();
    tab.type_in("deck", CHOP, "13");
    assert_eq!(damages(&profile), [(1, json!(13))]);
    let mut later = profile.open("", &["scan", "deck"]);
    later.type_in("deck", CHOP, "14");
    assert_eq!(damages(&profile), [(1, json!(14))]);
    // The first tab no longer has what is stored.
    tab.type_in("deck", CHOP, "15");
    assert_eq!(damages(&profile), [(2, json!(15)), (1, json!(14))]);
}

#[test]
fn reset_back_and_undoing_an_import_leave_every_deck_as_it_was() {
    let (profile, mut tab) = with_saved_deck(&["scan", "deck"]);
    tab.send("deck", WorkshopCommand::Example(0));
    let saved = profile.saved_decks().items;
    tab.send("deck", Command::Undo);
    assert_eq!((tab.get("deck", CHOP), profile.saved_decks().open), (json!(2), Some(SavedId(1))));
    tab.send("deck", Command::Reset);
    (0..4).for_each(|_| tab.go(-1));
    assert_eq!(profile.saved_decks().items, saved);
}

#[test]
fn a_link_to_the_books_deck_shows_the_books_deck() {
    let (profile, _) = with_saved_deck(&["deck"]);
    assert_eq!(profile.open("v=1&lab=deck", &["deck"]).lab("deck").session.settings.changes(), []);
    assert_eq!(profile.open("", &["deck"]).get("deck", CHOP), 2);
}

#[test]
fn a_deck_has_a_name_and_a_date_and_is_deleted_only_when_asked_twice() {
    let profile = Profile::default();
    let mut tab = profile.open("", &["deck"]);
    tab.send("deck", WorkshopCommand::Import(Source::File("mine.v2.csv".to_owned()), Ok(TABLE.into())));
    let entry =
        |profile: &Profile| profile.saved_decks().items.first().map(|deck| (deck.id.0, deck.name.clone(), deck.saved));
    assert_eq!(entry(&profile), Some((1, "mine.v2".to_owned(), Some(100))));
    tab.send("deck", WorkshopCommand::RenameSaved(SavedId(1), " 速攻 ".to_owned()));
    tab.edit("deck", CHOP, "3", Interaction::Sliding);
    tab.send("deck", WorkshopCommand::ForgetSaved(SavedId(1)));
    assert_eq!(entry(&profile), Some((1, "速攻".to_owned(), Some(300))));
    tab.send("deck", WorkshopCommand::AskToForget(SavedId(1)));
    tab.send("deck", WorkshopCommand::ForgetSaved(SavedId(1)));
    assert_eq!(entry(&profile), None);
    tab.edit("deck", CHOP, "4", Interaction::Sliding);
    assert_eq!(damages(&profile), [(2, json!(4))]);
}

#[test]
fn version_1_becomes_version_2_with_every_deck_whole() {
    let profile = Profile::default();
    let old = json_file("tests/compat/v1/shelf.json");
    profile.store(deck::STORAGE_KEY, &read("tests/compat/v1/shelf.json")).unwrap();
    let mut tab = profile.open("", &["deck"]);
    assert_eq!(
        profile.load(deck::STORAGE_KEY).unwrap().unwrap(),
        read("tests/compat/v1/shelf.json"),
        "a visit alone writes nothing"
    );
    assert_eq!(tab.get("deck", "deck"), old["decks"][0]["spec"]["deck"]);
    tab.send("deck", WorkshopCommand::RenameSaved(SavedId(2), "连招".to_owned()));
    tab.paste(TABLE);

    let stored: Value = serde_json::from_str(&profile.load(deck::STORAGE_KEY).unwrap().unwrap()).unwrap();
    for (new, old) in stored["decks"].as_array().unwrap()[1..].iter().zip(old["decks"].as_array().unwrap()) {
        assert_eq!((&new["id"], &new["spec"]), (&old["id"], &old["spec"]));
    }
    let labels: Vec<Value> = stored["decks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|deck| json!([deck["id"], deck["name"], deck["saved"]]))
        .collect();
    assert_eq!(json!([stored["version"], labels]), json!([2, [[3, "", 200], [2, "连招", null], [1, "", null]]]));
}

#[test]
fn version_2_opens_whole() {
    let Ok(Reading::Whole(saved)) = store::read::<SavedList>(&read("tests/compat/v2/shelf.json")) else {
        panic!("not whole")
    };
    let listed: Vec<_> = saved.items.iter().map(|deck| (deck.id.0, deck.name.as_str(), deck.saved)).collect();
    assert_eq!((saved.open, listed), (Some(SavedId(3)), vec![(3, "", Some(200)), (2, "连招", None), (1, "", None)]));
}

#[test]
fn damaged_text_is_set_aside_and_saving_goes_on() {
    let good = &json_file("tests/compat/v1/shelf.json")["decks"][0];
    let one_bad = json!({ "version": 1, "open": 9, "decks": [{ "id": "x" }, good, good] }).to_string();
    let profile = Profile::default();
    for (count, (text, kept)) in
        [(r#"{"version":1,"decks":[{"#, 0), ("null", 0), ("", 0), (&one_bad, 1)].into_iter().enumerate()
    {
        profile.store(deck::STORAGE_KEY, text).unwrap();
        let mut tab = profile.open("", &["feedback", "deck"]);
        let key = if count == 0 { DAMAGED_KEY.to_owned() } else { format!("{DAMAGED_KEY}.{}", count + 1) };
        assert_eq!(profile.load(&key).unwrap().as_deref(), Some(text));
        assert_eq!(tab.saved_work("deck").set_aside(), Some(key.as_str()));
        tab.paste(TABLE);
        assert_eq!((profile.saved_decks().items.len(), tab.saved_work("deck").unsaved()), (kept + 1, None), "{text}");
    }
}

#[test]
fn a_later_versions_decks_are_left_alone() {
    let profile = Profile::default();
    let text = r#"{"version":3,"shelves":[]}"#;
    profile.store(deck::STORAGE_KEY, text).unwrap();
    let mut tab = profile.open("", &["deck"]);
    tab.paste(TABLE);
    assert_eq!(
        (profile.load(deck::STORAGE_KEY).unwrap().as_deref(), tab.saved_work("deck").unsaved()),
        (Some(text), Some(Unsaved::Newer))
    );
}

#[test]
fn naming_the_columns_gives_the_deck_that_clean_headings_give() {
    let open = || Profile::default().open("", &["deck"]);
    let mut clean = open();
    clean.paste(TABLE);
    // The first is refused until its column is named, and the second is imported with that column unread.
    for (heading, position) in [("cost", 2), ("block", 4)] {
        let mut tab = open();
        tab.paste("name,copies,cost\ncrush,1,1\nchop,9,1");
        tab.paste(&TABLE.replace(heading, "other"));
        tab.send("deck", WorkshopCommand::ChooseColumn(position, heading.to_owned()));
        tab.send("deck", WorkshopCommand::ImportColumns);
        assert!(tab.lab("deck").editor().unwrap().downcast::<DeckEditor>().unwrap().asked_columns().is_none());
        assert_eq!(tab.report("deck"), clean.report("deck"), "{heading}");
    }
}

#[test]
fn a_second_reading_takes_the_first_off_the_shelf_unless_the_reader_has_named_that() {
    for (name, kept) in [(None, vec![3, 1]), (Some("Mine"), vec![3, 2, 1])] {
        let (profile, mut tab) = with_saved_deck(&["deck"]);
        tab.paste(&TABLE.replace("block", "other").replace("shield", "wall"));
        name.inspect(|&name| tab.send("deck", WorkshopCommand::RenameSaved(SavedId(2), name.to_owned())));
        tab.send("deck", WorkshopCommand::ChooseColumn(4, "block".to_owned()));
        tab.send("deck", WorkshopCommand::ImportColumns);
        assert_eq!(profile.saved_decks().items.iter().map(|deck| deck.id.0).collect::<Vec<_>>(), kept);
    }
}

#[test]
fn naming_the_columns_of_a_refused_table_leaves_the_open_deck_saved() {
    let (profile, mut tab) = with_saved_deck(&["deck"]);
    tab.paste(&TABLE.replace("cost", "other").replace("chop", "slash"));
    tab.send("deck", WorkshopCommand::ChooseColumn(2, "cost".to_owned()));
    tab.send("deck", WorkshopCommand::ImportColumns);
    assert_eq!(damages(&profile)[1..], [(1, json!(2))]);
}

#[test]
fn a_reset_that_keeps_the_readers_deck_gives_up_a_campaign() {
    let (profile, mut tab) = with_saved_deck(&["scan", "deck"]);
    tab.send("scan", Command::TakeDeck);
    tab.send("scan", Command::Set(vec![("campaign.fights".to_owned(), "3".to_owned())]));
    assert_eq!(tab.get("scan", "campaign.fights"), 3);
    let saved = profile.saved_decks().items;
    tab.send("scan", Command::Reset);
    assert_eq!((tab.get("scan", "campaign"), tab.get("scan", CHOP)), (Value::Null, json!(2)));
    assert_eq!(profile.saved_decks().items, saved);
}

#[test]
fn a_deck_that_finds_no_room_is_said_to_be_unsaved_and_is_saved_once_there_is() {
    let other = TABLE.replace("chop,5,1,9", "chop,5,1,11");
    for source in [Source::Pasted("pasted".to_owned()), Source::File("mine.csv".to_owned())] {
        let (profile, mut tab) = with_saved_deck(&["deck"]);
        profile.is_full.set(true);
        tab.send("deck", WorkshopCommand::Import(source, Ok(other.clone().into())));
        assert_eq!((tab.saved_work("deck").unsaved(), damages(&profile).len()), (Some(Unsaved::Denied), 1));

        // Another tab takes the same id meanwhile.
        profile.is_full.set(false);
        profile.open("", &["deck"]).paste(&TABLE.replace("chop,5,1,9", "chop,5,1,12"));
        tab.send("deck", WorkshopCommand::RenameSaved(SavedId(1), "First".to_owned()));
        assert_eq!(tab.saved_work("deck").unsaved(), None);
        assert_eq!(damages(&profile), [(2, json!(12)), (3, json!(11)), (1, json!(2))]);
    }
}

#[test]
fn the_open_deck_is_still_resumed_after_it_is_pasted_again_or_its_download_is_opened() {
    for from_download in [false, true] {
        let profile = Profile::default();
        let mut tab = profile.open("", &["deck"]);
        tab.paste(TABLE);
        let again = if from_download { tab.download_json("deck").unwrap() } else { TABLE.to_owned() };
        tab.paste(&again);
        assert_eq!(profile.open("", &["deck"]).get("deck", CHOP), 9);
        assert_eq!(profile.saved_decks().items.len(), 1);
    }
}

#[test]
fn an_authors_lab_never_opens_on_the_readers_work() {
    let (profile, mut tab) = with_saved_deck(&["deck", "formula"]);
    tab.paste_formula("turns 3\nstock x = 1\nnext x = x + 2");
    for id in ["deck", "formula"] {
        let mut page = profile.page();
        let mut lab = load(id);
        lab.is_shared = false;
        let (key, _) = page.add(lab, InitialState::default());
        let lab = page.lab(key).unwrap();
        assert_eq!((lab.to_pairs(), saved_work(lab).unwrap().list().items.len()), (Vec::new(), 1), "{id}");
    }
}
