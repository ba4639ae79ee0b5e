//! The form for one lesson.

use super::widgets::{Entry, aside, edit_button, entry, kind_name, labelled, named, row};
use crate::editor::{Aim, Edit, Editor, Field, Kind, MOST_CHOICES, MOST_GOALS, Moment};
use crate::figures::{Figure, figures, value_text};
use crate::grading::letter;
use ashlab_charts::markup::{Node, el};
use ashlab_input::link::Pairs;
use ashlab_labs::LABS;
use ashlab_session::lesson::Wording;
use ashlab_text::{Lang, Text, say, shell, writing as text};

const LONGEST_LINE: usize = 120;
const LONGEST_PARAGRAPH: usize = 1000;

struct Form<'a> {
    editor: &'a Editor,
    lang: Lang,
    /// Each knob's path and label.
    knobs: Pairs,
}

pub fn form(editor: &Editor, lang: Lang) -> Node {
    let (form, sketch) = (Form { editor, lang, knobs: editor.knob_labels(lang) }, editor.sketch());
    let kinds = Kind::ALL
        .map(|kind| edit_button(Edit::Kind(kind), kind_name(kind, lang)).attr("aria-pressed", kind == sketch.kind));
    let labs = LABS.iter().map(|lab| el("option").set("value", lab.id).text(lab.title.get(lang)));
    let labs = entry("select", Entry::Draft(Field::Lab), sketch.lab().id)
        .set("title", text::LAB_NOTE.get(lang))
        .children(labs);
    let asked = match sketch.kind {
        Kind::Predict => form.choices(),
        Kind::Number => form.number(),
        Kind::Challenge => form.goals(),
        Kind::Discuss => el("div"),
    };
    el("div").class("form").attr("data-key", editor.at).children([
        el("div").class("segments").set("role", "group").set("aria-label", text::KIND.get(lang)).children(kinds),
        labelled(text::LAB.get(lang), labs).class("field inline"),
        el("div").class("moments").child(form.start()).child(form.reveal()),
        form.sharing(),
        labelled(text::TITLE.get(lang), form.line(Field::Title, &sketch.title)),
        form.paragraph(text::QUESTION, Field::Question, &sketch.question),
        asked.set("data-key", kind_name(sketch.kind, Lang::En)),
        form.offered_knobs(),
        form.paragraph(text::EXPLANATION, Field::Explanation, &sketch.explanation),
    ])
}

