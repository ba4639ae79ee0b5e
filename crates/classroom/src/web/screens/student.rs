//! Who is answering a homework. A browser may be shared, so this is asked before any answer is shown.

use super::widgets::{Entry, aside, entry, heading, labelled, move_button, row};
use crate::hand_in::LONGEST_NAME;
use crate::walk::{Move, NameUse, Walk};
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, class, say};

fn name_box(walk: &Walk, lang: Lang) -> Node {
    let name = entry("input", Entry::Name, walk.typed_name.as_deref().unwrap_or_default());
    labelled(class::YOUR_NAME.get(lang), name.attr("maxlength", LONGEST_NAME).set("enterkeyhint", "go"))
}

pub fn page(walk: &Walk, lang: Lang) -> Node {
    let name_use = walk.name_use();
    let (label, note) = match name_use {
        NameUse::Taken => (class::CONTINUE, class::NAME_KNOWN),
        NameUse::Blank | NameUse::Free => (class::START, class::NAME_NOTE),
    };
    let start = move_button(Move::ConfirmName, label.get(lang)).class("primary large");
    let unnamed = walk.has_unnamed_sheet().then(|| {
        let claim = move_button(Move::ClaimUnnamed, class::CLAIM.get(lang)).flag("disabled", name_use != NameUse::Free);
        el("div").class("callout").children([el("p").text(class::UNNAMED.get(lang)), row([claim])])
    });
    let form = el("div").class("tile").children([
        name_box(walk, lang),
        aside(note.get(lang)).set("role", "status"),
        row([start.flag("disabled", name_use == NameUse::Blank)]),
    ]);
    let title = el("p").class("eyebrow").text(walk.course.title(lang));
    el("main").class("page narrow").children([title, heading(class::WHO.get(lang)), form]).children(unnamed)
}

pub fn sign_out(lang: Lang) -> Node {
    move_button(Move::SignOut, class::NOT_ME.get(lang)).class("quiet")
}

/// The name that the answers are under, with the ways to correct it and to make way for another student.
pub fn signature(walk: &Walk, lang: Lang) -> Node {
    let holder = el("div").class("signature");
    if walk.typed_name.is_none() {
        let name = el("b").text(&say!(lang, class::ANSWERING, name = walk.name()));
        let rename = move_button(Move::Rename(true), class::RENAME.get(lang)).class("quiet");
        return holder.child(row([name, rename, sign_out(lang)]));
    }
    let name_use = walk.name_use();
    let confirm =
        move_button(Move::ConfirmName, class::SAVE_NAME.get(lang)).flag("disabled", name_use != NameUse::Free);
    let cancel = move_button(Move::Rename(false), class::CANCEL.get(lang)).class("quiet");
    let taken = (name_use == NameUse::Taken).then(|| el("p").class("error").text(class::NAME_TAKEN.get(lang)));
    holder.children([name_box(walk, lang), row([confirm, cancel])]).children(taken)
}
