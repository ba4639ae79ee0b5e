//! The classroom's first page, and the first page of a course.

use super::widgets::{aside, button, file_picker, heading, kind_name, row};
use crate::classroom::Classroom;
use crate::classroom::action::Action;
use crate::classroom::course::{Course, title_or_untitled};
use crate::classroom::editor::{Draft, DraftId, Kind};
use crate::classroom::route::{Mode, Source};
use crate::markup::{Node, el};
use crate::text::{Lang, Text, class, say};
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

fn tile(source: &Source, title: &str, summary: &str, buttons: impl IntoIterator<Item = Node>) -> Node {
    let title = button(&Action::Open(source.clone(), Mode::Cover), title).class("tile-title");
    el("li").class("tile").children([el("p").class("eyebrow").text(summary), el("h3").child(title), row(buttons)])
}

fn course_tile((source, course): &(Source, Rc<Course>), lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Open(source.clone(), mode), label.get(lang));
    let buttons = [
        Some(open(main_use(course.is_homework)).class("primary")),
        course.is_homework.then(|| open((Mode::Grade, class::GRADE))),
        Some(open((Mode::Edit, class::EDIT_COPY)).class("quiet")),
    ];
    let mut summary = summary(course.is_homework, course.lessons.len(), lang);
    if *source == Source::File {
        summary = format!("{} · {summary}", class::IN_THIS_FILE.get(lang));
    }
    tile(source, course.title(lang), &summary, buttons.into_iter().flatten())
}

fn draft_tile(id: DraftId, draft: &Draft, is_doomed: bool, lang: Lang) -> Node {
    let source = Source::Draft(id);
    let open = |(mode, label): (Mode, Text)| button(&Action::Open(source.clone(), mode), label.get(lang));
    let buttons = match is_doomed {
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
        buttons,
    )
}

pub fn home(model: &Classroom, courses: &[(Source, Rc<Course>)], lang: Lang) -> Node {
    let drafts = model.shelf.drafts.iter().rev();
    let drafts = drafts.map(|(&id, draft)| draft_tile(id, draft, model.to_delete == Some(id), lang));
    let which_lab = model.unplaced.iter().flat_map(|unplaced| {
        let labs = unplaced.labs.iter().map(|lab| button(&Action::ChooseLab(lab.id.to_owned()), lab.title.get(lang)));
        [el("p").text(class::WHICH_LAB.get(lang)), row(labs)]
    });
    el("main").class("page").children([
        heading(class::CLASSROOM.get(lang)),
        el("p").class("lead").text(class::LEAD.get(lang)),
        el("h2").text(class::READY_MADE.get(lang)),
        el("ul").class("tiles").children(courses.iter().map(|course| course_tile(course, lang))),
        el("h2").text(class::YOUR_OWN.get(lang)),
        row([
            button(&Action::NewDraft, class::WRITE_NEW.get(lang)).class("primary"),
            file_picker(class::OPEN_FILE.get(lang), false),
        ]),
        el("div").class("callout").set("role", "status").children(which_lab),
        match model.shelf.drafts.is_empty() {
            true => aside(class::NO_DRAFTS.get(lang)),
            false => el("ul").class("tiles drafts").children(drafts),
        },
    ])
}

pub fn cover(course: &Course, is_draft: bool, lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Mode(mode), label.get(lang));
    let steps = course.lessons.iter().map(|lesson| {
        el("li")
            .child(el("span").text(lesson.title.get(lang)))
            .child(el("small").text(kind_name(Kind::of(&lesson.task), lang)))
    });
    let edit = if is_draft { class::EDIT } else { class::EDIT_COPY };
    el("main").class("page narrow").children([
        el("p").class("eyebrow").text(&summary(course.is_homework, course.lessons.len(), lang)),
        heading(course.title(lang)),
        row([
            open(main_use(course.is_homework)).class("primary large"),
            open(main_use(!course.is_homework)).class("large"),
        ]),
        el("ol").class("contents").children(steps),
        el("h2").text(class::FOR_TEACHER.get(lang)),
        row([open((Mode::Grade, class::GRADE)), open((Mode::Edit, edit))]),
        aside(class::PRACTICE_ONLY.get(lang)),
    ])
}
