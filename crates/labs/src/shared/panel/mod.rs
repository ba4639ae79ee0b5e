//! A lab's controls, as data.

mod campaign;
mod levels;

use crate::Edit;
use crate::subject::{self, Subject};
use crate::view::DETAILS;
use ashlab_analysis::survey;
use ashlab_engine::battle::{CardNumber, Param};
use ashlab_engine::system::{Dial, System};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::axis::AxisKnobs;
use ashlab_schema::dial;
use ashlab_schema::game::{DECK, DISCARD_HAND, GROWTH, PATTERN};
use ashlab_schema::kind::{self, is_definition};
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::player::PLAYER;
use ashlab_schema::script::{self, SCRIPT};
use ashlab_schema::seeds;
use ashlab_schema::value::KnobValue;
use ashlab_text::exact;
use ashlab_text::{Lang, Text, battle, knobs, names, say, shell};

/// More than the largest deck has. An author's spec can hold any number of integers.
const MAX_OPTIONS: usize = 2_000;

#[derive(Clone)]
pub struct Control {
    pub path: String,
    pub knob: Knob,
    pub label: String,
    pub value: KnobValue,
    /// Values to pick from, and their labels.
    pub options: Pairs,
    /// Whether each number of a short list gets a slider of its own.
    pub item_sliders: bool,
    /// Whether every option is in sight, even if there are enough for a menu.
    pub spelled_out: bool,
    /// A button's label, and the text that it gives the knob.
    pub shortcut: Option<(String, String)>,
}

pub struct Group {
    /// `None` for the main knobs, which are never folded.
    pub title: Option<String>,
    pub controls: Vec<Control>,
}

pub struct Panel<'a> {
    pub(crate) lang: Lang,
    pub(crate) inputs: &'a Inputs,
    pub(crate) system: &'a System,
    pub groups: Vec<Group>,
}

impl<'a> Panel<'a> {
    pub fn new(lang: Lang, inputs: &'a Inputs, system: &'a System) -> Self {
        Panel { lang, inputs, system, groups: vec![Group { title: None, controls: Vec::new() }] }
    }

    pub fn find(&self, path: &str) -> Option<&Control> {
        self.groups.iter().flat_map(|group| &group.controls).find(|control| control.path == path)
    }

    /// Keeps only the listed knobs, unfolded and in that order.
    pub fn show_only(&mut self, paths: &[String], config_knobs: &[&'static Knob]) {
        // A definition, such as a formula's text, has a box of its own.
        for path in paths.iter().filter(|path| !is_definition(path)) {
            if let (None, Ok(knob)) = (self.find(path), self.inputs.find_knob(config_knobs, path)) {
                let label = self
                    .system
                    .find_dial(path)
                    .map_or_else(|| path.clone(), |dial| subject::of(self.system).dial_label(self.lang, dial));
                self.add_at(path, &knob, label);
            }
        }
        let mut all: Vec<Control> = self.groups.drain(..).flat_map(|group| group.controls).collect();
        let take = |path: &String| all.iter().position(|control| control.path == *path).map(|at| all.remove(at));
        self.groups.push(Group { title: None, controls: paths.iter().filter_map(take).collect() });
    }

    /// Later controls go into a folded group.
    pub(crate) fn fold(&mut self, title: Text) {
        self.groups.push(Group { title: Some(title.get(self.lang).to_owned()), controls: Vec::new() });
    }

    /// A control with the knob's own label.
    pub(crate) fn knob(&mut self, knob: &Knob) -> &mut Control {
        self.add_at(knob.path, knob, knobs::label(self.lang, knob).to_owned())
    }

    /// The same, where this lab has its own name for the knob.
    pub(crate) fn add(&mut self, knob: &Knob, label: Text) -> &mut Control {
        self.add_at(knob.path, knob, label.get(self.lang).to_owned())
    }

    pub(crate) fn add_at(&mut self, path: &str, knob: &Knob, label: String) -> &mut Control {
        let value = self.inputs.value_at(path).or_default_of(knob);
        let mut options: Pairs =
            knob.names.iter().map(|&key| (key.to_owned(), names::name(self.lang, key).to_owned())).collect();
        if knob.shape == Shape::Flag {
            options = [("false", shell::NO), ("true", shell::YES)]
                .map(|(key, word)| (key.to_owned(), say!(self.lang, word)))
                .into();
        }
        let control = Control {
            path: path.to_owned(),
            knob: *knob,
            label,
            value,
            options,
            item_sliders: false,
            spelled_out: false,
            shortcut: None,
        };
        let last = self.groups.len() - 1;
        let controls = &mut self.groups[last].controls;
        controls.push(control);
        let last = controls.len() - 1;
        &mut controls[last]
    }

    /// The dial that a config knob names.
    pub(crate) fn find_dial(&self, knob: &Knob) -> Option<Dial> {
        self.system.find_dial(self.inputs.value(knob).as_str()?)
    }

    pub(crate) fn dial_at(&self, knob: &Knob) -> Dial {
        self.find_dial(knob).unwrap_or(Dial::ENEMY_HP)
    }

    /// A choice of one dial, or of several.
    pub(crate) fn add_dials(&mut self, knob: &Knob, label: Text) -> &mut Control {
        let lang = self.lang;
        let system = self.system;
        let control = self.add(knob, label);
        control.options = system
            .dials()
            .into_iter()
            .take(MAX_OPTIONS)
            .map(|dial| (system.name(dial), subject::of(system).dial_label(lang, dial)))
            .collect();
        // A card that has left the deck stays on offer, so that it can be deselected.
        for name in control.value.items().iter().filter_map(KnobValue::as_str) {
            if name.contains(['.']) && control.options.iter().all(|(known, _)| known != name) {
                control.options.push((name.to_owned(), name.to_owned()));
            }
        }
        control
    }

    pub(crate) fn add_observables(&mut self, knob: &Knob, label: Text) -> &mut Control {
        let lang = self.lang;
        let system = self.system;
        let option = |one| (system.observable_name(one).to_owned(), subject::of(system).observable_label(lang, one));
        let control = self.add(knob, label);
        control.options = system.observables().into_iter().map(option).collect();
        // A list that is left out stands for all of them.
        if knob.shape == Shape::Names && control.value.is_unset() {
            control.value = control.options.iter().map(|(name, _)| name.as_str()).collect();
        }
        control
    }

    pub(crate) fn subject(&self) -> &'a dyn Subject {
        subject::of(self.system)
    }

