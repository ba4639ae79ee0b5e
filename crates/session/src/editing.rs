//! The changes to a deck that no single knob makes. Each is one step of undo, and a refused one changes nothing.

use super::settings::Settings;
use ashlab_input::import::{self, list};
use ashlab_input::overrides::Inputs;
use ashlab_input::{file, typed};
use ashlab_schema::card::{self, CARDS, ID};
use ashlab_schema::game::DECK;
use ashlab_schema::{Notice, Result};
use serde_json::Value;

pub const EXAMPLES: [&str; 2] = ["decks/starter.json", "decks/combo.json"];

pub struct Imported {
    pub notices: Vec<Notice>,
    /// The file was another lab's download, whose own knobs this lab does not have.
    pub skipped_config: bool,
}

impl Settings {
    fn change_cards(&mut self, change: impl FnOnce(&mut Vec<Value>, &mut Vec<Value>)) -> Result<()> {
        let mut spec = self.inputs().spec.clone();
        let (mut cards, mut deck) = (list(&spec, CARDS.path), list(&spec, DECK.path));
        change(&mut cards, &mut deck);
        (spec[CARDS.path], spec[DECK.path]) = (cards.into(), deck.into());
        import::choose_player(&mut spec, &self.inputs().spec);
        self.replace_spec(&spec)
    }

    pub fn add_card(&mut self) -> Result<()> {
        self.change_cards(|cards, deck| {
            let id =
                (1..).map(|number| format!("card{number}")).find(|id| cards.iter().all(|card| card[ID.path] != *id));
            let mut card = Value::Null;
            (card[ID.path], card[card::COST.path]) = (id.clone().into(), 1.into());
            cards.push(card);
            deck.push(id.into());
        })
    }

    pub fn remove_card(&mut self, index: usize) -> Result<()> {
        self.change_cards(|cards, deck| {
            if index < cards.len() {
                import::set_copies(deck, &cards.remove(index)[ID.path], 0);
            }
        })
    }

    /// `bytes` are a file's, or pasted text.
    pub fn import(&mut self, bytes: &[u8]) -> Result<Vec<Notice>> {
        if self.lab.edits_formula() {
            return self.import_formula(bytes);
        }
        let loaded = self.import_in_order(bytes, |spec| import::import(spec, bytes))?;
        self.replace_spec(&loaded.spec).map(|()| loaded.notices)
    }

    /// [`Settings::import`], but this lab's own JSON download brings its seeds and its other knobs too.
    pub fn import_whole(&mut self, bytes: &[u8]) -> Result<Imported> {
        let export = file::read_document(bytes, &mut Vec::new()).ok().filter(file::is_export);
        let skipped_config = export.as_ref().is_some_and(|export| export["lab"] != self.lab.id);
        let before = self.overrides().clone();
        self.undoably("", |settings| {
            let notices = settings.import(bytes)?;
            if let Some(export) = export.filter(|_| !skipped_config) {
                settings.replace_config(&export["config"]).inspect_err(|_| settings.go_back_to(before))?;
            }
            Ok(Imported { notices, skipped_config })
        })
    }

    pub(super) fn replace_config(&mut self, config: &Value) -> Result<()> {
        let wanted = Inputs { spec: Value::Null, config: config.clone() };
        let pairs = self.lab.config_knobs().into_iter().filter_map(|knob| {
            let value = match wanted.get(knob.path) {
                Value::Null => knob.default.map(|_| knob.default_value())?,
                value => value.clone(),
            };
            Some((knob.path.to_owned(), typed::show(&value)))
        });
        self.apply(&pairs.collect::<Vec<_>>()).into_iter().next().map_or(Ok(()), Err)
    }
}
