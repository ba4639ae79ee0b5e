use super::{Profile, Tab, fill};
use ashlab_classroom::action::{Action, Message};
use ashlab_classroom::editor::{CheckResult, Draft, Edit, Field, Missing, StepKind};
use ashlab_classroom::figures::figures;
use ashlab_classroom::packed_lessons::PackedLessons;
use ashlab_classroom::route::Mode;
use ashlab_classroom::walkthrough::StepAction;
use ashlab_input::link::{parse_pairs, write_pairs};
use ashlab_labs::LABS;
use ashlab_session::command::{Command, Interaction};
use ashlab_testing::read;
use ashlab_text::Lang;
use ashlab_text::writing::FORKED;

fn begin(lab: &str, kind: StepKind) -> Tab {
    let mut tab = Tab::open(&Profile::default(), "class");
    tab.send(Action::NewDraft);
    tab.edit([fill(Field::Lab, lab), Edit::Kind(kind), fill(Field::Title, "T"), fill(Field::Question, "Q")]);
    tab
}

fn goal(path: &str, min: &str, max: &str) -> [Edit; 3] {
    [fill(Field::GoalFigure(0), path), fill(Field::GoalMin(0), min), fill(Field::GoalMax(0), max)]
}

fn verdict(tab: &Tab) -> CheckResult {
    tab.editor().verdict(tab.editor().at)
}

fn offer(path: &str) -> Edit {
    Edit::ToggleKnob(path.into())
}

#[test]
fn a_challenge_must_be_unmet_at_the_start_and_have_a_solution() {
    const REST: &str = "regimes[2].longRun.at";
    let mut tab = begin("feedback", StepKind::Challenge);
    tab.edit([fill(Field::GoalFigure(0), REST)]);
    assert_eq!(verdict(&tab), CheckResult::Missing(Missing::Knob));
    tab.edit([offer("regimes.convergent")]);
    assert_eq!(verdict(&tab), CheckResult::MetAtStart);
    tab.edit(goal(REST, "400", "420"));
    assert_eq!(verdict(&tab), CheckResult::Solved(parse_pairs("regimes.convergent=973")));

    tab.edit(goal(REST, "400", "401"));
    assert!(matches!(verdict(&tab), CheckResult::NoSolution { tried: 500.. }), "{:?}", verdict(&tab));
    tab.send(Action::Mode(Mode::Share));
    tab.send(Action::SaveLessons);
    assert_eq!(tab.output, "", "an impossible challenge is not shared");

    // The author knows a way, with another knob.
    tab.send(Action::Mode(Mode::Edit));
    tab.edit([Edit::ShowReveal]);
    tab.turn("injection=41");
    assert_eq!(verdict(&tab), CheckResult::Solved(parse_pairs("injection=41")));
    // It is no solution once students cannot move that knob.
    tab.edit([offer("injection")]);
    assert!(matches!(verdict(&tab), CheckResult::NoSolution { .. }));
}

#[test]
fn the_search_moves_two_knobs_at_once_where_one_will_not_do() {
    let mut tab = begin("feedback", StepKind::Challenge);
    tab.edit([
        offer("x0"),
        offer("turns"),
        Edit::AddGoal,
        fill(Field::GoalFigure(1), "turns"),
        fill(Field::GoalMin(1), ""),
        fill(Field::GoalMax(1), "8"),
    ]);
    tab.edit(goal("x0", "150", ""));
    assert!(matches!(verdict(&tab), CheckResult::Solved(solution) if solution.len() == 2), "{:?}", verdict(&tab));
}

#[test]
fn a_number_must_be_one_at_the_reveal() {
    let mut tab = begin("delay", StepKind::Number);
    tab.edit([fill(Field::Figure, "series[0].settle")]);
    assert_eq!(verdict(&tab), CheckResult::Number(6.0));
    tab.edit([Edit::ShowReveal]);
    tab.turn("delay.gains=1100");
    assert_eq!(verdict(&tab), CheckResult::NoNumber);
    tab.edit([fill(Field::Tolerance, "-1")]);
    assert_eq!(verdict(&tab), CheckResult::Missing(Missing::Tolerance));
}

