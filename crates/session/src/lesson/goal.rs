//! What a challenge asks of a report.

use super::read::int;
use crate::parts;
use ashlab_input::slips;
use ashlab_schema::cursor::{JsonCursor, follow};
use ashlab_schema::knob::ANY_INTEGER;
use ashlab_schema::{Problem, Result};
use serde_json::Value;

/// A test of one value of the report.
#[derive(Clone)]
pub struct Goal {
    pub path: String,
    pub equals: Option<Value>,
    pub min: Option<i64>,
    pub max: Option<i64>,
}

/// Takes the same paths as a page's parts, except that a path through a `null` finds nothing.
pub fn figure_at(report: &Value, path: &str) -> Option<Value> {
    follow(report, path).cloned().or_else(|| parts::follow(report, path).ok().filter(|value| !value.is_null()))
}

/// A number or a flag in quotes is that number or flag.
fn is_same(wanted: &Value, value: &Value) -> bool {
    wanted == value || wanted.as_str().is_some_and(|text| serde_json::from_str(text).ok().as_ref() == Some(value))
}

impl Goal {
    pub fn read(place: &JsonCursor) -> Result<Goal> {
        slips::check_keys(place, &["path", "equals", "min", "max"])?;
        let bound = |key| place.find(key)?.map(|bound| int(&bound, ANY_INTEGER)).transpose();
        let path = place.get("path")?.text()?.to_owned();
        let goal = Goal { path, equals: place.value.get("equals").cloned(), min: bound("min")?, max: bound("max")? };
        if goal.equals.is_none() && goal.min.or(goal.max).is_none() {
            return Err(Problem::Missing.at(&place.path_to("equals")));
        }
        Ok(goal)
    }

    pub fn is_met(&self, report: &Value) -> bool {
        figure_at(report, &self.path).is_some_and(|value| {
            let passes = |bound: Option<i64>, test: fn(&f64, &f64) -> bool| {
                bound.is_none_or(|bound| value.as_f64().is_some_and(|number| test(&number, &(bound as f64))))
            };
            self.equals.as_ref().is_none_or(|wanted| is_same(wanted, &value))
                && passes(self.min, f64::ge)
                && passes(self.max, f64::le)
        })
    }

    pub fn all_met(goals: &[Goal], report: &Value) -> bool {
        goals.iter().all(|goal| goal.is_met(report))
    }
}
