use super::{Profile, Tab};
use crate::support::{read, seeded};
use ashlab::classroom::action::{Action, Message};
use ashlab::classroom::answer::Answer;
use ashlab::classroom::course::Fingerprint;
use ashlab::classroom::hand_in::{HandIn, find_codes};
use ashlab::classroom::walk::Move;
use proptest::prelude::*;

const HOMEWORK: &str = "class=homework&mode=answer";

fn sample() -> HandIn {
    let answers = vec![Some(Answer::Choice(1)), None, Some(Answer::Text("六十".into()))];
    HandIn { assignment: Fingerprint(7), name: "李雷 Li".into(), began: 1, changed: 2, answers }
}

fn read_all(text: &str) -> Vec<Option<HandIn>> {
    find_codes(text).iter().map(|found| found.read()).collect()
}

#[test]
fn answers_outlive_a_reload_and_stay_out_of_the_address() {
    let mut tab = Tab::open(&Profile::default(), HOMEWORK);
    tab.make([
        Move::Reveal,
        Move::Choose(0),
        Move::Reveal,
        Move::Choose(1),
        Move::Next,
        Move::Write("60".into()),
        Move::Next,
    ]);
    tab.turn("delay.delays=2");
    assert_eq!(tab.room.route().fragment(), format!("{HOMEWORK}&lesson=slow-the-leader"));

    let mut tab = tab.reloaded();
    assert!(tab.walk().is_met);
    tab.send(Action::CopyHandIn);
    assert!(matches!(tab.room.message, Some(Message::Trouble(_))), "a name comes first");
    tab.make([Move::Name(" Han\u{202e}  Meimei\n".into())]);
    tab.send(Action::CopyHandIn);
    let hand_in = read_all(&tab.output).remove(0).unwrap();
    let knobs = Answer::Knobs(vec![("delay.delays".into(), "2".into())]);
    // The first answer stands, since it was checked.
    assert_eq!(hand_in.answers, [Some(Answer::Choice(0)), Some(Answer::Text("60".into())), Some(knobs), None, None]);
    assert_eq!(hand_in.name, "Han Meimei");

    tab.make([Move::Clear]);
    assert_eq!(tab.reloaded().walk().hand_in(), None);
}

#[test]
fn two_tabs_keep_each_others_answers() {
    let profile = Profile::default();
    let (mut first, mut second) = (Tab::open(&profile, HOMEWORK), Tab::open(&profile, HOMEWORK));
    first.make([Move::Choose(2)]);
    second.make([Move::Next, Move::Write("5".into())]);
    let tab = first.reloaded();
    assert_eq!([0, 1].map(|at| tab.walk().reply(at).answer), [Some(Answer::Choice(2)), Some(Answer::Text("5".into()))]);
}

#[test]
fn a_checked_answer_stands_against_a_tab_that_was_opened_before_it() {
    let stale_acts: [fn(&mut Tab); 4] = [
        |tab| tab.make([Move::Choose(2)]),
        |tab| tab.make([Move::Reveal]),
        |tab| tab.turn("turns=12"),
        |tab| {
            tab.profile.is_full.set(true);
            tab.make([Move::Choose(2)]);
            tab.profile.is_full.set(false);
            tab.make([Move::Name("A".into())]);
        },
    ];
    for act in stale_acts {
        let mut stale = Tab::open(&Profile::default(), HOMEWORK);
        stale.make([Move::Choose(1)]);
        stale.reloaded().make([Move::Choose(0), Move::Reveal]);
        act(&mut stale);
        for reply in [stale.walk().reply(0), stale.reloaded().walk().reply(0)] {
            assert_eq!((reply.answer, reply.revealed), (Some(Answer::Choice(0)), true));
        }
    }
}

#[test]
fn a_tab_checks_the_answer_that_it_shows_and_hands_in_those_of_every_tab() {
    let mut first = Tab::open(&Profile::default(), HOMEWORK);
    first.make([Move::Choose(1), Move::Name("A".into())]);
    let mut second = first.reloaded();
    second.make([Move::Choose(0)]);
    first.make([Move::Reveal]);
    second.make([Move::Next, Move::Write("5".into())]);
    first.send(Action::CopyHandIn);
    let answers = read_all(&first.output).remove(0).unwrap().answers;
    assert_eq!(answers[..2], [Some(Answer::Choice(1)), Some(Answer::Text("5".into()))]);
}

#[test]
fn full_or_newer_storage_is_said_and_loses_nothing() {
    let profile = Profile::default();
    let mut tab = Tab::open(&profile, HOMEWORK);
    profile.is_full.set(true);
    tab.make([Move::Choose(2)]);
    assert!(tab.walk().is_unsaved);
    profile.is_full.set(false);
    tab.make([Move::Name("A".into())]);
    assert_eq!(tab.reloaded().walk().reply(0).answer, Some(Answer::Choice(2)));

    let newer = r#"{"version":2,"value":{}}"#;
    profile.stored.borrow_mut().values_mut().for_each(|text| *text = newer.into());
    let mut tab = tab.reloaded();
    tab.make([Move::Choose(1)]);
    assert!(tab.walk().is_unsaved && profile.stored.borrow().values().all(|text| text == newer));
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

#[test]
fn version_1_codes_and_stored_work_still_open() {
    let fixture: serde_json::Value = serde_json::from_str(&read("tests/compat/v2/classroom.json")).unwrap();
    let profile = Profile::default();
    *profile.stored.borrow_mut() = serde_json::from_value(fixture["storage"].clone()).unwrap();
    let hand_in = read_all(fixture["code"].as_str().unwrap()).remove(0).unwrap();
    let link = fixture["link"].as_str().unwrap();
    assert_eq!(Tab::open(&profile, &format!("{link}&mode=answer")).walk().hand_in(), Some(hand_in.clone()));
    let draft = *Tab::open(&profile, "class").room.shelf.drafts.keys().next().unwrap();
    let tab = Tab::open(&profile, &format!("class={}&mode=present", draft.0));
    assert_eq!(tab.walk().course.fingerprint(), hand_in.assignment);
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
