//! The choice of what a grid measures, and the knobs that hold levels of it.

use super::Panel;
use crate::Edit;
use crate::shared::measure::{Measure, tell};
use ashlab_analysis::intervals::{BAND_HI, BAND_LO};
use ashlab_analysis::level::{self, OBSERVABLE};
use ashlab_analysis::region::config::SPREAD_MAX;
use ashlab_analysis::scan::CROSS;
use ashlab_analysis::survey::Levels;
use ashlab_engine::system::{Observable, System};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::axis::{Axis, AxisKnobs};
use ashlab_schema::knob::Knob;
use ashlab_text::{Text, measure as text};

fn levels_along(system: &System, measure: Observable, inputs: &Inputs, axis: &AxisKnobs) -> Option<Levels> {
    let axis = Axis::read(system, &inputs.config_reader(), axis).ok()?;
    Some(Levels::new(system, measure, (axis.dial, (axis.from(), axis.to()))))
}

impl Panel<'_> {
    fn measured(&self) -> Observable {
        level::read_measure(self.system, &self.inputs.config_reader()).unwrap_or(Observable::Win)
    }

    /// The book's chapters are about a battle's win rate, so a battle offers no choice until a link has made one.
    pub(crate) fn observable(&mut self) {
        if !self.subject().is_from_book() || !self.inputs.value(&OBSERVABLE).is_unset() {
            let chosen = self.system.observable_name(self.measured());
            self.add_observables(&OBSERVABLE, text::OBSERVABLE).value = chosen.into();
        }
    }

    /// Knobs that were declared for win rates. For another measure, their sliders span what it does along `axis`.
    pub(crate) fn levels(&mut self, axis: &AxisKnobs, knobs: &[(&Knob, Text)]) {
        // A lab that offers no choice measures wins, whatever a config that it shares may say.
        let observable = self.find(OBSERVABLE.path).map_or(Observable::Win, |_| self.measured());
        let measure = Measure { system: self.system, observable };
        let levels =
            (!measure.is_win_rate()).then(|| levels_along(self.system, observable, self.inputs, axis)).flatten();
        for &(knob, label) in knobs {
            let slider = match levels.as_ref().map(|levels| levels.span) {
                Some((low, high)) if *knob == SPREAD_MAX => (0, high - low),
                span => span.unwrap_or(knob.slider),
            };
            self.add_at(
                knob.path,
                &Knob { slider, ..level::bound(observable, knob) },
                tell!(measure, self.lang, label),
            );
        }
    }
}

impl Edit<'_> {
    /// A level of one measure is useless for the next, so the lab's levels follow the choice.
    pub(crate) fn relevel(&self, axis: &AxisKnobs) -> Pairs {
        let chosen = self.system.observables().into_iter().find(|&one| *self.value == self.system.observable_name(one));
        let chosen = chosen.filter(|_| self.path == OBSERVABLE.path && self.before.value_at(self.path) != *self.value);
        let levels = chosen.and_then(|measure| levels_along(self.system, measure, self.before, axis));
        let Some(Levels { middle, band: (low, high), .. }) = levels else { return Vec::new() };
        let all = [(CROSS, middle), (BAND_LO, low), (BAND_HI, high), (SPREAD_MAX, high - low)].into_iter();
        let own = all.filter(|(knob, _)| !self.before.value(knob).is_unset());
        own.map(|(knob, level)| (knob.path.to_owned(), level.to_string())).collect()
    }
}
