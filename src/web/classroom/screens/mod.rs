//! The classroom's screens, as node trees built from its state.

mod form;
mod grades;
mod hand_in;
mod home;
mod share;
mod step;
mod widgets;
mod writing;

pub use widgets::Entry;

use crate::classroom::action::{Action, Message};
use crate::classroom::course::title_or_untitled;
use crate::classroom::route::{Mode, Source};
use crate::classroom::walk::Purpose;
use crate::classroom::{Classroom, Screen};
use crate::markup::{Node, el};
use crate::text::{Lang, class, errors, shell};
use crate::web::look::Look;
use widgets::{button, code_box};

/// That of the course on screen.
pub fn title(model: &Classroom, lang: Lang) -> Option<&str> {
    match &model.screen {
        Screen::Home(_) => None,
        Screen::Cover(course) => Some(course.title(lang)),
        Screen::Walk(walk) => Some(walk.course.title(lang)),
        Screen::Grade(gradebook) => Some(gradebook.course.title(lang)),
        Screen::Edit(editor) | Screen::Share(editor) => Some(title_or_untitled(&editor.draft.title, lang)),
    }
}

/// `labs` is the address that leads back to the labs.
pub fn room(model: &Classroom, look: &Look, labs: &str) -> Node {
    let lang = look.lang;
    let is_draft = matches!(model.source(), Some(Source::Draft(_)));
    let (name, main) = match &model.screen {
        Screen::Home(courses) => ("home", home::home(model, courses, lang)),
        Screen::Cover(course) => ("cover", home::cover(course, is_draft, lang)),
        Screen::Walk(walk) => {
            (if walk.purpose == Purpose::Present { "present" } else { "answer" }, step::page(walk, lang))
        }
        Screen::Grade(gradebook) => ("grade", grades::page(gradebook, lang)),
        Screen::Edit(editor) => ("edit", writing::page(editor, lang)),
        Screen::Share(editor) => ("share", share::page(editor, lang)),
    };
    let is_unsaved = match &model.screen {
        Screen::Walk(walk) => walk.is_unsaved,
        Screen::Edit(_) | Screen::Share(_) => model.shelf.is_unsaved,
        _ => false,
    };
    let warning = el("div").class("unsaved").set("role", "status");
    let warning = warning.children(is_unsaved.then(|| el("p").text(class::UNSAVED.get(lang))));
    let top =
        el("div").class("room").set("lang", lang.tag()).set("data-theme", look.theme.name()).set("data-screen", name);
    top.children([bar(model, labs, lang), warning, main.set("data-key", name), message(model.message.as_ref(), lang)])
}

fn bar(model: &Classroom, labs: &str, lang: Lang) -> Node {
    let back = |action, label: &str| button(&action, label).class("quiet way-back");
    let way_back = match &model.screen {
        Screen::Home(_) => el("a").class("way-back").set("href", labs).text(class::TO_LABS.get(lang)),
        Screen::Cover(_) | Screen::Edit(_) => back(Action::Home, class::ALL_LESSONS.get(lang)),
        Screen::Walk(walk) if walk.purpose == Purpose::Trial => {
            back(Action::Mode(Mode::Edit), class::BACK_TO_EDITING.get(lang))
        }
        Screen::Share(_) => back(Action::Mode(Mode::Edit), class::BACK_TO_EDITING.get(lang)),
        Screen::Walk(_) | Screen::Grade(_) => back(Action::Mode(Mode::Cover), title(model, lang).unwrap_or_default()),
    };
    let middle = match &model.screen {
        Screen::Walk(walk) => step::pager(walk, lang),
        Screen::Edit(editor) => writing::tools(editor, lang),
        _ => el("div").class("filler"),
    };
    el("header").class("top").children([way_back, middle, el("slot").set("name", "switches")])
}

fn message(message: Option<&Message>, lang: Lang) -> Node {
    let bar = el("div").class("message-bar").set("role", "alert");
    let Some(message) = message else { return bar };
    let said = match message {
        Message::Note(text) => el("p").text(text.get(lang)),
        Message::Trouble(text) => el("p").class("error").text(text.get(lang)),
        Message::Refusal(error, file) => el("p").class("error").text(&errors::message(lang, error, file.as_deref())),
        Message::ToCopy(text) => el("div")
            .child(el("p").text(shell::COPY_BY_HAND.get(lang)))
            .child(code_box(text, shell::COPY_TEXT.get(lang))),
    };
    bar.child(said).child(button(&Action::Dismiss, shell::CLOSE.get(lang)))
}
