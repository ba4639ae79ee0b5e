//! The classroom's first page, and the first page of an assignment.

use super::edition;
use super::widgets::{aside, button, file_caveat, file_picker, heading, kind_name, row};
use crate::Classroom;
use crate::action::Action;
use crate::assignment::{Assignment, title_or_untitled};
use crate::editor::{Draft, DraftId, StepKind};
use crate::route::{LessonSource, Mode};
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
    source: &LessonSource,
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
fn edition_notes(model: &Classroom, source: &LessonSource, copy: &Draft, mode: Option<Mode>, lang: Lang) -> Vec<Node> {
    match source {
        LessonSource::Loops | LessonSource::Homework => Vec::new(),
        _ => vec![edition::line(copy, lang), edition::warning(&model.draft_store, copy, mode, lang)],
    }
}

fn assignment_tile(model: &Classroom, (source, assignment): &(LessonSource, Rc<Assignment>), lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Open(source.clone(), mode), label.get(lang));
    let buttons = [
        Some(open(main_use(assignment.is_homework)).class("primary")),
        assignment.is_homework.then(|| open((Mode::Grade, class::GRADE))),
        Some(button(&Action::EditCopy(Some(source.clone())), class::EDIT_COPY.get(lang)).class("quiet")),
    ];
    let mut summary = summary(assignment.is_homework, assignment.lessons.len(), lang);
    if *source == LessonSource::File {
        summary = format!("{} · {summary}", class::IN_THIS_FILE.get(lang));
    }
    let notes = edition_notes(model, source, &Draft::of(assignment), None, lang);
    tile(source, assignment.title(lang), &summary, notes, buttons.into_iter().flatten())
}

fn draft_tile(model: &Classroom, id: DraftId, draft: &Draft, lang: Lang) -> Node {
    let source = LessonSource::Draft(id);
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
        &summary(draft.is_homework, draft.steps.len(), lang),
        edition_notes(model, &source, draft, None, lang),
        buttons,
    )
}

pub(crate) fn home(model: &Classroom, assignments: &[(LessonSource, Rc<Assignment>)], lang: Lang) -> Node {
    let drafts = model.draft_store.drafts().iter().rev();
    let drafts = drafts.map(|(&id, draft)| draft_tile(model, id, draft, lang));
    let which_lab = model.without_lab.iter().flat_map(|without_lab| {
        let labs =
            without_lab.labs.iter().map(|lab| button(&Action::ChooseLab(lab.id.to_owned()), lab.title.get(lang)));
        [el("p").text(class::WHICH_LAB.get(lang)), row(labs)]
    });
    el("main")
        .class("page")
        .children([
            heading(class::CLASSROOM.get(lang)),
            el("p").class("lead").text(class::LEAD.get(lang)),
            el("h2").text(class::READY_MADE.get(lang)),
            el("ul")
                .class("tiles")
                .children(assignments.iter().map(|assignment| assignment_tile(model, assignment, lang))),
            el("h2").text(class::YOUR_OWN.get(lang)),
            row([
                button(&Action::NewDraft, class::WRITE_NEW.get(lang)).class("primary"),
                file_picker(class::OPEN_FILE.get(lang), false),
            ]),
            el("div").class("callout").set("role", "status").children(which_lab),
            match model.draft_store.drafts().is_empty() {
                true => aside(class::NO_DRAFTS.get(lang)),
                false => el("ul").class("tiles drafts").children(drafts),
            },
        ])
        .children(file_caveat(lang))
}

pub(crate) fn cover(model: &Classroom, assignment: &Assignment, lang: Lang) -> Node {
    let open = |(mode, label): (Mode, Text)| button(&Action::Mode(mode), label.get(lang));
    let steps = assignment.lessons.iter().map(|lesson| {
        el("li")
            .child(el("span").text(lesson.title.get(lang)))
            .child(el("small").text(kind_name(StepKind::of(&lesson.task), lang)))
    });
    let source = model.source().unwrap_or(&LessonSource::Loops);
    let uses = match assignment.is_homework {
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
        LessonSource::Draft(_) => Some(class::EDIT),
        LessonSource::File | LessonSource::Link(_) => Some(class::CORRECT),
        LessonSource::Loops | LessonSource::Homework => None,
    };
    let tools = [
        Some(open((Mode::Grade, class::GRADE))),
        edit.map(|label| open((Mode::Edit, label))),
        Some(button(&Action::EditCopy(None), class::EDIT_COPY.get(lang))),
    ];
    el("main")
        .class("page narrow")
        .child(el("p").class("eyebrow").text(&summary(assignment.is_homework, assignment.lessons.len(), lang)))
        .child(heading(assignment.title(lang)))
        .children(uses)
        .child(el("ol").class("contents").children(steps))
        .child(el("h2").text(class::FOR_TEACHER.get(lang)))
        .child(row(tools.into_iter().flatten()))
        .children(edition_notes(model, source, &Draft::of(assignment), Some(Mode::Cover), lang))
        .children([aside(class::COPY_IS_NEW.get(lang)), aside(class::PRACTICE_ONLY.get(lang))])
}
