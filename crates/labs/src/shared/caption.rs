//! The small print that says which settings a downloaded chart shows.

use crate::panel::{Control, Panel};
use crate::view::Context;
use crate::{Editor, Lab};
use ashlab_charts::type_size::{self, SMALL};
use ashlab_text::{Lang, noise, say, shell};

const MAX_LINES: usize = 14;
/// A longer list is given by its first few items and its length.
const MAX_ITEMS: usize = 12;
const FIRST_ITEMS: usize = 4;

fn value_text(lang: Lang, control: &Control) -> String {
    let label =
        |key: String| control.options.iter().find(|(known, _)| *known == key).map_or(key, |(_, label)| label.clone());
    let shown = control.value.to_string();
    let items: Vec<String> = match control.value.as_list() {
        Some(_) => shown.split(',').map(|item| label(item.to_owned())).collect(),
        None => vec![label(shown)],
    };
    if items.len() > MAX_ITEMS {
        say!(lang, noise::LONG_LIST, first = lang.list(&items[..FIRST_ITEMS]), count = items.len())
    } else {
        lang.list(&items)
    }
}

/// Every control that has a value, main ones first, wrapped to `width`.
pub(crate) fn settings(lab: &Lab, cx: &Context, width: f64) -> Vec<String> {
    let Ok(spec) = cx.inputs.spec().read() else { return Vec::new() };
    let mut panel = Panel::new(cx.lang, cx.inputs, &spec.system);
    (lab.controls)(&mut panel);
    if lab.editor == Some(Editor::Deck) {
        panel.card_numbers();
    }
    let mut lines: Vec<String> = Vec::new();
    for control in panel.groups.iter().flat_map(|group| &group.controls).filter(|one| !one.path.starts_with("view.")) {
        let value = value_text(cx.lang, control);
        if control.value.to_string().is_empty() {
            continue;
        }
        let setting = say!(cx.lang, shell::PAIR, name = control.label, value);
        match lines.last_mut() {
            Some(line) if type_size::width(&format!("{line} · {setting}"), SMALL) < width => {
                *line += &format!(" · {setting}")
            }
            _ => lines.push(setting),
        }
    }
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES - 1);
        lines.push(cx.say(noise::MORE_SETTINGS));
    }
    lines
}
