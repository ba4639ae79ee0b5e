//! A lab's controls, as data.

use super::Edit;
use crate::input::link::Pairs;
use crate::input::overrides::Docs;
use crate::input::typed;
use crate::model::axis::AxisKnobs;
use crate::model::knob::{Knob, Shape};
use crate::model::params::Param;
use crate::model::read::Place;
use crate::model::seeds;
use crate::model::spec::{CARD_KNOBS, DECK};
use crate::text::{Lang, Text, battle, names, say};
use serde_json::Value;

pub struct Control {
    pub path: String,
    pub knob: Knob,
    pub label: String,
    pub value: Value,
    /// Values to pick from, and their labels.
    pub options: Pairs,
    /// Whether each number of a short list gets a slider of its own.
    pub item_sliders: bool,
    /// A button's label, and the text that it gives the knob.
    pub shortcut: Option<(String, String)>,
}

pub struct Group {
    /// `None` for the main knobs, which are never folded.
    pub title: Option<String>,
    pub controls: Vec<Control>,
}

pub struct Panel<'a> {
    pub(super) lang: Lang,
    pub(super) docs: &'a Docs,
    pub groups: Vec<Group>,
}

impl<'a> Panel<'a> {
    pub(super) fn new(lang: Lang, docs: &'a Docs) -> Self {
        Panel { lang, docs, groups: vec![Group { title: None, controls: Vec::new() }] }
    }

    pub fn find(&self, path: &str) -> Option<&Control> {
        self.groups.iter().flat_map(|group| &group.controls).find(|control| control.path == path)
    }

