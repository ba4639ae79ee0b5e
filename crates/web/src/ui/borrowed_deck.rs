//! Says whose deck a chapter runs on, where that is not the book's, and offers the reader's own.

use crate::surface::button;
use ashlab_charts::markup::{Node, el};
use ashlab_session::command::Command;
use ashlab_session::loaded::{Borrowing, LoadedLab};
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, names, say, shell};

/// A deck is named by this many of its cards.
const NAMED_CARDS: usize = 3;

fn cards(lang: Lang, settings: &Settings) -> String {
    if !settings.has_own_deck() {
        return say!(lang, shell::BOOKS_CARDS);
    }
    let game = settings.game();
    let first = game.card_ids().take(NAMED_CARDS).map(|card| names::card(lang, game, card).to_owned());
    let phrase = if game.card_ids().count() > NAMED_CARDS { shell::SOME_CARDS } else { shell::ALL_CARDS };
    say!(lang, phrase, cards = lang.list(&first.collect::<Vec<_>>()), count = game.order.len())
}

/// The deck, and each number of the fight that came with it.
fn borrowed(lang: Lang, name: &str, settings: &Settings) -> String {
    let mut parts = vec![if name.is_empty() { cards(lang, settings) } else { name.to_owned() }];
    for (path, value) in settings.borrowed_spec() {
        let param = path.strip_prefix("params.");
        parts.extend(param.map(|param| say!(lang, shell::SETTING, name = names::name(lang, param), value)));
    }
    parts.join(shell::BETWEEN_SETTINGS.get(lang))
}

/// `None` on the book's deck, and during a lesson, which has a spec of its own.
pub(crate) fn banner(lang: Lang, loaded: &LoadedLab) -> Option<Node> {
    let settings = &loaded.session.settings;
    let is_chapter = loaded.is_shared && settings.lab.borrows_spec();
    let said = match &loaded.borrowing {
        _ if !is_chapter || loaded.session.attempt.is_some() => return None,
        Borrowing::Taken { name } => say!(lang, shell::ON_DECK_LAB, what = borrowed(lang, name, settings)),
        _ if settings.has_other_cards() => say!(lang, shell::ON_OTHER_DECK, what = cards(lang, settings)),
        _ => return None,
    };
    let leave = button(&Command::LeaveDeck, shell::LEAVE_DECK.get(lang));
    Some(el("div").class("loan").child(el("p").text(&said)).child(leave))
}

/// The button that takes the deck lab's spec to this lab, or from the deck lab to all the others.
pub fn deck_offer(lang: Lang, loaded: &LoadedLab) -> Option<Node> {
    let label = if loaded.session.lab().lends_spec() { shell::LEND_DECK } else { shell::TAKE_DECK };
    let is_offered = loaded.borrowing == Borrowing::Offered && loaded.session.attempt.is_none();
    is_offered.then(|| button(&Command::TakeDeck, label.get(lang)).class("loan-offer"))
}
