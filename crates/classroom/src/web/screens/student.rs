//! Who is answering a homework. A browser may be shared, so this is asked before any answer is shown.

use super::widgets::{FormField, aside, entry, heading, labelled, row, step_button};
use crate::hand_in::MAX_NAME_LENGTH;
use crate::walkthrough::{NameStatus, StepAction, Walkthrough};
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, class, say};

fn name_box(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let name = entry("input", FormField::Name, walkthrough.typed_name.as_deref().unwrap_or_default());
    labelled(class::YOUR_NAME.get(lang), name.attr("maxlength", MAX_NAME_LENGTH).set("enterkeyhint", "go"))
}

pub(crate) fn page(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let name_status = walkthrough.name_status();
    let (label, note) = match name_status {
        NameStatus::Taken => (class::CONTINUE, class::NAME_KNOWN),
        NameStatus::Blank | NameStatus::Free => (class::START, class::NAME_NOTE),
    };
    let start = step_button(StepAction::ConfirmName, label.get(lang)).class("primary large");
    let unnamed = walkthrough.has_unnamed_sheet().then(|| {
        let claim = step_button(StepAction::ClaimUnnamed, class::CLAIM.get(lang))
            .flag("disabled", name_status != NameStatus::Free);
        el("div").class("callout").children([el("p").text(class::UNNAMED.get(lang)), row([claim])])
    });
    let form = el("div").class("tile").children([
        name_box(walkthrough, lang),
        aside(note.get(lang)).set("role", "status"),
        row([start.flag("disabled", name_status == NameStatus::Blank)]),
    ]);
    let title = el("p").class("eyebrow").text(walkthrough.assignment.title(lang));
    el("main").class("page narrow").children([title, heading(class::WHO.get(lang)), form]).children(unnamed)
}

pub(crate) fn sign_out(lang: Lang) -> Node {
    step_button(StepAction::SignOut, class::NOT_ME.get(lang)).class("quiet")
}

/// The name that the answers are under, with the ways to correct it and to make way for another student.
pub(crate) fn signature(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let holder = el("div").class("signature");
    if walkthrough.typed_name.is_none() {
        let name = el("b").text(&say!(lang, class::ANSWERING, name = walkthrough.name()));
        let rename = step_button(StepAction::Rename(true), class::RENAME.get(lang)).class("quiet");
        return holder.child(row([name, rename, sign_out(lang)]));
    }
    let name_status = walkthrough.name_status();
    let confirm = step_button(StepAction::ConfirmName, class::SAVE_NAME.get(lang))
        .flag("disabled", name_status != NameStatus::Free);
    let cancel = step_button(StepAction::Rename(false), class::CANCEL.get(lang)).class("quiet");
    let taken = (name_status == NameStatus::Taken).then(|| el("p").class("error").text(class::NAME_TAKEN.get(lang)));
    holder.children([name_box(walkthrough, lang), row([confirm, cancel])]).children(taken)
}
