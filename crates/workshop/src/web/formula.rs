//! The formula lab's text box, its tools, and a reminder of the language.

use super::{file_picker, saved, undo_button};
use crate::WorkshopCommand;
use crate::formula::FormulaEditor;
use ashlab_charts::markup::{Node, el};
use ashlab_schema::Problem;
use ashlab_schema::formula::mistake::Mistake;
use ashlab_schema::formula::{TEXT, with_plain_line_ends};
use ashlab_text::examples::{self, EXAMPLES, Example};
use ashlab_text::formula as text;
use ashlab_text::{Lang, Text, errors};
use ashlab_web::editors::EditorView;
use ashlab_web::surface::button;
use ashlab_web::ui::LabScreen;

/// A longer text has no numbers or marks past this line, since each costs the page an element.
const MAX_MARKED_LINES: usize = 1000;

const REMINDERS: [(&str, Text); 17] = [
    ("turns 20", text::SAYS_TURNS),
    ("knob k = 5 in 0..9 \"…\"", text::SAYS_KNOB),
    ("list d = 0, 10, 250", text::SAYS_LIST),
    ("stock x = 100 \"…\"", text::SAYS_STOCK),
    ("let a = k * turn", text::SAYS_LET),
    ("next x = x + a", text::SAYS_NEXT),
    ("win when …  lose when …", text::SAYS_END),
    ("+ - * / %", text::SAYS_SIGNS),
    ("x ^ 2", text::SAYS_POWER),
    ("floor ceil round", text::SAYS_ROUND),
    ("1.15  sqrt ln log10 log2 exp", text::SAYS_REAL),
    ("< <= == != and or not", text::SAYS_TESTS),
    ("min max abs clamp", text::SAYS_LIMITS),
    ("if(x > 9, a, b)", text::SAYS_IF),
    ("ago(x, 2)", text::SAYS_AGO),
    ("roll(1, 6)  chance(250)", text::SAYS_LUCK),
    ("pick(70, 25, 5)  chance(6, 10000)", text::SAYS_PICK),
];

/// One line of the copy that lies under the text box. It sizes the box, and carries the numbers and the mark.
fn copied_line(number: usize, line: &str, mistake: Option<&Mistake>) -> Node {
    let row = el("div").attr("data-line", number);
    let Some(mistake) = mistake.filter(|mistake| mistake.line as usize == number) else {
        return row.child(el("span").text(line));
    };
    let mut rest = line.chars();
    let [before, marked] =
        [mistake.column - 1, mistake.length].map(|count| rest.by_ref().take(count).collect::<String>());
    let mark = el("mark").flag("data-gap", marked.is_empty()).text(&marked);
    row.flag("data-wrong", true).children([el("span").text(&before), mark, el("span").text(rest.as_str())])
}

fn text_box(screen: &LabScreen, typed: &str, mistake: Option<&Mistake>) -> Node {
    let lang = screen.lang;
    let typed = with_plain_line_ends(typed);
    let lines = typed.splitn(MAX_MARKED_LINES, '\n').enumerate().map(|(at, line)| copied_line(at + 1, line, mistake));
    let copy = el("div").class("copy").set("aria-hidden", "true").children(lines);
    let field = el("textarea").set("name", TEXT.path).set("value", &typed).set("aria-label", text::EDITOR.get(lang));
    let field =
        field.set("wrap", "off").set("spellcheck", "false").set("autocapitalize", "off").set("autocorrect", "off");
    let field = field.attr("aria-invalid", mistake.is_some()).set("aria-describedby", "error-formula");
    let field = field.flag("readonly", !screen.restrictions().allows(TEXT.path));
    el("div").class("code").flag("data-writing-area", true).child(el("div").children([copy, field]))
}

fn example_buttons(screen: &LabScreen) -> Node {
    let lang = screen.lang;
    let settings = &screen.lab.session.settings;
    let open = settings.definition().and_then(Example::find).map(|example| example.id);
    let example = |(index, example): (usize, &Example)| {
        let button = button(&WorkshopCommand::Example(index), example.title.get(lang)).attr("data-index", index);
        button.attr("aria-current", open == Some(example.id))
    };
    // A page built around an author's own formula offers no examples.
    let offered = settings.start().definition().and_then(Example::find).is_some();
    let examples = el("div").class("examples").set("role", "group").set("aria-label", text::EXAMPLES.get(lang));
    examples.children(
        EXAMPLES.iter().enumerate().filter(|_| offered && screen.restrictions().allows(TEXT.path)).map(example),
    )
}

fn saved_group(screen: &LabScreen, editor: &FormulaEditor) -> Node {
    let lang = screen.lang;
    let rows = saved::rows(screen, editor.saved(), text::NUMBER);
    let hint = rows.is_empty().then(|| el("p").text(text::SHELF_EMPTY.get(lang)));
    let tools = [undo_button(screen), file_picker(lang, text::OPEN_FILE, ".txt,.json")];
    el("details").class("group").set("open", "").children([
        el("summary").text(text::SHELF.get(lang)),
        el("div").class("editor-tools").children(tools),
        el("div").class("saved-list").children(hint).children(rows),
    ])
}

fn reference(lang: Lang) -> Node {
    let entry = |(code, meaning): (&str, Text)| [el("dt").text(code), el("dd").text(meaning.get(lang))];
    let list = el("dl").class("reference").children(REMINDERS.into_iter().flat_map(entry));
    el("details").class("group").child(el("summary").text(text::REFERENCE.get(lang))).child(list)
}

impl EditorView for FormulaEditor {
    /// `None` where the author has left the text out of the lab's knobs.
    fn pane(&self, screen: &LabScreen, alerts: Node) -> Option<Node> {
        if screen.restrictions().knobs.as_ref().is_some_and(|knobs| knobs.iter().all(|path| path != TEXT.path)) {
            return None;
        }
        let lang = screen.lang;
        let settings = &screen.lab.session.settings;
        let draft = settings.draft(TEXT.path);
        let typed = draft.map_or(examples::text_in(lang, settings.definition()?), |draft| &draft.text);
        let error = draft.and_then(|draft| draft.error.as_ref());
        let mistake =
            error.and_then(|error| if let Problem::Formula(mistake) = &error.problem { Some(mistake) } else { None });
        let refusal = error.map(|error| {
            let said = lang.paragraph(&[errors::problem_alone(lang, error), text::LAST_GOOD.get(lang).to_owned()]);
            el("p").class("error").text(&said)
        });
        let message = el("div").set("id", "error-formula").set("role", "status").children(refusal);
        let message = message.children(saved::unsaved_notice(lang, self.saved(), text::NOT_SAVED));
        let said = el("div").class("said").child(alerts).child(message);
        Some(el("div").class("editor").children([example_buttons(screen), text_box(screen, typed, mistake), said]))
    }

    fn groups(&self, screen: &LabScreen) -> Vec<Node> {
        let saved = saved::is_offered(screen).then(|| saved_group(screen, self));
        [reference(screen.lang)].into_iter().chain(saved).collect()
    }

    fn notices(&self, lang: Lang) -> Vec<String> {
        saved::damage_notices(lang, self.saved())
    }
}
