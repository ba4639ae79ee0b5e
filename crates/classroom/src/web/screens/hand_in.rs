//! The last page of a homework.

use super::student;
use super::widgets::{aside, button, code_box, file_caveat, heading, row, step_button};
use crate::action::Action;
use crate::walkthrough::{AnswerStatus, StepAction, Walkthrough};
use ashlab_charts::markup::{Node, el};
use ashlab_text::{Lang, class, say};

pub(crate) fn page(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let lessons = &walkthrough.assignment.lessons;
    let steps = lessons.iter().enumerate().map(|(position, lesson)| {
        let (state, is_zero) = match walkthrough.answer_status(position) {
            AnswerStatus::Answered => (class::IS_ANSWERED, false),
            AnswerStatus::Checking => (class::IS_CHECKING, false),
            AnswerStatus::Blank => (class::IS_BLANK, true),
            AnswerStatus::NotANumber => (class::IS_NO_NUMBER, true),
            AnswerStatus::NotMet => (class::IS_NOT_MET, true),
        };
        let state = el("small").flag("data-blank", is_zero).text(state.get(lang));
        el("li").child(step_button(StepAction::Step(position), lesson.title.get(lang))).child(state)
    });
    let done =
        (0..lessons.len()).filter(|&position| walkthrough.answer_status(position) == AnswerStatus::Answered).count();
    let code = walkthrough.hand_in().and_then(|hand_in| hand_in.write());
    let clear = match walkthrough.asks_to_clear {
        true => step_button(StepAction::Clear, class::CLEAR_FOR_GOOD.get(lang)).class("danger"),
        false => step_button(StepAction::AskToClear, class::CLEAR.get(lang)).class("quiet"),
    };
    el("main")
        .class("page narrow")
        .children([
            heading(class::HAND_IN.get(lang)),
            el("p").class("lead").text(&say!(lang, class::ANSWERED, done, count = lessons.len())),
            el("ol").class("contents").children(steps),
            el("div")
                .class("tile")
                .children([
                    student::signature(walkthrough, lang),
                    row([
                        button(&Action::CopyHandIn, class::COPY_HAND_IN.get(lang)).class("primary"),
                        button(&Action::SaveHandIn, class::SAVE_HAND_IN.get(lang)),
                    ]),
                    aside(class::HOW_TO_HAND_IN.get(lang)),
                ])
                .children(code.map(|code| code_box(&code, class::YOUR_CODE.get(lang)))),
            aside(class::PRACTICE_ONLY.get(lang)),
            row([clear]),
        ])
        .children(file_caveat(lang))
}
