//! The changes to a deck that no single knob makes. Each is one undo step, and a refused one changes nothing.

use ashlab_input::file::LoadedSpec;
use ashlab_schema::card::{self, CARDS, ID};
use ashlab_schema::game::DECK;
use ashlab_schema::source::SpecSource;
use ashlab_schema::value::{KnobValue, Record};
use ashlab_schema::{Notice, Result};
use ashlab_session::settings::Settings;

pub fn add_card(settings: &mut Settings) -> Result<()> {
    change_cards(settings, |cards, deck| {
        let is_free = |id: &String| cards.iter().all(|card| card.field(ID.path) != id.as_str());
        let id = (1..).map(|number| format!("card{number}")).find(is_free);
        cards.push(Record::default().with(ID.path, id.clone()).with(card::COST.path, 1).into());
        deck.push(id.into());
    })
}

pub fn remove_card(settings: &mut Settings, index: usize) -> Result<()> {
    change_cards(settings, |cards, deck| {
        if index < cards.len() {
            let id = cards.remove(index).field(ID.path);
            deck.retain(|held| *held != id);
        }
    })
}

fn change_cards(settings: &mut Settings, change: impl FnOnce(&mut Vec<KnobValue>, &mut Vec<KnobValue>)) -> Result<()> {
    let before = settings.inputs().spec();
    let mut cards = before.value_at(CARDS.path).items().to_vec();
    let mut deck = before.value_at(DECK.path).items().to_vec();
    change(&mut cards, &mut deck);
    let mut spec = before.clone();
    spec.set_at(CARDS.path, cards);
    spec.set_at(DECK.path, deck);
    let mut doc = spec.as_json().clone();
    ashlab_import::choose_player(&mut doc, before.as_json());
    settings.replace_spec(&doc.into())
}

/// `bytes` are a file's, or pasted text.
pub fn import(settings: &mut Settings, bytes: &[u8]) -> Result<Vec<Notice>> {
    import_by(settings, bytes, |spec| ashlab_import::import(spec.as_json(), bytes))
}

/// Takes what `merge` makes of the current spec, in an order that does not depend on the deck that it replaces.
pub(super) fn import_by(
    settings: &mut Settings,
    bytes: &[u8],
    merge: impl Fn(&SpecSource) -> Result<LoadedSpec>,
) -> Result<Vec<Notice>> {
    let mut base = settings.inputs().spec();
    let loaded = merge(&base)?;
    let mut merged = SpecSource::from(loaded.spec);
    if loaded.notices.contains(&Notice::CardsKept) {
        let deck = settings.arrange_deck(&base, &merged);
        merged.set_at(DECK.path, deck);
    } else if ashlab_import::preview(bytes).is_some() {
        // A whole table sets every card's copies, so it takes only the order from the deck that it is merged into.
        base.set_at(DECK.path, settings.start().value(&DECK));
        merged.set_at(DECK.path, SpecSource::from(merge(&base)?.spec).value_at(DECK.path));
    }
    settings.replace_spec(&merged)?;
    Ok(loaded.notices)
}
