//! One lab's knobs: where they started, what has changed, and what was typed but refused.

mod drafts;
mod edits;
mod keystrokes;
mod layers;
mod order;
mod sliders;
mod spec;
mod undo;

pub use ashlab_engine::system::System;
use drafts::Draft;
use std::sync::LazyLock;
pub use undo::Lineage;

use ashlab_engine::battle::Game;
use ashlab_input::import::{list, set_copies};
use ashlab_input::link::{MOST_ERRORS, Pairs};
use ashlab_input::overrides::{Inputs, Overrides};
use ashlab_input::shop;
use ashlab_input::table::COPIES;
use ashlab_input::typed;
use ashlab_labs::Lab;
use ashlab_schema::campaign::shop::{Field, WARE};
use ashlab_schema::card::split_path;
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::TEXT;
use ashlab_schema::game::DECK;
use ashlab_schema::knob::Shape;
use ashlab_schema::{Error, Problem, Result, limits};
use drafts::Drafts;
use layers::Layers;
use order::DeckOrder;
use sliders::SliderEnds;
use undo::UndoHistory;

#[derive(Clone)]
pub struct Settings {
    pub lab: &'static Lab,
    layers: Layers,
    drafts: Drafts,
    undo: UndoHistory,
    slider_ends: SliderEnds,
    order: DeckOrder,
}

pub fn is_view(path: &str) -> bool {
    path.starts_with("view.")
}

impl Settings {
    pub fn new(lab: &'static Lab, files: Inputs) -> Result<Settings> {
        Ok(Settings {
            lab,
            layers: Layers::new(lab, files)?,
            drafts: Drafts::default(),
            undo: UndoHistory::default(),
            slider_ends: SliderEnds::default(),
            order: DeckOrder::default(),
        })
    }

    /// Starts over from the files with the author's changes. Gives back what it could not use.
    pub fn start_from(&mut self, pairs: &Pairs) -> Vec<Error> {
        self.layers.set_preset(Overrides::default());
        let mut errors = self.apply(pairs);
        match self.lab.plan(self.inputs()) {
            Ok(_) => self.layers.set_preset(self.layers.changes.clone()),
            Err(error) => errors.push(error),
        }
        self.reset();
        errors
    }

    pub fn reset(&mut self) {
        self.go_back_to(Overrides::default());
    }

    /// Resets everything but a formula's text.
    pub fn reset_all_but_text(&mut self) {
        let mut kept = self.layers.changes.clone();
        kept.retain(|path| path == TEXT.path);
        let text_box = self.draft(TEXT.path).cloned();
        self.go_back_to(kept);
        text_box.into_iter().for_each(|draft| self.drafts.put(draft));
    }

    /// Takes some knobs back to the start.
    pub(super) fn reset_knobs(&mut self, paths: &[&str]) {
        self.layers.changes.retain(|path| !paths.contains(&path));
        self.layers.refresh();
    }

    /// The reader's changes, for [`Settings::go_back_to`].
    pub(super) fn overrides(&self) -> &Overrides {
        &self.layers.changes
    }

    pub(super) fn go_back_to(&mut self, changes: Overrides) {
        self.layers.set_changes(changes);
        self.drafts = Drafts::default();
        self.slider_ends = SliderEnds::default();
    }

    /// Sets knobs exactly as written, as a link does. Gives back what it could not use.
    pub fn apply(&mut self, pairs: &[(String, String)]) -> Vec<Error> {
        if pairs.len() > limits::OVERRIDES {
            return vec![Problem::WrongLength { length: pairs.len(), min: 0, max: limits::OVERRIDES }.at("")];
        }
        // A formula says which other knobs there are, wherever it stands among them.
        let (formula, others): (Vec<_>, Vec<_>) = pairs.iter().partition(|(path, _)| path == TEXT.path);
        let pairs = formula.into_iter().next_back().into_iter().chain(others);
        let mut errors: Vec<Error> = pairs.filter_map(|(path, text)| self.set(path, text).err()).collect();
        errors.truncate(MOST_ERRORS);
        self.layers.refresh();
        errors
    }

    fn set(&mut self, path: &str, text: &str) -> Result<()> {
        let knob = &self.inputs().find_knob(&self.lab.config_knobs(), path)?;
        let value = typed::parse(knob, path, text)?;
        if let Some(field) = Field::find(path) {
            let items = shop::edited(shop::items(self.inputs(), self.system(), field.list), &field, value)?;
            self.layers.store(field.list, field.list.path, items);
            if *knob == WARE {
                self.drafts.remove_items_of(field.list.path)
            } else {
                self.drafts.remove(path)
            }
            return Ok(());
        }
        if knob.shape == Shape::Shop {
            self.drafts.remove_items_of(path);
        }
        match split_path(path).filter(|_| knob.path == COPIES.path) {
            Some((id, _)) => {
                let mut deck = list(&self.inputs().spec, DECK.path);
                set_copies(&mut deck, &id.into(), value.as_u64().unwrap_or(0) as usize);
                let deck = deck.into();
                DECK.check(&JsonCursor::named(&deck, DECK.path))?;
                self.layers.store(&DECK, DECK.path, deck);
            }
            None => self.layers.store(knob, path, value),
        }
        self.drafts.remove(path);
        Ok(())
    }

    pub fn system(&self) -> &System {
        &self.layers.system
    }

    /// A system with no battle in it has a game with no cards.
    pub fn game(&self) -> &Game {
        static NO_GAME: LazyLock<Game> = LazyLock::new(|| Game::new(Default::default(), Vec::new()));
        self.system().fight().map_or(&NO_GAME, |fight| &fight.game)
    }

    /// Everything that differs from the start.
    pub fn changes(&self) -> Pairs {
        self.layers.changes.to_pairs()
    }

    /// Everything that differs from the files, which is what a copied link holds.
    pub fn differences(&self) -> Pairs {
        self.layers.differences()
    }

    pub fn inputs(&self) -> &Inputs {
        &self.layers.current
    }

    pub fn start(&self) -> &Inputs {
        &self.layers.start
    }

    pub fn preset(&self) -> Pairs {
        self.layers.preset.to_pairs()
    }

    /// Whether a reset goes back to values that the book prints.
    pub fn starts_from_book(&self) -> bool {
        !self.has_preset() && self.layers.borrowed == Overrides::default() && self.formula().is_none()
    }

    pub fn has_preset(&self) -> bool {
        self.layers.preset.iter().any(|(path, _)| !is_view(path))
    }

    pub fn is_changed(&self, path: &str) -> bool {
        self.layers.changes.has(path)
    }
}
