use super::{Profile, Tab};
use ashlab_classroom::action::Action;
use ashlab_classroom::grading::{Distribution, GradebookAction, IntakeIssue, Mark};
use ashlab_classroom::hand_in::HandIn;
use ashlab_classroom::identity::Fingerprint;
use ashlab_classroom::route::Mode;
use ashlab_input::link::parse_pairs;
use ashlab_session::lesson::Answer;
use ashlab_text::Lang;

fn teacher() -> Tab {
    Tab::open(&Profile::default(), "class=homework&mode=grade")
}

fn knobs(overrides: &str) -> Option<Answer> {
    Some(Answer::Knobs(parse_pairs(overrides)))
}

fn perfect(tab: &Tab, name: &str) -> HandIn {
    let choice = |choice| Some(Answer::Choice(choice));
    let number = Some(Answer::Text("60".into()));
    let answers = vec![choice(1), number, knobs("delay.delays=2"), choice(2), knobs("tax=50")];
    HandIn {
        fingerprint: tab.book().assignment.fingerprint(),
        name: name.into(),
        began: 1,
        changed: 1,
        answers,
        ids: None,
    }
}

fn with(mut hand_in: HandIn, at: usize, answer: Option<Answer>) -> HandIn {
    hand_in.answers[at] = answer;
    hand_in
}

fn paste(tab: &mut Tab, hand_ins: &[HandIn]) {
    let lines: Vec<String> = hand_ins.iter().map(|hand_in| hand_in.write().unwrap()).collect();
    tab.send(Action::Take(None, Ok(lines.join("\n").into())));
}

#[test]
fn a_challenge_is_marked_by_replaying_only_the_knobs_on_offer() {
    let not_on_offer = |path: &str| Mark::NotOnOffer(path.into());
    for (answer, mark) in [
        (knobs("delay.delays=2"), Mark::Right),
        (knobs("delay.delays=3"), Mark::Wrong),
        (knobs(""), Mark::Wrong),
        (None, Mark::Blank),
        // Each of these two meets the goal.
        (knobs("delay.gains=1000&params.rewardGold=7"), not_on_offer("delay.gains")),
        (knobs("delay.delays=2&delay.turns=30"), not_on_offer("delay.turns")),
        (knobs("delay.delays=99999"), Mark::Unusable),
        (Some(Answer::Text("met".into())), Mark::Unusable),
        (Some(Answer::Choice(usize::MAX)), Mark::Unusable),
    ] {
        let mut tab = teacher();
        let hand_in = with(perfect(&tab, "A"), 2, answer.clone());
        paste(&mut tab, &[hand_in]);
        assert_eq!(
            tab.book().students[0].marks,
            [Mark::Right, Mark::Right, mark, Mark::Right, Mark::Right],
            "{answer:?}"
        );
    }
}

#[test]
fn each_bad_entry_is_named_and_the_rest_are_graded() {
    let mut tab = teacher();
    let ann = perfect(&tab, "Ann");
    let bo = with(perfect(&tab, "Bo"), 0, Some(Answer::Choice(0)));
    let hand_ins = [
        ann.clone(),
        ann.clone(),
        HandIn { changed: 9, ..bo.clone() },
        perfect(&tab, "Bo"),
        HandIn { fingerprint: Fingerprint(1), answers: vec![None], ..perfect(&tab, "Cy") },
        HandIn { answers: Vec::new(), ..perfect(&tab, "Di") },
        HandIn { began: 2, ..with(ann, 0, None) },
    ];
    paste(&mut tab, &hand_ins);
    let cut = perfect(&tab, "Ed").write().unwrap()[..50].to_owned();
    tab.send(Action::Take(Some("ed.txt".into()), Ok(cut.into())));
    tab.send(Action::Take(Some("essay.txt".into()), Ok("My essay".into())));
    tab.send(Action::Take(Some("film.mp4".into()), Ok(vec![0; 2 << 20])));

    let issues: Vec<_> = tab.book().issues.iter().map(|(origin, issue)| (origin.line, issue.clone())).collect();
    let expected = [
        (2, IntakeIssue::Repeated("Ann".into())),
        (4, IntakeIssue::Resubmitted("Bo".into())),
        (5, IntakeIssue::OtherAssignment("Cy".into())),
        (6, IntakeIssue::OtherAssignment("Di".into())),
        (7, IntakeIssue::SameName("Ann".into())),
        (1, IntakeIssue::Damaged("Ed".into())),
        (1, IntakeIssue::NoCode),
    ];
    assert_eq!(issues[..7], expected);
    let (origin, issue) = &tab.book().issues[7];
    assert!(issue.describe(origin, Lang::ZhCn).contains("film.mp4"));

    // Leaving the gradebook does not empty it.
    [Mode::Cover, Mode::Grade].into_iter().for_each(|mode| tab.send(Action::Mode(mode)));
    assert_eq!(tab.scores(), [("Ann", 5), ("Ann", 4), ("Bo", 4)]);
    assert_eq!(
        tab.book().distribution(0),
        Distribution { choices: vec![1, 1, 0], right: 1, wrong: 1, blank: 1, ..Distribution::default() }
    );
}

