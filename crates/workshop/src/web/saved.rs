//! The list of saved decks or formulas.

use crate::WorkshopCommand;
use crate::saved::{SavedItem, SavedWork};
use ashlab_charts::markup::{Node, el};
use ashlab_schema::formula::compile;
use ashlab_schema::spec::Spec;
use ashlab_session::store::Unsaved;
use ashlab_text::deck as text;
use ashlab_text::{Lang, Text, formula, names, say, work};
use ashlab_web::browser::is_hosted;
use ashlab_web::surface::button;
use ashlab_web::ui::LabScreen;
use js_sys::Date;

/// Opening a saved item replaces the whole spec, which an author may have ruled out.
pub(crate) fn is_offered(screen: &LabScreen) -> bool {
    screen.restrictions().allows_other_decks() && screen.lab.uses_saved_work
}

/// A row for each item. `numbered` names one that has no name of its own.
pub(crate) fn rows(screen: &LabScreen, saved: &SavedWork, numbered: Text) -> Vec<Node> {
    let items = &saved.list().items;
    let mut rows: Vec<Node> =
        items.iter().enumerate().map(|(index, item)| row(screen, saved, numbered, index, item)).collect();
    if !items.is_empty() && !is_hosted() {
        rows.push(el("p").text(work::KEPT_WITH_FILE.get(screen.lang)));
    }
    rows
}

/// Why work is not being saved, if it is not. `denied` is the wording for full or forbidden storage.
pub(crate) fn unsaved_notice(lang: Lang, saved: &SavedWork, denied: Text) -> Option<Node> {
    let reason = match saved.unsaved()? {
        Unsaved::Denied => denied,
        Unsaved::Newer => work::SAVED_BY_NEWER,
    };
    Some(el("p").class("notice").text(reason.get(lang)))
}

pub(crate) fn damage_notices(lang: Lang, saved: &SavedWork) -> Vec<String> {
    saved.set_aside().map(|key| say!(lang, work::SET_ASIDE, key)).into_iter().collect()
}

/// A deck's first cards and how many it holds, or a formula's stocks.
fn summary(lang: Lang, item: &SavedItem) -> String {
    if let Some(program) = item.source().definition().and_then(|text| compile(text).ok()) {
        let stocks = (0..program.stocks().len()).map(|stock| names::stock(lang, &program, stock).to_owned());
        let stocks = lang.list(&stocks.collect::<Vec<_>>());
        return if item.unfinished.is_some() { say!(lang, formula::UNFINISHED, stocks) } else { stocks };
    }
    let Ok(Spec { game, .. }) = Spec::read(&item.spec) else { return say!(lang, work::UNREADABLE) };
    let cards: Vec<String> = game.card_ids().take(3).map(|card| names::card(lang, &game, card).to_owned()).collect();
    say!(lang, text::SAVED_ENTRY, cards = lang.list(&cards), count = game.order.len())
}

/// In the reader's time zone.
fn date(milliseconds: i64) -> String {
    let date = Date::new(&(milliseconds as f64).into());
    let day = format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{day} {:02}:{:02}", date.get_hours(), date.get_minutes())
}

fn row(screen: &LabScreen, saved: &SavedWork, numbered: Text, index: usize, item: &SavedItem) -> Node {
    let lang = screen.lang;
    let id = item.id;
    let number = say!(lang, numbered, number = id.0);
    let name = el("input")
        .set("type", "text")
        .attr("data-deck-name", id.0)
        .set("value", &item.name)
        .set("autocomplete", "off")
        .set("placeholder", &number)
        .set("aria-label", &say!(lang, work::DECK_NAME, deck = number));
    let saved_at = el("small").text(&item.saved.map_or_else(|| say!(lang, work::UNDATED), date));
    let open = button(&WorkshopCommand::OpenSaved(id), &summary(lang, item))
        .attr("aria-current", screen.lab.saved_as() == Some(id));
    let forget = if saved.is_asked_to_forget(id) {
        button(&WorkshopCommand::ForgetSaved(id), text::DELETE_AGAIN.get(lang))
    } else {
        let name = if item.name.is_empty() { &number } else { &item.name };
        button(&WorkshopCommand::AskToForget(id), "×")
            .set("data-act", "forget-saved")
            .set("aria-label", &say!(lang, text::FORGET, name))
    };
    let row = el("div").class("saved").attr("data-key", id.0).child(el("label").child(name).child(saved_at));
    row.children([open, forget].map(|one| one.attr("data-index", index)))
}
