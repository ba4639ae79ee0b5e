//! A lab's inputs in three layers: the files, the author's preset over them, and the reader's changes over that.

use crate::input::link::Pairs;
use crate::input::overrides::{Inputs, Overrides};
use crate::schema::Result;
use crate::schema::card::{CARDS, split_path};
use crate::schema::knob::Knob;
use crate::schema::spec::SystemSpec;
use ashlab_engine::system::System;
use serde_json::Value;

#[derive(Clone)]
pub struct Layers {
    pub files: Inputs,
    pub preset: Overrides,
    /// The files with the preset.
    pub start: Inputs,
    pub changes: Overrides,
    /// `start` with the changes.
    pub current: Inputs,
    /// That of the last valid spec.
    pub system: System,
}

impl Layers {
    pub fn new(files: Inputs) -> Result<Layers> {
        Ok(Layers {
            system: SystemSpec::read(&files.spec)?.system,
            preset: Overrides::default(),
            start: files.clone(),
            changes: Overrides::default(),
            current: files.clone(),
            files,
        })
    }

    pub fn set_preset(&mut self, preset: Overrides) {
        self.start = self.files.with(&preset);
        self.preset = preset;
        self.set_changes(Overrides::default());
    }

    pub fn set_changes(&mut self, changes: Overrides) {
        self.changes = changes;
        self.refresh();
    }

    /// Call after a run of [`Layers::store`].
    pub fn refresh(&mut self) {
        self.current = self.start.with(&self.changes);
        if let Ok(spec) = SystemSpec::read(&self.current.spec) {
            self.system = spec.system;
        }
    }

    /// A value that the start already has is no change.
    pub fn store(&mut self, knob: &Knob, path: &str, value: Value) {
        self.current.put(path, value.clone());
        // A changed list of cards holds every change to a single card, so that the order of the two never matters.
        let in_list = path == CARDS.path || (split_path(path).is_some() && self.changes.has(CARDS.path));
        if in_list {
            self.changes.retain(|known| split_path(known).is_none());
        }
        let (path, value) = if in_list { (CARDS.path, self.current.get(CARDS.path).clone()) } else { (path, value) };
        let first = self.start.get(path);
        if *first == value || first.is_null() && knob.default_value() == value {
            self.changes.retain(|known| known != path);
        } else {
            self.changes.set(path, value);
        }
    }

    pub fn differences(&self) -> Pairs {
        let mut all = self.preset.clone();
        for (path, value) in self.changes.iter() {
            all.set(path, value.clone());
        }
        all.retain(|path| self.current.get(path) != self.files.get(path));
        all.to_pairs()
    }
}
