use super::tab::{Profile, Tab};
use crate::support::json_file;
use ashlab::session::command::{Command, Format, Means};
use ashlab::session::decks::DeckId;
use ashlab::text::{Lang, formula};

const LABS: [&str; 2] = ["feedback", "formula"];
const GOOD: &str = "turns 30\nknob pay = 5 in 0..9\nstock gold = 100\nnext gold = gold + pay";
const WRONG: &str =
    "turns 30\nknob pay = 5 in 0..9\nstock gold = 100\nnext gold = gold + pay - upkeep\nwin when gold > 200";

fn text_box(tab: &Tab) -> &str {
    let settings = &tab.lab("formula").session.settings;
    settings.unfinished_formula().or(settings.formula()).unwrap()
}

fn writing(text: &str) -> (Profile, Tab) {
    let profile = Profile::default();
    let mut tab = profile.open("", &LABS);
    tab.type_in("formula", "formula", text);
    (profile, tab)
}

#[test]
fn text_with_a_mistake_outlasts_a_reload_a_new_visit_back_and_a_reset_of_the_sliders() {
    let (profile, mut tab) = writing(WRONG);
    assert_eq!(tab.get("formula", "formula").as_str().unwrap().trim_end(), GOOD);
    tab.reload();
    assert_eq!(text_box(&tab), WRONG);
    assert_eq!(text_box(&profile.open("", &LABS)), WRONG);
    tab.type_in("feedback", "x0", "7");
    tab.go(-1);
    assert_eq!(text_box(&tab), WRONG);
    tab.edit("formula", "params.pay", "7", Means::Sliding);
    tab.send("formula", Command::Reset);
    assert_eq!(text_box(&tab), WRONG);
    assert!(!tab.lab("formula").session.settings.is_changed("params.pay"));
}

#[test]
fn text_with_a_mistake_stays_on_the_shelf_until_it_is_mended() {
    let (profile, mut tab) = writing(WRONG);
    tab.send("formula", Command::Example(1));
    assert_ne!(text_box(&tab), WRONG);
    tab.send("formula", Command::OpenSaved(DeckId(1)));
    assert_eq!(text_box(&tab), WRONG);
    let mended = WRONG.replace("upkeep", "1");
    tab.edit("formula", "formula", &mended, Means::Typing);
    assert_eq!(text_box(&profile.open("", &LABS)), mended);
    assert_eq!(tab.lab("formula").decks.shelf.decks.len(), 1);
}

#[test]
fn stored_text_with_a_mistake_still_opens() {
    let profile = Profile::default();
    *profile.storage.borrow_mut() = serde_json::from_value(json_file("tests/compat/v2/unfinished.json")).unwrap();
    let mut tab = profile.open("", &LABS);
    tab.send("formula", Command::OpenSaved(DeckId(1)));
    assert_eq!(text_box(&tab), "turns 9\nstock gold = 1\nnext gold = gold + 2 + 利息");
    assert_eq!(tab.get("formula", "formula"), "turns 9\nstock gold = 1\nnext gold = gold + 2 ");
}

#[test]
fn a_download_says_that_it_lacks_the_text_with_the_mistake() {
    let (_, mut tab) = writing(WRONG);
    tab.settled("formula");
    tab.send("formula", Command::Download(Format::Json, Lang::En));
    assert_eq!(tab.lab("formula").showing.toast.as_ref().unwrap().message, formula::SAVED_LAST_GOOD);
}

#[test]
fn writing_over_a_saved_formula_starts_another() {
    const OTHER: &str = "turns 30\nstock hp = 9\nnext hp = hp - 1";
    for is_pasted in [false, true] {
        let (_, mut tab) = writing(GOOD);
        match is_pasted {
            true => tab.edit("formula", "formula", OTHER, Means::Typing),
            false => tab.type_in("formula", "formula", OTHER),
        }
        let saved = tab.lab("formula").decks.shelf.decks.iter().map(|deck| deck.spec["formula"].as_str().unwrap());
        assert_eq!(saved.collect::<Vec<_>>(), [OTHER, GOOD]);
    }
}
