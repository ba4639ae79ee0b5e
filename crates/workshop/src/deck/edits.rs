//! The changes to a deck that no single knob makes. Each is one undo step, and a refused one changes nothing.

use ashlab_input::deck::{list, set_copies};
use ashlab_input::file::LoadedSpec;
use ashlab_schema::card::{self, CARDS, ID};
use ashlab_schema::game::DECK;
use ashlab_schema::{Notice, Result};
use ashlab_session::settings::Settings;
use serde_json::Value;

pub fn add_card(settings: &mut Settings) -> Result<()> {
    change_cards(settings, |cards, deck| {
        let id = (1..).map(|number| format!("card{number}")).find(|id| cards.iter().all(|card| card[ID.path] != *id));
        let mut card = Value::Null;
        card[ID.path] = id.clone().into();
        card[card::COST.path] = 1.into();
        cards.push(card);
        deck.push(id.into());
    })
}

pub fn remove_card(settings: &mut Settings, index: usize) -> Result<()> {
    change_cards(settings, |cards, deck| {
        if index < cards.len() {
            set_copies(deck, &cards.remove(index)[ID.path], 0);
        }
    })
}

fn change_cards(settings: &mut Settings, change: impl FnOnce(&mut Vec<Value>, &mut Vec<Value>)) -> Result<()> {
    let mut spec = settings.inputs().spec.clone();
    let mut cards = list(&spec, CARDS.path);
    let mut deck = list(&spec, DECK.path);
    change(&mut cards, &mut deck);
    spec[CARDS.path] = cards.into();
    spec[DECK.path] = deck.into();
    ashlab_import::choose_player(&mut spec, &settings.inputs().spec);
    settings.replace_spec(&spec)
}

/// `bytes` are a file's, or pasted text.
pub fn import(settings: &mut Settings, bytes: &[u8]) -> Result<Vec<Notice>> {
    import_by(settings, bytes, |spec| ashlab_import::import(spec, bytes))
}

/// Takes what `merge` makes of the current spec, in an order that does not depend on the deck that it replaces.
pub(super) fn import_by(
    settings: &mut Settings,
    bytes: &[u8],
    merge: impl Fn(&Value) -> Result<LoadedSpec>,
) -> Result<Vec<Notice>> {
    let mut spec = settings.inputs().spec.clone();
    let mut loaded = merge(&spec)?;
    if loaded.notices.contains(&Notice::CardsKept) {
        loaded.spec[DECK.path] = settings.arrange_deck(&spec, &loaded.spec);
    } else if ashlab_import::preview(bytes).is_some() {
        // A whole table sets every card's copies, so it takes only the order from the deck that it is merged into.
        spec[DECK.path] = settings.start().get(DECK.path).clone();
        loaded.spec[DECK.path] = merge(&spec)?.spec[DECK.path].take();
    }
    settings.replace_spec(&loaded.spec)?;
    Ok(loaded.notices)
}
