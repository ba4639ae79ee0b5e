//! A lab's inputs in layers: the files, the author's preset, a spec borrowed from the deck lab, and the reader's changes.

use super::is_view;
use ashlab_engine::system::System;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, Overrides, addresses_spec};
use ashlab_labs::{Baseline, Lab};
use ashlab_schema::Result;
use ashlab_schema::card::{CARDS, split_path};
use ashlab_schema::kind::is_definition;
use ashlab_schema::knob::Knob;
use ashlab_schema::player::PLAYER;
use ashlab_schema::value::KnobValue;

#[derive(Clone)]
pub(crate) struct Layers {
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
    /// Stands in for `files` and `start` where the system brings its own knobs and config.
    baseline: Option<Baseline>,
}

/// A definition declares the other knobs, so it comes first. Of several, the last one counts.
pub(crate) fn in_order_of_use(pairs: &[(String, String)]) -> impl Iterator<Item = &(String, String)> {
    let definition = pairs.iter().rfind(|(path, _)| is_definition(path));
    definition.into_iter().chain(pairs.iter().filter(|(path, _)| !is_definition(path)))
}

impl Layers {
    pub(crate) fn new(lab: &'static Lab, files: Inputs) -> Result<Layers> {
        let files = lab.with_own_kind_of_spec(files);
        let mut layers = Layers {
            lab,
            system: files.spec().read()?.system.clone(),
            preset: Overrides::default(),
            borrowed: Overrides::default(),
            start: files.clone(),
            changes: Overrides::default(),
            current: files.clone(),
            files,
            baseline: None,
        };
        layers.set_preset(Overrides::default());
        Ok(layers)
    }

    pub(crate) fn files(&self) -> &Inputs {
        &self.files
    }

    pub(crate) fn preset(&self) -> &Overrides {
        &self.preset
    }

    pub(crate) fn borrowed(&self) -> &Overrides {
        &self.borrowed
    }

    pub(crate) fn start(&self) -> &Inputs {
        &self.start
    }

    pub(crate) fn changes(&self) -> &Overrides {
        &self.changes
    }

    pub(crate) fn current(&self) -> &Inputs {
        &self.current
    }

    pub(crate) fn system(&self) -> &System {
        &self.system
    }

    /// What the knobs would hold if the reader had changed nothing but the definition.
    pub(crate) fn unchanged(&self) -> &Inputs {
        self.baseline.as_ref().map_or(&self.start, |baseline| &baseline.start)
    }

    /// The system with the dials that `setting` names turned, as far as their ranges allow.
    pub(crate) fn system_at(&self, setting: &Pairs) -> System {
        let mut system = self.system.clone();
        for (name, value) in setting {
            if let Some((dial, value)) = system.find_dial(name).zip(value.parse::<i64>().ok()) {
                let (min, max) = system.range(dial);
                system.set(dial, value.clamp(min, max));
            }
        }
        system
    }

    /// Whether the start differs from the files only in how it is shown.
    pub(crate) fn starts_from_files(&self) -> bool {
        self.preset.paths().all(is_view) && self.borrowed == Overrides::default()
    }

    /// Everything that differs from the files.
    pub(crate) fn differences(&self) -> Pairs {
        let mut differences = Overrides::default();
        for path in self.preset.paths().chain(self.borrowed.paths()).chain(self.changes.paths()) {
            let baseline = self.baseline.as_ref().filter(|_| !is_definition(path));
            let files = baseline.map_or(&self.files, |baseline| &baseline.files);
            let value = self.current.value_at(path);
            // It is unset if its card has left the deck, or the definition has dropped its value.
            if !value.is_unset() && value != files.value_at(path) {
                differences.set(path, value);
            }
        }
        differences.to_pairs()
    }

    pub(crate) fn set_preset(&mut self, preset: Overrides) {
        self.preset = preset;
        self.set_borrowed(Overrides::default());
    }

    /// Discards the reader's changes.
    pub(crate) fn set_borrowed(&mut self, borrowed: Overrides) {
        self.start = self.files.with(&self.preset).with(&borrowed);
        self.borrowed = borrowed;
        self.set_changes(Overrides::default());
        self.start = self.current.clone();
    }

    pub(crate) fn set_changes(&mut self, changes: Overrides) {
        self.changes = changes;
        self.refresh();
    }

    pub(crate) fn retain_changes(&mut self, keep: impl Fn(&str) -> bool) {
        self.changes.retain(keep);
        self.refresh();
    }

    /// Call after a run of [`Layers::store`].
    pub(crate) fn refresh(&mut self) {
        self.drop_implied_player();
        self.current = self.start.with(&self.changes);
        if let Ok(spec) = self.current.spec().read() {
            self.system = spec.system.clone();
        }
        self.baseline = self.lab.baseline(&self.files, &self.preset, &self.current, &self.system);
        if let Some(baseline) = &self.baseline {
            self.current = baseline.start.with(&self.changes);
        }
    }

    /// A value that the start already has is not recorded as a change.
    pub(crate) fn store(&mut self, knob: &Knob, path: &str, value: KnobValue) {
        self.current.set_at(path, value.clone());
        if is_definition(path) {
            return self.store_definition(path, value);
        }
        // A changed list of cards absorbs every change to a single card, so that the order of the two never matters.
        if path == CARDS.path || (split_path(path).is_some() && self.changes.has(CARDS.path)) {
            self.changes.retain(|known| split_path(known).is_none());
            return self.record(knob, CARDS.path, self.current.value(&CARDS));
        }
        self.record(knob, path, value);
    }

    fn record(&mut self, knob: &Knob, path: &str, value: KnobValue) {
        if self.unchanged().value_at(path).or_default_of(knob) == value {
            self.changes.retain(|known| known != path);
        } else {
            self.changes.set(path, value);
        }
    }

    /// Drops the changes that the new text has no use for.
    fn store_definition(&mut self, path: &str, text: KnobValue) {
        let is_dropped = |known: &str| addresses_spec(known) && self.current.value_at(known).is_unset();
        self.changes.retain(|known| known != path && !is_dropped(known));
        if self.start.value_at(path) != text {
            self.changes.set(path, text);
        }
        self.refresh();
    }

    /// Naming the player that the spec would have anyway is not a change. In the deck lab the choice stays, since the
    /// next edit of a card could imply another player.
    fn drop_implied_player(&mut self) {
        if self.lab.lends_spec() || !self.changes.has(PLAYER.path) || !self.start.value(&PLAYER).is_unset() {
            return;
        }
        let mut others = self.changes.clone();
        others.retain(|path| path != PLAYER.path);
        let player = |changes: &Overrides| {
            let spec = self.start.with(changes).spec().read().ok()?;
            Some(spec.battle().ok()?.player.name())
        };
        if player(&others).is_some_and(|implied| Some(implied) == player(&self.changes)) {
            self.changes = others;
        }
    }
}