    /// Whether the analysis plays the actions that `knob` describes.
    pub(crate) fn plays_script(&self, knob: &Knob) -> bool {
        script::is_played(self.system, knob, &self.inputs.config_reader()).unwrap_or(false)
    }

    pub(crate) fn script(&mut self) {
        if self.system.fight().is_some() {
            self.knob(&SCRIPT);
        }
    }

    /// A knob that holds values of a dial; `label` has a blank for its name.
    pub(crate) fn add_for(&mut self, dial: Dial, knob: &Knob, label: Text) -> &mut Control {
        self.add_at(
            knob.path,
            &dial::bound(self.system, dial, knob),
            say!(self.lang, label, name = subject::of(self.system).dial_label(self.lang, dial)),
        )
    }

    /// An axis's dial and range.
    pub(crate) fn axis(&mut self, AxisKnobs { param: name, from, to, .. }: &AxisKnobs, label: Text) -> Dial {
        let chosen = self.dial_at(name);
        self.add_dials(name, label);
        self.add_for(chosen, from, battle::FROM);
        self.add_for(chosen, to, battle::TO);
        chosen
    }

    pub(crate) fn stepped_axis(&mut self, knobs: &AxisKnobs, label: Text) {
        let dial = self.axis(knobs, label);
        self.add_for(dial, &knobs.step, battle::STEP_OF).knob = knobs.step;
    }

    pub(crate) fn dial(&mut self, dial: Dial) {
        self.add_at(
            &dial::path(self.system, dial),
            &dial::knob(self.system, dial),
            subject::of(self.system).dial_label(self.lang, dial),
        );
    }

    /// Those of the system's leading dials that have no control yet, less those that the config sets.
    pub(crate) fn remaining_dials(&mut self, overridden: &[Dial]) {
        for dial in self.subject().leading_dials().into_iter().filter(|dial| !overridden.contains(dial)) {
            if self.find(&dial::path(self.system, dial)).is_none() {
                self.dial(dial);
            }
        }
    }

    pub(crate) fn param(&mut self, param: Param) {
        self.dial(Dial::Param(param));
    }

    /// The dial with the most visible effect on a plane, among those that are not on an axis.
    pub(crate) fn first_free_param(&mut self, axes: &[Dial]) {
        if let Some(dial) = self.subject().leading_dials().into_iter().find(|dial| !axes.contains(dial)) {
            self.dial(dial);
        }
    }

    pub(crate) fn details(&mut self) {
        if !self.inputs.asks_all_shuffles() {
            self.knob(&DETAILS);
        }
    }

