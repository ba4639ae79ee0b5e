use ashlab_input::link::{pairs_as_sent, parse_pairs};
use ashlab_schema::cursor::JsonCursor;
use ashlab_session::Session;
use ashlab_session::lesson::{Goal, Guess, Lesson, NumberQuestion, Progress, Task};
use ashlab_testing::{json_file, report, settings, settle, verdict};
use ashlab_text::Lang;
use serde_json::{Value, json};

fn lessons(lab: &str) -> Vec<Lesson> {
    Lesson::read_all(&json_file(&format!("config/lessons/{lab}.json")), &settings(lab)).unwrap()
}

fn begin(lab: &str, index: usize) -> Session {
    let mut session = Session::new(settings(lab));
    session.begin_lesson(lessons(lab).remove(index));
    settle(&mut session);
    session
}

fn holds(session: &Session, goals: &Value) -> bool {
    goals.as_array().unwrap().iter().all(|goal| Goal::read(&JsonCursor::root(goal)).unwrap().is_met(report(session)))
}

#[test]
fn every_chapter_has_two_lessons_in_both_languages() {
    for lab in ["feedback", "delay", "coupling", "scan", "region"] {
        assert!(lessons(lab).len() >= 2);
        for lesson in lessons(lab) {
            for wording in [lesson.title, lesson.question, lesson.explanation] {
                assert_ne!(wording.get(Lang::En), wording.get(Lang::ZhCn));
            }
        }
    }
}

#[test]
fn a_link_tells_the_end_of_an_id_from_the_end_of_a_sentence() {
    let with_id = |id: &str| Lesson { id: id.to_owned(), ..lessons("feedback").remove(0) };
    let known = ["why", "why?", "为什么？", "1"].map(with_id);
    for (written, expected) in [
        ("why", Some(0)),
        ("why.", Some(0)),
        ("why，你看看", Some(0)),
        ("why%3F", Some(1)),
        ("why%3F).", Some(1)),
        ("为什么？", Some(2)),
        ("1.5", None),
        ("why-not", None),
    ] {
        let progress = Progress::take_from(&mut pairs_as_sent(&format!("#lesson={written}"))).unwrap();
        assert_eq!(progress.position_in(&known), expected, "{written}");
    }
}

#[test]
fn each_question_and_its_answer_are_true() {
    let is = |path, value: Value| json!({ "path": path, "equals": value });
    for (lab, before, after) in [
        (
            "feedback",
            json!([is("regimes[2].longRun.at", json!(111))]),
            json!([is("regimes[2].longRun.at", json!(120))]),
        ),
        (
            "delay",
            json!([{ "path": "series[1].reversals", "min": 1 }]),
            json!([is("series[1].reversals", json!(0)), is("series[3].reversals", json!(0)), { "path": "series[3].settle", "min": 26 }]),
        ),
        (
            "coupling",
            json!([is("matrix.enemyAttack.winPermille", json!(0))]),
            json!([{ "path": "matrix.enemyAttack.winPermille", "max": -501 }]),
        ),
        (
            "scan",
            json!([is("agree", json!(true))]),
            json!([
                is("scanPoints[0].critical", Value::Null),
                is("scanPoints[1].critical", Value::Null),
                is("scanPoints[2].critical", json!(65))
            ]),
        ),
        ("region", json!([is("refinedArea", json!(54))]), json!([{ "path": "refinedArea", "max": 43 }])),
    ] {
        let mut session = begin(lab, 0);
        assert!(holds(&session, &before) && !holds(&session, &after), "{lab}, before");
        session.reveal();
        settle(&mut session);
        assert!(holds(&session, &after), "{lab}, after");
    }
}

#[test]
fn each_challenge_can_be_met_and_missed() {
    for (lab, miss, solution) in [
        ("feedback", "regimes.convergent=950", "regimes.convergent=945"),
        ("delay", "delay.gains=750", "delay.gains=850"),
        ("coupling", "params.turnLimit=12", "params.turnLimit=6"),
        ("scan", "boundary.coarseStep=32", "boundary.coarseStep=30"),
        ("region", "params.playerHp=120", "turns=7"),
    ] {
        let mut session = begin(lab, 1);
        for (overrides, met) in [("", false), (miss, false), (solution, true)] {
            session.settings.reset();
            session.settings.apply(&parse_pairs(overrides));
            settle(&mut session);
            assert_eq!(session.challenge_met(), met, "{lab}: {overrides}");
        }
    }
}

