//! Running a JSON download again, and comparing the result with the report saved in it.

use crate::files::find_lab;
use ashlab_input::file;
use ashlab_labs::Lab;
use ashlab_schema::{Problem, Result};
use serde_json::Value;

pub struct SavedReport(Value);

/// The lab that a download came from, and the report saved in it.
pub fn read_download(bytes: &[u8]) -> Result<(&'static Lab, SavedReport)> {
    let mut download = file::parse_relaxed(&file::read_text(bytes, &mut Vec::new())?)?;
    if !file::is_export(&download) {
        return Err(Problem::Missing.at("format"));
    }
    let lab = find_lab(download["lab"].as_str().unwrap_or_default())?;
    Ok((lab, SavedReport(download["report"].take())))
}

impl SavedReport {
    /// Keys that only `report` has are ignored, since a later version may add some.
    pub fn agrees_with(&self, report: &Value) -> bool {
        is_subset(&self.0, report)
    }
}

fn is_subset(saved: &Value, now: &Value) -> bool {
    match (saved, now) {
        (Value::Object(saved), Value::Object(now)) => {
            saved.iter().all(|(key, value)| now.get(key).is_some_and(|now| is_subset(value, now)))
        }
        (Value::Array(saved), Value::Array(now)) => {
            saved.len() == now.len() && saved.iter().zip(now).all(|(saved, now)| is_subset(saved, now))
        }
        _ => saved == now,
    }
}