impl Form<'_> {
    fn line(&self, field: Field, words: &Wording) -> Node {
        entry("input", Entry::Draft(field), words.get(self.lang)).attr("maxlength", LONGEST_LINE)
    }

    fn paragraph(&self, label: Text, field: Field, words: &Wording) -> Node {
        let area = entry("textarea", Entry::Draft(field), words.get(self.lang)).attr("maxlength", LONGEST_PARAGRAPH);
        labelled(label.get(self.lang), area.set("rows", "3"))
    }

    /// Some knobs' positions, under the button that puts them in the lab.
    fn moment(&self, moment: Moment, [name, plain]: [Text; 2], pairs: &Pairs) -> Node {
        let (show, clear) = match moment {
            Moment::Start => (Edit::ShowStart, Edit::ClearStart),
            Moment::Reveal => (Edit::ShowReveal, Edit::ClearReveal),
        };
        let is_shown = self.editor.moment == moment;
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
        self.moment(Moment::Start, [text::START, text::START_PLAIN], &self.editor.sketch().start)
    }

    fn reveal(&self) -> Node {
        let words = match self.editor.sketch().kind {
            Kind::Challenge => [text::SOLUTION, text::SOLUTION_PLAIN],
            _ => [text::REVEAL, text::REVEAL_PLAIN],
        };
        self.moment(Moment::Reveal, words, &self.editor.sketch().reveal)
    }

    /// Which other steps a change to the formula or the cards reaches, and the ways to keep this step out of it.
    fn sharing(&self) -> Node {
        let steps: Vec<String> = self.editor.sharers().iter().map(|at| (at + 1).to_string()).collect();
        let shared = (!steps.is_empty()).then(|| {
            let said = say!(self.lang, text::SHARED_RULES, count = steps.len(), steps = self.lang.list(&steps));
            row([aside(&said), self.quiet(Edit::SetApart, text::SET_APART)])
        });
        let fixed =
            self.editor.sketch().start_before_fix.as_ref().map(|_| {
                row([aside(text::FIXED_ELSEWHERE.get(self.lang)), self.quiet(Edit::RefuseFix, text::REFUSE_FIX)])
            });
        el("div").class("sharing").children(shared).children(fixed)
    }

    fn choices(&self) -> Node {
        let (sketch, lang) = (self.editor.sketch(), self.lang);
        let choice = |(at, words): (usize, &Wording)| {
            let letter = letter(at);
            let mark =
                named(edit_button(Edit::MarkRight(at), &letter.to_string()), &say!(lang, text::MARK_RIGHT, letter));
            let remove = named(edit_button(Edit::RemoveChoice(at), "×"), &say!(lang, text::REMOVE_CHOICE, letter));
            row([
                mark.class("letter").attr("aria-pressed", sketch.answer == Some(at)),
                self.line(Field::Choice(at), words).set("aria-label", &say!(lang, text::CHOICE, letter)),
                remove.class("quiet").flag("disabled", sketch.choices.len() <= 2),
            ])
        };
        let add = (sketch.choices.len() < MOST_CHOICES)
            .then(|| self.quiet(Edit::AddChoice, text::ADD_CHOICE).class("quiet add"));
        let list = el("div").class("field entries").child(el("span").text(text::CHOICES.get(lang)));
        list.children(sketch.choices.iter().enumerate().map(choice)).children(add)
    }

    fn figures(&self) -> Vec<Figure> {
        let seen = self.editor.seen.as_ref();
        seen.and_then(|seen| Some(figures(&seen.settings, seen.result.as_ref()?, self.lang))).unwrap_or_default()
    }

    /// Each figure stands with the value that it has on screen.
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
        let menu =
            entry("select", Entry::Draft(field), chosen).child(el("option").set("value", unlisted.0).text(unlisted.1));
        menu.children(named.iter().map(option)).child(others)
    }

    fn whole_number(&self, label: Text, field: Field, value: &str) -> Node {
        // A bound may be negative, and a phone's number pad has no minus sign.
        let keys = if field == Field::Tolerance { "numeric" } else { "text" };
        let number = entry("input", Entry::Draft(field), value).class("number").set("maxlength", "20");
        labelled(label.get(self.lang), number.set("inputmode", keys)).class("field inline")
    }

    fn number(&self) -> Node {
        let sketch = self.editor.sketch();
        el("div").class("entries").children([
            labelled(text::FIGURE.get(self.lang), self.figure_menu(Field::Figure, &sketch.figure, &self.figures())),
            self.whole_number(text::TOLERANCE, Field::Tolerance, &sketch.tolerance),
        ])
    }

    fn bounds(&self, at: usize, aim: &Aim) -> Vec<Node> {
        let want = |(yes, label): (bool, Text)| {
            edit_button(Edit::Want(at, yes), label.get(self.lang))
                .attr("aria-pressed", aim.equals == Some(yes.to_string()))
        };
        let must_be = el("span").text(text::MUST_BE.get(self.lang));
        match aim.equals.as_deref() {
            Some("true" | "false") => {
                vec![must_be, el("div").class("segments").children([(true, shell::YES), (false, shell::NO)].map(want))]
            }
            Some(other) => vec![must_be, el("b").text(other)],
            None => vec![
                self.whole_number(text::AT_LEAST, Field::GoalMin(at), &aim.min),
                self.whole_number(text::AT_MOST, Field::GoalMax(at), &aim.max),
            ],
        }
    }

    fn goals(&self) -> Node {
        let (aims, figures, lang) = (&self.editor.sketch().aims, self.figures(), self.lang);
        let goal = |(at, aim): (usize, &Aim)| {
            let remove = (aims.len() > 1)
                .then(|| named(edit_button(Edit::RemoveGoal(at), "×"), text::REMOVE_GOAL.get(lang)).class("quiet"));
            [
                labelled(text::GOAL.get(lang), self.figure_menu(Field::GoalFigure(at), &aim.path, &figures)),
                row(self.bounds(at, aim)).children(remove),
            ]
        };
        let add = (aims.len() < MOST_GOALS).then(|| self.quiet(Edit::AddGoal, text::ADD_GOAL).class("quiet add"));
        el("div").class("entries").children(aims.iter().enumerate().flat_map(goal)).children(add)
    }

    fn offered_knobs(&self) -> Node {
        let (offered, lang) = (self.editor.sketch().knobs.as_ref(), self.lang);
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
