//! JSON, from a file or from a caller.

use crate::model::spec::{Spec, unknown_keys};
use crate::model::{Notice, Problem, Result, limits};
use serde::Serialize;
use serde_json::Value;

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(entries) => 1 + entries.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// `path` names the document in a refusal.
pub fn parse_json(text: &str, path: &str) -> Result<Value> {
    let too_deep = || Problem::TooDeep { max: limits::NESTING }.at(path);
    match serde_json::from_str(text) {
        Ok(value) if depth(&value) > limits::NESTING => Err(too_deep()),
        Ok(value) => Ok(value),
        // The parser has a depth limit of its own, and only its message tells.
        Err(error) if error.to_string().starts_with("recursion limit") => Err(too_deep()),
        Err(error) => Err(Problem::BadJson { line: error.line(), column: error.column() }.at(path)),
    }
}

pub fn check_size(bytes: usize, path: &str) -> Result<()> {
    if bytes > limits::FILE_BYTES { Err(Problem::FileTooLarge { max: limits::FILE_BYTES }.at(path)) } else { Ok(()) }
}

/// Reads a UTF-8 JSON file, with or without a byte-order mark.
pub fn read_json(bytes: &[u8]) -> Result<Value> {
    check_size(bytes.len(), "")?;
    let text = std::str::from_utf8(bytes).map_err(|_| Problem::BadEncoding.at(""))?;
    parse_json(text.trim_start_matches('\u{feff}'), "")
}

#[derive(Debug, Serialize)]
pub struct LoadedSpec {
    pub spec: Value,
    pub notices: Vec<Notice>,
}

pub fn load_spec(bytes: &[u8]) -> Result<LoadedSpec> {
    let spec = read_json(bytes)?;
    Spec::read(&spec)?;
    Ok(LoadedSpec { notices: unknown_keys(&spec), spec })
}
