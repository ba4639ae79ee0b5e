//! Runs templates and expressions over one result.

use crate::mistake::{Cause, Mistake};
use crate::program::{Program, environment};
use crate::{filters, limits};
use minijinja::value::ValueKind;
use minijinja::{State, Value};
use serde::Serialize;

/// What an expression gives when a figure that it needs is not there.
#[derive(Clone, Copy, PartialEq)]
pub enum OnMissing {
    /// At the author's own values, it is the author's mistake.
    Fail,
    /// The reader's changes may have removed the figure.
    GiveNone,
}

pub struct Variables(Value);

pub(crate) fn to_json(value: &impl Serialize) -> Result<String, Mistake> {
    serde_json::to_string(value).map_err(|error| Cause::Operation(error.to_string()).into())
}

fn spend(allowance: &mut usize, bytes: usize) -> Result<(), Mistake> {
    *allowance = allowance.checked_sub(bytes).ok_or(Cause::OutputTooLong)?;
    Ok(())
}

/// JSON would write an undefined item as `null`, and a lazy list can be far longer than the steps that made it.
fn check_items(value: &Value, allowance: &mut usize) -> Result<(), Mistake> {
    spend(allowance, limits::BYTES_PER_ITEM)?;
    match value.kind() {
        ValueKind::String => spend(allowance, value.as_str().map_or(0, str::len)),
        ValueKind::Undefined => Err(Cause::Undefined(None).into()),
        ValueKind::Seq | ValueKind::Iterable => value.try_iter()?.try_for_each(|item| check_items(&item, allowance)),
        ValueKind::Map => value.try_iter()?.try_for_each(|key| check_items(&value.get_item(&key)?, allowance)),
        _ => Ok(()),
    }
}

impl Variables {
    /// `json` is an object, whose keys become the variables. Anything else defines none.
    pub fn new(json: &str) -> Variables {
        Variables(serde_json::from_str(json).unwrap_or_default())
    }

    /// The lines of a block, without trailing spaces or blank lines at either end. `printed` is its static content.
    pub fn render(&self, template: &str, printed: &str) -> Result<String, Mistake> {
        let program = Program::template(template.trim_start_matches('\u{feff}'))?;
        let printed = printed.to_owned();
        let mut environment = environment();
        environment.add_function("printed", move |state: &State, start: &str, skipped_words: Option<usize>| {
            filters::printed(state, &printed, start, skipped_words.unwrap_or_default())
        });
        let mut output = String::new();
        program.run(&environment, &self.0, &mut output)?;
        if output.len() > limits::OUTPUT_BYTES {
            return Err(Cause::OutputTooLong.into());
        }
        let lines: Vec<&str> =
            output.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty()).collect();
        Ok(lines.join("\n").replace(|character: char| character.is_control() && !"\n\t".contains(character), " "))
    }

    /// The value of an expression, as JSON.
    pub fn evaluate(&self, expression: &str, on_missing: OnMissing) -> Result<String, Mistake> {
        to_json(&self.value(expression, on_missing)?)
    }

    /// Whether an expression is true, by Jinja's rules.
    pub fn test(&self, expression: &str, on_missing: OnMissing) -> Result<bool, Mistake> {
        Ok(self.value(expression, on_missing)?.is_true())
    }

    fn value(&self, expression: &str, on_missing: OnMissing) -> Result<Value, Mistake> {
        match self.defined_value(expression) {
            Err(mistake) if on_missing == OnMissing::GiveNone && mistake.depends_on_values() => Ok(Value::from(())),
            result => result,
        }
    }

    fn defined_value(&self, expression: &str) -> Result<Value, Mistake> {
        let value = Program::expression(expression)?.run(&environment(), &self.0, &mut String::new())?;
        if value.is_undefined() {
            return Err(Cause::Undefined(Some(expression.trim().to_owned())).into());
        }
        let mut allowance = limits::OUTPUT_BYTES;
        check_items(&value, &mut allowance)?;
        Ok(value)
    }
}