    pub(crate) fn player(&mut self) {
        if self.system.fight().is_none() {
            return;
        }
        let unnamed = if self.inputs.value_at("script").is_unset() { 2 } else { 0 };
        self.add(&PLAYER.or(unnamed), battle::WHO_PLAYS);
    }

    pub(crate) fn player_and_seeds(&mut self) {
        self.player();
        let lang = self.lang;
        let exact_choice = self.subject().exact_choice();
        let control = self.add(&seeds::FRESH, battle::SEEDS);
        let mut counts = vec![0, 32, 100, 1_000, 10_000, 100_000, 1_000_000];
        if let Some((Err(at), count)) = control.value.as_i64().map(|count| (counts.binary_search(&count), count)) {
            counts.insert(at, count);
        }
        let label =
            |count| if count == 0 { say!(lang, battle::OWN_SEEDS) } else { say!(lang, battle::FRESH_SEEDS, count) };
        control.options = counts.into_iter().map(|count| (count.to_string(), label(count))).collect();
        if exact_choice.is_some() || control.value == seeds::ALL {
            control.options.push((seeds::ALL.to_owned(), say!(lang, exact_choice.unwrap_or(exact::ALL_ESTIMATED))));
        }
    }

    /// The spec's parameters that have no control yet, less those that the config sets.
    pub(crate) fn rules(&mut self, overridden: &[Dial]) {
        self.subject().rule_controls(self, overridden);
    }

    pub(crate) fn battle_rules(&mut self, overridden: &[Dial]) {
        self.fold(battle::RULES);
        for dial in Param::ALL
            .into_iter()
            .map(Dial::Param)
            .filter(|dial| self.system.reads(*dial) && !overridden.contains(dial))
        {
            if self.find(&dial::path(self.system, dial)).is_none() {
                self.dial(dial);
            }
        }
        self.knob(&GROWTH);
        self.knob(&PATTERN);
        self.knob(&DISCARD_HAND);
    }

    pub(crate) fn cards(&mut self) {
        if self.system.fight().is_none() {
            return;
        }
        self.fold(battle::CARDS);
        self.card_numbers();
        self.knob(&DECK);
    }

    pub(crate) fn card_numbers(&mut self) {
        let Some(game) = self.system.fight().map(|fight| &fight.game) else { return };
        for card in game.card_ids() {
            for number in CardNumber::ALL {
                // An effect that the card lacks gets no slider, unless the reader has just dragged it to nothing.
                let dial = Dial::Card(card, number);
                if number.is_basic() || !self.inputs.value_at(&dial::path(self.system, dial)).is_unset() {
                    self.dial(dial);
                }
            }
        }
    }
}

/// The knobs that go with one choice of dial: the choice itself, the others, and values of them that suit it.
pub(crate) struct AxisRule<'a> {
    pub name: &'a Knob,
    pub others: &'a [&'a Knob],
    /// Computes the knob's values from the ends of the dial's slider.
    pub values: fn((i64, i64)) -> Vec<KnobValue>,
}

impl Edit<'_> {
    fn useful_range(&self, dial: Dial) -> (i64, i64) {
        match kind::of(self.system).has_declared_ranges() {
            true => survey::widest_stretch(self.system, dial),
            false => dial::knob(self.system, dial).slider,
        }
    }

    /// A range that suits one dial is useless for the next, so it follows. Two axes never collide: they swap.
    pub(crate) fn refit(&self, rules: &[AxisRule]) -> Pairs {
        let old = self.before.value_at(self.path);
        let mut pairs = Vec::new();
        if rules.iter().all(|rule| rule.name.path != self.path) || old == *self.value {
            return pairs;
        }
        for rule in rules {
            let name = match rule.name.path {
                path if path == self.path => self.value,
                path if self.before.value_at(path) == *self.value => &old,
                _ => continue,
            };
            let values = match name.as_str().and_then(|name| self.system.find_dial(name)) {
                Some(dial) if self.start.value(rule.name) != *name => (rule.values)(self.useful_range(dial)),
                _ => rule.others.iter().map(|knob| self.start.value(knob)).collect(),
            };
            pairs.push((rule.name.path.to_owned(), name.to_string()));
            pairs
                .extend(rule.others.iter().zip(&values).map(|(knob, value)| (knob.path.to_owned(), value.to_string())));
        }
        pairs
    }
}

/// From, to and a step that gives about fifteen values.
pub(crate) fn suitable_range((low, high): (i64, i64)) -> Vec<KnobValue> {
    let step = ((high - low + 7) / 15).max(1);
    vec![(if step > 1 { low.max(step) } else { low }).into(), high.into(), step.into()]
}
