//! The controls for the current settings, with sliders that reach their values.

use super::Settings;
use ashlab_labs::panel::{Control, Panel};
use ashlab_text::Lang;
use std::collections::HashMap;

/// Sliders stretch to reach a typed value, and do not shrink back under a dragging finger.
#[derive(Clone, Default)]
pub struct SliderEnds(HashMap<String, (i64, i64)>);

impl Settings {
    /// `only` lists the knobs to show; `None` shows the lab's own choice.
    pub fn panel(&self, lang: Lang, only: Option<&[String]>) -> Panel<'_> {
        let mut panel = Panel::new(lang, self.inputs(), self.system());
        (self.lab.controls)(&mut panel);
        if let Some(paths) = only {
            panel.show_only(paths, &self.lab.config_knobs());
        }
        for control in panel.groups.iter_mut().flat_map(|group| &mut group.controls) {
            let seen = self.slider_ends.0.get(&control.path).into_iter().flat_map(|&(low, high)| [low, high]);
            for value in seen.chain(numbers(control)) {
                control.knob.slider = (control.knob.slider.0.min(value), control.knob.slider.1.max(value));
            }
        }
        panel
    }

    /// Call before a slider changes its knob, to hold the slider's ends, and its range's other end, where they are.
    pub fn pin_slider(&mut self, path: &str) {
        self.note_other_end(path);
        let held = self.slider_ends.0.get(path).zip(self.inputs().get(path).as_i64());
        if held.is_some_and(|(&(low, high), value)| (low..=high).contains(&value)) {
            return;
        }
        let panel = self.panel(Lang::default(), Some(&[path.to_owned()]));
        if let Some(ends) = panel.find(path).map(|control| control.knob.slider) {
            self.slider_ends.0.insert(path.to_owned(), ends);
        }
    }
}

fn numbers(control: &Control) -> Vec<i64> {
    let items = control.value.as_array().map_or(std::slice::from_ref(&control.value), Vec::as_slice);
    items.iter().filter_map(|item| item.as_i64()).collect()
}
