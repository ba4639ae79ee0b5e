//! Drafts, answers, codes and gradebooks as each release stored them.

use super::{Profile, Tab, fill};
use ashlab_classroom::action::Action;
use ashlab_classroom::editor::{Edit, Field};
use ashlab_classroom::hand_in::{HandIn, find_codes};
use ashlab_classroom::route::Mode;
use ashlab_classroom::walkthrough::StepAction;
use ashlab_input::link::parse_pairs;
use ashlab_session::lesson::Answer;
use ashlab_testing::json_file;
use serde_json::{Value, json};

fn profile_with(storage: &Value) -> Profile {
    let profile = Profile::default();
    *profile.stored.borrow_mut() = serde_json::from_value(storage.clone()).unwrap();
    profile
}

fn first_draft(profile: &Profile, mode: &str) -> Tab {
    let draft = *Tab::open(profile, "class").classroom.draft_store.drafts().keys().next().unwrap();
    Tab::open(profile, &format!("class={}&mode={mode}", draft.0))
}

fn text<'a>(fixture: &'a Value, key: &str) -> &'a str {
    fixture[key].as_str().unwrap()
}

#[test]
fn stored_answers_open_under_their_students_name() {
    for version in ["v2", "v3"] {
        let fixture = json_file(&format!("tests/compat/{version}/classroom.json"));
        let hand_in = find_codes(text(&fixture, "code"))[0].read().unwrap();
        let link = format!("{}&mode=answer", text(&fixture, "link"));
        let tab = Tab::open(&profile_with(&fixture["storage"]), &link).answering_as(&hand_in.name);
        let now = tab.walkthrough().hand_in().unwrap();
        assert_eq!(now.sheet(), hand_in.sheet());
        assert_eq!(HandIn { ids: None, ..now }, HandIn { ids: None, ..hand_in });
    }
}

#[test]
fn a_code_is_graded_from_its_link_and_from_its_draft_after_a_correction() {
    for (version, row) in [("v2", ("Student 甲", 3)), ("v3", ("Student 乙", 2))] {
        let fixture = json_file(&format!("tests/compat/{version}/classroom.json"));
        let by_link = Tab::open(&Profile::default(), &format!("{}&mode=grade", text(&fixture, "link")));
        let mut by_draft = first_draft(&profile_with(&fixture["storage"]), "edit");
        by_draft.edit([fill(Field::Question, "Corrected"), Edit::MoveStep(1)]);
        by_draft.send(Action::Mode(Mode::Grade));
        for mut tab in [by_link, by_draft] {
            tab.take(text(&fixture, "code"));
            assert_eq!(tab.scores(), [row]);
        }
    }
}

#[test]
fn stored_grades_and_a_saved_gradebook_open() {
    let fixture = json_file("tests/compat/v3/classroom.json");
    let mut elsewhere = Tab::open(&Profile::default(), &format!("{}&mode=grade", text(&fixture, "link")));
    elsewhere.take(text(&fixture, "gradebook"));
    for tab in [first_draft(&profile_with(&fixture["storage"]), "grade"), elsewhere] {
        assert_eq!(tab.scores(), [("Student 乙", 2)]);
    }
}

#[test]
fn a_first_version_draft_still_has_its_entered_formula_and_its_earlier_lab() {
    let mut tab = first_draft(&profile_with(&json_file("tests/compat/v2/unfinished.json")), "edit");
    assert!(tab.lab.as_ref().unwrap().session.settings.definition().unwrap().ends_with("next gold = gold + pay"));
    tab.edit([fill(Field::Lab, "delay")]);
    assert_eq!(tab.editor().step().start, parse_pairs("delay.turns=33"));
}

#[test]
fn first_version_answers_to_the_shipped_lessons_open_even_if_they_never_got_a_name() {
    let sheet = json!({ "name": "", "began": 1, "changed": 2, "replies": { "3": { "answer": { "choice": 2 } } } });
    for (class, fingerprint) in [("loops", "5c328cbf"), ("homework", "3c1e6b27")] {
        let stored = json!({ "version": 1, "value": sheet }).to_string();
        let profile = profile_with(&json!({ format!("ashlab.answers.{fingerprint}"): stored }));
        let open = || Tab::open(&profile, &format!("class={class}&mode=answer"));
        assert_eq!(open().answering_as("Bo").walkthrough().response(3).answer, None);
        open().make([StepAction::Name("Ann".into()), StepAction::ClaimUnnamed]);
        assert_eq!(open().answering_as("Ann").walkthrough().response(3).answer, Some(Answer::Choice(2)));
        assert!(!open().walkthrough().has_unnamed_sheet());
    }
}

#[test]
fn a_stored_draft_is_written_back_as_it_was() {
    let fixture = json_file("tests/compat/v3/classroom.json");
    let stored: Value = serde_json::from_str(text(&fixture["storage"], "ashlab.drafts")).unwrap();
    let tab = Tab::open(&profile_with(&fixture["storage"]), "class");
    assert_eq!(json!(tab.classroom.draft_store.drafts()), stored["value"]);
}

#[test]
fn a_third_language_in_a_draft_is_kept_and_changes_no_fingerprint() {
    let fixture = json_file("tests/compat/v3/classroom.json");
    let mut stored: Value = serde_json::from_str(text(&fixture["storage"], "ashlab.drafts")).unwrap();
    let translate = |pair: &mut Value| *pair = json!({ "de": "Deutsch", "en": pair[0], "zh-CN": pair[1] });
    for draft in stored["value"].as_object_mut().unwrap().values_mut() {
        translate(&mut draft["title"]);
        for step in draft["sketches"].as_array_mut().unwrap() {
            translate(&mut step["question"]);
            step["choices"].as_array_mut().unwrap().iter_mut().for_each(translate);
        }
    }
    let mut tab = first_draft(&profile_with(&json!({ "ashlab.drafts": stored.to_string() })), "grade");
    assert_eq!(json!(tab.classroom.draft_store.drafts()), stored["value"]);
    let hand_in = find_codes(text(&fixture, "code"))[0].read().unwrap();
    assert_eq!(tab.book().assignment.fingerprint(), hand_in.fingerprint);
    tab.take(text(&fixture, "code"));
    assert_eq!(tab.scores(), [("Student 乙", 2)]);
}
