use super::{Profile, Tab};
use ashlab_classroom::action::{Action, Message};
use ashlab_classroom::hand_in::{HandIn, find_codes};
use ashlab_classroom::identity::Fingerprint;
use ashlab_classroom::route::Mode;
use ashlab_classroom::walkthrough::{AnswerStatus, NameStatus, Purpose, StepAction};
use ashlab_session::command::{Command, Interaction};
use ashlab_session::lesson::Answer;
use ashlab_session::store::Unsaved;
use ashlab_testing::{read, seeded};
use proptest::prelude::*;

const HOMEWORK: &str = "class=homework&mode=answer";

fn sample() -> HandIn {
    let answers = vec![Some(Answer::Choice(1)), None, Some(Answer::Text("六十".into()))];
    HandIn { fingerprint: Fingerprint(7), name: "李雷 Li".into(), began: 1, changed: 2, answers, ids: None }
}

fn student(profile: &Profile) -> Tab {
    Tab::open(profile, HOMEWORK).answering_as("A")
}

/// The same student, after a reload.
fn again(tab: &Tab) -> Tab {
    tab.reloaded().answering_as(tab.walkthrough().name())
}

fn read_all(text: &str) -> Vec<Option<HandIn>> {
    find_codes(text).iter().map(|found| found.read()).collect()
}

#[test]
fn answers_outlive_a_reload_and_stay_out_of_the_address() {
    let mut tab = Tab::open(&Profile::default(), HOMEWORK).answering_as(" Han\u{202e}  Meimei\n");
    tab.make([
        StepAction::Reveal,
        StepAction::Choose(0),
        StepAction::Reveal,
        StepAction::Choose(1),
        StepAction::Next,
        StepAction::Write("60".into()),
        StepAction::Next,
    ]);
    tab.turn("delay.delays=2");
    assert_eq!(tab.classroom.route().fragment(), format!("{HOMEWORK}&lesson=slow-the-leader"));

    let mut tab = tab.reloaded();
    tab.send(Action::CopyHandIn);
    assert!(matches!(tab.classroom.message, Some(Message::Failure(_))), "a name comes first");
    tab.give_name("han meimei");
    assert!(tab.walkthrough().is_met);
    tab.send(Action::CopyHandIn);
    let hand_in = read_all(&tab.output).remove(0).unwrap();
    let knobs = Answer::Knobs(vec![("delay.delays".into(), "2".into())]);
    // The first answer stands, since it was checked.
    assert_eq!(hand_in.answers, [Some(Answer::Choice(0)), Some(Answer::Text("60".into())), Some(knobs), None, None]);
    assert_eq!(hand_in.name, "Han Meimei");

    tab.make([StepAction::Clear]);
    assert_eq!(tab.reloaded().answering_as("Han Meimei").walkthrough().response(0).answer, None);
}

#[test]
fn two_tabs_keep_each_others_answers() {
    let profile = Profile::default();
    let mut first = student(&profile);
    let mut second = student(&profile);
    first.make([StepAction::Choose(2)]);
    second.make([StepAction::Next, StepAction::Write("5".into())]);
    let tab = again(&first);
    assert_eq!(
        [0, 1].map(|at| tab.walkthrough().response(at).answer),
        [Some(Answer::Choice(2)), Some(Answer::Text("5".into()))]
    );
}

#[test]
fn a_checked_answer_stands_against_a_tab_that_was_opened_before_it() {
    let stale_acts: [fn(&mut Tab); 4] = [
        |tab| tab.make([StepAction::Choose(2)]),
        |tab| tab.make([StepAction::Reveal]),
        |tab| tab.turn("turns=12"),
        |tab| {
            tab.profile.is_full.set(true);
            tab.make([StepAction::Choose(2)]);
            tab.profile.is_full.set(false);
            tab.make([StepAction::Next, StepAction::Previous]);
        },
    ];
    for act in stale_acts {
        let mut stale = student(&Profile::default());
        stale.make([StepAction::Choose(1)]);
        again(&stale).make([StepAction::Choose(0), StepAction::Reveal]);
        act(&mut stale);
        for response in [stale.walkthrough().response(0), again(&stale).walkthrough().response(0)] {
            assert_eq!((response.answer, response.revealed), (Some(Answer::Choice(0)), true));
        }
    }
}

