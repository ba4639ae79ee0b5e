//! A lab's inputs in layers: the files, the author's preset, a spec borrowed from the deck lab, and the reader's changes.

use super::is_view;
use ashlab_engine::system::System;
use ashlab_input::columns::COPIES;
use ashlab_input::deck::{list, set_copies};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides, addresses_spec};
use ashlab_input::{shop, typed};
use ashlab_labs::{Baseline, Lab};
use ashlab_schema::Result;
use ashlab_schema::campaign::shop::{Field, WARE};
use ashlab_schema::card::{CARDS, split_path};
use ashlab_schema::cursor::JsonCursor;
use ashlab_schema::formula::TEXT;
use ashlab_schema::game::DECK;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::player::PLAYER;
use ashlab_schema::spec::{Spec, SystemSpec};
use serde_json::Value;

#[derive(Clone)]
pub struct Layers {
    lab: &'static Lab,
    files: Inputs,
    preset: Overrides,
    borrowed: Overrides,
    /// The files with the preset and the borrowed spec.
    start: Inputs,
    changes: Overrides,
    /// `start` with the changes.
    current: Inputs,
    /// The system of the last valid spec.
    system: System,
    /// Where the spec is a formula.
    suited: Option<Baseline>,
}

/// The outcome of [`Layers::set`].
pub struct Stored {
    /// The path of a list that was replaced, so that its items may have moved.
    pub replaced_list: Option<&'static str>,
}

/// A formula declares the other knobs, so it comes first. Of several, the last one counts.
pub fn in_order_of_use(pairs: &[(String, String)]) -> impl Iterator<Item = &(String, String)> {
    let formula = pairs.iter().rfind(|(path, _)| path == TEXT.path);
    formula.into_iter().chain(pairs.iter().filter(|(path, _)| path != TEXT.path))
}

impl Layers {
    pub fn new(lab: &'static Lab, files: Inputs) -> Result<Layers> {
        let files = lab.with_own_kind_of_spec(files);
        let mut layers = Layers {
            lab,
            system: SystemSpec::read(&files.spec)?.system,
            preset: Overrides::default(),
            borrowed: Overrides::default(),
            start: files.clone(),
            changes: Overrides::default(),
            current: files.clone(),
            files,
            suited: None,
        };
        layers.set_preset(Overrides::default());
        Ok(layers)
    }

    pub fn files(&self) -> &Inputs {
        &self.files
    }

    pub fn preset(&self) -> &Overrides {
        &self.preset
    }

    pub fn borrowed(&self) -> &Overrides {
        &self.borrowed
    }

    pub fn start(&self) -> &Inputs {
        &self.start
    }

    pub fn changes(&self) -> &Overrides {
        &self.changes
    }

