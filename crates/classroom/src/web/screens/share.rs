//! The three ways that a draft leaves the browser.

use super::edition;
use super::widgets::{aside, button, edit_button, heading, row};
use crate::action::Action;
use crate::assignment::title_or_untitled;
use crate::editor::{Edit, Editor};
use crate::route::Mode;
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, Text, class, say, shell, writing as text};
use ashlab_web::browser::is_hosted;

pub(crate) fn page(editor: &Editor, lang: Lang) -> Node {
    let draft = &editor.draft;
    let verdicts = (0..draft.steps.len()).map(|position| (position, editor.verdict(position)));
    let unready: Vec<Node> = verdicts
        .filter(|(_, verdict)| !verdict.is_good())
        .map(|(position, verdict)| {
            let step = say!(lang, class::STEP_TITLED, n = position + 1, title = draft.steps[position].title.get(lang));
            el("li").text(&format!("{step} — {}", verdict.describe(editor, position, lang)))
        })
        .collect();
    let is_ready = unready.is_empty();
    let unready = (!is_ready).then(|| [el("b").text(text::NOT_YET.get(lang)), el("ul").children(unready)]);
    let way = |name: Text, note: Text, button: Node| {
        el("li").class("tile").children([el("h2").text(name.get(lang)), aside(note.get(lang)), row([button])])
    };
    let go = |action, label: Text, is_possible: bool| {
        button(&action, label.get(lang)).flag("disabled", !is_ready || !is_possible)
    };
    let link_note = if is_hosted() { text::LINK_NOTE } else { text::NO_LINK };
    let uses = [(true, class::HOMEWORK), (false, class::A_CLASS)].map(|(is_homework, label)| {
        edit_button(Edit::Homework(is_homework), label.get(lang)).attr("aria-pressed", draft.is_homework == is_homework)
    });
    el("main").class("page").children([
        el("p").class("eyebrow").text(text::SHARE_TITLE.get(lang)),
        heading(title_or_untitled(&draft.title, lang)),
        edition::line(draft, lang),
        el("div").class("callout").set("role", "status").children(unready.into_iter().flatten()),
        row([el("span").text(text::OPENS_AS.get(lang)), el("div").class("segments").children(uses)]),
        aside(if draft.is_homework { text::AS_HOMEWORK } else { text::AS_CLASS }.get(lang)),
        el("ul").class("tiles ways").children([
            way(text::OFFLINE, text::OFFLINE_NOTE, go(Action::SaveOffline, text::SAVE_OFFLINE, true).class("primary")),
            way(text::LINK, link_note, go(Action::CopyLink, shell::COPY_LINK, is_hosted())),
            way(text::LESSONS_FILE, text::LESSONS_FILE_NOTE, go(Action::SaveLessons, text::SAVE_LESSONS, true)),
        ]),
        aside(class::PRACTICE_ONLY.get(lang)),
        row([go(Action::Mode(Mode::Present), class::PRESENT, true), go(Action::Mode(Mode::Grade), class::GRADE, true)]),
    ])
}
