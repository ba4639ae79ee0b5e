//! The list of lessons, or the one in progress.

use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_session::lesson::{Attempt, GUESS, Task, Wording};
use ashlab_session::loaded::LoadedLab;
use ashlab_text::{Lang, say, shell};

pub fn lesson(lang: Lang, loaded: &LoadedLab) -> Option<Node> {
    let card = el("div").class("lesson").set("role", "group").set("aria-label", shell::LESSONS.get(lang));
    if loaded.showing.lesson_list {
        let lessons = loaded.lessons.iter().enumerate();
        let choices = lessons
            .map(|(index, lesson)| button(&Command::Lesson(index), lesson.title.get(lang)).attr("data-index", index));
        return Some(
            card.child(el("b").text(shell::PICK_LESSON.get(lang))).child(el("div").class("choices").children(choices)),
        );
    }
    let attempt = loaded.session.attempt.as_ref()?;
    let lesson = &attempt.lesson;
    let (choices, verdict, explained) = match &lesson.task {
        Task::Predict { choices, answer, .. } => {
            let verdict = attempt.revealed.then(|| {
                let verdict = match attempt.prediction {
                    None => shell::ANSWER,
                    Some(prediction) if prediction == *answer => shell::RIGHT,
                    Some(_) => shell::WRONG,
                };
                say!(lang, verdict, answer = choices[*answer].get(lang))
            });
            (prediction(lang, attempt, choices, *answer), verdict, attempt.revealed)
        }
        Task::Number { question, .. } => {
            let answer = loaded.session.right_number().filter(|_| attempt.revealed);
            let verdict = answer.map(|right| {
                let answer = question.with_unit(right);
                match question.guess(&attempt.guess) {
                    None => say!(lang, shell::ANSWER, answer),
                    Some(guess) if question.accepts(guess, right) => {
                        lang.paragraph(&[say!(lang, shell::RIGHT), say!(lang, shell::ANSWER, answer)])
                    }
                    Some(_) => say!(lang, shell::WRONG, answer),
                }
            });
            let field = el("input").set("type", "text").set("name", GUESS).set("value", &attempt.guess);
            let field = field.class("number").set("autocomplete", "off").flag("readonly", attempt.revealed);
            let label = el("label").class("actions").child(el("span").text(shell::PREDICT.get(lang)));
            (
                label.child(field.set("inputmode", "decimal")).child(el("span").text(question.unit())),
                verdict,
                attempt.revealed,
            )
        }
        Task::Discuss { .. } => (el("div"), None, attempt.revealed),
        Task::Challenge { .. } => {
            let met = loaded.session.challenge_met();
            (el("div"), Some(say!(lang, if met { shell::CHALLENGE_MET } else { shell::CHALLENGE_OPEN })), met)
        }
    };
    let result = el("div").class("result").set("role", "status").flag("data-done", explained);
    let result = result.set("data-room", lesson.explanation.get(lang));
    let result = result.children(verdict.map(|verdict| el("b").text(&verdict)));
    let result = result.children(explained.then(|| el("p").text(lesson.explanation.get(lang))));
    let reveal = (lesson.has_reveal() && !matches!(lesson.task, Task::Challenge { .. })).then(|| {
        button(&Command::Reveal, shell::REVEAL.get(lang)).class(if attempt.revealed { "" } else { "primary" })
    });
    let actions =
        el("div").class("actions").children(reveal).child(button(&Command::EndLesson, shell::END_LESSON.get(lang)));
    let card = card.flag("data-challenge", matches!(lesson.task, Task::Challenge { .. }));
    Some(card.children([
        el("b").text(lesson.title.get(lang)),
        el("p").text(lesson.question.get(lang)),
        choices,
        result,
        actions,
    ]))
}

fn prediction(lang: Lang, attempt: &Attempt, choices: &[Wording], answer: usize) -> Node {
    let choice = |(index, wording): (usize, &Wording)| {
        let choice = button(&Command::Predict(index), wording.get(lang)).attr("data-index", index);
        choice
            .attr("aria-pressed", attempt.prediction == Some(index))
            .flag("data-answer", attempt.revealed && index == answer)
    };
    let group = el("div").class("choices").set("role", "group").set("aria-label", shell::PREDICT.get(lang));
    group.children(choices.iter().enumerate().map(choice))
}
