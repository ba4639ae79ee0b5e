//! What knobs are called. A knob's path is its key in `knobs.toml`.

use crate::catalogue::knobs::LABELS;
use crate::{Lang, Text};
use ashlab_schema::knob::Knob;

pub(crate) fn find(path: &str) -> Option<Text> {
    LABELS.iter().find(|(known, _)| *known == path).map(|&(_, label)| label)
}

/// A knob with no entry goes by its path.
pub fn label(lang: Lang, knob: &Knob) -> &'static str {
    find(knob.path).map_or(knob.path, |label| label.get(lang))
}