#[test]
fn the_csv_opens_in_excel_with_names_as_text() {
    let mut tab = teacher();
    let hand_ins = [with(perfect(&tab, "=1+1"), 1, Some(Answer::Text("@x".into()))), perfect(&tab, "韩,\"梅梅\"")];
    paste(&mut tab, &hand_ins);
    tab.send(Action::SaveCsv);
    let text = tab.output.strip_prefix('\u{feff}').unwrap();
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    let cells = |row: usize| [0, 1, 4, 5, 6, 7].map(|column| &rows[row][column]);
    assert_eq!(cells(0), ["'=1+1", "4", "0", "'@x (cannot be used)", "1", "2"]);
    assert_eq!(cells(1), ["韩,\"梅梅\"", "5", "1", "60", "1", "2"]);
}

#[test]
fn a_file_saved_again_by_notepad_is_graded() {
    let code = perfect(&teacher(), "李雷").write().unwrap() + "\r\n";
    let utf16 = [0xfeff].into_iter().chain(code.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::GB18030.encode(&code).0.to_vec(), format!("\u{feff}{code}").into()] {
        let mut tab = teacher();
        tab.send(Action::Take(Some("a.txt".into()), Ok(bytes)));
        assert_eq!((&*tab.book().students[0].hand_in.name, tab.book().students[0].score()), ("李雷", 5));
    }
}

fn teacher_of(names: &[&str]) -> Tab {
    let mut tab = teacher();
    let hand_ins: Vec<HandIn> = names.iter().map(|name| perfect(&tab, name)).collect();
    paste(&mut tab, &hand_ins);
    tab
}

#[test]
fn grades_outlive_a_reload_and_another_assignment() {
    let mut tab = teacher_of(&["Ann", "Bo"]);
    assert_eq!(tab.reloaded().scores(), [("Ann", 5), ("Bo", 5)]);
    tab.visit("class=loops&mode=grade");
    assert_eq!(tab.scores(), []);
    tab.visit("class=homework&mode=grade");
    assert_eq!(tab.scores(), [("Ann", 5), ("Bo", 5)]);
}

#[test]
fn a_row_is_removed_and_brought_back_and_clearing_spares_what_another_tab_added() {
    let mut tab = teacher_of(&["Ann", "Bo"]);
    tab.send(Action::Grade(GradebookAction::RemoveRow(tab.book().students[0].hand_in.sheet())));
    assert_eq!(tab.reloaded().scores(), [("Bo", 5)]);
    tab.send(Action::Grade(GradebookAction::RestoreRow));
    let mut other = tab.reloaded();
    assert_eq!(other.scores(), [("Ann", 5), ("Bo", 5)]);

    paste(&mut other, &[perfect(&tab, "Cy")]);
    tab.send(Action::Grade(GradebookAction::ClearGrades));
    assert_eq!(tab.reloaded().scores(), [("Cy", 5)]);
}

#[test]
fn a_saved_gradebook_is_taken_back_in() {
    let mut tab = teacher_of(&["007", "李雷"]);
    let late = with(perfect(&tab, "Bo"), 0, None);
    paste(&mut tab, &[late]);
    let csv = tab.output_of(Action::SaveCsv);
    let saved_by_excel = encoding_rs::GB18030.encode(csv.trim_start_matches('\u{feff}')).0.to_vec();
    for file in [csv.clone().into_bytes(), saved_by_excel] {
        let mut elsewhere = teacher();
        elsewhere.take(file);
        assert_eq!(elsewhere.book().issues, []);
        assert_eq!(elsewhere.output_of(Action::SaveCsv), csv);
    }
    tab.take(csv);
    assert_eq!(tab.scores(), [("007", 5), ("Bo", 4), ("李雷", 5)]);
}

#[test]
fn names_sort_by_the_value_of_their_numbers() {
    let tab = teacher_of(&["10", "2", "1", "b", "A 10", "a 9"]);
    assert_eq!(tab.scores().iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["1", "2", "10", "a 9", "A 10", "b"]);
}

#[test]
fn a_name_that_a_spreadsheet_would_convert_stays_text() {
    let converted = ["007", "3-12", "3/12", "1e5", "Mar 3", "3月12日", "202400011234", "TRUE"];
    let plain = ["12", "May", "Ann 3-12", "3班李雷", "A. 111", "E5"];
    for (names, mark) in [(&converted[..], "'"), (&plain[..], "")] {
        for name in names {
            let csv = teacher_of(&[name]).output_of(Action::SaveCsv);
            assert!(csv.contains(&format!("\r\n{mark}{name},5,")), "{name}: {csv}");
        }
    }
}

#[test]
fn a_first_version_code_under_a_corrected_name_is_one_student() {
    let mut tab = teacher();
    let hand_ins = [perfect(&tab, "Li Lie"), HandIn { changed: 2, ..perfect(&tab, "Li Lei") }];
    paste(&mut tab, &hand_ins);
    assert_eq!(tab.scores(), [("Li Lei", 5)]);
}
