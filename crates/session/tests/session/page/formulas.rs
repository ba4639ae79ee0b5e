use super::tab::{Profile, Tab};
use ashlab_input::link::write_pairs;
use ashlab_session::command::{Command, Format, Interaction};
use ashlab_session::editor::SavedId;
use ashlab_session::platform::Platform;
use ashlab_testing::json_file;
use ashlab_text::{Lang, formula as text};
use ashlab_workshop::{Source, WorkshopCommand, formula};
use serde_json::json;

const LABS: [&str; 2] = ["feedback", "formula"];
const GOOD: &str = "turns 30\nknob pay = 5 in 0..9\nstock gold = 100\nnext gold = gold + pay";
const WRONG: &str =
    "turns 30\nknob pay = 5 in 0..9\nstock gold = 100\nnext gold = gold + pay - upkeep\nwin when gold > 200";

fn text_box(tab: &Tab) -> &str {
    let settings = &tab.lab("formula").session.settings;
    settings.unfinished_definition().or(settings.definition()).unwrap()
}

fn writing(text: &str) -> (Profile, Tab) {
    let profile = Profile::default();
    let mut tab = profile.open("", &LABS);
    tab.send("formula", WorkshopCommand::WriteOver);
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
    tab.edit("formula", "params.pay", "7", Interaction::Sliding);
    tab.send("formula", Command::Reset);
    assert_eq!(text_box(&tab), WRONG);
    assert!(!tab.lab("formula").session.settings.is_changed("params.pay"));
}

#[test]
fn text_with_a_mistake_stays_on_the_shelf_until_it_is_mended() {
    let (profile, mut tab) = writing(WRONG);
    tab.send("formula", WorkshopCommand::Example(1));
    assert_ne!(text_box(&tab), WRONG);
    tab.send("formula", WorkshopCommand::OpenSaved(SavedId(1)));
    assert_eq!(text_box(&tab), WRONG);
    let mended = WRONG.replace("upkeep", "1");
    tab.edit("formula", "formula", &mended, Interaction::Typing);
    assert_eq!(text_box(&profile.open("", &LABS)), mended);
    assert_eq!(tab.saved_work("formula").list().items.len(), 1);
}

#[test]
fn stored_text_with_a_mistake_still_opens() {
    let profile = Profile::default();
    *profile.storage.borrow_mut() = serde_json::from_value(json_file("tests/compat/v2/unfinished.json")).unwrap();
    let mut tab = profile.open("", &LABS);
    tab.send("formula", WorkshopCommand::OpenSaved(SavedId(1)));
    assert_eq!(text_box(&tab), "turns 9\nstock gold = 1\nnext gold = gold + 2 + 利息");
    assert_eq!(tab.get("formula", "formula"), "turns 9\nstock gold = 1\nnext gold = gold + 2 ");
}

#[test]
fn a_download_says_that_it_lacks_the_text_with_the_mistake() {
    let (_, mut tab) = writing(WRONG);
    tab.settled("formula");
    tab.send("formula", Command::Download(Format::Json, Lang::En));
    assert_eq!(tab.lab("formula").showing.toast.as_ref().unwrap().message, text::SAVED_LAST_GOOD);
}

fn saved(profile: &Profile) -> Vec<String> {
    let saved = profile.saved_at(formula::STORAGE_KEY);
    saved.items.iter().map(|deck| deck.spec["formula"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn writing_over_a_saved_formula_starts_another_however_alike_they_are() {
    for other in ["turns 30\nstock hp = 9\nnext hp = hp - 1", &GOOD.replace("+ pay", "- pay")] {
        for is_pasted in [false, true] {
            let (profile, mut tab) = writing(GOOD);
            tab.send("formula", WorkshopCommand::WriteOver);
            match is_pasted {
                true => tab.edit("formula", "formula", other, Interaction::Typing),
                false => tab.type_in("formula", "formula", other),
            }
            assert_eq!(saved(&profile), [other, GOOD]);
        }
    }
}

#[test]
fn cutting_a_formula_and_pasting_it_back_makes_no_copy() {
    let (profile, mut tab) = writing(GOOD);
    for _ in 0..3 {
        tab.edit("formula", "formula", "", Interaction::Typing);
        tab.edit("formula", "formula", GOOD, Interaction::Typing);
        tab.paste_formula(GOOD);
    }
    let edited = GOOD.replace("30", "31");
    tab.edit("formula", "formula", &edited, Interaction::Typing);
    assert_eq!(saved(&profile), [edited]);
}

#[test]
fn a_saved_formula_is_resumed_unless_a_link_opens_its_lab() {
    let (profile, _) = writing(GOOD);
    let mut early = profile.open("", &["feedback"]);
    early.go_to("formula");
    early.start("formula");
    assert_eq!(text_box(&early), GOOD);

    let mut linked = profile.open("v=1&lab=scan&campaign.fights=3", &["scan"]);
    linked.type_in("scan", "boundary.to", "90");
    linked.start("formula");
    assert_eq!(text_box(&linked), GOOD);
    linked.visit("v=1&lab=campaign&tax=100");
    assert_eq!(text_box(&linked), GOOD);

    assert_ne!(text_box(&profile.open("v=1&lab=formula", &LABS)), GOOD);
}

#[test]
fn a_formula_that_is_now_refused_opens_whole_with_its_mistake_and_keeps_its_sliders() {
    let refused = GOOD.replace("+ pay", "+ pay + nothing");
    let spec = json!({ "formula": refused, "params": { "pay": 8 } });
    let stored = json!({ "version": 2, "open": 1, "issued": 1, "decks": [{ "id": 1, "spec": spec }] });
    let link = write_pairs(&[("formula".to_owned(), refused.clone()), ("params.pay".to_owned(), "8".to_owned())]);
    for way in ["resume", "list", "link", "file"] {
        let profile = Profile::default();
        profile.store(formula::STORAGE_KEY, &stored.to_string()).unwrap();
        let mut tab = match way {
            "resume" => profile.open("", &LABS),
            "list" | "file" => profile.open("v=1&lab=formula", &LABS),
            _ => profile.open(&format!("v=1&lab=formula&{link}"), &LABS),
        };
        if way == "list" {
            tab.send("formula", WorkshopCommand::OpenSaved(SavedId(1)));
        }
        if way == "file" {
            let download = json!({ "format": "ashlab-export", "version": 1, "lab": "formula", "spec": spec });
            tab.send(
                "formula",
                WorkshopCommand::Import(Source::File("mine.json".to_owned()), Ok(download.to_string().into())),
            );
        }
        assert_eq!(text_box(&tab), refused, "{way}");
        tab.reload();
        assert_eq!(text_box(&tab), refused, "{way}, reloaded");
        assert_eq!(saved(&profile), [refused.as_str()], "{way}");
        tab.edit("formula", "formula", GOOD, Interaction::Typing);
        assert_eq!(tab.get("formula", "params.pay"), 8, "{way}");
    }
}
