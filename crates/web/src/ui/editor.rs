//! The deck lab's table of cards, and its tools.

use super::Screen;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_engine::battle::CardId;
use ashlab_input::table::{COLUMNS, COPIES};
use ashlab_input::typed;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_session::command::Command;
use ashlab_session::settings::Settings;
use ashlab_session::store::Unsaved;
use ashlab_text::deck as text;
use ashlab_text::{errors, names, say, work};

/// The table's columns, less the id and the positions.
fn columns() -> impl Iterator<Item = &'static Knob> {
    COLUMNS[1..COLUMNS.len() - 1].iter().map(|&(knob, _)| knob)
}

/// A refusal goes into `messages`, since a cell has no room for one.
fn cell(screen: &Screen, settings: &Settings, card: CardId, knob: &Knob, messages: &mut Vec<Node>) -> Node {
    let lang = screen.lang;
    let (game, name) = (settings.game(), names::card(lang, settings.game(), card));
    let path = format!("cards.{}.{}", game.label(card).id, knob.path);
    let label = say!(lang, ashlab_text::battle::CARD_KNOB, card = name, field = names::name(lang, knob.path));
    let input =
        el("input").set("name", &path).set("aria-label", &label).flag("disabled", !screen.restrictions().allows(&path));
    let value = settings.inputs().get(&path);
    if knob.shape == Shape::Flag {
        return input.set("type", "checkbox").attr("value", *value != true).flag("checked", *value == true);
    }
    let draft = settings.draft(&path);
    let error = draft.and_then(|draft| draft.error.as_ref());
    messages.extend(error.map(|error| el("p").class("error").text(&errors::of_control(lang, error, Some(&label)))));
    let number = if knob.path == COPIES.path { game.copies(card) as i64 } else { value.as_i64().unwrap_or(0) };
    let shown = if knob.shape == Shape::Text { typed::show(value) } else { number.to_string() };
    let input =
        input.set("type", "text").set("value", draft.map_or(&shown, |draft| &draft.text)).set("autocomplete", "off");
    match knob.shape {
        Shape::Text => input.set("placeholder", name),
        _ => super::controls::spin_button(input, knob.range, number).flag("data-zero", number == 0),
    }
    .attr("aria-invalid", error.is_some())
}

pub fn editor(screen: &Screen, alerts: Node) -> Node {
    let (lang, loaded, free) = (screen.lang, screen.lab, screen.restrictions().allows_other_decks());
    let (settings, mut messages) = (&loaded.session.settings, Vec::new());
    let head = el("tr").children(columns().map(|knob| el("th").text(names::name(lang, knob.path)))).child(el("td"));
    let mut body = el("tbody");
    for (index, card) in settings.game().card_ids().enumerate() {
        let name = say!(lang, text::REMOVE, card = names::card(lang, settings.game(), card));
        let remove = button(&Command::RemoveCard(settings.game().label(card).id.clone()), "×")
            .attr("data-index", index)
            .set("aria-label", &name)
            .set("title", &name);
        let cells = columns().map(|knob| el("td").child(cell(screen, settings, card, knob, &mut messages)));
        body = body.child(el("tr").children(cells).child(el("td").children(free.then_some(remove))));
    }
    let undo = button(&Command::Undo, text::UNDO.get(lang));
    let picker = el("input").set("type", "file").set("accept", ".json,.csv,.tsv,.txt");
    let paste = el("textarea").set("data-paste", "").set("rows", "1").set("placeholder", text::PASTE.get(lang));
    let tools = [
        free.then(|| button(&Command::AddCard, text::ADD.get(lang))),
        Some(if settings.can_undo() { undo } else { undo.set("aria-disabled", "true") }),
        free.then(|| el("label").class("picker").child(el("span").text(text::IMPORT.get(lang))).child(picker)),
        free.then(|| paste.set("aria-label", text::PASTE.get(lang))),
        Some(el("span").text(&say!(lang, text::TOTAL, count = settings.game().order.len()))),
    ];
    let tools = el("div").class("editor-tools").children(tools.into_iter().flatten());
    let unsaved = loaded.decks.unsaved().map(|reason| match reason {
        Unsaved::Denied => text::NOT_SAVED,
        Unsaved::Newer => work::SAVED_BY_NEWER,
    });
    messages.extend(unsaved.map(|reason| el("p").class("notice").text(reason.get(lang))));
    let table = el("table").set("aria-label", text::EDITOR.get(lang)).child(el("thead").child(head)).child(body);
    el("div").class("editor").children([
        tools,
        el("div").class("said").child(alerts).child(el("div").set("role", "status").children(messages)),
        el("div")
            .class("asked")
            .children(loaded.showing.columns.as_ref().map(|asked| super::columns::question(lang, &asked.preview))),
        el("div").class("sheet").child(table),
        el("div").children(super::loan::offer(lang, loaded)),
    ])
}
