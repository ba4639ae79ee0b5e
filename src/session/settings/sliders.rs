//! The controls for the current settings, with sliders that reach their values.

use super::Settings;
use crate::lab::panel::{Control, Panel};
use crate::text::Lang;

impl Settings {
    /// `only` lists the knobs to show; `None` shows the lab's own choice.
    pub fn panel(&self, lang: Lang, only: Option<&[String]>) -> Panel<'_> {
        let mut panel = Panel::new(lang, &self.docs, &self.game);
        (self.lab.controls)(&mut panel);
        if let Some(paths) = only {
            panel.show_only(paths, &self.lab.config_knobs());
        }
        for control in panel.groups.iter_mut().flat_map(|group| &mut group.controls) {
            let seen = self.stretched.iter().filter(|(path, _)| *path == control.path).map(|(_, value)| *value);
            for value in seen.chain(numbers(control)) {
                control.knob.slider = (control.knob.slider.0.min(value), control.knob.slider.1.max(value));
            }
        }
        panel
    }

    /// Call before a slider changes its knob, to hold the slider's ends where they are.
    pub fn pin_slider(&mut self, path: &str) {
        let pins = || self.stretched.iter().filter(|(known, _)| known == path).map(|&(_, end)| Some(end));
        let value = self.docs.get(path).as_i64();
        if value.is_some() && pins().any(|end| end <= value) && pins().any(|end| end >= value) {
            return;
        }
        if let Some((low, high)) =
            self.panel(Lang::default(), Some(&[path.to_owned()])).find(path).map(|control| control.knob.slider)
        {
            self.stretched.retain(|(known, _)| known != path);
            self.stretched.extend([(path.to_owned(), low), (path.to_owned(), high)]);
        }
    }
}

fn numbers(control: &Control) -> Vec<i64> {
    let items = control.value.as_array().map_or(std::slice::from_ref(&control.value), Vec::as_slice);
    items.iter().filter_map(|item| item.as_i64()).collect()
}