#[test]
fn a_tab_checks_the_answer_that_it_shows_and_hands_in_those_of_every_tab() {
    let mut first = student(&Profile::default());
    first.make([StepAction::Choose(1)]);
    let mut second = again(&first);
    second.make([StepAction::Choose(0)]);
    first.make([StepAction::Reveal]);
    second.make([StepAction::Next, StepAction::Write("5".into())]);
    first.send(Action::CopyHandIn);
    let answers = read_all(&first.output).remove(0).unwrap().answers;
    assert_eq!(answers[..2], [Some(Answer::Choice(1)), Some(Answer::Text("5".into()))]);
}

#[test]
fn full_or_newer_storage_is_said_and_loses_nothing() {
    let profile = Profile::default();
    let mut tab = student(&profile);
    profile.is_full.set(true);
    tab.make([StepAction::Choose(2)]);
    assert_eq!(tab.classroom.saving().unsaved, Some(Unsaved::Denied));
    profile.is_full.set(false);
    tab.make([StepAction::Next]);
    assert_eq!(tab.classroom.saving().unsaved, None);
    assert_eq!(again(&tab).walkthrough().response(0).answer, Some(Answer::Choice(2)));

    let newer = r#"{"version":3,"value":{}}"#;
    profile.stored.borrow_mut().values_mut().for_each(|text| *text = newer.into());
    let mut tab = student(&profile);
    tab.make([StepAction::Choose(1)]);
    assert_eq!(tab.classroom.saving().unsaved, Some(Unsaved::Newer));
    assert!(profile.stored.borrow().values().all(|text| text == newer));
}

#[test]
fn the_next_student_is_asked_their_name_and_sees_nothing_of_the_last() {
    let mut ann = Tab::open(&Profile::default(), HOMEWORK).answering_as("Ann");
    ann.make([StepAction::Choose(0), StepAction::Reveal]);
    let arrivals: [fn(&mut Tab); 4] = [
        |tab| *tab = tab.reloaded(),
        |tab| tab.visit(HOMEWORK),
        |tab| tab.make([StepAction::SignOut]),
        |tab| [Mode::Cover, Mode::Answer].into_iter().for_each(|mode| tab.send(Action::Mode(mode))),
    ];
    for arrive in arrivals {
        let mut tab = again(&ann);
        arrive(&mut tab);
        assert!(tab.walkthrough().awaits_student() && tab.walkthrough().lesson().is_none() && tab.lab.is_none());
        tab.give_name("Bo");
        assert!(!tab.walkthrough().response(0).revealed);
        tab.make([StepAction::Choose(1)]);
    }
    assert_eq!(again(&ann).walkthrough().response(0).answer, Some(Answer::Choice(0)));
}

#[test]
fn a_formula_that_a_student_writes_is_kept_only_with_their_answers() {
    const FORMULA: &str = "turns 3\nstock secret = 1\nnext secret = secret + 2";
    let file = r#"{"homework":true,"lessons":[{"lab":"formula","title":"T","question":"Q","discuss":true}]}"#;
    let mut ann = Tab::importing(file);
    ann.send(Action::Mode(Mode::Answer));
    ann.give_name("Ann");
    ann.command(Command::Edit { path: "formula".into(), text: FORMULA.into(), by: Interaction::Typing });
    assert_eq!(again(&ann).lab.unwrap().session.settings.definition(), Some(FORMULA));
    for (key, text) in ann.profile.stored.borrow().iter() {
        assert_eq!(text.contains("secret"), key.starts_with("ashlab.sheets."), "{key}");
    }
}

#[test]
fn a_corrected_name_is_graded_once_and_cannot_be_another_students() {
    let profile = Profile::default();
    Tab::open(&profile, HOMEWORK).give_name("Ann");
    let mut tab = Tab::open(&profile, HOMEWORK).answering_as("Li Lie");
    let first = tab.output_of(Action::CopyHandIn);
    tab.make([StepAction::Rename(true)]);
    tab.give_name("Ann");
    assert_eq!((tab.walkthrough().name(), tab.walkthrough().name_status()), ("Li Lie", NameStatus::Taken));
    tab.give_name("Li Lei");
    tab.make([StepAction::Choose(1)]);
    let second = tab.output_of(Action::CopyHandIn);
    for codes in [format!("{first}\n{second}"), format!("{second}\n{first}")] {
        let mut teacher = Tab::open(&Profile::default(), "class=homework&mode=grade");
        teacher.take(codes);
        assert_eq!(teacher.scores(), [("Li Lei", 1)]);
    }
}

