//! The example decks, and those that the browser keeps.

use crate::browser::is_hosted;
use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_schema::formula::{TEXT, compile};
use ashlab_schema::spec::Spec;
use ashlab_session::command::Command;
use ashlab_session::decks::SavedDeck;
use ashlab_session::loaded::LoadedLab;
use ashlab_text::deck as text;
use ashlab_text::{Lang, formula, names, say, shell, work};
use js_sys::Date;

pub fn shelf(lang: Lang, loaded: &LoadedLab) -> Node {
    let saved = &loaded.decks.shelf().decks;
    let entries = saved.iter().enumerate().map(|(index, deck)| entry(lang, loaded, index, deck));
    let file_caveat = (!saved.is_empty() && !is_hosted()).then(|| el("p").text(work::KEPT_WITH_FILE.get(lang)));
    if loaded.session.lab().edits_formula() {
        let list =
            el("div").class("shelf").children(saved.is_empty().then(|| el("p").text(formula::SHELF_EMPTY.get(lang))));
        let list = list.children(entries).children(file_caveat);
        let tools = super::formula::file_tools(lang, loaded.session.settings.can_undo());
        let summary = el("summary").text(formula::SHELF.get(lang));
        return el("details").class("group").set("open", "").children([summary, tools, list]);
    }
    let examples = [text::STARTER, text::COMBO].into_iter().enumerate();
    let list = el("div")
        .class("shelf")
        .children(
            examples.map(|(index, name)| button(&Command::Example(index), name.get(lang)).attr("data-index", index)),
        )
        .children((!saved.is_empty()).then(|| el("p").text(text::SAVED.get(lang))))
        .children(entries)
        .children(file_caveat);
    el("details").class("group").set("open", "").child(el("summary").text(shell::DECKS.get(lang))).child(list)
}

/// A deck's first cards and how many it holds, or a formula's stocks.
fn summary(lang: Lang, deck: &SavedDeck) -> String {
    if let Some(program) = deck.spec[TEXT.path].as_str().and_then(|text| compile(text).ok()) {
        let stocks = (0..program.stocks().len()).map(|stock| names::stock(lang, &program, stock).to_owned());
        let stocks = lang.list(&stocks.collect::<Vec<_>>());
        return if deck.unfinished.is_some() { say!(lang, formula::UNFINISHED, stocks) } else { stocks };
    }
    let Ok(Spec { game, .. }) = Spec::read(&deck.spec) else { return say!(lang, work::UNREADABLE) };
    let cards: Vec<String> = game.card_ids().take(3).map(|card| names::card(lang, &game, card).to_owned()).collect();
    say!(lang, text::SAVED_ENTRY, cards = lang.list(&cards), count = game.order.len())
}

/// In the reader's time zone.
fn date(milliseconds: i64) -> String {
    let date = Date::new(&(milliseconds as f64).into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{year}-{month:02}-{day:02} {:02}:{:02}", date.get_hours(), date.get_minutes())
}

fn entry(lang: Lang, loaded: &LoadedLab, index: usize, deck: &SavedDeck) -> Node {
    let numbered = if loaded.session.lab().edits_formula() { formula::NUMBER } else { work::DECK_NUMBER };
    let (id, number) = (deck.id, say!(lang, numbered, number = deck.id.0));
    let name = el("input")
        .set("type", "text")
        .attr("data-deck-name", id.0)
        .set("value", &deck.name)
        .set("autocomplete", "off");
    let name = name.set("placeholder", &number).set("aria-label", &say!(lang, work::DECK_NAME, deck = number));
    let saved = el("small").text(&deck.saved.map_or_else(|| say!(lang, work::UNDATED), date));
    let open =
        button(&Command::OpenSaved(id), &summary(lang, deck)).attr("aria-current", loaded.saved_as() == Some(id));
    let forget = if loaded.decks.to_forget == Some(id) {
        button(&Command::ForgetSaved(id), text::DELETE_AGAIN.get(lang))
    } else {
        let name = if deck.name.is_empty() { &number } else { &deck.name };
        button(&Command::AskToForget(id), "×")
            .set("data-act", "forget-saved")
            .set("aria-label", &say!(lang, text::FORGET, name))
    };
    let row = el("div").class("saved").attr("data-key", id.0).child(el("label").child(name).child(saved));
    row.children([open, forget].map(|one| one.attr("data-index", index)))
}
