//! The classroom's screens, as node trees built from its state.

mod edition;
mod form;
mod grades;
mod hand_in;
mod home;
mod share;
mod step;
mod student;
mod widgets;
mod writing;

pub(crate) use widgets::FormField;

use crate::action::{Action, Message};
use crate::assignment::title_or_untitled;
use crate::route::Mode;
use crate::walkthrough::Purpose;
use crate::{Classroom, SaveStatus, Screen};
use ashlab_charts::markup::{Node, el};
use ashlab_session::store::Unsaved;
use ashlab_text::{Lang, class, errors, say, shell};
use ashlab_web::look::Look;
use widgets::{button, code_box};

/// The title of the assignment on screen.
pub(crate) fn title(model: &Classroom, lang: Lang) -> Option<&str> {
    match &model.screen {
        Screen::Home(_) => None,
        Screen::Cover(assignment) => Some(assignment.title(lang)),
        Screen::Walkthrough(walkthrough) => Some(walkthrough.assignment.title(lang)),
        Screen::Grade(gradebook) => Some(gradebook.assignment.title(lang)),
        Screen::Edit(editor) | Screen::Share(editor) => Some(title_or_untitled(&editor.draft.title, lang)),
    }
}

/// `labs` is the address that leads back to the labs.
pub(crate) fn classroom(model: &Classroom, look: &Look, labs: &str) -> Node {
    let lang = look.lang;
    let (name, main) = match &model.screen {
        Screen::Home(assignments) => ("home", home::home(model, assignments, lang)),
        Screen::Cover(assignment) => ("cover", home::cover(model, assignment, lang)),
        Screen::Walkthrough(walkthrough) if walkthrough.awaits_student() => {
            ("student", student::page(walkthrough, lang))
        }
        Screen::Walkthrough(walkthrough) => {
            (if walkthrough.purpose == Purpose::Present { "present" } else { "answer" }, step::page(walkthrough, lang))
        }
        Screen::Grade(gradebook) => ("grade", grades::page(gradebook, &model.draft_store, lang)),
        Screen::Edit(editor) => ("edit", writing::page(editor, lang)),
        Screen::Share(editor) => ("share", share::page(editor, lang)),
    };
    let warning = saving(&model.saving(), lang);
    let top =
        el("div").class("room").set("lang", lang.tag()).set("data-theme", look.theme.name()).set("data-screen", name);
    let top = top.flag("data-split", main.get("class") == Some("split"));
    top.children([bar(model, labs, lang), warning, main.set("data-key", name), message(model.message.as_ref(), lang)])
}

fn saving(saving: &SaveStatus, lang: Lang) -> Node {
    let unsaved = saving.unsaved.map(|reason| match reason {
        Unsaved::Denied => say!(lang, class::UNSAVED),
        Unsaved::Newer => say!(lang, class::SAVED_BY_NEWER),
    });
    let set_aside = saving.set_aside.iter().map(|key| say!(lang, class::SET_ASIDE, key));
    let lines = unsaved.into_iter().chain(set_aside).map(|line| el("p").text(&line));
    el("div").class("unsaved").set("role", "status").children(lines)
}

fn bar(model: &Classroom, labs: &str, lang: Lang) -> Node {
    let back = |action, label: &str| button(&action, label).class("quiet way-back");
    let way_back = match &model.screen {
        Screen::Home(_) => el("a").class("way-back").set("href", labs).text(class::TO_LABS.get(lang)),
        Screen::Cover(_) | Screen::Edit(_) => back(Action::Home, class::ALL_LESSONS.get(lang)),
        Screen::Walkthrough(walkthrough) if walkthrough.purpose == Purpose::Trial => {
            back(Action::Mode(Mode::Edit), class::BACK_TO_EDITING.get(lang))
        }
        Screen::Share(_) => back(Action::Mode(Mode::Edit), class::BACK_TO_EDITING.get(lang)),
        Screen::Walkthrough(_) | Screen::Grade(_) => {
            back(Action::Mode(Mode::Cover), title(model, lang).unwrap_or_default())
        }
    };
    let middle = match &model.screen {
        Screen::Walkthrough(walkthrough) if !walkthrough.awaits_student() => step::pager(walkthrough, lang),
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
        Message::Failure(text) => el("p").class("error").text(text.get(lang)),
        Message::Refusal(error, file) => el("p").class("error").text(&errors::message(lang, error, file.as_deref())),
        Message::ToCopy(text) => el("div")
            .child(el("p").text(shell::COPY_BY_HAND.get(lang)))
            .child(code_box(text, shell::COPY_TEXT.get(lang))),
    };
    bar.child(said).child(button(&Action::Dismiss, shell::CLOSE.get(lang)))
}
