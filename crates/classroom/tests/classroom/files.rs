//! What "Open a lessons file" takes, and what it says of the rest.

use super::Tab;
use ashlab_classroom::Screen;
use ashlab_classroom::action::{Action, Message};
use ashlab_classroom::assignment::Assignment;
use ashlab_classroom::lessons_file::LessonsFile;
use ashlab_classroom::packed_lessons::PackedLessons;
use ashlab_schema::limits::FILE_BYTES;
use ashlab_session::lesson::Task;
use ashlab_testing::{json_file, read};
use ashlab_text::class;

fn assignment(tab: &Tab) -> &Assignment {
    let Screen::Cover(assignment) = &tab.classroom.screen else { panic!("{:?}", tab.classroom.message) };
    assignment
}

#[test]
fn a_released_lessons_file_opens_in_its_lab() {
    for lab in ["feedback", "delay", "coupling", "scan", "region"] {
        let mut tab = Tab::importing(read(&format!("config/lessons/{lab}.json")));
        if tab.classroom.without_lab.is_some() {
            tab.send(Action::ChooseLab(lab.into()));
        }
        assert_eq!(assignment(&tab).lessons.iter().map(|lesson| lesson.lab.id).collect::<Vec<_>>(), [lab; 2]);
    }
}

#[test]
fn a_number_in_quotes_is_that_number() {
    let tab = Tab::importing(read("tests/cases/faults/lesson-quoted.json"));
    assert!(matches!(assignment(&tab).lessons[0].task, Task::Predict { answer: 1, .. }));
    let homework = read("config/lessons/homework.json");
    let quoted = homework.replace("1008626471", "\"1008626471\"");
    assert_eq!(assignment(&Tab::importing(quoted)).identity, assignment(&Tab::importing(homework)).identity);
}

#[test]
fn an_offline_file_opens_though_it_is_larger_than_any_lessons_file() {
    let page = read("index.html") + &" ".repeat(3 * FILE_BYTES);
    let packed = PackedLessons::of(&LessonsFile(json_file("config/lessons/homework.json"))).unwrap();
    assert_eq!(assignment(&Tab::importing(packed.offline_file(&page).unwrap())).lessons.len(), 5);
    assert_eq!(Tab::importing(page).classroom.message, Some(Message::Failure(class::NO_LESSONS_IN_PAGE)));
}

#[test]
fn opening_the_same_file_again_adds_no_draft() {
    let file = read("config/lessons/homework.json");
    let mut tab = Tab::importing(file.clone());
    tab.send(Action::Home);
    tab.take(file);
    assert_eq!(tab.classroom.draft_store.drafts().len(), 1);
}

#[test]
fn a_bad_lessons_file_is_refused_by_its_path() {
    let too_many = format!(r#"{{"lessons":[{}]}}"#, ["{}"; 65].join(","));
    for (text, path) in [
        ("[]", ""),
        (r#"{"lessons":[]}"#, "lessons"),
        (&too_many, "lessons"),
        (r#"{"lab":"delay","lessons":[{"discuss":true,"title":"t"}]}"#, "lessons[0].question"),
        (r#"{"lessons":[{"discuss":true,"title":"t"}]}"#, "lessons[0].question"),
        (r#"{"lessons":[{"lab":"delay","number":{"path":"x","tolerance":-1}}]}"#, "lessons[0].number.tolerance"),
        (r#"{"lessons":[{"lab":"delay","number":{"path":"x","tolerence":1}}]}"#, "lessons[0].number.tolerence"),
        (r#"{"lessons":[{"lab":"delay","Reveal":"delay.turns=9"}]}"#, "lessons[0].Reveal"),
        (r#"{"homwork":true,"lessons":[]}"#, "homwork"),
    ] {
        let tab = Tab::importing(text);
        assert!(
            matches!(&tab.classroom.message, Some(Message::Refusal(error, _)) if error.path == path),
            "{text}: {:?}",
            tab.classroom.message
        );
        assert!(tab.classroom.draft_store.drafts().is_empty());
    }
}

#[test]
fn an_authors_own_keys_are_left_alone() {
    let step = r#"{"title":"T","question":"Q","discuss":true,"notes":"Ask Bo","minutes":5,"hint":"Look left"}"#;
    let tab = Tab::importing(format!(r#"{{"lab":"delay","author":"Ann","lessons":[{step}]}}"#));
    assert_eq!(assignment(&tab).lessons.len(), 1);
}
