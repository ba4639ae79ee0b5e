//! Answers and grades follow an assignment through its corrections, and reach no other.

use super::{Profile, Tab, fill};
use ashlab_classroom::action::Action;
use ashlab_classroom::editor::{Edit, Field, OtherKey, StepKind};
use ashlab_classroom::grading::{GradebookAction, IntakeIssue, Mark};
use ashlab_classroom::route::Mode;
use ashlab_classroom::walkthrough::StepAction;
use ashlab_session::lesson::Answer;

/// A prediction whose answer is B, and a number whose answer is 111.
pub(crate) fn write_homework(profile: &Profile) -> Tab {
    let mut tab = Tab::open(profile, "class");
    tab.send(Action::NewDraft);
    tab.edit([fill(Field::Title, "One"), fill(Field::Question, "Wich?"), Edit::MarkRight(1)]);
    tab.edit([fill(Field::Choice(0), "Up"), fill(Field::Choice(1), "Down")]);
    tab.edit([Edit::AddStep, Edit::Kind(StepKind::Number), fill(Field::Title, "Two"), fill(Field::Question, "Where?")]);
    tab.edit([fill(Field::Figure, "regimes[2].xEnd"), Edit::Select(0)]);
    tab
}

pub(crate) fn link_to(author: &mut Tab) -> String {
    author.send(Action::Mode(Mode::Share));
    let link = author.output_of(Action::CopyLink);
    author.send(Action::Mode(Mode::Edit));
    link
}

fn student(profile: &Profile, link: &str) -> Tab {
    Tab::open(profile, &format!("{link}&mode=answer")).answering_as("Ann")
}

fn right_answers(profile: &Profile, link: &str) -> String {
    let mut tab = student(profile, link);
    tab.make([StepAction::Choose(1), StepAction::Next, StepAction::Write("111".into())]);
    tab.output_of(Action::CopyHandIn)
}

fn grade(author: &mut Tab, code: &str) {
    author.send(Action::Mode(Mode::Grade));
    author.take(code);
}

#[test]
fn new_words_and_a_new_order_keep_the_answers_and_the_grades() {
    let mut author = write_homework(&Profile::default());
    let home = Profile::default();
    let code = right_answers(&home, &link_to(&mut author));
    author.edit([fill(Field::AssignmentTitle, "Week 3"), fill(Field::Question, "Which?")]);
    author.edit([fill(Field::Choice(0), "Down"), fill(Field::Choice(1), "Up"), Edit::MarkRight(0), Edit::MoveStep(1)]);

    let ann = student(&home, &link_to(&mut author));
    assert_eq!(
        [0, 1].map(|at| ann.walkthrough().response(at).answer),
        [Some(Answer::Text("111".into())), Some(Answer::Choice(0))]
    );
    grade(&mut author, &code);
    assert_eq!((author.scores(), author.book().issues.len()), (vec![("Ann", 2)], 0));
}

#[test]
fn two_assignments_with_the_same_words_share_nothing() {
    let school = Profile::default();
    let home = Profile::default();
    let mut first = write_homework(&school);
    let code = right_answers(&home, &link_to(&mut first));
    let mut copy = first.reloaded();
    copy.send(Action::EditCopy(None));
    grade(&mut first, &code);
    for mut other in [write_homework(&school), copy] {
        assert_eq!(student(&home, &link_to(&mut other)).walkthrough().response(0).answer, None);
        grade(&mut other, &code);
        assert_eq!(other.scores(), []);
        assert!(matches!(other.book().issues[..], [(_, IntakeIssue::Lookalike(_) | IntakeIssue::OtherAssignment(_))]));
    }
}

#[test]
fn a_step_that_now_sets_another_problem_is_not_marked_by_the_old_answer() {
    let mut author = write_homework(&Profile::default());
    let code = right_answers(&Profile::default(), &link_to(&mut author));
    author.edit([Edit::Select(1)]);
    author.turn("x0=200");
    grade(&mut author, &code);
    assert_eq!(author.book().students[0].marks, [Mark::Right, Mark::OtherVersion]);
}

#[test]
fn a_corrected_key_regrades_and_the_old_copy_points_to_it() {
    let mut author = write_homework(&Profile::default());
    let code = right_answers(&Profile::default(), &link_to(&mut author));
    let id = author.editor().id;
    let old = author.editor().draft.clone();
    grade(&mut author, &code);
    author.send(Action::Mode(Mode::Edit));
    author.edit([fill(Field::Question, "Which?")]);
    assert_eq!(author.classroom.draft_store.other_key(&old), None);
    author.edit([Edit::MarkRight(0)]);
    assert_ne!(author.editor().draft.key_mark(), old.key_mark());
    assert_eq!(author.classroom.draft_store.other_key(&old), Some(OtherKey::Later(id)));
    author.send(Action::Mode(Mode::Grade));
    assert_eq!(author.scores(), [("Ann", 1)]);
}

#[test]
fn a_hand_written_file_keeps_its_hand_ins_by_its_name_or_on_the_teachers_word() {
    for name in [r#""assignment":"week-3","#, ""] {
        let step = r#"{"title":"T","question":"Wich?","choices":["a","b"],"answer":1}"#;
        let file = format!(r#"{{{name}"lab":"feedback","lessons":[{step}]}}"#);
        let mut ann = Tab::importing(file.clone());
        ann.send(Action::Mode(Mode::Answer));
        ann.give_name("Ann");
        ann.make([StepAction::Choose(1)]);

        let mut teacher = Tab::importing(file.replace("Wich", "Which"));
        grade(&mut teacher, &ann.output_of(Action::CopyHandIn));
        if name.is_empty() {
            assert_eq!(teacher.scores(), []);
            teacher.send(Action::Grade(GradebookAction::Adopt(0)));
        }
        assert_eq!(teacher.reloaded().scores(), [("Ann", 1)]);
    }
}
