//! The editor's frame: its steps, its lab, and what the check says of the step on screen.

use super::form;
use super::widgets::{FormField, button, edit_button, entry, named, row};
use crate::action::Action;
use crate::editor::{CheckResult, Edit, Editor, Field};
use crate::route::Mode;
use ashlab_charts::markup::{Node, el};
use ashlab_session::lesson::MAX_LESSONS;
use ashlab_text::{Lang, class, say, writing as text};

pub(crate) fn tools(editor: &Editor, lang: Lang) -> Node {
    let title =
        entry("input", FormField::Draft(Field::AssignmentTitle), editor.draft.title.get(lang)).set("maxlength", "80");
    let title = title.set("placeholder", text::COURSE_TITLE.get(lang)).set("aria-label", text::COURSE_TITLE.get(lang));
    el("div")
        .class("assignment-tools")
        .child(title)
        .child(button(&Action::Mode(Mode::Share), text::SHARE.get(lang)).class("primary"))
}

fn steps(editor: &Editor, lang: Lang) -> Node {
    let steps = &editor.draft.steps;
    let tabs = steps.iter().enumerate().map(|(position, step)| {
        let name = say!(lang, class::STEP_TITLED, n = position + 1, title = step.title.get(lang));
        let tab = named(edit_button(Edit::Select(position), &(position + 1).to_string()), &name);
        tab.attr("aria-pressed", position == editor.at).flag("data-unready", !editor.verdict(position).is_good())
    });
    let has_room = steps.len() < MAX_LESSONS;
    let add = has_room.then(|| edit_button(Edit::AddStep, text::ADD_STEP.get(lang)).class("quiet add"));
    let restore =
        editor.removed.last().map(|_| edit_button(Edit::RestoreStep, text::RESTORE_STEP.get(lang)).class("quiet"));
    el("div")
        .class("step-tabs")
        .set("role", "group")
        .set("aria-label", class::STEP_LIST.get(lang))
        .children(tabs)
        .children(add)
        .children(restore)
}

fn foot(editor: &Editor, lang: Lang) -> Node {
    let at = editor.at;
    let count = editor.draft.steps.len();
    let verdict = editor.verdict(editor.at);
    let tone = match verdict {
        CheckResult::Missing(_) | CheckResult::Checking { .. } => "waiting",
        _ if verdict.is_good() => "good",
        _ => "bad",
    };
    let said = el("p").class("check").set("role", "status").set("data-tone", tone);
    let tool = |edit, sign, name: &str, is_usable: bool| {
        named(edit_button(edit, sign), name).class("quiet").flag("disabled", !is_usable)
    };
    el("div").class("form-foot").child(said.text(&verdict.describe(editor, at, lang))).child(row([
        button(&Action::Mode(Mode::Try), text::TRY.get(lang)).flag("disabled", !verdict.is_good()),
        tool(Edit::MoveStep(at.saturating_sub(1)), "←", text::EARLIER.get(lang), at > 0),
        tool(Edit::MoveStep(at + 1), "→", text::LATER.get(lang), at + 1 < count),
        tool(Edit::RemoveStep, class::DELETE.get(lang), text::REMOVE_STEP.get(lang), count > 1),
    ]))
}

pub(crate) fn page(editor: &Editor, lang: Lang) -> Node {
    let heading = el("h1").class("spoken").set("tabindex", "-1").text(class::EDIT.get(lang));
    let side = el("section").class("writing").children([
        heading,
        steps(editor, lang),
        form::form(editor, lang),
        foot(editor, lang),
    ]);
    el("main").class("split").child(el("slot").set("name", "lab")).child(side)
}