#[test]
fn a_broken_lesson_is_refused_by_its_path() {
    let check = |lesson: Value| verdict(Lesson::read_all(&json!({ "lessons": [lesson] }), &settings("delay")));
    assert_eq!(check(json!({ "choices": ["a", "b"], "answer": 2 })), "outOfRange at lessons[0].answer");
    assert_eq!(check(json!({ "set": "delay.turns=-1" })), "outOfRange at lessons[0].set → delay.turns");
    assert_eq!(check(json!({ "goals": [{ "path": "turns" }] })), "missing at lessons[0].goals[0].equals");
}

#[test]
fn a_number_is_checked_against_the_reveal() {
    let lesson = json!({
        "title": "t", "question": "q", "reveal": "regimes.convergent=950",
        "number": { "path": "regimes[-1].longRun.at", "tolerance": 2 },
    });
    let lesson = Lesson::read_all(&json!({ "lessons": [lesson] }), &settings("feedback")).unwrap().remove(0);
    let Task::Number { question, .. } = lesson.task.clone() else { panic!("not a number question") };
    let mut session = Session::new(settings("feedback"));
    session.begin_lesson(lesson);
    settle(&mut session);
    assert_eq!(session.right_number(), None);
    assert_eq!(session.view(Lang::En).verdict, "");
    session.reveal();
    settle(&mut session);
    assert_eq!(session.right_number(), Some(221.0));
    assert!(session.view(Lang::En).verdict.contains("221"));

    let marked = |text| Guess::parse(text).map(|guess| question.accepts(guess, 221.0));
    for text in ["219", " 223 ", "２２１", "220.5", "220。5", "221‰"] {
        assert_eq!(marked(text), Some(true), "{text}");
    }
    assert_eq!(["218", "223.1", "-221"].map(marked), [Some(false); 3]);
    assert_eq!(["", "1,000", "NaN", "inf", "二百"].map(marked), [None; 5]);
}

#[test]
fn a_lab_takes_its_own_lessons_from_a_sequence_by_id_or_position() {
    let step = |lab: &str, id: Value| json!({ "id": id, "lab": lab, "title": "t", "question": "q", "discuss": true });
    let read = |steps: Value| Lesson::read_all(&json!({ "lessons": steps }), &settings("delay"));
    let own = read(json!([step("scan", Value::Null), step("delay", Value::Null), step("delay", json!("late"))]));
    assert_eq!(own.unwrap().iter().map(|lesson| &lesson.id).collect::<Vec<_>>(), ["2", "late"]);
    assert_eq!(
        verdict(read(json!([step("delay", json!("a")), step("delay", json!("a"))]))),
        "duplicate at lessons[1].id"
    );
    assert_eq!(verdict(read(json!([step("dealy", Value::Null)]))), "unknownName at lessons[0].lab");
}

#[test]
fn a_decimal_answer_is_right_to_the_places_typed() {
    let question = NumberQuestion { path: "means.gain[-1]".into(), tolerance: 0 };
    for (answer, shown, right, wrong) in [
        (62.2973320396, "62.3", &["62", "62.3", "62.30", "62.297"][..], &["63", "62.2", "62.31"][..]),
        (0.575, "0.575", &["0.575", "0.58", "0.57", "0.6"], &["1", "0.5", "0.576"]),
        (-2021.4, "-2021", &["-2021"], &["2021", "-2020"]),
        (62.0, "62", &["62", "62.0"], &["62.04"]),
        (0.0, "0", &["0"], &["0.1"]),
    ] {
        let accepts = |text: &&str| question.accepts(question.guess(text).unwrap(), answer);
        assert_eq!(question.with_unit(answer), shown);
        assert!(right.iter().all(accepts) && !wrong.iter().any(accepts), "{answer}");
    }
}

#[test]
fn a_goal_bounds_a_decimal_figure() {
    let goal = Goal::read(&JsonCursor::root(&json!({ "path": "mean", "min": 62, "max": 63 }))).unwrap();
    assert_eq!([61.9, 62.3, 63.1].map(|mean| goal.is_met(&json!({ "mean": mean }))), [false, true, false]);
}
