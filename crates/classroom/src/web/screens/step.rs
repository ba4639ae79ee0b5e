//! One lesson beside its lab, and the buttons that move between lessons.

use super::widgets::{FormField, aside, entry, heading, kind_name, labelled, named, row, step_button};
use super::{hand_in, student};
use crate::answer::MAX_ANSWER_LENGTH;
use crate::editor::StepKind;
use crate::grading::letter;
use crate::walkthrough::{AnswerStatus, Purpose, StepAction, Walkthrough};
use ashlab_charts::markup::{Node, el};
use ashlab_session::lesson::{Lesson, NumberQuestion, Response, Task, Wording};
use ashlab_text::{Lang, class, say, shell};

/// More steps than this get no dots.
const MAX_DOTS: usize = 20;
const MAX_NUMBER_LENGTH: usize = 20;
/// Past each of these lengths, in Latin letters, a lesson's type is a size smaller.
const LONG_LESSONS: [usize; 2] = [560, 760];

pub(crate) fn pager(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let at = walkthrough.at;
    let count = walkthrough.assignment.lessons.len();
    if walkthrough.purpose == Purpose::Trial {
        return el("div").class("filler").child(aside(class::TRYING.get(lang)));
    }
    let dots =
        walkthrough.assignment.lessons.iter().enumerate().filter(|_| count <= MAX_DOTS).map(|(position, lesson)| {
            let name = say!(lang, class::STEP_TITLED, n = position + 1, title = lesson.title.get(lang));
            let response = walkthrough.response(position);
            let dot = named(step_button(StepAction::Step(position), ""), &name)
                .flag("data-done", walkthrough.answer_status(position) == AnswerStatus::Answered || response.revealed);
            if position == at { dot.set("aria-current", "step") } else { dot }
        });
    let is_last_question = walkthrough.purpose == Purpose::Homework && at + 1 == count;
    let next = if is_last_question { class::HAND_IN } else { class::NEXT };
    // These keep their action from step to step, so that a double click moves twice.
    let back = step_button(StepAction::Previous, class::BACK.get(lang)).attr("aria-disabled", at == 0);
    let next = step_button(StepAction::Next, next.get(lang)).attr("aria-disabled", at == count);
    let nav = el("nav").class("pager").set("aria-label", class::STEP_LIST.get(lang));
    nav.children([el("div").class("dots").children(dots), back, next])
}

pub(crate) fn page(walkthrough: &Walkthrough, lang: Lang) -> Node {
    match (walkthrough.lesson(), walkthrough.purpose) {
        (Some(lesson), _) => {
            el("main").class("split").child(card(walkthrough, lesson, lang)).child(el("slot").set("name", "lab"))
        }
        (None, Purpose::Homework) => hand_in::page(walkthrough, lang),
        (None, _) => recap(walkthrough, lang),
    }
}

fn recap(walkthrough: &Walkthrough, lang: Lang) -> Node {
    let steps = walkthrough.assignment.lessons.iter().enumerate();
    let steps =
        steps.map(|(position, lesson)| el("li").child(step_button(StepAction::Step(position), lesson.title.get(lang))));
    el("main").class("page recap").children([
        el("p").class("eyebrow").text(class::THE_END.get(lang)),
        heading(walkthrough.assignment.title(lang)),
        el("ol").children(steps),
    ])
}

/// A Chinese character takes the room of about two letters.
fn length(lesson: &Lesson, lang: Lang) -> usize {
    let choices = if let Task::Predict { choices, .. } = &lesson.task { &choices[..] } else { &[] };
    let texts = [&lesson.title, &lesson.question, &lesson.explanation].into_iter().chain(choices);
    let letters = texts.flat_map(|text| text.get(lang).chars()).map(|one| if one.is_ascii() { 1 } else { 2 });
    letters.sum::<usize>() + 30 * choices.len()
}

