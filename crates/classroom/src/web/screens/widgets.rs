//! The buttons and boxes that the screens are made of.

use crate::action::Action;
use crate::editor::{Edit, Field, StepKind};
use crate::walkthrough::StepAction;
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, class, work};
use ashlab_web::browser::is_hosted;
use ashlab_web::events::{self, carrying, variant_name};
use serde::{Deserialize, Serialize};

/// What a box or a menu holds.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FormField {
    Answer,
    Name,
    Draft(Field),
}

impl FormField {
    pub(crate) fn action(self, text: String) -> Action {
        match self {
            FormField::Answer => Action::Walkthrough(StepAction::Write(text)),
            FormField::Name => Action::Walkthrough(StepAction::Name(text)),
            FormField::Draft(field) => Action::Edit(Edit::Fill(field, text)),
        }
    }
}

pub(crate) fn button(action: &Action, label: &str) -> Node {
    // The innermost variant names the button, for styles and tests.
    let act = match action {
        Action::Walkthrough(action) => variant_name(action),
        Action::Edit(edit) => variant_name(edit),
        Action::Grade(change) => variant_name(change),
        Action::Mode(mode) | Action::Open(_, mode) => variant_name(mode),
        other => variant_name(other),
    };
    events::button(action, &act, label)
}

pub(crate) fn step_button(action: StepAction, label: &str) -> Node {
    button(&Action::Walkthrough(action), label)
}

pub(crate) fn edit_button(edit: Edit, label: &str) -> Node {
    button(&Action::Edit(edit), label)
}

/// Gives a button that shows only a sign its name.
pub(crate) fn named(button: Node, name: &str) -> Node {
    button.set("aria-label", name).set("title", name)
}

pub(crate) fn entry(tag: &'static str, entry: FormField, value: &str) -> Node {
    let name = match entry {
        FormField::Draft(field) => variant_name(&field),
        other => variant_name(&other),
    };
    let field =
        carrying(el(tag).set("name", &name), "data-entry", &entry).set("value", value).set("autocomplete", "off");
    if tag == "input" { field.set("type", "text") } else { field }
}

pub(crate) fn labelled(label: &str, field: Node) -> Node {
    el("label").class("field").child(el("span").text(label)).child(field)
}

pub(crate) fn code_box(text: &str, label: &str) -> Node {
    el("textarea")
        .class("to-copy")
        .flag("data-code", true)
        .flag("readonly", true)
        .set("aria-label", label)
        .set("value", text)
}

pub(crate) fn file_picker(label: &str, takes_many: bool) -> Node {
    let input = el("input").set("type", "file").flag("data-files", true).flag("multiple", takes_many);
    el("label").class("picker").child(el("span").text(label)).child(input)
}

pub(crate) fn heading(text: &str) -> Node {
    el("h1").set("tabindex", "-1").text(text)
}

pub(crate) fn aside(text: &str) -> Node {
    el("p").class("aside").text(text)
}

/// Firefox keeps the storage of a page on disk by the page's path.
pub(crate) fn file_caveat(lang: Lang) -> Option<Node> {
    (!is_hosted()).then(|| aside(work::KEPT_WITH_FILE.get(lang)))
}

pub(crate) fn row(items: impl IntoIterator<Item = Node>) -> Node {
    el("div").class("row").children(items)
}

pub(crate) fn kind_name(kind: StepKind, lang: Lang) -> &'static str {
    match kind {
        StepKind::Predict => class::PREDICTION,
        StepKind::Number => class::NUMBER,
        StepKind::Challenge => class::CHALLENGE,
        StepKind::Discuss => class::DISCUSSION,
    }
    .get(lang)
}
