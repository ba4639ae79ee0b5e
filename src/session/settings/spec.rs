//! The spec as a whole: replacing it, taking another lab's, and telling whose it is.

use super::Settings;
use crate::input::link::Pairs;
use crate::input::overrides::{Inputs, addresses_spec};
use crate::schema::card::CARDS;
use crate::schema::game::DECK;
use crate::schema::knob::Shape;
use crate::schema::player::PLAYER;
use crate::schema::spec::{self, Spec};
use crate::schema::{Result, campaign};
use serde_json::Value;

/// The undo gesture of changes that another lab made.
const SHARED: &str = "shared";

impl Settings {
    /// Takes on a whole spec, if it is valid.
    pub fn replace_spec(&mut self, doc: &Value) -> Result<()> {
        if self.lab.edits_formula() {
            return self.replace_formula(doc);
        }
        let (player, wanted) = (Spec::read(doc)?.player.name(), Inputs { spec: doc.clone(), config: Value::Null });
        self.undoably("", |settings| {
            settings.forget_spec();
            for knob in spec::KNOBS.iter() {
                let value = match (wanted.get(knob.path), knob.shape) {
                    (Value::Null, _) if settings.start().get(knob.path).is_null() && !doc["script"].is_null() => {
                        continue;
                    }
                    // What the spec leaves out must not show through from the start.
                    (Value::Null, Shape::Choice) => player.into(),
                    (Value::Null, _) if settings.start().get(knob.path).is_null() => continue,
                    (Value::Null, Shape::Flag) => false.into(),
                    (Value::Null, Shape::Int) => 0.into(),
                    (Value::Null, _) => Value::Array(Vec::new()),
                    (value, _) => value.clone(),
                };
                settings.layers.store(knob, knob.path, value);
            }
            settings.layers.refresh();
        });
        Ok(())
    }

    fn forget_spec(&mut self) {
        self.drafts.forget_spec();
        self.layers.changes.retain(|path| !addresses_spec(path));
        self.layers.refresh();
    }

    /// Takes on another lab's spec, unless this one runs on a formula. Says whether that changed anything.
    pub fn share_spec(&mut self, spec_changes: &Pairs) -> bool {
        let own = self.spec_changes();
        if self.formula().is_some() || own == *spec_changes {
            return false;
        }
        self.undoably(SHARED, |settings| {
            let (before, mut news) = (settings.docs().clone(), spec_changes.clone());
            if own.iter().map(|(path, _)| path).eq(news.iter().map(|(path, _)| path)) {
                // Each move of a drag comes to every lab, which need not read the cards again for it.
                news.retain(|change| !own.contains(change));
                settings.drafts.forget_spec();
            } else {
                settings.forget_spec();
            }
            settings.apply(&news);
            settings.drop_stale_moves(&before);
        });
        true
    }

    pub fn spec_changes(&self) -> Pairs {
        self.changes().into_iter().filter(|(path, _)| addresses_spec(path)).collect()
    }

    pub fn has_campaign(&self) -> bool {
        !self.docs().spec[campaign::KEY].is_null()
    }

    /// Whether the cards or the rules are no longer those of the files.
    pub fn has_own_deck(&self) -> bool {
        self.formula().is_none()
            && [CARDS.path, DECK.path, "rules", "enemy"]
                .iter()
                .any(|&key| self.docs().spec[key] != self.layers.files.spec[key])
    }

    /// Whether that took more than a nudge of a card's slider.
    pub fn has_made_deck(&self) -> bool {
        self.has_own_deck() && [CARDS.path, DECK.path, PLAYER.path].iter().any(|path| self.is_changed(path))
    }

    /// Moves played by hand are positions in a hand, which mean nothing once other cards are dealt.
    pub(super) fn drop_stale_moves(&mut self, before: &Inputs) {
        const MOVES: &str = "actions";
        let deal = |docs: &Inputs| {
            let cards = docs.get(CARDS.path).as_array().into_iter().flatten();
            let dealing = cards.flat_map(|card| [&card["draw"], &card["exhaust"]]);
            let rules = ["seed", DECK.path, "params.handSize", "rules"].map(|path| docs.get(path));
            rules.into_iter().chain(dealing).cloned().collect::<Vec<_>>()
        };
        if self.is_changed(MOVES) && deal(before) != deal(self.docs()) {
            self.drafts.remove(MOVES);
            self.reset_knobs(&[MOVES]);
        }
    }
}
