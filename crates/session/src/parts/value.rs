//! The figure that a path means, and how it reads in a sentence.

use super::mistake::Mistake;
use super::path;
use crate::{Computed, Session};
use ashlab_text::{Lang, names, or_dash, shell};
use serde_json::Value;

/// How names and truth values read. Numbers read the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    /// As the report has them: `energyMax`, `true`.
    #[default]
    Plain,
    /// As the lab says them in a language.
    Words(Lang),
}

/// A figure of the last good report, or else the setting that has this path. `null` while there is none.
pub(crate) fn figure(session: &Session, path: &str) -> Result<Value, Mistake> {
    let path = Some(path.trim()).filter(|path| !path.is_empty()).ok_or(Mistake::Lacks("path"))?;
    let Some(current) = session.current() else { return Ok(Value::Null) };
    // The reader may have shortened a list or unticked a row, which is not the author's mistake.
    let was_there = || {
        let at_start = |start: &Computed| path::find(&start.report, path).is_some();
        // A lesson or a pin puts other settings in place of the author's, so there is no start to ask.
        let stands_in = session.attempt.is_some() || session.pinned.is_some();
        stands_in || (current.inputs != *session.settings.start() && session.ghost.as_deref().is_none_or(at_start))
    };
    let found = path::find(&current.report, path).or_else(|| setting(session, current, path));
    found.or_else(|| was_there().then_some(Value::Null)).map_or_else(|| path::follow(&current.report, path), Ok)
}

/// The text of an `<ash-value>`. A list reads `[111, 120]`, and a missing figure is a dash.
pub fn value_text(session: &Session, path: &str, style: Style) -> Result<String, Mistake> {
    let value = figure(session, path)?;
    if !path::is_figure(&value) {
        let near = path::figures_below(&value, path.trim().to_owned()).take(4).map(|(path, _)| path).collect();
        return Err(Mistake::NotOneFigure { path: path.to_owned(), near });
    }
    Ok(figure_text(&value, style))
}

pub(super) fn figure_text(value: &Value, style: Style) -> String {
    match (value, style) {
        (Value::Null, _) => or_dash(None::<i64>),
        (Value::Array(items), _) => {
            let items: Vec<String> = items.iter().map(|item| figure_text(item, style)).collect();
            match style {
                Style::Words(lang) if value[0].is_string() => lang.list(&items),
                _ => format!("[{}]", items.join(", ")),
            }
        }
        (Value::String(name), Style::Words(lang)) => names::name(lang, name).to_owned(),
        (Value::String(name), Style::Plain) => name.clone(),
        (Value::Bool(yes), Style::Words(lang)) => if *yes { shell::YES } else { shell::NO }.get(lang).to_owned(),
        _ => value.to_string(),
    }
}

/// The value that the report was computed from, so that a sentence never mixes two settings.
fn setting(session: &Session, current: &Computed, path: &str) -> Option<Value> {
    let knobs = session.lab().config_knobs();
    let list = path.strip_suffix(']').and_then(|path| path.rsplit_once('[')).map(|(list, _)| list);
    let knob = [Some(path), list].into_iter().flatten().find_map(|path| current.inputs.find_knob(&knobs, path).ok())?;
    Some(current.inputs.effective_value(&knob, path).to_json())
}
