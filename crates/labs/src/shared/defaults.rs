//! A config for a system that no preset was written for, since the presets name a battle's dials and ranges.

use crate::{Lab, presets, subject};
use ashlab_analysis::intervals::{BAND_HI, BAND_LO};
use ashlab_analysis::level::OBSERVABLE;
use ashlab_analysis::region::config::{COL, ROW};
use ashlab_analysis::survey::{self, Levels, Stretch, Survey};
use ashlab_engine::battle::Param;
use ashlab_engine::system::{Observable, System};
use ashlab_input::overrides::{Inputs, Overrides};
use ashlab_schema::axis::AxisKnobs;
use ashlab_schema::card::split_path;
use ashlab_schema::knob::{Knob, Shape};
use ashlab_schema::seeds::SEED_POOL;
use ashlab_schema::source::ConfigSource;
use ashlab_schema::value::KnobValue;

/// Without chance, two seeds are enough to show that every seed agrees.
const SEEDS_WITHOUT_CHANCE: i64 = 2;

/// What the reader's changes are judged against, where the system brings its own knobs and needs its own config.
#[derive(Clone)]
pub struct Baseline {
    /// The files, with the current definition and a config that suits it.
    pub files: Inputs,
    /// The same with the author's preset.
    pub start: Inputs,
}

/// What a few trial runs found, and the config that a lab fills in from that.
pub(crate) struct Defaults<'a> {
    pub system: &'a System,
    /// The system that the trials ran on.
    pub surveyed: System,
    pub along: Stretch,
    pub across: Stretch,
    pub levels: Levels,
    config: ConfigSource,
}

fn seed_count(system: &System, wanted: i64) -> i64 {
    if subject::of(system).has_chance() { wanted } else { SEEDS_WITHOUT_CHANCE }
}

impl<'a> Defaults<'a> {
    /// `None` for a system with no dial. A lab that `chooses_measure` has an `observable` knob.
    fn survey(system: &'a System, chooses_measure: bool) -> Option<Defaults<'a>> {
        let subject = subject::of(system);
        let mut measure =
            if subject.can_win() || !chooses_measure { Observable::Win } else { subject.observables()[0] };
        let surveyed = subject.as_written().unwrap_or_else(|| system.clone());
        let seeds = seed_count(system, survey::SEEDS.into());
        let mut survey = Survey::new(&surveyed, measure, seeds as u64)?;
        // Such as a pity counter, where the question is how long a win takes.
        if survey.decides_only_when && chooses_measure && subject.observables().contains(&Observable::Turn) {
            measure = Observable::Turn;
            survey = Survey::new(&surveyed, measure, seeds as u64)?;
        }
        let Survey { along, across, levels, .. } = survey;
        let mut defaults = Defaults { system, surveyed, along, across, levels, config: ConfigSource::default() };
        if chooses_measure {
            defaults.set(&OBSERVABLE, system.observable_name(measure));
        }
        Some(defaults)
    }

    /// `wanted`, or fewer if the system leaves nothing to chance.
    pub(crate) fn seed_count(&self, wanted: i64) -> i64 {
        seed_count(self.system, wanted)
    }

    /// As many as the trials ran on, so that a crossing which they found is on the grid too.
    pub(crate) fn grid_seeds(&self) -> i64 {
        self.seed_count(survey::SEEDS.into())
    }

    /// The largest step that cuts `along` into eight or more equal parts.
    pub(crate) fn coarse_step(&self) -> i64 {
        let (_, (from, to)) = self.along;
        (1..=((to - from) / 8).max(1)).rev().find(|step| (to - from) % step == 0).unwrap_or(1)
    }

    pub(crate) fn set(&mut self, knob: &Knob, value: impl Into<KnobValue>) {
        self.config.set_at(knob.path, value);
    }

    /// An axis's dial and ends.
    pub(crate) fn set_span(&mut self, axis: &AxisKnobs, (dial, (from, to)): Stretch) {
        self.set(&axis.param, self.system.name(dial));
        self.set(&axis.from, from);
        self.set(&axis.to, to);
    }

    /// The step gives about `count` values, or else every value.
    pub(crate) fn set_axis(&mut self, axis: &AxisKnobs, stretch: Stretch, count: Option<i64>) {
        let (_, (from, to)) = stretch;
        self.set_span(axis, stretch);
        self.set(&axis.step, count.map_or(1, |count| ((to - from) / count).max(1)));
    }

    /// Both axes of a grid, and its seeds.
    pub(crate) fn set_grid(&mut self) {
        self.set_axis(&ROW, self.across, None);
        self.set_axis(&COL, self.along, Some(20));
        self.set(&SEED_POOL, KnobValue::seed_range(1, self.grid_seeds()));
    }

    pub(crate) fn set_band(&mut self) {
        let (low, high) = self.levels.band;
        self.set(&BAND_LO, low);
        self.set(&BAND_HI, high);
    }
}

impl Lab {
    /// `None` for the systems that the presets were written for. `current` gives the definition.
    pub fn baseline(&self, files: &Inputs, preset: &Overrides, current: &Inputs, system: &System) -> Option<Baseline> {
        let format = subject::of(system).format();
        if format.is_reconstruction() {
            return None;
        }
        let config = self.default_config(files, system).unwrap_or_else(|| files.config());
        let mut files = Inputs::new(files.spec(), config);
        let mut start = files.with(preset);
        if let Some(knob) = format.definition_knob() {
            files.set(knob, current.value(knob));
            start.set(knob, current.value(knob));
        }
        Some(Baseline { files, start })
    }

    /// What stands in for the files' config, if that was written for a battle.
    fn default_config(&self, files: &Inputs, system: &System) -> Option<ConfigSource> {
        // An author's own config gives way only to a system that a link can have put in place of theirs.
        let is_replaceable = files.format().is_self_contained || files.config() == presets::inputs(self).config();
        let fill = self.defaults.filter(|_| is_replaceable && self.names_missing_battle_dial(files, system))?;
        let mut defaults = Defaults::survey(system, self.knobs.iter().any(|knob| knob.path == OBSERVABLE.path))?;
        fill(&mut defaults);
        Some(defaults.config)
    }

    /// Any other unknown name in a config is the author's mistake, and is reported.
    fn names_missing_battle_dial(&self, files: &Inputs, system: &System) -> bool {
        let is_missing = |name: &str| {
            let is_battle_dial = split_path(name).is_some() || Param::ALL.iter().any(|param| param.name() == name);
            is_battle_dial && system.find_dial(name).is_none()
        };
        let mut naming = self.knobs.iter().filter(|knob| matches!(knob.shape, Shape::Name | Shape::Names));
        naming.any(|knob| files.value(knob).items().iter().filter_map(KnobValue::as_str).any(is_missing))
    }
}