fn card(walkthrough: &Walkthrough, lesson: &Lesson, lang: Lang) -> Node {
    let response = walkthrough.response(walkthrough.at);
    let text = response.text();
    let is_right = lesson.is_right(response.answer.as_ref(), walkthrough.right_number.flatten());
    let (inputs, verdict) = match &lesson.task {
        Task::Predict { choices, answer, .. } => prediction(&response, choices, *answer, is_right, lang),
        Task::Number { question, .. } => number(walkthrough, question, text, is_right, lang),
        Task::Challenge { .. } => {
            let verdict = if walkthrough.is_met { shell::CHALLENGE_MET } else { shell::CHALLENGE_OPEN };
            (el("div"), Some((say!(lang, verdict), walkthrough.is_met.then_some(true))))
        }
        Task::Discuss { .. } => {
            let area = entry("textarea", FormField::Answer, text)
                .attr("maxlength", MAX_ANSWER_LENGTH)
                .flag("readonly", response.revealed);
            let is_written = walkthrough.purpose != Purpose::Present;
            (el("div").children(is_written.then(|| labelled(class::YOUR_VIEW.get(lang), area.set("rows", "4")))), None)
        }
    };
    let is_explained = response.shows_explanation(lesson, walkthrough.is_met);
    let explanation = Some(lesson.explanation.get(lang)).filter(|text| is_explained && !text.is_empty());
    let mut outcome = el("div").class("outcome").set("role", "status");
    if let Some((words, is_right)) = verdict {
        outcome = is_right
            .into_iter()
            .fold(outcome, |outcome, is_right| outcome.attr("data-right", is_right))
            .child(el("b").text(&words));
    }
    let step = say!(lang, class::STEP_OF, n = walkthrough.at + 1, count = walkthrough.assignment.lessons.len());
    let size = LONG_LESSONS.iter().filter(|&&long| length(lesson, lang) > long).count();
    el("section")
        .class("card-text")
        .attr("data-key", &lesson.id)
        .attr("data-length", size)
        .flag("data-challenge", lesson.is_challenge())
        .set("tabindex", "0")
        .children([
            whose(walkthrough, lang),
            el("p").class("eyebrow").text(&format!("{step} · {}", kind_name(StepKind::of(&lesson.task), lang))),
            heading(lesson.title.get(lang)),
            el("p").class("question").text(lesson.question.get(lang)),
            rules(walkthrough, lesson, lang),
            inputs,
            outcome.children(explanation.map(|text| el("p").text(text))),
            actions(walkthrough, lesson, &response, lang),
        ])
}

/// Whose answers are on screen, or that they are nobody's.
fn whose(walkthrough: &Walkthrough, lang: Lang) -> Node {
    match walkthrough.purpose {
        Purpose::Homework => {
            row([aside(&say!(lang, class::ANSWERING, name = walkthrough.name())), student::sign_out(lang)])
                .class("row whose")
        }
        Purpose::Present if walkthrough.assignment.is_homework => aside(class::PRESENTING_HOMEWORK.get(lang)),
        Purpose::Present | Purpose::Trial => el("div"),
    }
}

/// A step that offers every knob has the lab's own editor instead. A projector has no room, so there they are folded.
fn rules(walkthrough: &Walkthrough, lesson: &Lesson, lang: Lang) -> Node {
    let has_editor = lesson.offered_knobs().is_none() && lesson.lab.editor().is_some();
    let Some(rules) = walkthrough.rules.as_ref().filter(|_| !has_editor) else { return el("div") };
    let text = el("pre").set("tabindex", "0").text(&rules.text(lang));
    let fold = el("details").class("rules").flag("open", walkthrough.purpose != Purpose::Present);
    fold.children([el("summary").text(class::RULES.get(lang)), text]).children(rules.note(lang).as_deref().map(aside))
}

/// The message, and whether the answer was right if there was one.
type Feedback = Option<(String, Option<bool>)>;

fn prediction(
    response: &Response,
    choices: &[Wording],
    answer: usize,
    is_right: Option<bool>,
    lang: Lang,
) -> (Node, Feedback) {
    let chosen = response.choice();
    let choice = |(index, wording): (usize, &Wording)| {
        let parts = [el("b").text(&letter(index).to_string()), el("span").text(wording.get(lang))];
        let choice =
            step_button(StepAction::Choose(index), "").children(parts).attr("aria-pressed", chosen == Some(index));
        choice.flag("data-correct", response.revealed && index == answer).flag("data-closed", response.revealed)
    };
    let group = el("div").class("options").set("role", "group").set("aria-label", class::YOUR_NUMBER.get(lang));
    let words = match is_right {
        None => say!(lang, class::THE_ANSWER, answer = letter(answer)),
        Some(true) => say!(lang, class::RIGHT),
        Some(false) => say!(lang, class::NOT_QUITE, answer = letter(answer)),
    };
    (group.children(choices.iter().enumerate().map(choice)), response.revealed.then_some((words, is_right)))
}