#[test]
fn only_its_author_can_present_a_homework() {
    assert_eq!(Tab::open(&Profile::default(), "class=homework&mode=present").walkthrough().purpose, Purpose::Homework);
    let mut author = Tab::open(&Profile::default(), "class");
    author.send(Action::NewDraft);
    assert!(author.editor().draft.is_homework);
    author.visit("class=homework&mode=edit");
    author.send(Action::Mode(Mode::Present));
    assert_eq!(author.walkthrough().purpose, Purpose::Present);
}

#[test]
fn an_answer_that_can_earn_nothing_is_not_called_answered() {
    let mut tab = student(&Profile::default());
    tab.make([StepAction::Next, StepAction::Write("60 gold".into()), StepAction::Next]);
    tab.turn("delay.delays=2");
    assert_eq!(tab.walkthrough().answer_status(2), AnswerStatus::Answered);
    tab.turn("delay.delays=3");
    tab.make([StepAction::Step(5)]);
    for tab in [&tab, &again(&tab)] {
        let standings = [0, 1, 2].map(|at| tab.walkthrough().answer_status(at));
        assert_eq!(standings, [AnswerStatus::Blank, AnswerStatus::NotANumber, AnswerStatus::NotMet]);
    }
}

#[test]
fn a_rate_may_be_given_as_a_percentage_and_the_caption_waits_for_the_check() {
    for (typed, is_right) in [("100%", true), ("99.5 ％", true), ("1000", true), ("1000‰", true), ("99.4%", false)] {
        let mut tab = Tab::importing(read("tests/cases/faults/lesson-win-rate.json"));
        tab.send(Action::Mode(Mode::Answer));
        tab.give_name("A");
        tab.make([StepAction::Write(typed.into())]);
        assert_eq!(tab.caption(), "");
        tab.make([StepAction::Reveal]);
        assert_eq!(tab.walkthrough().right_number, Some(Some(1000.0)));
        assert_ne!(tab.caption(), "");
        let code = tab.output_of(Action::CopyHandIn);
        tab.send(Action::Mode(Mode::Grade));
        tab.take(code);
        assert_eq!(tab.scores(), [("A", usize::from(is_right))], "{typed}");
    }
}

#[test]
fn a_code_survives_what_chat_programs_do_to_it() {
    let code = sample().write().unwrap();
    let broken = |every: usize, by: &str| {
        code.chars().collect::<Vec<_>>().chunks(every).map(String::from_iter).collect::<Vec<_>>().join(by)
    };
    let widened: String = code
        .chars()
        .map(|one| if one.is_ascii_graphic() { char::from_u32(one as u32 + 0xfee0).unwrap() } else { one })
        .collect();
    for text in [
        broken(9, "\r\n> "),
        broken(20, "\u{200b}"),
        broken(31, "-\n"),
        broken(5, " "),
        code.to_lowercase(),
        widened,
        format!("[10:32] 老师，我的作业：“**{code}**”。Lesson 10 ends at 11."),
    ] {
        assert_eq!(read_all(&text), [Some(sample())], "{text}");
    }
}

#[test]
fn a_code_that_lost_an_end_is_found_as_damaged_and_spares_the_next() {
    let code = sample().write().unwrap();
    for cut in [&code[..code.len() - 30], &code[40..]] {
        assert_eq!(read_all(&format!("{code}\n{cut}\n{code}")), [Some(sample()), None, Some(sample())]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_changed_letter_never_reads_as_other_answers(at in 0_usize..400, letter in "[A-Z0-9]?") {
        let mut code: Vec<String> = sample().write().unwrap().chars().map(String::from).collect();
        let at = at % code.len();
        code[at] = letter;
        prop_assert!(read_all(&code.concat()).into_iter().flatten().all(|hand_in| hand_in == sample()));
    }

    #[test]
    fn any_text_is_searched_without_a_panic(parts in prop::collection::vec("ASH1CODE|0END|ASH1COD|\n|[A-Z2-7]{1,30}|\\PC{0,5}", 0..12)) {
        prop_assert!(read_all(&parts.concat()).iter().all(Option::is_none));
    }
}
