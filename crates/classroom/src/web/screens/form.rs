//! The form for one lesson.

use super::widgets::{FormField, aside, edit_button, entry, kind_name, labelled, named, row};
use crate::editor::{DraftGoal, Edit, Editor, Field, MAX_CHOICES, MAX_GOALS, Phase, StepKind};
use crate::figures::{Figure, figures, value_text};
use crate::grading::letter;
use ashlab_charts::markup::{Node, el};
use ashlab_input::link::Pairs;
use ashlab_labs::LABS;
use ashlab_session::lesson::Wording;
use ashlab_text::{Lang, Text, say, shell, writing as text};

const MAX_LINE_LENGTH: usize = 120;
const MAX_PARAGRAPH_LENGTH: usize = 1000;

struct Form<'a> {
    editor: &'a Editor,
    lang: Lang,
    /// Each knob's path and label.
    knobs: Pairs,
}

pub(crate) fn form(editor: &Editor, lang: Lang) -> Node {
    let form = Form { editor, lang, knobs: editor.knob_labels(lang) };
    let step = editor.step();
    let kinds = StepKind::ALL
        .map(|kind| edit_button(Edit::Kind(kind), kind_name(kind, lang)).attr("aria-pressed", kind == step.kind));
    let labs = LABS.iter().map(|lab| el("option").set("value", lab.id).text(lab.title.get(lang)));
    let labs = entry("select", FormField::Draft(Field::Lab), step.lab().id)
        .set("title", text::LAB_NOTE.get(lang))
        .children(labs);
    let asked = match step.kind {
        StepKind::Predict => form.choices(),
        StepKind::Number => form.number(),
        StepKind::Challenge => form.goals(),
        StepKind::Discuss => el("div"),
    };
    el("div").class("form").attr("data-key", editor.at).children([
        el("div").class("segments").set("role", "group").set("aria-label", text::KIND.get(lang)).children(kinds),
        labelled(text::LAB.get(lang), labs).class("field inline"),
        el("div").class("moments").child(form.start()).child(form.reveal()),
        form.sharing(),
        labelled(text::TITLE.get(lang), form.line(Field::Title, &step.title)),
        form.paragraph(text::QUESTION, Field::Question, &step.question),
        asked.set("data-key", kind_name(step.kind, Lang::En)),
        form.offered_knobs(),
        form.paragraph(text::EXPLANATION, Field::Explanation, &step.explanation),
    ])
}