/// A phone's number pad has no minus sign.
fn sign_button(text: &str, lang: Lang) -> Node {
    let text = text.trim();
    let negated = text.strip_prefix(['-', '－']).map_or_else(|| format!("-{text}"), str::to_owned);
    named(step_button(StepAction::Write(negated), "±"), class::CHANGE_SIGN.get(lang)).class("sign")
}

fn number(
    walkthrough: &Walkthrough,
    question: &NumberQuestion,
    text: &str,
    is_right: Option<bool>,
    lang: Lang,
) -> (Node, Feedback) {
    let guess = question.guess(text);
    let revealed = walkthrough.response(walkthrough.at).revealed;
    let is_bad = guess.is_none() && !matches!(text.trim(), "" | "-" | "－");
    let field = entry("input", FormField::Answer, text).class("guess").attr("maxlength", MAX_NUMBER_LENGTH);
    let field = field.set("id", "guess").set("inputmode", "decimal").set("aria-describedby", "guess-hints");
    let field = field.flag("readonly", revealed).attr("aria-invalid", is_bad);
    let unit = el("b").class("unit").text(if text.contains(['%', '％', '‰']) { "" } else { question.unit() });
    let label = el("label").set("for", "guess").text(class::YOUR_NUMBER.get(lang));
    let field = el("div")
        .class("field")
        .children([label, row([field, unit]).children((!revealed).then(|| sign_button(text, lang)))]);

    let thousandths = match guess {
        _ if question.unit().is_empty() => None,
        Some(guess) => Some(say!(lang, class::AS_PERCENT, permille = guess.0, percent = (guess.0 * 1e5).round() / 1e6)),
        None => Some(say!(lang, class::IN_PERMILLE)),
    };
    let tolerance = (question.tolerance > 0)
        .then(|| say!(lang, class::WITHIN, tolerance = question.with_unit(question.tolerance as f64)));
    let hints = el("div").set("id", "guess-hints");
    let hints = hints.children(is_bad.then(|| el("p").class("error").text(class::NOT_A_NUMBER.get(lang))));
    let hints = hints.children(thousandths.iter().chain(&tolerance).map(|hint| aside(hint)));

    let verdict = revealed.then(|| match walkthrough.right_number {
        None => (say!(lang, shell::WORKING), None),
        Some(None) => (say!(lang, class::NO_NUMBER), None),
        Some(Some(right)) => {
            let words = match is_right {
                None => class::THE_ANSWER,
                Some(true) => class::NUMBER_RIGHT,
                Some(false) => class::NOT_QUITE,
            };
            (say!(lang, words, answer = question.with_unit(right)), is_right)
        }
    });
    (el("div").children([field, hints]), verdict)
}

fn actions(walkthrough: &Walkthrough, lesson: &Lesson, response: &Response, lang: Lang) -> Node {
    let is_presenting = walkthrough.purpose == Purpose::Present;
    let is_challenge = lesson.is_challenge();
    let reveal = match (is_presenting, is_challenge) {
        _ if response.revealed || !lesson.has_reveal() => None,
        (true, true) => {
            walkthrough.can_reveal().then(|| step_button(StepAction::Reveal, class::SHOW_SOLUTION.get(lang)))
        }
        (true, false) => Some(step_button(StepAction::Reveal, shell::REVEAL.get(lang)).class("primary")),
        (false, true) => None,
        (false, false) => Some(
            step_button(StepAction::Reveal, class::CHECK.get(lang))
                .class("primary")
                .flag("disabled", !walkthrough.can_reveal()),
        ),
    };
    let is_final = reveal.as_ref().filter(|_| !is_presenting).map(|_| aside(class::CHECK_IS_FINAL.get(lang)));
    let restart = match (is_presenting && response.revealed, !response.changes.is_empty()) {
        (true, _) => Some(class::RESTART),
        (false, has_moved) => (has_moved && !response.revealed).then_some(class::KNOBS_BACK),
    };
    let restart = restart.map(|label| step_button(StepAction::Restart, label.get(lang)).class("quiet"));
    row([reveal, restart, is_final].into_iter().flatten())
}
