//! Sliders stretch to reach a typed value, and do not shrink back during a drag.

use ashlab_labs::panel::{Control, Panel};
use std::collections::HashMap;

/// The ends of each slider that has been dragged, by path.
#[derive(Clone, Default)]
pub(crate) struct SliderEnds(HashMap<String, (i64, i64)>);

impl SliderEnds {
    /// Widens each slider to cover its value and its remembered ends.
    pub(crate) fn stretch(&self, panel: &mut Panel) {
        for control in panel.groups.iter_mut().flat_map(|group| &mut group.controls) {
            let remembered = self.0.get(&control.path).into_iter().flat_map(|&(low, high)| [low, high]);
            for value in remembered.chain(numbers(control)) {
                control.knob.slider = (control.knob.slider.0.min(value), control.knob.slider.1.max(value));
            }
        }
    }

    pub(crate) fn covers(&self, path: &str, value: i64) -> bool {
        self.0.get(path).is_some_and(|&(low, high)| (low..=high).contains(&value))
    }

    pub(crate) fn remember(&mut self, path: &str, ends: (i64, i64)) {
        self.0.insert(path.to_owned(), ends);
    }
}

fn numbers(control: &Control) -> Vec<i64> {
    control.value.items().iter().filter_map(|item| item.as_i64()).collect()
}
