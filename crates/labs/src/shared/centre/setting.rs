//! Moves a lab's axes to lie around one setting.

use crate::{Lab, MARK_SETTING};
use ashlab_analysis::critical::{self, SLICE, SWEEP};
use ashlab_analysis::operating_point::{POINT_PARAM, POINT_VALUE};
use ashlab_analysis::region::config::{COL, ROW};
use ashlab_analysis::scan::{self, FIXED_VALUES, SWEPT};
use ashlab_engine::system::{Dial, System};
use ashlab_input::link::Pairs;
use ashlab_input::overrides::Inputs;
use ashlab_schema::axis::Axis;
use ashlab_schema::kind;
use ashlab_schema::knob::Knob;

/// The ends of an axis whose steps include the dial's value, as near the middle as the dial's range allows.
fn stretch_around(system: &System, dial: Dial, width: i64, step: i64) -> (i64, i64) {
    let value = system.get(dial);
    let (min, max) = system.range(dial);
    // A battle with no health or no cards is decided before it starts.
    let min = if min == 0 && !kind::of(system).has_declared_ranges() { value.min(1) } else { min };
    let room_below = (value - min) / step;
    let wanted_below = (width / step / 2).max((width - (max - value) + step - 1) / step);
    let from = value - step * wanted_below.min(room_below);
    (from, max.min(from + width))
}

impl Lab {
    /// The knobs that put the values of a system's dials in the middle of what this lab looks at.
    pub fn centred_on(&self, inputs: &Inputs, system: &System) -> Pairs {
        let config = inputs.config_reader();
        let own = self.config_knobs();
        let is_own = |knob: &Knob| own.iter().any(|known| known.path == knob.path);
        let mut pairs = Pairs::new();
        let mut set = |knob: &Knob, value: String| pairs.extend(is_own(knob).then(|| (knob.path.to_owned(), value)));

        for knobs in [&SWEPT, &scan::FIXED, &ROW, &COL, &SLICE, &SWEEP] {
            let Ok(axis) = Axis::read(system, &config, knobs) else { continue };
            let (from, to) = stretch_around(system, axis.dial, axis.to() - axis.from(), axis.step());
            set(&knobs.from, from.to_string());
            set(&knobs.to, to.to_string());
        }
        if let (Ok(axis), Ok(slices)) = (Axis::read(system, &config, &scan::FIXED), FIXED_VALUES.read_ints(&config)) {
            let count = slices.len() as i64;
            let gap = ((axis.to() - axis.from()) / (count + 2)).max(1);
            let (from, to) = stretch_around(system, axis.dial, gap * (count - 1), gap);
            let slices: Vec<String> = (from..=to).step_by(gap as usize).map(|value| value.to_string()).collect();
            set(&FIXED_VALUES, slices.join(","));
        }
        let point_param = inputs.value(&POINT_PARAM);
        let point = point_param.as_str().map(|name| (&POINT_VALUE, name));
        let held = critical::FIXED.iter().filter(|knob| !inputs.value(knob).is_unset());
        let held = held.filter_map(|knob| Some((knob, knob.path.rsplit_once('.')?.1)));
        for (knob, name) in point.into_iter().chain(held) {
            if let Some(dial) = system.find_dial(name) {
                set(knob, system.get(dial).to_string());
            }
        }
        set(&MARK_SETTING, true.to_string());
        pairs
    }
}
