//! A finished result.

use ashlab_engine::sweep::GridSweep;
use ashlab_input::overrides::Inputs;
use ashlab_labs::fallback::Fallback;
use ashlab_labs::subject;
use ashlab_labs::view::Outcome;
use ashlab_schema::Notice;
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::cell::OnceCell;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

/// A result, and the inputs that gave it.
#[derive(Clone)]
pub struct Computed {
    pub outcome: Rc<dyn Outcome>,
    pub report: Report,
    pub inputs: Inputs,
    /// What was run instead, if the inputs could not be solved.
    pub(crate) fallback: Option<Fallback>,
    pub(crate) subject: Option<GridSweep>,
    /// Whether it has so many cells that its report should not be written until it is read.
    pub is_large: bool,
    /// False while the outcome has a follow-up to come.
    pub(super) is_whole: bool,
    /// Warnings about the system that was run.
    pub(super) notices: Vec<Notice>,
}

impl Computed {
    pub(super) fn new(
        outcome: Rc<dyn Outcome>,
        inputs: Inputs,
        subject: Option<GridSweep>,
        is_large: bool,
    ) -> Computed {
        let notices = subject.as_ref().map(|sweep| subject::of(sweep.system()).notices()).unwrap_or_default();
        Computed {
            report: Report { outcome: outcome.clone(), json: Rc::default() },
            is_whole: outcome.follow_up().is_none(),
            outcome,
            inputs,
            fallback: None,
            subject,
            is_large,
            notices,
        }
    }

    /// The inputs as they were run.
    pub fn inputs_as_run(&self) -> &Inputs {
        self.fallback.as_ref().map_or(&self.inputs, |fallback| &fallback.inputs)
    }

    /// The same result, for inputs that differ only in how it is shown.
    pub(super) fn shown_as(mut self, inputs: &Inputs) -> Computed {
        self.inputs = inputs.clone();
        if let Some(fallback) = &mut self.fallback {
            fallback.show_as(inputs);
        }
        self
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether other inputs differ from these only in how the result is shown.
    pub(crate) fn is_result_of(&self, inputs: &Inputs) -> bool {
        self.inputs.computes_same(inputs)
    }

    /// Large results count as the same only if their inputs are.
    pub fn has_same_report(&self, other: &Computed) -> bool {
        self.is_result_of(&other.inputs) && self.is_whole == other.is_whole
            || !self.is_large && !other.is_large && *self.report == *other.report
    }
}

/// An outcome as JSON, written when it is first read. For the largest grids that takes seconds.
#[derive(Clone)]
pub struct Report {
    outcome: Rc<dyn Outcome>,
    json: Rc<OnceCell<Value>>,
}

impl Deref for Report {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.json.get_or_init(|| self.outcome.report())
    }
}

impl PartialEq for Report {
    fn eq(&self, other: &Report) -> bool {
        **self == **other
    }
}

impl PartialEq<Value> for Report {
    fn eq(&self, other: &Value) -> bool {
        **self == *other
    }
}

impl PartialEq<Report> for Value {
    fn eq(&self, other: &Report) -> bool {
        *self == **other
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, out)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&**self, out)
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}