impl Form<'_> {
    fn line(&self, field: Field, words: &Wording) -> Node {
        entry("input", FormField::Draft(field), words.get(self.lang)).attr("maxlength", MAX_LINE_LENGTH)
    }

    fn paragraph(&self, label: Text, field: Field, words: &Wording) -> Node {
        let area =
            entry("textarea", FormField::Draft(field), words.get(self.lang)).attr("maxlength", MAX_PARAGRAPH_LENGTH);
        labelled(label.get(self.lang), area.set("rows", "3"))
    }

    /// The start or the reveal: its knob positions, under the button that shows it in the lab.
    fn phase(&self, phase: Phase, [name, plain]: [Text; 2], pairs: &Pairs) -> Node {
        let (show, clear) = match phase {
            Phase::Start => (Edit::ShowStart, Edit::ClearStart),
            Phase::Reveal => (Edit::ShowReveal, Edit::ClearReveal),
        };
        let is_shown = self.editor.phase == phase;
        let show = edit_button(show, name.get(self.lang)).attr("aria-pressed", is_shown);
        let clear = (!pairs.is_empty()).then(|| self.quiet(clear, text::CLEAR));
        let words = if pairs.is_empty() {
            aside(plain.get(self.lang))
        } else {
            el("p").text(&self.editor.describe(pairs, self.lang))
        };
        el("div").class("moment").flag("data-shown", is_shown).children([row([show]).children(clear), words])
    }

    fn quiet(&self, edit: Edit, label: Text) -> Node {
        edit_button(edit, label.get(self.lang)).class("quiet")
    }

    fn start(&self) -> Node {
        self.phase(Phase::Start, [text::START, text::START_PLAIN], &self.editor.step().start)
    }

    fn reveal(&self) -> Node {
        let words = match self.editor.step().kind {
            StepKind::Challenge => [text::SOLUTION, text::SOLUTION_PLAIN],
            _ => [text::REVEAL, text::REVEAL_PLAIN],
        };
        self.phase(Phase::Reveal, words, &self.editor.step().reveal)
    }

    /// Which other steps a change to the formula or the cards reaches, and the ways to keep this step out of it.
    fn sharing(&self) -> Node {
        let steps: Vec<String> = self.editor.sharing_steps().iter().map(|at| (at + 1).to_string()).collect();
        let shared = (!steps.is_empty()).then(|| {
            let said = say!(self.lang, text::SHARED_RULES, count = steps.len(), steps = self.lang.list(&steps));
            row([aside(&said), self.quiet(Edit::SetApart, text::SET_APART)])
        });
        let fixed =
            self.editor.step().start_before_fix.as_ref().map(|_| {
                row([aside(text::FIXED_ELSEWHERE.get(self.lang)), self.quiet(Edit::RefuseFix, text::REFUSE_FIX)])
            });
        el("div").class("sharing").children(shared).children(fixed)
    }

    fn choices(&self) -> Node {
        let step = self.editor.step();
        let lang = self.lang;
        let choice = |(at, words): (usize, &Wording)| {
            let letter = letter(at);
            let mark =
                named(edit_button(Edit::MarkRight(at), &letter.to_string()), &say!(lang, text::MARK_RIGHT, letter));
            let remove = named(edit_button(Edit::RemoveChoice(at), "×"), &say!(lang, text::REMOVE_CHOICE, letter));
            row([
                mark.class("letter").attr("aria-pressed", step.answer == Some(at)),
                self.line(Field::Choice(at), words).set("aria-label", &say!(lang, text::CHOICE, letter)),
                remove.class("quiet").flag("disabled", step.choices.len() <= 2),
            ])
        };
        let add = (step.choices.len() < MAX_CHOICES)
            .then(|| self.quiet(Edit::AddChoice, text::ADD_CHOICE).class("quiet add"));
        let list = el("div").class("field entries").child(el("span").text(text::CHOICES.get(lang)));
        list.children(step.choices.iter().enumerate().map(choice)).children(add)
    }

    fn figures(&self) -> Vec<Figure> {
        let snapshot = self.editor.snapshot.as_ref();
        snapshot
            .and_then(|snapshot| Some(figures(&snapshot.settings, snapshot.result.as_ref()?, self.lang)))
            .unwrap_or_default()
    }

    /// Each option shows the figure's current value.
    fn figure_menu(&self, field: Field, chosen: &str, figures: &[Figure]) -> Node {
        let option = |figure: &Figure| {
            let name = figure.label.as_ref().unwrap_or(&figure.path);
            el("option").set("value", &figure.path).text(&format!("{name} = {}", value_text(&figure.value, self.lang)))
        };
        let (named, others) = figures.split_at(figures.partition_point(|figure| figure.label.is_some()));
        let is_listed = figures.iter().any(|figure| figure.path == chosen);
        let unlisted =
            if is_listed || chosen.is_empty() { ("", text::PICK_FIGURE.get(self.lang)) } else { (chosen, chosen) };
        let others =
            el("optgroup").set("label", text::OTHER_FIGURES.get(self.lang)).children(others.iter().map(option));
        let menu = entry("select", FormField::Draft(field), chosen)
            .child(el("option").set("value", unlisted.0).text(unlisted.1));
        menu.children(named.iter().map(option)).child(others)
    }

    fn whole_number(&self, label: Text, field: Field, value: &str) -> Node {
        // A bound may be negative, and a phone's number pad has no minus sign.
        let keys = if field == Field::Tolerance { "numeric" } else { "text" };
        let number = entry("input", FormField::Draft(field), value).class("number").set("maxlength", "20");
        labelled(label.get(self.lang), number.set("inputmode", keys)).class("field inline")
    }

    fn number(&self) -> Node {
        let step = self.editor.step();
        el("div").class("entries").children([
            labelled(text::FIGURE.get(self.lang), self.figure_menu(Field::Figure, &step.figure, &self.figures())),
            self.whole_number(text::TOLERANCE, Field::Tolerance, &step.tolerance),
        ])
    }

    fn bounds(&self, at: usize, goal: &DraftGoal) -> Vec<Node> {
        let want = |(yes, label): (bool, Text)| {
            edit_button(Edit::Want(at, yes), label.get(self.lang))
                .attr("aria-pressed", goal.equals == Some(yes.to_string()))
        };
        let must_be = el("span").text(text::MUST_BE.get(self.lang));
        match goal.equals.as_deref() {
            Some("true" | "false") => {
                vec![must_be, el("div").class("segments").children([(true, shell::YES), (false, shell::NO)].map(want))]
            }
            Some(other) => vec![must_be, el("b").text(other)],
            None => vec![
                self.whole_number(text::AT_LEAST, Field::GoalMin(at), &goal.min),
                self.whole_number(text::AT_MOST, Field::GoalMax(at), &goal.max),
            ],
        }
    }

    fn goals(&self) -> Node {
        let goals = &self.editor.step().goals;
        let figures = self.figures();
        let lang = self.lang;
        let goal = |(at, goal): (usize, &DraftGoal)| {
            let remove = (goals.len() > 1)
                .then(|| named(edit_button(Edit::RemoveGoal(at), "×"), text::REMOVE_GOAL.get(lang)).class("quiet"));
            [
                labelled(text::GOAL.get(lang), self.figure_menu(Field::GoalFigure(at), &goal.path, &figures)),
                row(self.bounds(at, goal)).children(remove),
            ]
        };
        let add = (goals.len() < MAX_GOALS).then(|| self.quiet(Edit::AddGoal, text::ADD_GOAL).class("quiet add"));
        el("div").class("entries").children(goals.iter().enumerate().flat_map(goal)).children(add)
    }

    fn offered_knobs(&self) -> Node {
        let offered = self.editor.step().knobs.as_ref();
        let lang = self.lang;
        let is_offered = |path: &String| offered.is_some_and(|paths| paths.contains(path));
        let labels: Vec<String> =
            self.knobs.iter().filter(|(path, _)| is_offered(path)).map(|(_, label)| label.clone()).collect();
        let knobs = match offered {
            None => say!(lang, text::ALL_KNOBS),
            Some(_) if labels.is_empty() => say!(lang, shell::NONE),
            Some(_) => lang.list(&labels),
        };
        let chips = self.knobs.iter().map(|(path, label)| {
            edit_button(Edit::ToggleKnob(path.clone()), label)
                .set("data-path", path)
                .attr("aria-pressed", is_offered(path))
        });
        let summary = el("summary").text(&say!(lang, text::KNOBS, knobs));
        el("details").class("offered").child(summary).child(el("div").class("chips").children(chips))
    }
}
