//! Paths into a report: `regimes[2].xEnd`, `xs[-1]`, `scanPoints[*].critical`, `zeroRows.length`.

use super::mistake::{Mistake, nearest};
use serde_json::Value;

const LENGTH: &str = "length";
/// How many figures are looked through for a wrong path's last key.
const MAX_SEARCHED: usize = 2000;

/// The value at `path`. Whatever lies below a `null` or in an empty list is `null` too.
pub(crate) fn follow(report: &Value, path: &str) -> Result<Value, Mistake> {
    PathLookup { path, gives_hints: true }.follow(report, path)
}

/// As [`follow`], without the search for what a wrong path may have meant, which is slow in a large report.
pub(crate) fn find(report: &Value, path: &str) -> Option<Value> {
    PathLookup { path, gives_hints: false }.follow(report, path).ok()
}

struct PathLookup<'a> {
    path: &'a str,
    gives_hints: bool,
}

impl PathLookup<'_> {
    /// `rest` is the end of the path, still to be followed from `value`.
    fn follow(&self, value: &Value, rest: &str) -> Result<Value, Mistake> {
        match value {
            _ if rest.is_empty() => Ok(value.clone()),
            Value::Null => Ok(Value::Null),
            Value::Array(items) if rest == ".length" => Ok(items.len().into()),
            Value::Array(items) => self.in_list(items, rest),
            Value::Object(_) => self.in_object(value, rest),
            _ => Err(self.no_figure(vec![self.before(rest).to_owned()])),
        }
    }

    fn in_list(&self, items: &[Value], rest: &str) -> Result<Value, Mistake> {
        let before = self.before(rest);
        let Some((index, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
            let after = if rest.starts_with('[') { "" } else { rest };
            let near = vec![format!("{before}[0]{after}"), format!("{before}[*]{after}"), format!("{before}.{LENGTH}")];
            return Err(self.no_figure(near));
        };
        if index == "*" {
            return items.iter().map(|item| self.follow(item, after)).collect();
        }
        let ends = || {
            let mut ends = vec![format!("{before}[0]{after}"), format!("{before}[{}]{after}", items.len().max(1) - 1)];
            ends.dedup();
            self.no_figure(ends)
        };
        let index: isize = index.parse().map_err(|_| ends())?;
        let position = usize::try_from(index).ok().or_else(|| items.len().checked_add_signed(index));
        match position.and_then(|position| items.get(position)) {
            Some(item) => self.follow(item, after),
            None if items.is_empty() => Ok(Value::Null),
            None => Err(ends()),
        }
    }

    fn in_object(&self, object: &Value, rest: &str) -> Result<Value, Mistake> {
        let entries = || object.as_object().into_iter().flatten();
        let text = rest.strip_prefix('.').unwrap_or(rest);
        // A key may hold dots itself, as a card's knob does in a coupling matrix.
        let after =
            |key: &str| text.strip_prefix(key).filter(|after| after.is_empty() || after.starts_with(['.', '[']));
        let matches = entries().filter_map(|(key, inner)| Some((inner, after(key)?)));
        match matches.min_by_key(|(_, after)| after.len()) {
            Some((inner, after)) => self.follow(inner, after),
            None if text == LENGTH => Ok(entries().count().into()),
            None if !self.gives_hints => Err(self.no_figure(Vec::new())),
            None => {
                let (key, after) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
                let keys = nearest(key, entries().map(|(key, _)| key));
                let whole = |key: &String| {
                    let after = if self.follow(&object[key], after).is_ok() { after } else { "" };
                    format!("{}{after}", join(self.before(rest), key))
                };
                let mut near: Vec<String> = keys.iter().map(whole).collect();
                // The author may have the right key, and have left out the steps that lead to it.
                let has_key =
                    |path: &String| path.rsplit_once('.').is_some_and(|(_, last)| last.eq_ignore_ascii_case(text));
                let below =
                    figures_below(object, self.before(rest).to_owned()).take(MAX_SEARCHED).map(|(path, _)| path);
                let deeper: Vec<String> = below.filter(|path| has_key(path) && !near.contains(path)).take(3).collect();
                if !deeper.is_empty() && !keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                    near = deeper;
                }
                Err(self.no_figure(near))
            }
        }
    }

    fn before(&self, rest: &str) -> &str {
        &self.path[..self.path.len() - rest.len()]
    }

    fn no_figure(&self, near: Vec<String>) -> Mistake {
        Mistake::NoFigure { path: self.path.to_owned(), near }
    }
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// Whether a value reads as one figure: anything with no object in it.
pub(super) fn is_figure(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_figure),
        _ => !value.is_object(),
    }
}

/// Every figure below `value`, whose own path is `path`. A list of numbers counts as one.
pub fn figures_below<'a>(value: &'a Value, path: String) -> Box<dyn Iterator<Item = (String, &'a Value)> + 'a> {
    match value {
        Value::Object(entries) => {
            Box::new(entries.iter().flat_map(move |(key, inner)| figures_below(inner, join(&path, key))))
        }
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => Box::new(
            items.iter().enumerate().flat_map(move |(index, item)| figures_below(item, format!("{path}[{index}]"))),
        ),
        _ => Box::new(std::iter::once((path, value))),
    }
}