#[test]
fn every_lab_has_a_figure_with_a_name_to_ask_for() {
    for lab in LABS {
        let mut tab = begin(lab.id, StepKind::Number);
        let seen = tab.editor().snapshot.as_ref().unwrap();
        let named = figures(&seen.settings, seen.result.as_ref().unwrap(), Lang::ZhCn)
            .into_iter()
            .filter(|figure| figure.label.is_some());
        let (path, value) =
            named.filter_map(|figure| Some((figure.path, figure.value.as_i64()?))).next().expect(lab.id);
        tab.edit([fill(Field::Figure, &path)]);
        assert_eq!(verdict(&tab), CheckResult::Number(value as f64), "{}", lab.id);
    }
}

#[test]
fn a_draft_is_saved_as_it_is_typed_and_a_removed_step_comes_back() {
    let mut tab = begin("scan", StepKind::Predict);
    tab.edit([Edit::AddStep, fill(Field::Title, "Unfinished"), Edit::RemoveStep, Edit::RestoreStep, Edit::MoveStep(0)]);
    let reloaded = tab.reloaded();
    assert_eq!(reloaded.editor().draft, tab.editor().draft);
    assert_eq!(reloaded.editor().step().title.get(Lang::ZhCn), "Unfinished");
}

#[test]
fn a_deck_and_any_words_travel_in_a_file_a_link_and_the_offline_page() {
    const HOSTILE: &str = "\"></script><img src=x onerror=alert(1)><!-- $& &lab=deck";
    let mut tab = begin("deck", StepKind::Number);
    tab.turn(r#"cards=[{"id":"火球","cost":1,"damage":9,"block":0}]&deck=火球,火球,火球"#);
    tab.edit([fill(Field::Lab, "battle"), fill(Field::Figure, "played"), fill(Field::Question, HOSTILE)]);
    let CheckResult::Number(played) = verdict(&tab) else { panic!("{:?}", verdict(&tab)) };
    assert_eq!(played, 6.0, "50 HP take six cards of 9");
    tab.send(Action::Mode(Mode::Share));
    let [file, link, packed] = [Action::SaveLessons, Action::CopyLink, Action::SaveOffline].map(|action| {
        tab.send(action);
        tab.output.clone()
    });
    let page = PackedLessons::from_text(&packed).offline_file(&read("index.html")).unwrap();
    assert_eq!(page.replace(&packed, ""), read("index.html"));

    let offline = Tab::open_file(&Profile::default(), PackedLessons::in_offline_file(&page), "");
    for mut student in
        [Tab::importing(file), Tab::importing(page), Tab::open(&Profile::default(), &format!("{link}。")), offline]
    {
        student.send(Action::Mode(Mode::Answer));
        student.give_name("A");
        student.make([StepAction::Write("0".into()), StepAction::Reveal]);
        assert_eq!(student.walkthrough().lesson().unwrap().question.get(Lang::En), HOSTILE);
        assert_eq!(
            (student.walkthrough().right_number, student.report()["played"].as_f64()),
            (Some(Some(played)), Some(played))
        );
    }
}

#[test]
fn a_formula_travels_with_a_challenge_on_its_own_knob() {
    const FORMULA: &str = "turns 10\nknob pay = 3 in 0..40\nstock gold = 0\nnext gold = gold + pay";
    let mut tab = begin("formula", StepKind::Challenge);
    tab.turn(&write_pairs(&[("formula".into(), FORMULA.into())]));
    tab.edit([offer("params.pay")]);
    let seen = tab.editor().snapshot.as_ref().unwrap();
    let mut offered = figures(&seen.settings, seen.result.as_ref().unwrap(), Lang::En).into_iter();
    let gold = offered.find(|figure| figure.label.as_deref() == Some("gold · Last state")).unwrap();
    assert_eq!(gold.value, 30);
    tab.edit(goal(&gold.path, "170", "175"));
    assert_eq!(verdict(&tab), CheckResult::Solved(parse_pairs("params.pay=17")));

    tab.edit([
        Edit::AddStep,
        Edit::Kind(StepKind::Discuss),
        fill(Field::Lab, "coupling"),
        fill(Field::Title, "T"),
        fill(Field::Question, "Q"),
    ]);
    tab.send(Action::Mode(Mode::Share));
    tab.send(Action::SaveOffline);
    let mut student = Tab::open_file(&Profile::default(), Some(PackedLessons::from_text(&tab.output)), "lesson=1");
    student.give_name("A");
    student.turn("params.pay=17");
    assert!(student.walkthrough().is_met);
    student.make([StepAction::Next]);
    assert_eq!(student.report()["matrix"]["pay"]["gold"], 10 * student.report()["step"].as_i64().unwrap());
}

fn titles(draft: &Draft) -> Vec<&str> {
    draft.steps.iter().map(|step| step.title.get(Lang::En)).collect()
}

fn shelved(profile: &Profile) -> Vec<String> {
    Tab::open(profile, "class").classroom.draft_store.drafts().values().map(|draft| titles(draft).join(" ")).collect()
}

#[test]
fn a_draft_that_another_tab_changed_is_saved_as_one_copy() {
    let mut first = begin("delay", StepKind::Discuss);
    let mut second = first.reloaded();
    second.edit([Edit::AddStep, fill(Field::Title, "Two")]);
    first.edit([fill(Field::Title, "On"), fill(Field::Title, "One")]);
    assert_eq!(first.classroom.message, Some(Message::Note(FORKED)));
    second.edit([fill(Field::Title, "Second")]);
    assert_eq!(second.classroom.message, None);
    assert_eq!(shelved(&first.profile), ["T Second", "One"]);
    assert_eq!(titles(&first.reloaded().editor().draft), ["One"]);
}

#[test]
fn a_tab_that_could_not_save_spares_what_another_saved_meanwhile() {
    let mut first = begin("delay", StepKind::Discuss);
    let mut second = first.reloaded();
    first.profile.is_full.set(true);
    first.edit([fill(Field::Title, "Late")]);
    first.profile.is_full.set(false);
    second.edit([fill(Field::Title, "Other")]);
    first.send(Action::NewDraft);
    assert_eq!(shelved(&first.profile), ["Other", "Late", ""]);
}

#[test]
fn every_removed_step_comes_back_to_its_place() {
    let mut tab = begin("delay", StepKind::Discuss);
    tab.edit([Edit::AddStep, fill(Field::Title, "U"), Edit::AddStep, fill(Field::Title, "V"), Edit::Select(0)]);
    tab.edit([Edit::RemoveStep, Edit::RemoveStep, Edit::RestoreStep, Edit::RestoreStep]);
    assert_eq!(titles(&tab.editor().draft), ["T", "U", "V"]);
}

const OWN_FORMULA: &str = "turns 10\nknob pay = 3 in 0..40\nstock gold = 0\nnext gold = gold + pay";
const OWN_DECK: &str = r#"cards=[{"id":"fire","cost":1,"damage":9,"block":0}]&deck=fire,fire,fire"#;

fn formula(text: &str) -> String {
    write_pairs(&[("formula".into(), text.into())])
}

fn student_of(author: &mut Tab) -> Tab {
    author.send(Action::Mode(Mode::Share));
    let link = author.output_of(Action::CopyLink);
    Tab::open(&Profile::default(), &format!("{link}&mode=answer")).answering_as("A")
}

#[test]
fn what_is_on_screen_is_the_start_and_comes_to_a_new_step() {
    for (lab, entered) in [("formula", &*formula(OWN_FORMULA)), ("deck", OWN_DECK), ("delay", "delay.turns=33")] {
        let mut tab = begin(lab, StepKind::Discuss);
        tab.turn(entered);
        let report = tab.report().clone();
        assert_eq!(student_of(&mut tab.reloaded()).report(), &report);
        tab.edit([Edit::AddStep]);
        assert_eq!(tab.report(), &report);
    }
}

#[test]
fn a_formula_with_a_mistake_is_kept_and_its_step_is_not_ready() {
    let mut tab = begin("formula", StepKind::Discuss);
    let text = format!("{OWN_FORMULA} + wage");
    tab.command(Command::Edit { path: "formula".into(), text: text.clone(), by: Interaction::Typing });
    let tab = tab.reloaded();
    assert_eq!(verdict(&tab), CheckResult::Missing(Missing::Formula));
    assert_eq!(tab.lab.as_ref().unwrap().session.settings.unfinished_definition(), Some(&*text));
}

#[test]
fn a_fix_to_the_formula_reaches_every_step_that_has_it_and_students_see_its_rules() {
    let fixed = OWN_FORMULA.replace("+ pay", "+ 2 * pay");
    let mut tab = begin("formula", StepKind::Discuss);
    tab.turn(&formula(OWN_FORMULA));
    for _ in 0..2 {
        tab.edit([Edit::AddStep, Edit::Kind(StepKind::Discuss), fill(Field::Title, "T"), fill(Field::Question, "Q")]);
    }
    tab.edit([Edit::SetApart, Edit::Select(1)]);
    tab.turn("params.pay=5");
    tab.edit([Edit::Select(0)]);
    tab.turn(&formula(&fixed));

    let mut student = student_of(&mut tab);
    for (text, gold) in [(&*fixed, 60), (&fixed, 100), (OWN_FORMULA, 30)] {
        assert_eq!(student.walkthrough().rules.as_ref().unwrap().text(Lang::En), text);
        assert_eq!(student.report()["medians"]["gold"][10], gold);
        student.make([StepAction::Next]);
    }
}

#[test]
fn a_deck_that_is_entered_at_the_reveal_starts_no_step() {
    let mut tab = begin("deck", StepKind::Predict);
    tab.edit([Edit::ShowReveal]);
    tab.turn(OWN_DECK);
    tab.edit([Edit::AddStep]);
    assert!(tab.editor().draft.steps.iter().all(|step| step.start.is_empty()));
}

#[test]
fn a_step_that_returns_to_its_lab_is_as_it_was() {
    let mut tab = Tab::open(&Profile::default(), "class=loops&mode=edit");
    for (at, before) in tab.editor().draft.steps.clone().into_iter().enumerate() {
        let others = ["formula", "delay"].into_iter().filter(|lab| *lab != before.lab);
        tab.edit([Edit::Select(at)].into_iter().chain(others.map(|lab| fill(Field::Lab, lab))));
        assert!(tab.editor().step().reveal.is_empty());
        tab = tab.reloaded();
        tab.edit([fill(Field::Lab, &before.lab)]);
        assert_eq!(tab.editor().step().to_json(), before.to_json());
    }
}

#[test]
fn a_deck_from_another_lab_comes_along_to_a_lab_that_the_step_had_before() {
    let mut tab = begin("battle", StepKind::Number);
    tab.edit([fill(Field::Figure, "played"), fill(Field::Lab, "delay"), fill(Field::Lab, "deck")]);
    tab.turn(OWN_DECK);
    tab.edit([fill(Field::Lab, "delay"), fill(Field::Lab, "battle")]);
    assert_eq!(verdict(&tab), CheckResult::Number(6.0));
}

#[test]
fn an_entered_deck_outlives_a_look_at_the_reveal() {
    let mut tab = begin("deck", StepKind::Predict);
    tab.turn(OWN_DECK);
    let report = tab.report().clone();
    tab.edit([Edit::ShowReveal]);
    tab.turn("params.enemyHp=61");
    assert_eq!(tab.editor().step().reveal, parse_pairs("params.enemyHp=61"));
    assert_eq!(tab.reloaded().report(), &report);
}

#[test]
fn a_teacher_asks_about_a_formulas_odds_by_name() {
    let mut tab = begin("formula", StepKind::Number);
    tab.turn("formula=turns 2%0Aknob p = 500 in 0..1000%0Astock x = 0%0Anext x = x %2B 3 * chance(p)%0Awin when x");
    tab.turn("threshold=3");
    for (path, label, answer) in [
        ("distributions.turn.mean", "turn · Mean at the end", 1.5),
        ("distributions.x.atLeastPermille", "x · Odds of the threshold or more (‰)", 750.0),
        ("curve.means.x[-1]", "x · Mean at the top of the knob's range", 3.0),
    ] {
        tab.edit([fill(Field::Figure, path)]);
        assert_eq!(verdict(&tab), CheckResult::Number(answer), "{path}");
        let seen = tab.editor().snapshot.as_ref().unwrap();
        let offered = figures(&seen.settings, seen.result.as_ref().unwrap(), Lang::En);
        assert!(offered.iter().any(|figure| figure.path == path && figure.label.as_deref() == Some(label)), "{path}");
    }
}
