//! The test of an `<ash-when>`.

use super::mistake::Mistake;
use super::value::{Style, figure, figure_text};
use crate::Session;
use ashlab_input::typed;
use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Condition {
    path: String,
    min: Option<i64>,
    max: Option<i64>,
    equals: Option<String>,
    /// Holds exactly when the rest does not.
    not: bool,
}

impl Condition {
    /// `attribute` gives the element's attribute of a name.
    pub fn read(attribute: impl Fn(&str) -> Option<String>) -> Result<Condition, Mistake> {
        let bound = |name: &'static str| {
            let number =
                |value: String| typed::number(&value).as_i64().ok_or(Mistake::NotANumber { attribute: name, value });
            attribute(name).map(number).transpose()
        };
        Ok(Condition {
            path: attribute("path").unwrap_or_default(),
            min: bound("min")?,
            max: bound("max")?,
            equals: attribute("equals"),
            not: attribute("not").is_some(),
        })
    }

    /// Both bounds are inclusive. With no test at all, it holds for anything but `null`, `false`, 0 and an empty list.
    pub fn holds(&self, session: &Session) -> Result<bool, Mistake> {
        let value = figure(session, &self.path)?;
        let passes = |test: &dyn Fn(i64) -> bool| value.as_i64().is_some_and(test);
        let tests = [
            self.min.map(|min| passes(&|number| number >= min)),
            self.max.map(|max| passes(&|number| number <= max)),
            self.equals.as_ref().map(|wanted| is_written(&value, wanted)),
        ];
        let holds = tests.into_iter().flatten().reduce(|a, b| a && b).unwrap_or_else(|| is_something(&value));
        Ok(holds != self.not)
    }
}

fn is_written(value: &Value, text: &str) -> bool {
    let tight = |text: &str| text.replace(' ', "");
    match value {
        Value::Null => text.trim() == "null",
        Value::Number(_) => typed::number(text) == *value,
        _ => tight(&figure_text(value, Style::Plain)) == tight(text),
    }
}

fn is_something(value: &Value) -> bool {
    !(value.is_null() || *value == false || *value == 0 || value.as_array().is_some_and(Vec::is_empty))
}
