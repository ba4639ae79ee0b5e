//! The list of lessons, or the one in progress.

use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_session::lesson::{Attempt, GUESS, Lesson, NumberQuestion, Response, Task, Wording};
use ashlab_session::loaded::LoadedLab;
use ashlab_text::{Lang, say, shell};

pub(crate) fn lesson(lang: Lang, loaded: &LoadedLab) -> Option<Node> {
    let card = el("div").class("lesson").set("role", "group").set("aria-label", shell::LESSONS.get(lang));
    if loaded.showing.lesson_list {
        let lessons = loaded.lessons.iter().enumerate();
        let choices = lessons
            .map(|(index, lesson)| button(&Command::Lesson(index), lesson.title.get(lang)).attr("data-index", index));
        return Some(
            card.child(el("b").text(shell::PICK_LESSON.get(lang))).child(el("div").class("choices").children(choices)),
        );
    }
    let Attempt { lesson, response, .. } = loaded.session.attempt.as_ref()?;
    let is_met = loaded.session.challenge_met();
    let inputs = match &lesson.task {
        Task::Predict { choices, answer, .. } => prediction(lang, response, choices, *answer),
        Task::Number { question, .. } => number_box(lang, response, question),
        Task::Discuss { .. } | Task::Challenge { .. } => el("div"),
    };
    let verdict = match lesson.task {
        Task::Challenge { .. } => Some(say!(lang, if is_met { shell::CHALLENGE_MET } else { shell::CHALLENGE_OPEN })),
        _ if response.revealed => revealed_verdict(lang, lesson, response, loaded.session.right_number()),
        _ => None,
    };
    let explained = response.shows_explanation(lesson, is_met);
    let result = el("div").class("result").set("role", "status").flag("data-done", explained);
    let result = result.set("data-room", lesson.explanation.get(lang));
    let result = result.children(verdict.map(|verdict| el("b").text(&verdict)));
    let result = result.children(explained.then(|| el("p").text(lesson.explanation.get(lang))));
    let reveal = (lesson.has_reveal() && !lesson.is_challenge()).then(|| {
        button(&Command::Reveal, shell::REVEAL.get(lang)).class(if response.revealed { "" } else { "primary" })
    });
    let actions =
        el("div").class("actions").children(reveal).child(button(&Command::EndLesson, shell::END_LESSON.get(lang)));
    let card = card.flag("data-challenge", lesson.is_challenge());
    Some(card.children([
        el("b").text(lesson.title.get(lang)),
        el("p").text(lesson.question.get(lang)),
        inputs,
        result,
        actions,
    ]))
}

fn revealed_verdict(lang: Lang, lesson: &Lesson, response: &Response, right_number: Option<f64>) -> Option<String> {
    let answer = match &lesson.task {
        Task::Predict { choices, answer, .. } => choices.get(*answer)?.get(lang).to_owned(),
        Task::Number { question, .. } => question.with_unit(right_number?),
        Task::Discuss { .. } | Task::Challenge { .. } => return None,
    };
    Some(match lesson.is_right(response.answer.as_ref(), right_number) {
        None => say!(lang, shell::ANSWER, answer),
        Some(false) => say!(lang, shell::WRONG, answer),
        // A number may be right only within its tolerance, so the exact one is given too.
        Some(true) if right_number.is_some() => {
            lang.paragraph(&[say!(lang, shell::RIGHT), say!(lang, shell::ANSWER, answer)])
        }
        Some(true) => say!(lang, shell::RIGHT),
    })
}

fn number_box(lang: Lang, response: &Response, question: &NumberQuestion) -> Node {
    let field = el("input").set("type", "text").set("name", GUESS).set("value", response.text());
    let field = field.class("number").set("autocomplete", "off").flag("readonly", response.revealed);
    let label = el("label").class("actions").child(el("span").text(shell::PREDICT.get(lang)));
    label.child(field.set("inputmode", "decimal")).child(el("span").text(question.unit()))
}

fn prediction(lang: Lang, response: &Response, choices: &[Wording], answer: usize) -> Node {
    let choice = |(index, wording): (usize, &Wording)| {
        let choice = button(&Command::Predict(index), wording.get(lang)).attr("data-index", index);
        choice
            .attr("aria-pressed", response.choice() == Some(index))
            .flag("data-answer", response.revealed && index == answer)
    };
    let group = el("div").class("choices").set("role", "group").set("aria-label", shell::PREDICT.get(lang));
    group.children(choices.iter().enumerate().map(choice))
}
