//! A view as text for a terminal.

use super::Result;
use ashlab_input::overrides::Inputs;
use ashlab_labs::Lab;
use ashlab_labs::view::{Table, View};
use ashlab_text::{Lang, shell};
use comfy_table::presets::NOTHING;
use std::io::{ErrorKind, Write, stderr, stdout};

/// A card's name must not be able to move the cursor or recolour the terminal.
fn without_controls(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A reader that stops early, such as `head`, is no error.
pub(crate) fn to_stdout(text: &str) -> Result<()> {
    writeln!(stdout(), "{text}")
        .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error.to_string()) })
}

pub(crate) fn to_stderr(text: &str) {
    let _ = writeln!(stderr(), "{}", without_controls(text));
}

pub(crate) fn table(table: &Table, lang: Lang) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_preset(NOTHING)
        .set_header(table.head.iter().map(|cell| without_controls(cell)))
        .add_rows(table.rows.iter().map(|row| row.iter().map(|cell| without_controls(cell))));
    [without_controls(&table.title), grid.trim_fmt()]
        .into_iter()
        .chain(table.cut_note(lang))
        .collect::<Vec<_>>()
        .join("\n")
}

pub(crate) fn view(lab: &Lab, inputs: &Inputs, view: &View, lang: Lang) -> String {
    let notes = view.notes.iter().map(|note| match note.tone.badge() {
        Some(badge) => format!("- [{}] {}", badge.get(lang), without_controls(&note.text)),
        None => format!("- {}", without_controls(&note.text)),
    });
    let mut parts = vec![lab.heading(lang), without_controls(&view.verdict), notes.collect::<Vec<_>>().join("\n")];
    parts.extend(view.tables.iter().map(|one| table(one, lang)));
    parts.extend(lab.plays_battles(inputs).then(|| shell::RECONSTRUCTION.get(lang).to_owned()));
    parts.join("\n\n")
}
