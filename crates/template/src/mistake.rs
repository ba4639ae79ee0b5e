//! Why a template or an expression gave no result.

use crate::limits;
use ashlab_text::{Lang, say, templates as text};
use minijinja::ErrorKind;

#[derive(Debug, PartialEq)]
pub enum Cause {
    /// The name or path, where the engine can tell it.
    Undefined(Option<String>),
    /// With the engine's own description, which is in English.
    Syntax(String),
    /// Such as a division by zero, or arithmetic on `none`.
    Operation(String),
    /// An unknown filter, or a call with the wrong arguments.
    Call(String),
    TooManySteps,
    SourceTooLong,
    OutputTooLong,
}

#[derive(Debug, PartialEq)]
pub struct Mistake {
    pub cause: Cause,
    pub line: Option<usize>,
}

impl From<Cause> for Mistake {
    fn from(cause: Cause) -> Mistake {
        Mistake { cause, line: None }
    }
}

impl From<minijinja::Error> for Mistake {
    fn from(error: minijinja::Error) -> Mistake {
        let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
        let cause = match error.kind() {
            _ if detail.contains("` is undefined") => Cause::Undefined(detail.split('`').nth(1).map(str::to_owned)),
            ErrorKind::UndefinedError => Cause::Undefined(None),
            ErrorKind::SyntaxError | ErrorKind::BadEscape => Cause::Syntax(detail),
            ErrorKind::InvalidOperation => Cause::Operation(detail),
            ErrorKind::OutOfFuel => Cause::TooManySteps,
            _ => Cause::Call(detail),
        };
        Mistake { cause, line: error.line() }
    }
}

impl Mistake {
    /// Whether other settings could make the same source work.
    pub(crate) fn depends_on_values(&self) -> bool {
        matches!(self.cause, Cause::Undefined(_) | Cause::Operation(_))
    }

    /// For a template: `coupling.jinja:3: …`.
    pub fn in_file(&self, lang: Lang, file: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{file}{line}: {}", self.message(lang))
    }

    pub fn message(&self, lang: Lang) -> String {
        match &self.cause {
            Cause::Undefined(Some(name)) => say!(lang, text::UNDEFINED, name),
            Cause::Undefined(None) => text::UNDEFINED_VALUE.get(lang).to_owned(),
            Cause::Syntax(detail) => say!(lang, text::SYNTAX, detail),
            Cause::Operation(detail) | Cause::Call(detail) => say!(lang, text::CANNOT_COMPUTE, detail),
            Cause::TooManySteps => say!(lang, text::TOO_MANY_STEPS, max = limits::STEPS),
            Cause::SourceTooLong => say!(lang, text::SOURCE_TOO_LONG, max = limits::SOURCE_BYTES / 1000),
            Cause::OutputTooLong => say!(lang, text::OUTPUT_TOO_LONG, max = limits::OUTPUT_BYTES / 1000),
        }
    }
}
