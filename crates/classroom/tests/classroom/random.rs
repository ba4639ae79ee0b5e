//! Random sequences of writing, answering and grading in two tabs, with the promises checked after every step.

use super::identity::{link_to, write_homework};
use super::{Profile, Tab, fill};
use ashlab_classroom::Screen;
use ashlab_classroom::action::Action;
use ashlab_classroom::editor::Field;
use ashlab_classroom::grading::GradebookAction;
use ashlab_classroom::route::{LessonSource, Mode};
use ashlab_classroom::walkthrough::StepAction;
use ashlab_session::lesson::Answer;
use ashlab_testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const NAMES: [&str; 2] = ["Ann", "Bo"];

/// A `usize` picks one of the two assignments, or else a draft, a question or a row. Whatever is written is unique.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// Types into the draft on screen, after opening this one if there is none.
    Retitle(usize),
    NewDraft,
    DeleteDraft(usize),
    /// Opens an assignment as this student.
    Sit(usize, &'static str),
    Answer(usize),
    ClearAnswers,
    Grade(usize),
    HandIn,
    RemoveRow(usize),
    ClearGrades,
    Home,
    Reload,
    OtherTab,
    /// The browser's storage fills up, or has room again.
    Full(bool),
}

/// A visit to one screen, with some work there.
fn work() -> impl Strategy<Value = Vec<Step>> {
    let pick = || 0..2_usize;
    let answer = |(at, name, question)| vec![Step::Sit(at, name), Step::Answer(question)];
    let others = vec![Step::NewDraft, Step::DeleteDraft(0), Step::ClearGrades, Step::Home];
    prop_oneof![
        4 => pick().prop_map(|draft| vec![Step::Retitle(draft)]),
        4 => (pick(), select(&NAMES[..]), pick()).prop_map(answer),
        3 => pick().prop_map(|at| vec![Step::Grade(at), Step::HandIn]),
        2 => pick().prop_map(|question| vec![Step::Answer(question), Step::HandIn]),
        2 => pick().prop_map(|row| vec![Step::RemoveRow(row), Step::ClearAnswers]),
        2 => select(others).prop_map(|step| vec![step]),
    ]
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    // One tab finds no room, and the other saves before it does.
    let overtaken = |(late, early)| {
        [vec![Step::Full(true)], late, vec![Step::Full(false), Step::OtherTab], early, vec![Step::OtherTab]].concat()
    };
    let run = prop_oneof![
        10 => work(),
        3 => (work(), work()).prop_map(overtaken),
        1 => Just(vec![Step::Reload]),
        4 => Just(vec![Step::OtherTab]),
        1 => any::<bool>().prop_map(|is_full| vec![Step::Full(is_full)]),
    ];
    prop::collection::vec(run, 50).prop_map(|runs| runs.concat())
}

/// Every draft, response and hand-in in storage, by a path that starts with its owner's.
fn records(profile: &Profile) -> BTreeMap<String, Value> {
    let mut records = BTreeMap::new();
    for (key, text) in profile.stored.borrow().iter() {
        let value = serde_json::from_str::<Value>(text).unwrap()["value"].take();
        for (id, draft) in value.as_object().into_iter().flatten() {
            records.insert(format!("{key}/{id}/"), draft.clone());
        }
        for item in value.as_array().into_iter().flatten() {
            let owner = format!("{key}/{}/", item["name"].as_str().unwrap());
            match item["replies"].as_object() {
                Some(responses) => records
                    .extend(responses.iter().map(|(step, response)| (format!("{owner}{step}"), response.clone()))),
                None => _ = records.insert(owner, item.clone()),
            }
        }
    }
    records
}

/// What one step did.
#[derive(Default)]
struct Act {
    /// The paths that it may change.
    owns: Vec<String>,
    /// What it wrote over or threw away.
    replaced: String,
    wrote: Option<String>,
}

/// A tab, and what it has yet to save.
struct User {
    tab: Tab,
    owns: Vec<String>,
    replaced: String,
    written: Vec<String>,
}

impl User {
    fn new(tab: Tab) -> User {
        User { tab, owns: Vec::new(), replaced: String::new(), written: Vec::new() }
    }
}

fn sheet_path(tab: &Tab) -> String {
    format!("ashlab.sheets.{}/{}/", tab.walkthrough().assignment.identity.id, tab.walkthrough().name())
}

/// Says whose answer it is, and to what.
fn answer_prefix(tab: &Tab) -> String {
    format!("{} on {}", tab.walkthrough().name(), tab.walkthrough().assignment.identity.id)
}

fn discard_rows(tab: &mut Tab, names: Vec<String>, change: GradebookAction) -> Act {
    let owns =
        names.iter().map(|name| format!("ashlab.grades.{}/{name}/", tab.book().assignment.identity.id)).collect();
    tab.send(Action::Grade(change));
    Act { owns, replaced: names.concat(), wrote: None }
}

fn retitle(tab: &mut Tab, draft: usize, word: String) -> Act {
    if !matches!(tab.classroom.screen, Screen::Edit(_)) {
        tab.send(Action::Home);
        let id = tab.classroom.draft_store.drafts().keys().nth(draft).copied();
        tab.send(id.map_or(Action::NewDraft, |id| Action::Open(LessonSource::Draft(id), Mode::Edit)));
    }
    let replaced = json!(tab.editor().draft.title).to_string();
    tab.edit([fill(Field::AssignmentTitle, &word)]);
    // It is a copy's by now, if the other tab had changed the draft.
    Act { owns: vec![format!("ashlab.drafts/{}/", tab.editor().id.0)], replaced, wrote: Some(word) }
}

