//! What a template or an expression reads. They run in a wasm of their own, so values cross as JSON text.

use super::mistake::Mistake;
use super::path;
use super::printed_json::PrintedNumber;
use super::value::{Style, figure_text};
use crate::{Computed, Session};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Variables<'a, Spec, Config> {
    #[serde(flatten)]
    report: BTreeMap<&'a String, &'a Value>,
    spec: Spec,
    config: Config,
}

/// The report's keys, with the `spec` and the `config` that gave it.
pub fn variables(result: &Computed, left_out: &[String]) -> String {
    let report = entries(result).filter(|(key, _)| !left_out.contains(key)).collect();
    let variables = Variables { report, spec: result.inputs.spec(), config: result.inputs.config() };
    serde_json::to_string(&variables).unwrap_or_default()
}

/// The lists of a large report that a template or an expression never names. Passing them on would block the page.
pub fn unused_lists(result: &Computed, source: &str) -> Vec<String> {
    let unused = entries(result).filter(|(key, value)| result.is_large && value.is_array() && !source.contains(*key));
    unused.map(|(key, _)| key.clone()).collect()
}

fn entries(result: &Computed) -> impl Iterator<Item = (&String, &Value)> {
    result.report.as_object().into_iter().flatten()
}

/// Whether the result is for other values than the author's, so that a figure may be missing through no mistake.
pub fn is_off_start(session: &Session) -> bool {
    let is_changed = |current: &Computed| !current.inputs.computes_same(session.settings.start());
    session.attempt.is_some() || session.current().is_some_and(|current| is_changed(current))
}

/// Each as `[start, end, path]`, counted in UTF-16 as JavaScript counts.
pub fn numbers_as_json(text: &str, numbers: &[PrintedNumber]) -> String {
    let units = |at: usize| text[..at].encode_utf16().count();
    let places = numbers.iter().map(|number| (units(number.range.start), units(number.range.end), &number.path));
    serde_json::to_string(&places.collect::<Vec<_>>()).unwrap_or_default()
}

/// The text of an `<ash-value expr>` whose expression has the value `json`.
pub fn expression_text(expression: &str, json: &str, style: Style) -> Result<String, Mistake> {
    let value: Value = serde_json::from_str(json).unwrap_or_default();
    if !path::is_figure(&value) {
        let keys = value.as_object().into_iter().flat_map(|object| object.keys());
        let near = keys.take(4).map(|key| format!("({expression}).{key}")).collect();
        return Err(Mistake::NotOneFigure { path: expression.to_owned(), near });
    }
    Ok(figure_text(&value, style))
}
