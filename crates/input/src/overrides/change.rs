//! From the text that is given for a path to the value that is stored.

use super::Inputs;
use crate::columns::COPIES;
use crate::{shop, typed};
use ashlab_engine::system::System;
use ashlab_schema::Result;
use ashlab_schema::campaign::shop::{Field, WARE};
use ashlab_schema::card::split_path;
use ashlab_schema::game::DECK;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::value::KnobValue;

/// What to store. A card's copies change the deck, and a shop's field changes the whole shop.
pub struct Change {
    pub knob: Knob,
    pub path: String,
    pub value: KnobValue,
    /// Whether the items of the list at `path` may have moved, so that text typed for one no longer belongs to it.
    pub moves_items: bool,
}

impl Change {
    fn of_list(list: &Knob, value: KnobValue, moves_items: bool) -> Change {
        Change { knob: *list, path: list.path.to_owned(), value, moves_items }
    }
}

impl Inputs {
    /// `system` is that of the last valid spec.
    pub fn read_change(
        &self,
        config_knobs: &[&'static Knob],
        system: &System,
        path: &str,
        text: &str,
    ) -> Result<Change> {
        let knob = self.find_knob(config_knobs, path)?;
        let value = typed::read(&knob, path, text)?;
        if let Some(field) = Field::find(path) {
            let items = shop::edited(shop::items(self, system, field.list), &field, value)?;
            return Ok(Change::of_list(field.list, items, knob == WARE));
        }
        if let Some((id, _)) = split_path(path).filter(|_| knob == COPIES) {
            let deck = with_copies(self.value(&DECK).items(), id, value.as_i64().unwrap_or(0) as usize);
            DECK.check_value(&deck, DECK.path)?;
            return Ok(Change::of_list(&DECK, deck, false));
        }
        Ok(Change { knob, path: path.to_owned(), value, moves_items: knob.shape == Shape::Shop })
    }
}

/// Adds copies of a card at the end of a deck, or takes away the last ones.
pub(crate) fn with_copies(deck: &[KnobValue], id: &str, copies: usize) -> KnobValue {
    let mut deck = deck.to_vec();
    let mut held = 0;
    deck.retain(|card| {
        held += usize::from(*card == id);
        *card != id || held <= copies
    });
    deck.resize(deck.len() + copies.saturating_sub(held), id.into());
    deck.into()
}
