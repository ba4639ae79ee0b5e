//! A lab's inputs in layers: the files, the author's preset, a spec borrowed from the deck lab, and the reader's changes.

use ashlab_engine::system::System;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides, addresses_spec};
use ashlab_labs::Lab;
use ashlab_schema::Result;
use ashlab_schema::card::{CARDS, split_path};
use ashlab_schema::formula::TEXT;
use ashlab_schema::knob::Knob;
use ashlab_schema::player::PLAYER;
use ashlab_schema::spec::{Spec, SystemSpec};
use serde_json::Value;

#[derive(Clone)]
pub struct Layers {
    lab: &'static Lab,
    pub files: Inputs,
    pub preset: Overrides,
    pub borrowed: Overrides,
    /// The files with the preset and the borrowed spec.
    pub start: Inputs,
    pub changes: Overrides,
    /// `start` with the changes.
    pub current: Inputs,
    /// That of the last valid spec.
    pub system: System,
    /// Where the spec is a formula.
    suited: Option<Suited>,
}

/// A formula brings its own knobs and its own config, so a change is judged against these.
#[derive(Clone)]
struct Suited {
    files: Inputs,
    start: Inputs,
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

    pub fn set_preset(&mut self, preset: Overrides) {
        self.preset = preset;
        self.set_borrowed(Overrides::default());
    }

    /// The reader's changes go.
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

    /// Call after a run of [`Layers::store`].
    pub fn refresh(&mut self) {
        self.drop_implied_player();
        self.current = self.start.with(&self.changes);
        if let Ok(spec) = SystemSpec::read(&self.current.spec) {
            self.system = spec.system;
        }
        self.suited = self.system.as_formula().map(|_| {
            let mut files = self.files.clone();
            files.config = self.lab.suited_config(&files, &self.system).unwrap_or(files.config);
            let mut start = files.with(&self.preset);
            for inputs in [&mut files, &mut start] {
                inputs.put(TEXT.path, self.current.get(TEXT.path).clone());
            }
            Suited { files, start }
        });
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

    /// Naming the player that the spec would have anyway is no change. In the editor the choice stays, since the next
    /// edit of a card could bring another player.
    fn drop_implied_player(&mut self) {
        if self.lab.has_editor() || !self.changes.has(PLAYER.path) || !self.start.get(PLAYER.path).is_null() {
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