fn answer(tab: &mut Tab, question: usize, word: &str) -> Act {
    tab.make([StepAction::Step(question)]);
    let replaced = json!(tab.walkthrough().response(question).answer).to_string();
    let text = format!("{} {word}", answer_prefix(tab));
    tab.make([StepAction::Write(text.clone())]);
    let step = json!(tab.walkthrough().assignment.step_keys[question]);
    Act { owns: vec![sheet_path(tab) + step.as_str().unwrap()], replaced, wrote: Some(text) }
}

/// A step that does not fit the screen does nothing.
fn play(tab: &mut Tab, step: Step, links: &[String], word: String) -> Act {
    let is_answering =
        matches!(&tab.classroom.screen, Screen::Walkthrough(walkthrough) if !walkthrough.awaits_student());
    let is_grading = matches!(tab.classroom.screen, Screen::Grade(_));
    match step {
        Step::Retitle(draft) => return retitle(tab, draft, word),
        Step::NewDraft => tab.send(Action::NewDraft),
        Step::DeleteDraft(draft) => {
            tab.send(Action::Home);
            let Some((&id, draft)) = tab.classroom.draft_store.drafts().iter().nth(draft) else {
                return Act::default();
            };
            let replaced = json!(draft).to_string();
            tab.send(Action::Delete(id));
            return Act { owns: vec![format!("ashlab.drafts/{}/", id.0)], replaced, wrote: None };
        }
        Step::Sit(at, name) => {
            tab.visit(&format!("{}&mode=answer", links[at]));
            assert!(tab.walkthrough().awaits_student());
            tab.give_name(name);
        }
        Step::Answer(question) if is_answering => return answer(tab, question, &word),
        Step::ClearAnswers if is_answering => {
            let owns = vec![sheet_path(tab)];
            let replaced = json!(tab.walkthrough().hand_in()).to_string();
            tab.make([StepAction::Clear]);
            return Act { owns, replaced, wrote: None };
        }
        Step::Grade(at) => tab.visit(&format!("{}&mode=grade", links[at])),
        Step::HandIn if is_grading => {
            let address = tab.classroom.route().fragment().replace("mode=grade", "mode=answer");
            tab.take(Tab::open(&Profile::default(), &address).answering_as(&word).output_of(Action::CopyHandIn));
            return Act { wrote: Some(word), ..Act::default() };
        }
        Step::RemoveRow(row) if is_grading => {
            let Some(hand_in) = tab.book().students.get(row).map(|student| student.hand_in.clone()) else {
                return Act::default();
            };
            return discard_rows(tab, vec![hand_in.name.clone()], GradebookAction::RemoveRow(hand_in.sheet()));
        }
        Step::ClearGrades if is_grading => {
            let names = tab.scores().iter().map(|(name, _)| name.to_string()).collect();
            return discard_rows(tab, names, GradebookAction::ClearGrades);
        }
        Step::Home => tab.send(Action::Home),
        Step::Full(is_full) => tab.profile.is_full.set(is_full),
        _ => {}
    }
    Act::default()
}

fn check_screen(tab: &Tab) {
    let Screen::Walkthrough(walkthrough) = &tab.classroom.screen else { return };
    for answer in (0..2).filter_map(|at| walkthrough.response(at).answer) {
        assert!(matches!(&answer, Answer::Text(text) if text.starts_with(&answer_prefix(tab))), "{answer:?}");
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn nothing_stored_changes_unless_its_owner_changed_it_and_a_failed_save_is_said(steps in steps()) {
        let profile = Profile::default();
        // Two assignments in the same words.
        let links = [(); 2].map(|()| link_to(&mut write_homework(&profile)));
        let [mut user, mut other] = [(); 2].map(|()| User::new(Tab::open(&profile, "class")));
        for (number, &step) in steps.iter().enumerate() {
            let before = records(&profile);
            match step {
                Step::Reload => user = User::new(user.tab.reloaded()),
                Step::OtherTab => std::mem::swap(&mut user, &mut other),
                _ => {}
            }
            let act = play(&mut user.tab, step, &links, format!("<{number}>"));
            user.owns.extend(act.owns);
            user.written.retain(|word| !act.replaced.contains(word));
            user.written.extend(act.wrote);
            user.replaced += &act.replaced;

            let after = records(&profile);
            for path in before.keys().filter(|&path| after.get(path) != before.get(path)) {
                prop_assert!(user.owns.iter().any(|own| path.starts_with(own)), "{number}: {step:?} changed {path}");
                let title = before[path]["title"][0].as_str().unwrap_or_default();
                prop_assert!(user.replaced.contains(title), "{number}: {step:?} wrote over {title} unseen");
            }
            if user.tab.classroom.saving().unsaved.is_none() {
                let stored = json!(after).to_string();
                for word in user.written.drain(..) {
                    prop_assert!(stored.contains(&word), "{number}: {word} was not saved, and nothing says so");
                }
                user.owns.clear();
            }
            check_screen(&user.tab);
        }
    }
}
