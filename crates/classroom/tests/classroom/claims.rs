//! Every claim of the shipped class and its homework, against the engine.

use super::{Profile, Tab, library};
use ashlab_classroom::assignment::Assignment;
use ashlab_classroom::editor::CheckResult;
use ashlab_classroom::lessons_file::LessonsFile;
use ashlab_classroom::walkthrough::StepAction;
use ashlab_input::link::parse_pairs;
use ashlab_session::Session;
use ashlab_session::lesson::{Goal, Lesson, Task, figure_at};
use ashlab_testing::{json_file, settle};
use ashlab_text::Lang;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

fn assignment(name: &str) -> Assignment {
    Assignment::read(&LessonsFile(json_file(&format!("config/lessons/{name}.json"))), &library()).unwrap()
}

struct Report(Value);

impl Report {
    fn of(lesson: &Lesson, overrides: &[(String, String)]) -> Report {
        let mut session =
            Session::new(library().settings_after(lesson.lab, &[&lesson.start, &overrides.to_vec()]).unwrap());
        settle(&mut session);
        Report(Value::clone(&session.up_to_date().unwrap().report))
    }

    fn at(&self, path: &str) -> Value {
        figure_at(&self.0, path).unwrap_or_else(|| panic!("no {path}"))
    }

    fn int(&self, path: &str) -> i64 {
        self.at(path).as_i64().unwrap()
    }

    fn ints(&self, path: &str) -> Vec<i64> {
        serde_json::from_value(self.at(path)).unwrap()
    }
}

/// The values of a challenge's one knob that meet it.
fn solutions(lesson: &Lesson, values: RangeInclusive<i64>, step: usize) -> Vec<i64> {
    let Task::Challenge { goals } = &lesson.task else { panic!("not a challenge") };
    let meets =
        |value: &i64| Goal::all_met(goals, &Report::of(lesson, &[(lesson.knobs[0].clone(), value.to_string())]).0);
    values.step_by(step).filter(meets).collect()
}

const REST: &str = "regimes[2].longRun.at";

/// Gives the numbers that the lesson's words must hold in both languages, and the choice that is right, if any.
fn check(lesson: &Lesson) -> (Vec<i64>, Option<usize>) {
    let start = Report::of(lesson, &[]);
    let end = Report::of(lesson, lesson.reveal());
    let with = |overrides: &str| Report::of(lesson, &parse_pairs(overrides));
    match lesson.id.as_str() {
        "three-loops" => {
            assert_eq!(start.at("regimes[*].longRun.kind"), json!(["diverges", "drifts", "fixed"]));
            (
                [start.ints("regimes[*].xEnd"), ["turns", "x0", "injection"].map(|key| start.int(key)).into()].concat(),
                None,
            )
        }
        "where-it-stops" => {
            assert_eq!((end.int(REST), end.int("regimes[2].xEnd")), (221, 221));
            ([vec![start.int(REST), start.int("injection")], end.ints("regimes[2].fixedBand")].concat(), None)
        }
        "set-the-ceiling" => {
            assert_eq!(solutions(lesson, 900..=1000, 1), [973]);
            (vec![973, with("regimes.convergent=972").int(REST), with("regimes.convergent=974").int(REST)], None)
        }
        "ratio-trap" => {
            assert_eq!(end.int("regimes[2].ratioEndPermille"), 1000);
            assert_eq!((start.int("turns"), end.int("regimes[2].xEnd")), (3, end.int(REST)));
            (vec![start.int("regimes[2].gainPermille")], Some(2))
        }
        "late-feedback" => {
            assert_eq!(end.ints("series[*].settle"), [6, 26]);
            let xs = end.ints("series[1].xs");
            assert!((1..xs.len()).all(|turn| (xs[turn] != xs[turn - 1]) == (turn % 5 == 1)));
            (vec![start.int("series[0].settle"), end.int("series[1].delay"), end.int("series[1].longRun.at")], None)
        }
        "overshoot" => {
            assert_eq!(solutions(lesson, 0..=2000, 5), [0; 0]);
            assert!(end.ints("series[0].xs").iter().any(|&lead| lead < 0));
            (vec![start.int("series[0].delay")], None)
        }
        "two-runs" => {
            assert_eq!(start.ints("meanGaps"), [100; 13]);
            (vec![12, 100, start.int("gainPermille")], None)
        }
        "check-the-ruler" => {
            assert!((1098..=1102).contains(&end.int("gainPermille")), "{}", end.int("gainPermille"));
            (vec![100, 1100], None)
        }
        "snowball" => {
            assert!(end.int("gainInterval[0]") > 1000 && end.int("meanGaps[-1]") > 100);
            assert_eq!(end.0, with("preset=snowball&interest=0&enemyGrowth=5").0);
            (vec![5], Some(2))
        }
        "tame-it" => {
            assert!(start.int("gainPermille") > 1000 && end.int("meanWorths[-1]") < start.int("meanWorths[-1]"));
            assert!(end.int("winPermille") < start.int("winPermille"));
            assert_eq!(solutions(lesson, 1000..=1000, 1), [0; 0], "a tax that loses the fights tames nothing");
            (vec![900], None)
        }
        "what-g-hides" => {
            let gaps = start.ints("gapSums");
            let gains: Vec<i64> = gaps.windows(2).map(|pair| 1000 * pair[1] / pair[0]).collect();
            let least = *gains.iter().min().unwrap();
            let most = *gains.iter().max().unwrap();
            assert!(most - least > 50 && (least..most).contains(&start.int("gainPermille")), "{gains:?}");
            (vec![], None)
        }
        "double-income" => {
            assert_eq!(with("injection=1000").at("regimes[2].longRun.kind"), "fixed");
            (vec![start.int(REST), end.int("injection"), end.int(REST)], Some(1))
        }
        "from-above" => {
            assert_eq!([end.int(REST), end.int("regimes[2].fixedBand[1]"), end.int("regimes[2].xEnd")], [60; 3]);
            (vec![60, start.int("x0"), start.int(REST), end.int("regimes[2].gainPermille")], None)
        }
        "slow-the-leader" => {
            assert_eq!(solutions(lesson, 0..=12, 1), [2]);
            assert_eq!(end.at("series[0].longRun.kind"), "diverges");
            (
                vec![
                    start.int("threshold"),
                    start.int("series[0].reachEventually"),
                    end.int("series[0].reachEventually"),
                ],
                None,
            )
        }
        "late-catch-up" => {
            assert!(start.int("meanGaps[3]") < 100 && start.int("meanGaps[-1]") < 100 && end.int("meanGaps[3]") > 100);
            assert_eq!(end.ints("gapSums"), with("delay=3").ints("gapSums"));
            assert_eq!(end.ints("gapSums")[..4], with("tax=0&catchUp=0").ints("gapSums")[..4]);
            (vec![3], Some(2))
        }
        "break-even" => {
            assert_eq!(start.at("regime"), "divergent");
            assert!((1047..=1053).contains(&end.int("gainPermille")), "{}", end.int("gainPermille"));
            (vec![100, 50, 1050], None)
        }
        other => panic!("the claims of {other} are not checked"),
    }
}