    /// Keeps only the listed knobs, unfolded and in that order.
    pub(super) fn show_only(&mut self, paths: &[String], config_knobs: &[&'static Knob]) {
        for path in paths {
            if let (None, Ok(knob)) = (self.find(path), self.docs.knob(config_knobs, path)) {
                self.add_at(path, knob, names::name(self.lang, path.trim_start_matches("params.")).to_owned());
            }
        }
        let mut all: Vec<Control> = self.groups.drain(..).flat_map(|group| group.controls).collect();
        let take = |path: &String| all.iter().position(|control| control.path == *path).map(|at| all.remove(at));
        self.groups.push(Group { title: None, controls: paths.iter().filter_map(take).collect() });
    }

    /// Later controls go into a folded group.
    pub(super) fn fold(&mut self, title: Text) {
        self.groups.push(Group { title: Some(title.get(self.lang).to_owned()), controls: Vec::new() });
    }

    pub(super) fn add(&mut self, knob: &Knob, label: Text) -> &mut Control {
        self.add_at(knob.path, knob, label.get(self.lang).to_owned())
    }

    pub(super) fn add_at(&mut self, path: &str, knob: &Knob, label: String) -> &mut Control {
        let value = match (self.docs.get(path), knob.default) {
            (Value::Null, Some(index)) if knob.shape == Shape::Choice => knob.names[index as usize].into(),
            (Value::Null, default) => default.into(),
            (value, _) => value.clone(),
        };
        let options = knob.names.iter().map(|&key| (key.to_owned(), names::name(self.lang, key).to_owned())).collect();
        let control =
            Control { path: path.to_owned(), knob: *knob, label, value, options, item_sliders: false, shortcut: None };
        let last = self.groups.len() - 1;
        let controls = &mut self.groups[last].controls;
        controls.push(control);
        let last = controls.len() - 1;
        &mut controls[last]
    }

    /// The parameter that a config knob names.
    pub(super) fn param_at(&self, knob: &Knob) -> Param {
        Param::read(knob, &Place::root(&self.docs.config)).unwrap_or(Param::EnemyHp)
    }

    /// A knob that holds values of a parameter; `label` has a blank for its name.
    pub(super) fn add_for(&mut self, param: Param, knob: &Knob, label: Text) -> &mut Control {
        self.add_at(knob.path, &param.bound(knob), say!(self.lang, label, name = names::name(self.lang, param.name())))
    }

    /// An axis's parameter and range.
    pub(super) fn axis(&mut self, [param, from, to, _]: &AxisKnobs, label: Text) -> Param {
        let chosen = self.param_at(param);
        self.add(param, label);
        self.add_for(chosen, from, battle::FROM);
        self.add_for(chosen, to, battle::TO);
        chosen
    }

    pub(super) fn param(&mut self, param: Param) {
        self.add_at(param.knob().path, param.knob(), names::name(self.lang, param.name()).to_owned());
    }

    /// A health or attack knob that is not on an axis, since those bend a plane most visibly.
    pub(super) fn first_free_param(&mut self, axes: &[Param]) {
        if let Some(param) =
            [Param::PlayerHp, Param::EnemyHp, Param::EnemyAttack].into_iter().find(|param| !axes.contains(param))
        {
            self.param(param);
        }
    }

    pub(super) fn seed_source(&mut self) {
        let lang = self.lang;
        let control = self.add(&seeds::FRESH, battle::SEEDS);
        let mut counts = vec![0, 32, 100, 1_000, 10_000, 100_000, 1_000_000];
        if let Some((Err(at), count)) = control.value.as_i64().map(|count| (counts.binary_search(&count), count)) {
            counts.insert(at, count);
        }
        let label =
            |count| if count == 0 { say!(lang, battle::OWN_SEEDS) } else { say!(lang, battle::FRESH_SEEDS, count) };
        control.options = counts.into_iter().map(|count| (count.to_string(), label(count))).collect();
    }

    /// The spec's parameters that have no control yet, less those that the config sets.
    pub(super) fn rules(&mut self, overridden: &[Param]) {
        self.fold(battle::RULES);
        for param in Param::ALL.into_iter().filter(|param| param.is_read() && !overridden.contains(param)) {
            if self.find(param.knob().path).is_none() {
                self.param(param);
            }
        }
    }

    pub(super) fn cards(&mut self) {
        self.fold(battle::CARDS);
        let (lang, cards) = (self.lang, self.docs.spec["cards"].as_array());
        for id in cards.into_iter().flatten().filter_map(|card| card["id"].as_str()) {
            for knob in &CARD_KNOBS {
                let label =
                    say!(lang, battle::CARD_KNOB, card = names::card(lang, id), field = names::name(lang, knob.path));
                self.add_at(&format!("cards.{id}.{}", knob.path), knob, label);
            }
        }
        self.add(&DECK, battle::DECK);
    }
}

/// The knobs that go with one choice of parameter: the choice itself, the others, and values of them that suit it.
pub(super) struct Fit<'a> {
    pub param: &'a Knob,
    pub others: &'a [&'a Knob],
    pub suit: fn(Param) -> Vec<Value>,
}

impl Edit<'_> {
    /// A range that suits one parameter is useless for the next, so it follows. Two axes never collide: they swap.
    pub(super) fn refit(&self, fits: &[Fit]) -> Pairs {
        let old = self.before.get(self.path);
        let mut pairs = Vec::new();
        if fits.iter().all(|fit| fit.param.path != self.path) || old == self.value {
            return pairs;
        }
        for fit in fits {
            let name = match fit.param.path {
                path if path == self.path => self.value,
                path if self.before.get(path) == self.value => old,
                _ => continue,
            };
            let values = match Param::ALL.into_iter().find(|param| name == param.name()) {
                Some(param) if self.start.get(fit.param.path) != name => (fit.suit)(param),
                _ => fit.others.iter().map(|knob| self.start.get(knob.path).clone()).collect(),
            };
            pairs.push((fit.param.path.to_owned(), typed::show(name)));
            pairs
                .extend(fit.others.iter().zip(&values).map(|(knob, value)| (knob.path.to_owned(), typed::show(value))));
        }
        pairs
    }
}

/// From, to and a step that gives about fifteen values.
pub(super) fn suitable_range(param: Param) -> Vec<Value> {
    let (low, high) = param.knob().slider;
    let step = ((high - low + 7) / 15).max(1);
    vec![(if step > 1 { low.max(step) } else { low }).into(), high.into(), step.into()]
}
