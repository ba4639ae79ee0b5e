use super::tab::{Profile, TABLE, Tab};
use ashlab_input::link::parse_pairs;
use ashlab_session::command::{Command, Interaction};
use ashlab_workshop::WorkshopCommand;
use serde_json::{Value, json};

const JAB: &str = "cards.jab.damage";

#[test]
fn undo_and_back_take_one_edit_at_a_time() {
    let mut tab = Profile::default().open("", &["deck"]);
    tab.type_in("deck", JAB, "12");
    tab.type_in("deck", JAB, "1");
    tab.type_in("deck", JAB, "7.5");
    for drag in [["20", "21"], ["22", "23"]] {
        drag.iter().for_each(|text| tab.edit("deck", JAB, text, Interaction::Sliding));
        tab.send("deck", Command::EndGesture);
    }
    let mut other = Profile::default().open(&tab.address(), &["deck"]);
    assert_eq!(other.report("deck"), tab.report("deck"));
    let steps = tab.history.clone();
    for damage in [21, 1, 12, 4] {
        tab.send("deck", Command::Undo);
        assert_eq!(tab.get("deck", JAB), damage);
    }
    assert!(!tab.lab("deck").session.settings.can_undo());
    let damages: Vec<Value> =
        steps.iter().map(|entry| Profile::default().open(&entry.fragment, &["deck"]).get("deck", JAB)).collect();
    assert_eq!(damages, [4, 12, 1, 1, 21, 23]);
}

#[test]
fn back_takes_each_card_and_each_paste_however_quick() {
    let mut tab = Profile::default().open("v=1&lab=battle&mode=hand", &["battle", "deck"]);
    for actions in ["p0", "p0,p0", "p0,p0,e"] {
        tab.send("battle", Command::Set(parse_pairs(&format!("actions={actions}"))));
    }
    tab.paste(TABLE);
    tab.send("deck", WorkshopCommand::Example(0));
    tab.go(-1);
    assert_eq!(tab.get("deck", "cards.chop.damage"), 9);
    for actions in [json!(["p0", "p0", "e"]), json!(["p0", "p0"]), json!(["p0"]), json!([])] {
        tab.go(-1);
        assert_eq!(tab.report("battle")["actions"], actions);
    }
}

#[test]
fn a_lesson_survives_reload_and_back_and_never_reaches_the_readers_settings() {
    let mut tab = Profile::default().open("", &["coupling", "scan"]);
    tab.type_in("scan", "params.playerHp", "70");
    tab.type_in("coupling", "step", "2");
    let own = ["coupling", "scan"].map(|lab| tab.report(lab));

    tab.send("coupling", Command::Lesson(1));
    let start = tab.report("coupling");
    tab.type_in("coupling", "params.turnLimit", "6");
    let solved = tab.report("coupling");
    tab.reload();
    assert_eq!([tab.report("coupling"), tab.report("scan")], [solved.clone(), own[1].clone()]);
    assert!(tab.lab("coupling").session.challenge_met());
    tab.go(-1);
    assert_eq!([tab.report("coupling"), tab.report("scan")], [start, own[1].clone()]);
    tab.go(-1);
    assert!(tab.lab("coupling").session.attempt.is_none());
    assert_eq!(["coupling", "scan"].map(|lab| tab.report(lab)), own);
    tab.go(2);
    assert_eq!(tab.report("coupling"), solved);
    tab.send("coupling", Command::EndLesson);
    assert_eq!(["coupling", "scan"].map(|lab| tab.report(lab)), own);
}

#[test]
fn a_prediction_and_its_reveal_survive_a_reload() {
    let mut tab = Profile::default().open("", &["delay"]);
    [Command::Lesson(0), Command::Predict(1), Command::Reveal]
        .into_iter()
        .for_each(|command| tab.send("delay", command));
    tab.reload();
    assert_eq!(tab.report("delay")["history"], json!([60, 60, 60]));
    let attempt = tab.lab("delay").session.attempt.as_ref().unwrap();
    assert_eq!((attempt.response.choice(), attempt.response.revealed), (Some(1), true));
}

#[test]
fn a_lab_that_starts_late_keeps_its_part_of_the_link() {
    let mut tab = Profile::default().open("v=1&lab=region&target.bandLo=450&params.playerHp=70", &["feedback"]);
    tab.type_in("feedback", "x0", "20");
    assert_eq!(tab.address(), "v=1&lab=feedback&x0=20&region:target.bandLo=450&region:params.playerHp=70");
    tab.start("region");
    assert_eq!(["target.bandLo", "params.playerHp"].map(|path| tab.get("region", path)), [450, 70]);
}

#[test]
fn a_chart_and_a_replays_step_reach_the_address_but_are_no_step_of_back() {
    let mut tab = Profile::default().open("", &["battle", "scan"]);
    tab.type_in("battle", "seed", "7");
    (1..4).for_each(|step| tab.send("battle", Command::Set(parse_pairs(&format!("view.step={step}")))));
    tab.send("scan", Command::Tab(1));
    assert_eq!(tab.history.len(), 2);
    tab.reload();
    assert_eq!((tab.get("battle", "view.step"), tab.lab("scan").showing.tab), (json!(3), 1));
}

#[test]
fn a_copied_link_has_the_chart_and_the_paragraph_of_the_last_change() {
    let mut tab = Profile::default().open("", &["feedback"]);
    tab.page.point_at(Some("feedback-2".to_owned()));
    tab.type_in("feedback", "x0", "7");
    tab.page.point_at(None);
    assert_eq!([tab.link("feedback"), tab.address()], ["v=1&lab=feedback&at=feedback-2&x0=7"; 2]);
    tab.send("feedback", Command::Tab(2));
    assert_eq!(tab.link("feedback"), "v=1&lab=feedback&x0=7&view.chart=2");
    assert_eq!(Profile::default().open(&tab.link("feedback"), &["feedback"]).lab("feedback").showing.tab, 2);
}

#[test]
fn an_opened_setting_reaches_every_lab_and_leaves_them_in_one_step() {
    let labs = ["coupling", "scan", "region", "synergy", "critical", "seek", "deck"];
    let mut tab = Profile::default().open("", &labs);
    let open = Command::OpenSetting(parse_pairs("params.enemyHp=66&params.enemyAttack=21"));
    let untouched = |tab: &Tab| labs.iter().all(|lab| tab.lab(lab).session.settings.differences().is_empty());

    tab.send("seek", open.clone());
    for (lab, path) in [
        ("coupling", "operatingPoint.value"),
        ("synergy", "operatingPoint.value"),
        ("critical", "slice.fixed.enemyHp"),
        ("deck", "params.enemyHp"),
    ] {
        assert_eq!(tab.get(lab, path), 66, "{lab}");
    }
    assert_eq!(["scan", "region"].map(|lab| tab.get(lab, "view.markSetting")), [true, true]);
    assert!(tab.address().starts_with("v=1&lab=deck&"));
    tab.go(-1);
    assert!(untouched(&tab));

    tab.send("seek", open);
    tab.reload();
    tab.send("deck", Command::Reset);
    assert!(untouched(&tab));
}