#[test]
fn every_claim_is_true_and_is_made_in_both_languages() {
    for lesson in [assignment("class"), assignment("homework")].iter().flat_map(|assignment| &assignment.lessons) {
        let (numbers, right) = check(lesson);
        let answer = if let Task::Predict { answer, .. } = lesson.task { Some(answer) } else { None };
        assert_eq!(answer, right, "{}", lesson.id);
        for lang in [Lang::En, Lang::ZhCn] {
            let words = [lesson.question.get(lang), lesson.explanation.get(lang)].join(" ");
            let said: Vec<i64> =
                words.split(|one: char| !one.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
            assert!(numbers.iter().all(|number| said.contains(number)), "{}: {numbers:?} in {words}", lesson.id);
        }
        for wording in [&lesson.title, &lesson.question, &lesson.explanation] {
            assert_ne!(wording.get(Lang::En), wording.get(Lang::ZhCn));
        }
    }
}

#[test]
fn every_step_passes_the_editors_checks_with_its_own_solution() {
    for (name, file, count) in [("loops", "class", 11), ("homework", "homework", 5)] {
        let tab = Tab::open(&Profile::default(), &format!("class={name}&mode=edit"));
        let lessons = assignment(file).lessons;
        assert_eq!(lessons.len(), count);
        for (position, lesson) in lessons.iter().enumerate() {
            let verdict = tab.editor().verdict(position);
            assert!(verdict.is_good(), "{}: {verdict:?}", lesson.id);
            if let CheckResult::Solved(solution) = verdict {
                assert_eq!(solution, lesson.solution, "{}", lesson.id);
            }
        }
        // The editor changes no question.
        let copy = Assignment::read(&tab.editor().finished().unwrap(), &library()).unwrap();
        assert_eq!(copy.fingerprint(), assignment(file).fingerprint());
    }
}

#[test]
fn a_caption_speaks_only_of_the_curves_that_are_drawn() {
    for (lesson, gain) in [("where-it-stops", 950), ("set-the-ceiling", 973), ("ratio-trap", 900)] {
        let mut tab = Tab::open(&Profile::default(), &format!("class=loops&mode=present&lesson={lesson}"));
        tab.make([StepAction::Reveal]);
        let caption = tab.caption();
        assert!(caption.contains(&gain.to_string()), "{caption}");
        assert!(!caption.contains("1100") && !caption.contains("1000"), "{caption}");
    }
}
