//! Running a JSON download again, and comparing the result with the report saved in it.

use crate::files::find_lab;
use ashlab_engine::external::Engine;
use ashlab_input::file;
use ashlab_labs::Lab;
use ashlab_schema::error::excerpt;
use ashlab_schema::{Problem, Result, external};
use ashlab_text::{Lang, cli as text, say};
use serde_json::Value;

pub(crate) struct SavedReport {
    report: Value,
    /// The name and the hash of the author's engine that made it, if one did.
    engine: Option<(String, String)>,
}

/// The lab that a download came from, and the report saved in it. One that an engine made needs that engine.
pub(crate) fn read_download(bytes: &[u8], has_engine: bool) -> Result<(&'static Lab, SavedReport)> {
    let mut download = file::parse_relaxed(&file::read_text(bytes, &mut Vec::new())?)?;
    if !file::is_export(&download) {
        return Err(Problem::Missing.at("format"));
    }
    let lab = find_lab(download["lab"].as_str().unwrap_or_default())?;
    let recorded = |key: &str| download[external::KEY][key].as_str().map(str::to_owned);
    let engine = recorded("name").zip(recorded("sha256"));
    if let Some((name, _)) = engine.as_ref().filter(|_| !has_engine) {
        return Err(Problem::NeedsEngine { name: excerpt(name) }.at(external::KEY));
    }
    Ok((lab, SavedReport { report: download["report"].take(), engine }))
}

impl SavedReport {
    /// Keys that only `report` has are ignored, since a later version may add some.
    pub(crate) fn agrees_with(&self, report: &Value) -> bool {
        is_subset(&self.report, report)
    }

    /// Says so if `engine` is not the very file that made the report.
    pub(crate) fn engine_notice(&self, engine: &Engine, lang: Lang) -> Option<String> {
        let (name, _) = self.engine.as_ref().filter(|(_, hash)| hash != engine.hash())?;
        Some(say!(lang, text::OTHER_ENGINE, saved = excerpt(name), given = engine.name()))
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
