//! The control that an `<ash-knob>`'s path means.

use super::mistake::{Mistake, nearest};
use crate::Session;
use ashlab_labs::panel::{Control, Panel};
use ashlab_schema::knob::Shape;
use ashlab_text::{Lang, say, shell};

/// A whole knob, or one number of a list, such as `delay.gains[0]`.
pub struct Picked {
    /// For one number of a list, the label, shape and value are that number's, and the path is still the list's.
    pub control: Control,
    pub item: Option<usize>,
}

/// `panel` is the lab's own, which most knobs are in. `None` while the reader's changes leave no such knob.
pub fn find_knob(session: &Session, panel: &Panel, lang: Lang, path: &str) -> Result<Option<Picked>, Mistake> {
    let path = Some(path.trim()).filter(|path| !path.is_empty()).ok_or(Mistake::Lacks("path"))?;
    let control = |path: &str| {
        let unlisted = || {
            let control = session.settings.panel(lang, Some(&[path.to_owned()])).find(path).cloned()?;
            Some(Control { value: session.settings.inputs().effective_value(&control.knob, path), ..control })
        };
        panel.find(path).cloned().or_else(unlisted)
    };
    let wrong = || {
        let known = panel.groups.iter().flat_map(|group| &group.controls).map(|control| &control.path);
        Mistake::NoKnob { path: path.to_owned(), near: nearest(path, known) }
    };
    // The list is looked for first, since a lookup that fails pays for a spelling hint.
    let in_list = split_index(path).and_then(|(list, index)| Some((control(list)?, index)));
    let is_list = |list: &Control| matches!(list.knob.shape, Shape::Ints | Shape::Seeds);
    if let Some((mut control, index)) = in_list.filter(|(list, _)| is_list(list)) {
        let Some(value) = control.value.items().get(index).cloned() else {
            let shortened = session.settings.is_changed(&control.path) || session.attempt.is_some();
            return if shortened { Ok(None) } else { Err(wrong()) };
        };
        control.label = say!(lang, shell::ITEM, label = control.label, n = index + 1);
        control.knob.shape = Shape::Int;
        control.value = value;
        control.shortcut = None;
        return Ok(Some(Picked { control, item: Some(index) }));
    }
    match control(path) {
        Some(control) => Ok(Some(Picked { control, item: None })),
        // The reader has taken its card out of the deck, or its name out of the formula.
        None if session.settings.start().find_knob(&session.lab().config_knobs(), path).is_ok() => Ok(None),
        None => Err(wrong()),
    }
}

/// `delay.gains[2]` is `delay.gains` and 2.
fn split_index(path: &str) -> Option<(&str, usize)> {
    let (list, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    Some((list, index.parse().ok()?))
}