    pub fn current(&self) -> &Inputs {
        &self.current
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    /// The system with the dials that `setting` names turned, as far as their ranges allow.
    pub fn system_at(&self, setting: &Pairs) -> System {
        let mut system = self.system.clone();
        for (name, value) in setting {
            if let Some((dial, value)) = system.find_dial(name).zip(value.parse::<i64>().ok()) {
                let (min, max) = system.range(dial);
                system.set(dial, value.clamp(min, max));
            }
        }
        system
    }

    /// Whether the start computes the same result as the files.
    pub fn starts_from_files(&self) -> bool {
        self.preset.iter().all(|(path, _)| is_view(path)) && self.borrowed == Overrides::default()
    }

    pub fn set_preset(&mut self, preset: Overrides) {
        self.preset = preset;
        self.set_borrowed(Overrides::default());
    }

    /// Discards the reader's changes.
    pub fn set_borrowed(&mut self, borrowed: Overrides) {
        self.start = self.files.with(&self.preset).with(&borrowed);
        self.borrowed = borrowed;
        self.set_changes(Overrides::default());
        self.start = self.current.clone();
    }

    pub fn set_changes(&mut self, changes: Overrides) {
        self.changes = changes;
        self.refresh();
    }

    pub fn retain_changes(&mut self, keep: impl Fn(&str) -> bool) {
        self.changes.retain(keep);
        self.refresh();
    }

    /// Parses `text` for the knob at `path`, and stores it.
    pub fn set(&mut self, path: &str, text: &str) -> Result<Stored> {
        let knob = self.current.find_knob(&self.lab.config_knobs(), path)?;
        let value = typed::parse(&knob, path, text)?;
        if let Some(field) = Field::find(path) {
            let items = shop::edited(shop::items(&self.current, &self.system, field.list), &field, value.into())?;
            self.store(field.list, field.list.path, items.to_json());
            return Ok(Stored { replaced_list: (knob == WARE).then_some(field.list.path) });
        }
        match split_path(path).filter(|_| knob.path == COPIES.path) {
            Some((id, _)) => self.store_copies(id, value.as_u64().unwrap_or(0) as usize)?,
            None => self.store(&knob, path, value),
        }
        Ok(Stored { replaced_list: (knob.shape == Shape::Shop).then_some(knob.path) })
    }

    fn store_copies(&mut self, id: &str, copies: usize) -> Result<()> {
        let mut deck = list(&self.current.spec, DECK.path);
        set_copies(&mut deck, &id.into(), copies);
        let deck = deck.into();
        DECK.check(&JsonCursor::named(&deck, DECK.path))?;
        self.store(&DECK, DECK.path, deck);
        Ok(())
    }

    /// Call after a run of [`Layers::set`] or [`Layers::store`].
    pub fn refresh(&mut self) {
        self.drop_implied_player();
        self.current = self.start.with(&self.changes);
        if let Ok(spec) = SystemSpec::read(&self.current.spec) {
            self.system = spec.system;
        }
        self.suited = self.lab.baseline(&self.files, &self.preset, &self.current, &self.system);
        if let Some(suited) = &self.suited {
            self.current = suited.start.with(&self.changes);
        }
    }

    /// What the knobs would hold if the reader had changed nothing, besides the text of a formula.
    pub fn unchanged(&self) -> &Inputs {
        self.suited.as_ref().map_or(&self.start, |suited| &suited.start)
    }

    /// Drops the changes that the new text has no use for.
    fn store_formula(&mut self, text: Value) {
        self.current.put(TEXT.path, text.clone());
        let current = &self.current;
        self.changes.retain(|path| path != TEXT.path && !(addresses_spec(path) && current.get(path).is_null()));
        if *self.start.get(TEXT.path) != text {
            self.changes.set(TEXT.path, text);
        }
        self.refresh();
    }

    /// A value that the start already has is no change.
    pub fn store(&mut self, knob: &Knob, path: &str, value: Value) {
        if path == TEXT.path {
            return self.store_formula(value);
        }
        self.current.put(path, value.clone());
        // A changed list of cards holds every change to a single card, so that the order of the two never matters.
        let in_list = path == CARDS.path || (split_path(path).is_some() && self.changes.has(CARDS.path));
        if in_list {
            self.changes.retain(|known| split_path(known).is_none());
        }
        let (path, value) = if in_list { (CARDS.path, self.current.get(CARDS.path).clone()) } else { (path, value) };
        let first = self.unchanged().get(path);
        if *first == value || first.is_null() && knob.default_value() == value {
            self.changes.retain(|known| known != path);
        } else {
            self.changes.set(path, value);
        }
    }

    /// Naming the player that the spec would have anyway is no change. In the deck lab the choice stays, since the
    /// next edit of a card could imply another player.
    fn drop_implied_player(&mut self) {
        if crate::page::lends_spec(self.lab) || !self.changes.has(PLAYER.path) || !self.start.get(PLAYER.path).is_null()
        {
            return;
        }
        let mut others = self.changes.clone();
        others.retain(|path| path != PLAYER.path);
        let player =
            |changes: &Overrides| Spec::read(&self.start.with(changes).spec).ok().map(|spec| spec.player.name());
        if player(&others).is_some_and(|implied| Some(implied) == player(&self.changes)) {
            self.changes = others;
        }
    }

    pub fn differences(&self) -> Pairs {
        let mut all = Overrides::default();
        for (path, _) in self.preset.iter().chain(self.borrowed.iter()).chain(self.changes.iter()) {
            all.set(path, self.current.get(path).clone());
        }
        let files =
            |path: &str| self.suited.as_ref().filter(|_| path != TEXT.path).map_or(&self.files, |suited| &suited.files);
        all.retain(|path| self.current.get(path) != files(path).get(path));
        // A card may have left the deck, and a formula's text may have set a knob again.
        all.retain(|path| !self.current.get(path).is_null());
        all.to_pairs()
    }
}
