use super::{Profile, Tab};
use ashlab_classroom::Screen;
use ashlab_classroom::action::Message;
use ashlab_classroom::lessons_file::LessonsFile;
use ashlab_classroom::packed_lessons::PackedLessons;
use ashlab_classroom::walkthrough::{Purpose, StepAction};
use ashlab_session::lesson::Answer;
use ashlab_testing::json_file;

fn place(tab: &Tab) -> (usize, bool) {
    (tab.walkthrough().at, tab.walkthrough().response(tab.walkthrough().at).revealed)
}

#[test]
fn a_clicker_reveals_then_moves_on_and_back_undoes_each() {
    let mut tab = Tab::open(&Profile::default(), "class=loops&mode=present&lesson=where-it-stops");
    let mut seen = Vec::new();
    for step in [
        StepAction::Forward,
        StepAction::Forward,
        StepAction::Forward,
        StepAction::Backward,
        StepAction::Backward,
        StepAction::Backward,
    ] {
        tab.make([step]);
        seen.push((place(&tab), tab.report()["regimes"][2]["gainPermille"].as_i64().unwrap()));
    }
    let expected =
        [((1, true), 950), ((2, false), 900), ((2, true), 973), ((2, false), 900), ((1, true), 950), ((1, false), 900)];
    assert_eq!(seen, expected);
}

#[test]
fn a_reload_resumes_the_step_its_answer_and_its_knobs() {
    let mut tab = Tab::open(&Profile::default(), "lesson=late-feedback");
    tab.make([StepAction::Write("30".into()), StepAction::Reveal]);
    tab.turn("delay.turns=33");
    let tab = tab.reloaded();
    assert_eq!((place(&tab), tab.walkthrough().right_number), ((4, true), Some(Some(26.0))));
    assert_eq!(tab.walkthrough().response(4).answer, Some(Answer::Text("30".into())));
    assert_eq!((&tab.report()["turns"], &tab.report()["delays"]), (&33.into(), &vec![0, 4].into()));
}

#[test]
fn a_link_survives_what_a_chat_adds_to_it() {
    let packed = PackedLessons::of(&LessonsFile(json_file("config/lessons/homework.json"))).unwrap();
    let route = |fragment: &str| Tab::open(&Profile::default(), fragment).classroom.route();
    for clean in ["class=loops", "class=loops&mode=present", "lesson=from-above", &format!("lessons={}", packed.text())]
    {
        assert!(route(clean).source.is_some());
        let ends = ["?from=groupmessage&isappinstalled=0", "#wechat_redirect", "，周五前交", "）！", "\"."];
        let encoded = clean.replace('=', "%3D").replace('&', "%26");
        for fragment in ends.map(|end| format!("{clean}{end}")).into_iter().chain([encoded]) {
            assert_eq!(route(&fragment), route(clean), "{fragment}");
        }
    }
}

#[test]
fn a_link_opens_a_lesson_for_its_own_purpose_or_says_why_not() {
    let open = |fragment| Tab::open(&Profile::default(), fragment);
    assert_eq!(open("lesson=from-above。").walkthrough().purpose, Purpose::Homework);
    assert_eq!(open("class=loops&mode=present&lesson=").walkthrough().at, 11);
    for fragment in ["lesson=nope", "class=nope", "class=17&mode=edit", "class=file", "lessons=AAAA", "lessons="] {
        let tab = open(fragment);
        assert!(matches!(tab.classroom.screen, Screen::Home(_)), "{fragment}");
        assert!(matches!(tab.classroom.message, Some(Message::Failure(_) | Message::Refusal(..))), "{fragment}");
    }
}
