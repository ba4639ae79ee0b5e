//! The deck lab's table of cards, and its tools.

use super::{columns, file_picker, saved, undo_button};
use crate::WorkshopCommand;
use crate::deck::{DeckEditor, EXAMPLES};
use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::CardId;
use ashlab_input::columns::{COLUMNS, COPIES};
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::value::KnobValue;
use ashlab_text::deck as text;
use ashlab_text::{Lang, errors, names, say, shell, work};
use ashlab_web::editors::EditorView;
use ashlab_web::surface::button;
use ashlab_web::ui::{LabScreen, deck_offer, spin_button};

/// The table's columns, less the id and the positions.
fn shown_columns() -> impl Iterator<Item = &'static Knob> {
    COLUMNS[1..COLUMNS.len() - 1].iter().map(|&(knob, _)| knob)
}

/// A refusal goes into `messages`, since a cell has no room for one.
fn cell(screen: &LabScreen, card: CardId, knob: &Knob, messages: &mut Vec<Node>) -> Node {
    let lang = screen.lang;
    let settings = &screen.lab.session.settings;
    let game = settings.game();
    let name = names::card(lang, game, card);
    let path = format!("cards.{}.{}", game.label(card).id, knob.path);
    let label = say!(lang, ashlab_text::battle::CARD_KNOB, card = name, field = names::name(lang, knob.path));
    let input =
        el("input").set("name", &path).set("aria-label", &label).flag("disabled", !screen.restrictions().allows(&path));
    let value = settings.inputs().value_at(&path);
    if knob.shape == Shape::Flag {
        let is_on = value == KnobValue::Flag(true);
        return input.set("type", "checkbox").attr("value", !is_on).flag("checked", is_on);
    }
    let draft = settings.draft(&path);
    let error = draft.and_then(|draft| draft.error.as_ref());
    messages.extend(error.map(|error| el("p").class("error").text(&errors::of_control(lang, error, Some(&label)))));
    let number = if knob.path == COPIES.path { game.copies(card) as i64 } else { value.as_i64().unwrap_or(0) };
    let shown = if knob.shape == Shape::Text { value.to_string() } else { number.to_string() };
    let input =
        input.set("type", "text").set("value", draft.map_or(&shown, |draft| &draft.text)).set("autocomplete", "off");
    match knob.shape {
        Shape::Text => input.set("placeholder", name),
        _ => spin_button(input, knob.range, number).flag("data-zero", number == 0),
    }
    .attr("aria-invalid", error.is_some())
}

fn table(screen: &LabScreen, messages: &mut Vec<Node>) -> Node {
    let lang = screen.lang;
    let game = screen.lab.session.settings.game();
    let can_remove = screen.restrictions().allows_other_decks();
    let headings = shown_columns().map(|knob| el("th").text(names::name(lang, knob.path)));
    let head = el("thead").child(el("tr").children(headings).child(el("td")));
    let mut body = el("tbody");
    for (index, card) in game.card_ids().enumerate() {
        let name = say!(lang, text::REMOVE, card = names::card(lang, game, card));
        let remove = button(&WorkshopCommand::RemoveCard(game.label(card).id.clone()), "×")
            .attr("data-index", index)
            .set("aria-label", &name)
            .set("title", &name);
        let cells = shown_columns().map(|knob| el("td").child(cell(screen, card, knob, messages)));
        body = body.child(el("tr").children(cells).child(el("td").children(can_remove.then_some(remove))));
    }
    el("table").set("aria-label", text::EDITOR.get(lang)).child(head).child(body)
}

fn tools(screen: &LabScreen) -> Node {
    let lang = screen.lang;
    let is_unrestricted = screen.restrictions().allows_other_decks();
    let paste = el("textarea").set("data-paste", "").set("rows", "1").set("placeholder", text::PASTE.get(lang));
    let count = screen.lab.session.settings.game().order.len();
    let tools = [
        is_unrestricted.then(|| button(&WorkshopCommand::AddCard, text::ADD.get(lang))),
        Some(undo_button(screen)),
        is_unrestricted.then(|| file_picker(lang, text::IMPORT, ".json,.csv,.tsv,.txt")),
        is_unrestricted.then(|| paste.set("aria-label", text::PASTE.get(lang))),
        Some(el("span").text(&say!(lang, text::TOTAL, count))),
    ];
    el("div").class("editor-tools").children(tools.into_iter().flatten())
}

impl EditorView for DeckEditor {
    fn pane(&self, screen: &LabScreen, alerts: Node) -> Option<Node> {
        let lang = screen.lang;
        let mut messages = Vec::new();
        let table = table(screen, &mut messages);
        messages.extend(saved::unsaved_notice(lang, self.saved(), text::NOT_SAVED));
        Some(el("div").class("editor").flag("data-writing-area", true).children([
            tools(screen),
            el("div").class("said").child(alerts).child(el("div").set("role", "status").children(messages)),
            el("div").class("asked").children(self.asked_columns().map(|preview| columns::question(lang, preview))),
            el("div").class("sheet").child(table),
            el("div").children(deck_offer(lang, screen.lab)),
        ]))
    }

    fn groups(&self, screen: &LabScreen) -> Vec<Node> {
        if !saved::is_offered(screen) {
            return Vec::new();
        }
        let lang = screen.lang;
        let examples = EXAMPLES.iter().enumerate().map(|(index, (title, _))| {
            button(&WorkshopCommand::Example(index), title.get(lang)).attr("data-index", index)
        });
        let rows = saved::rows(screen, self.saved(), work::DECK_NUMBER);
        let heading = (!rows.is_empty()).then(|| el("p").text(text::SAVED.get(lang)));
        let list = el("div").class("saved-list").children(examples).children(heading).children(rows);
        let summary = el("summary").text(shell::DECKS.get(lang));
        vec![el("details").class("group").set("open", "").children([summary, list])]
    }

    fn notices(&self, lang: Lang) -> Vec<String> {
        saved::damage_notices(lang, self.saved())
    }

    fn flag(&self, top: Node) -> Node {
        top.flag("data-has-columns", self.asked_columns().is_some())
    }
}
