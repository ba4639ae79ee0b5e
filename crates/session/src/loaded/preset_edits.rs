//! A site can edit its copy of `config/`. Links are relative to the built-in presets, so they show the same everywhere.

use crate::settings::Settings;
use ashlab_input::link::Pairs;
use ashlab_input::overrides::{Inputs, addresses_spec};
use ashlab_labs::{Lab, presets};
use ashlab_schema::Result;
use ashlab_schema::kind::is_definition;

/// The overrides that lead from the built-in presets to a lab's files, and back.
#[derive(Default)]
pub struct PresetEdits {
    made: Pairs,
    undone: Pairs,
}

fn overrides_between(lab: &'static Lab, from: &Inputs, to: &Inputs) -> Result<Pairs> {
    let mut settings = Settings::new(lab, from.clone())?;
    if from.spec() != to.spec() && settings.is_books_game() {
        settings.replace_spec(&to.spec())?;
    }
    if from.config() != to.config() {
        settings.replace_config(&to.config())?;
    }
    Ok(settings.changes())
}

/// A definition or a borrowed spec takes the place of the file's, and so of any edit to it.
fn under(edits: &Pairs, pairs: Pairs, borrows_spec: bool) -> Pairs {
    let has_other_spec = borrows_spec || pairs.iter().any(|(path, _)| is_definition(path));
    let edits = edits.iter().filter(|(path, _)| !(has_other_spec && addresses_spec(path)));
    edits.cloned().chain(pairs).collect()
}

impl PresetEdits {
    /// A spec of another kind counts as no edit, since no overrides lead to it.
    pub(crate) fn of(lab: &'static Lab, files: &Inputs) -> PresetEdits {
        let built_in = presets::inputs(lab);
        // A link that cannot carry the system stands on the page's own files.
        if built_in == *files || !files.format().is_self_contained {
            return PresetEdits::default();
        }
        match (overrides_between(lab, &built_in, files), overrides_between(lab, files, &built_in)) {
            (Ok(made), Ok(undone)) => PresetEdits { made, undone },
            _ => PresetEdits::default(),
        }
    }

    /// Turns changes to the lab's files into changes to the built-in presets.
    pub fn write_link(&self, changes: Pairs, borrows_spec: bool) -> Pairs {
        under(&self.made, changes, borrows_spec)
    }

    /// Turns changes to the built-in presets into changes to the lab's files.
    pub(crate) fn read_link(&self, pairs: Pairs, borrows_spec: bool) -> Pairs {
        under(&self.undone, pairs, borrows_spec)
    }
}
