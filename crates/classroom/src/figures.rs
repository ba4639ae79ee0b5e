//! The figures of a report that a teacher can ask about, by the names that the lab's tables give them.

use ashlab_labs::subject;
use ashlab_session::Computed;
use ashlab_session::lesson::figure_at;
use ashlab_session::parts::figures_below;
use ashlab_session::settings::Settings;
use ashlab_text::{Lang, Text, figures as text, names, say, shell};
use serde_json::Value;

/// Past this many, a menu is of no use. A lessons file can still name any path.
const MAX_FIGURES: usize = 400;

pub struct Figure {
    pub path: String,
    /// `None` if no table of the lab names it.
    pub label: Option<String>,
    pub value: Value,
}

/// The name of the list item that a figure belongs to, as the lab's tables have it.
fn row_name(list: &str, row: &Value, lang: Lang) -> String {
    let word = |key: &str| row[key].as_str().unwrap_or_default();
    match list {
        "regimes" => names::name(lang, word("regime")).to_owned(),
        "series" => format!("G = {}, d = {}", row["gain"], row["delay"]),
        "scanPoints" => say!(lang, text::SLICE, at = row["fixed"]),
        "players" => names::name(lang, word("player")).to_owned(),
        _ => names::card_id(lang, word("id")).to_owned(),
    }
}

/// A cell of a coupling matrix.
fn cell_name(settings: &Settings, path: &str, lang: Lang) -> Option<String> {
    let (matrix, cell) = path.split_once('.')?;
    let sign = [("matrix", "+"), ("matrixDown", "−")].into_iter().find(|(name, _)| *name == matrix)?.1;
    let (knob, observable) = cell.rsplit_once('.')?;
    let system = settings.system();
    let knob = subject::of(system).dial_label(lang, system.find_dial(knob)?);
    Some(format!("{knob} {sign} → {}", names::observable(lang, observable)))
}

/// The label of a path that fits a pattern whose `*` stands for one of the author's own names.
fn named_label((pattern, label): (&str, Text), path: &str, lang: Lang) -> Option<String> {
    let (before, after) = pattern.split_once('*')?;
    let name = path.strip_prefix(before)?.strip_suffix(after)?;
    Some(format!("{name} · {}", label.get(lang)))
}

pub(crate) fn label(settings: &Settings, report: &Value, path: &str, lang: Lang) -> Option<String> {
    if let Some(label) = settings.lab.report_labels.iter().find_map(|&known| named_label(known, path, lang)) {
        return Some(label);
    }
    let row = path.split_once('[').and_then(|(list, rest)| Some((list, rest.split_once(']')?)));
    let pattern = row.map_or_else(|| path.to_owned(), |(list, (_, rest))| format!("{list}[]{rest}"));
    let Some((_, label)) = settings.lab.report_labels.iter().find(|(known, _)| *known == pattern) else {
        return cell_name(settings, path, lang);
    };
    let Some((list, (index, _))) = row.filter(|(_, (_, rest))| !rest.is_empty()) else {
        return Some(label.get(lang).to_owned());
    };
    let row = figure_at(report, &format!("{list}[{index}]"))?;
    Some(format!("{} · {}", row_name(list, &row, lang), label.get(lang)))
}

/// Labelled figures come first. A list of numbers is represented by its last item.
pub fn figures(settings: &Settings, result: &Computed, lang: Lang) -> Vec<Figure> {
    let single = |(path, value): (String, &Value)| match value {
        Value::Array(items) => {
            items.last().filter(|last| last.is_number()).map(|last| (format!("{path}[-1]"), last.clone()))
        }
        Value::String(_) => None,
        _ => Some((path, value.clone())),
    };
    let all = figures_below(&result.report, String::new()).filter_map(single);
    let figure =
        |(path, value): (String, Value)| Figure { label: label(settings, &result.report, &path, lang), path, value };
    let mut figures: Vec<Figure> = all.map(figure).collect();
    figures.sort_by_key(|figure| figure.label.is_none());
    figures.truncate(MAX_FIGURES);
    figures
}

pub(crate) fn value_text(value: &Value, lang: Lang) -> String {
    match value {
        Value::Null => "—".to_owned(),
        Value::Bool(yes) => if *yes { shell::YES } else { shell::NO }.get(lang).to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
