//! The last page of a homework.

use super::widgets::{Entry, aside, button, code_box, entry, heading, labelled, move_button, row};
use crate::classroom::action::Action;
use crate::classroom::hand_in::LONGEST_NAME;
use crate::classroom::walk::{Move, Walk};
use crate::markup::{Node, el};
use crate::text::{Lang, class, say};

pub fn page(walk: &Walk, lang: Lang) -> Node {
    let lessons = &walk.course.lessons;
    let is_answered = |position: usize| walk.reply(position).answer.is_some();
    let steps = lessons.iter().enumerate().map(|(position, lesson)| {
        let state = if is_answered(position) { class::IS_ANSWERED } else { class::IS_BLANK };
        let state = el("small").flag("data-blank", !is_answered(position)).text(state.get(lang));
        el("li").child(move_button(Move::Step(position), lesson.title.get(lang))).child(state)
    });
    let done = (0..lessons.len()).filter(|&position| is_answered(position)).count();
    let code = walk.hand_in().and_then(|hand_in| hand_in.write());
    let clear = match walk.asks_to_clear {
        true => move_button(Move::Clear, class::CLEAR_FOR_GOOD.get(lang)).class("danger"),
        false => move_button(Move::AskToClear, class::CLEAR.get(lang)).class("quiet"),
    };
    let name = entry("input", Entry::Name, walk.name()).attr("maxlength", LONGEST_NAME).set("autocomplete", "name");
    el("main").class("page narrow").children([
        heading(class::HAND_IN.get(lang)),
        el("p").class("lead").text(&say!(lang, class::ANSWERED, done, count = lessons.len())),
        el("ol").class("contents").children(steps),
        el("div")
            .class("tile")
            .children([
                labelled(class::YOUR_NAME.get(lang), name),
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
}
