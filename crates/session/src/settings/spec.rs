//! The spec as a whole: replacing it, taking another lab's, and telling whose it is.

use super::Settings;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides, addresses_spec};
use ashlab_schema::Result;
use ashlab_schema::card::{CARDS, split_path};
use ashlab_schema::game::DECK;
use ashlab_schema::knob::Shape;
use ashlab_schema::spec::{self, Spec};
use serde_json::Value;

fn is_about_cards(path: &str) -> bool {
    [CARDS.path, DECK.path].contains(&path) || split_path(path).is_some()
}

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

    /// Makes these the only changes to the spec, as one step.
    pub fn set_spec_changes(&mut self, changes: &Pairs) {
        self.undoably("", |settings| {
            settings.forget_spec();
            settings.apply(changes);
        });
    }

    /// What a link's changes to another lab's spec come to.
    pub fn read_spec_changes(&self, pairs: &Pairs) -> Overrides {
        let mut other = self.clone();
        other.layers.set_borrowed(Overrides::default());
        other.apply(&pairs.iter().filter(|(path, _)| addresses_spec(path)).cloned().collect::<Pairs>());
        other.layers.changes
    }

    /// Starts from another lab's changes to the spec. Those made here stay on top, unless that lab has since changed
    /// the same thing. Says whether there was anything new.
    pub fn borrow_spec(&mut self, spec: &Overrides) -> bool {
        let old = &self.layers.borrowed;
        if old == spec {
            return false;
        }
        let differs =
            |change: &(&str, &Value)| !(old.iter().any(|one| one == *change) && spec.iter().any(|one| one == *change));
        let news: Vec<&str> = old.iter().chain(spec.iter()).filter(differs).map(|(path, _)| path).collect();
        let has_new_cards = news.iter().any(|path| is_about_cards(path));
        let mut kept = self.layers.changes.clone();
        kept.retain(|path| !(news.contains(&path) || has_new_cards && is_about_cards(path)));

        let before = self.inputs().clone();
        self.drafts.forget_spec();
        self.layers.set_borrowed(spec.clone());
        self.layers.set_changes(kept);
        self.drop_stale_moves(&before);
        true
    }

    pub fn borrowed_spec(&self) -> Pairs {
        self.layers.borrowed.to_pairs()
    }

    pub fn spec_changes(&self) -> Overrides {
        let mut changes = self.layers.changes.clone();
        changes.retain(addresses_spec);
        changes
    }

    /// Whether the cards or the rules are no longer those of the files.
    pub fn has_own_deck(&self) -> bool {
        self.formula().is_none()
            && [CARDS.path, DECK.path, "rules", "enemy"]
                .iter()
                .any(|&key| self.inputs().spec[key] != self.layers.files.spec[key])
    }

    /// Whether that took more than a nudge of a card's slider.
    pub fn has_other_cards(&self) -> bool {
        self.has_own_deck() && [CARDS.path, DECK.path].iter().any(|path| self.is_changed(path))
    }

    /// Moves played by hand are positions in a hand, which mean nothing once other cards are dealt.
    pub(super) fn drop_stale_moves(&mut self, before: &Inputs) {
        const MOVES: &str = "actions";
        let deal = |inputs: &Inputs| {
            let cards = inputs.get(CARDS.path).as_array().into_iter().flatten();
            let dealing = cards.flat_map(|card| [&card["draw"], &card["exhaust"]]);
            let rules = ["seed", DECK.path, "params.handSize", "rules"].map(|path| inputs.get(path));
            rules.into_iter().chain(dealing).cloned().collect::<Vec<_>>()
        };
        if self.is_changed(MOVES) && deal(before) != deal(self.inputs()) {
            self.drafts.remove(MOVES);
            self.reset_knobs(&[MOVES]);
        }
    }
}
