//! The classroom's first page, and the first page of a course.

use super::edition;
use super::widgets::{aside, button, file_caveat, file_picker, heading, kind_name, row};
use crate::Classroom;
use crate::action::Action;
use crate::course::{Course, title_or_untitled};
use crate::editor::{Draft, DraftId, Kind};
use crate::route::{Mode, Source};
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, Text, class, say};
use std::rc::Rc;

fn summary(is_homework: bool, count: usize, lang: Lang) -> String {
    match is_homework {
        true => format!("{} · {}", class::HOMEWORK.get(lang), say!(lang, class::QUESTIONS, count)),
        false => format!("{} · {}", class::A_CLASS.get(lang), say!(lang, class::STEPS, count)),
    }
}

fn main_use(is_homework: bool) -> (Mode, Text) {
    if is_homework { (Mode::Answer, class::ANSWER) } else { (Mode::Present, class::PRESENT) }
}

fn tile(
    source: &Source,
    title: &str,
    summary: &str,
    notes: Vec<Node>,
    buttons: impl IntoIterator<Item = Node>,
) -> Node {
    let title = button(&Action::Open(source.clone(), Mode::Cover), title).class("tile-title");
    el("li")
        .class("tile")
        .children([el("p").class("eyebrow").text(summary), el("h3").child(title)])
        .children(notes)
        .child(row(buttons))
}

/// Which copy it is. The site's own lessons have only one.
fn edition_notes(model: &Classroom, source: &Source, copy: &Draft, mode: Option<Mode>, lang: Lang) -> Vec<Node> {
    match source {
        Source::Loops | Source::Homework => Vec::new(),
        _ => vec![edition::line(copy, lang), edition::warning(&model.shelf, copy, mode, lang)],
    }
}

fn course_tile(model: &Classroom, (source, course): &(Source, Rc<Course>), lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Open(source.clone(), mode), label.get(lang));
    let buttons = [
        Some(open(main_use(course.is_homework)).class("primary")),
        course.is_homework.then(|| open((Mode::Grade, class::GRADE))),
        Some(button(&Action::EditCopy(Some(source.clone())), class::EDIT_COPY.get(lang)).class("quiet")),
    ];
    let mut summary = summary(course.is_homework, course.lessons.len(), lang);
    if *source == Source::File {
        summary = format!("{} · {summary}", class::IN_THIS_FILE.get(lang));
    }
    let notes = edition_notes(model, source, &Draft::of(course), None, lang);
    tile(source, course.title(lang), &summary, notes, buttons.into_iter().flatten())
}

fn draft_tile(model: &Classroom, id: DraftId, draft: &Draft, lang: Lang) -> Node {
    let source = Source::Draft(id);
    let open = |(mode, label): (Mode, Text)| button(&Action::Open(source.clone(), mode), label.get(lang));
    let buttons = match model.to_delete == Some(id) {
        true => vec![
            button(&Action::AskToDelete(None), class::KEEP.get(lang)),
            button(&Action::Delete(id), class::DELETE_FOR_GOOD.get(lang)).class("danger"),
        ],
        false => vec![
            open((Mode::Edit, class::EDIT)),
            open(if draft.is_homework { (Mode::Grade, class::GRADE) } else { (Mode::Present, class::PRESENT) }),
            button(&Action::AskToDelete(Some(id)), class::DELETE.get(lang)).class("quiet"),
        ],
    };
    tile(
        &source,
        title_or_untitled(&draft.title, lang),
        &summary(draft.is_homework, draft.sketches.len(), lang),
        edition_notes(model, &source, draft, None, lang),
        buttons,
    )
}

pub fn home(model: &Classroom, courses: &[(Source, Rc<Course>)], lang: Lang) -> Node {
    let drafts = model.shelf.drafts().iter().rev();
    let drafts = drafts.map(|(&id, draft)| draft_tile(model, id, draft, lang));
    let which_lab = model.unplaced.iter().flat_map(|unplaced| {
        let labs = unplaced.labs.iter().map(|lab| button(&Action::ChooseLab(lab.id.to_owned()), lab.title.get(lang)));
        [el("p").text(class::WHICH_LAB.get(lang)), row(labs)]
    });
    el("main")
        .class("page")
        .children([
            heading(class::CLASSROOM.get(lang)),
            el("p").class("lead").text(class::LEAD.get(lang)),
            el("h2").text(class::READY_MADE.get(lang)),
            el("ul").class("tiles").children(courses.iter().map(|course| course_tile(model, course, lang))),
            el("h2").text(class::YOUR_OWN.get(lang)),
            row([
                button(&Action::NewDraft, class::WRITE_NEW.get(lang)).class("primary"),
                file_picker(class::OPEN_FILE.get(lang), false),
            ]),
            el("div").class("callout").set("role", "status").children(which_lab),
            match model.shelf.drafts().is_empty() {
                true => aside(class::NO_DRAFTS.get(lang)),
                false => el("ul").class("tiles drafts").children(drafts),
            },
        ])
        .children(file_caveat(lang))
}

pub fn cover(model: &Classroom, course: &Course, lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Mode(mode), label.get(lang));
    let steps = course.lessons.iter().map(|lesson| {
        el("li")
            .child(el("span").text(lesson.title.get(lang)))
            .child(el("small").text(kind_name(Kind::of(&lesson.task), lang)))
    });
    let source = model.source().unwrap_or(&Source::Loops);
    let uses = match course.is_homework {
        true => vec![row([open((Mode::Answer, class::ANSWER)).class("primary large")])],
        false => vec![
            row([
                open((Mode::Present, class::PRESENT)).class("primary large"),
                open((Mode::Answer, class::ANSWER)).class("large"),
            ]),
            aside(class::PRESENT_OR_ANSWER.get(lang)),
        ],
    };
    let edit = match source {
        Source::Draft(_) => Some(class::EDIT),
        Source::File | Source::Link(_) => Some(class::CORRECT),
        Source::Loops | Source::Homework => None,
    };
    let tools = [
        Some(open((Mode::Grade, class::GRADE))),
        edit.map(|label| open((Mode::Edit, label))),
        Some(button(&Action::EditCopy(None), class::EDIT_COPY.get(lang))),
    ];
    el("main")
        .class("page narrow")
        .child(el("p").class("eyebrow").text(&summary(course.is_homework, course.lessons.len(), lang)))
        .child(heading(course.title(lang)))
        .children(uses)
        .child(el("ol").class("contents").children(steps))
        .child(el("h2").text(class::FOR_TEACHER.get(lang)))
        .child(row(tools.into_iter().flatten()))
        .children(edition_notes(model, source, &Draft::of(course), Some(Mode::Cover), lang))
        .children([aside(class::COPY_IS_NEW.get(lang)), aside(class::PRACTICE_ONLY.get(lang))])
}
